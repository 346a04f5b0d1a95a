//! How a game stands if it ends now.
//!
//! 1. `evidence` finds who gets each point if the game is played out.
//! 2. `dead` takes off the stones whose removal makes the count agree best with that.
//! 3. `unfinished` looks for what is still to be played. If there is nothing, the referee counts the
//!    board. Otherwise the result is an estimate from the expected ownership.

mod dead;
mod evidence;
mod orientation;
mod survival;
mod tally;
#[cfg(test)]
mod tests;
mod unfinished;

use std::sync::Arc;

pub(crate) use evidence::Evidence;
pub use survival::ChainSurvival;
pub use tally::Tally;
pub(crate) use unfinished::{is_nearly_over, is_wide_open};

use self::dead::{dead_stones, hopeless_stones, lost_stones, removed_stones, seki_stones};
use self::evidence::chains;
use self::unfinished::{expected_ownership, unfinished_points};
use crate::go::{Color, Game, Point, Position, Score};
use crate::policy::model::Model;
use crate::tactics::solver::{Effort, certain_statuses, solve};

/// How hard the solver checks a verdict. The nodes take about a twentieth of a second.
const PROOF_OPEN_POINTS: usize = 16;
const PROOF_NODES: u64 = 100_000;

/// What becomes of a chain. It prints as its name in lower case.
///
/// A [`Verdict`] has to decide, so it uses the first three alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// It stays.
    Alive,
    /// It comes off before the count.
    Dead,
    /// It stays because neither side can fill the liberties that they share.
    Seki,
    /// It is proven to stay, even if its owner always passes.
    Certain,
    /// It may go either way.
    Unsettled,
}

impl std::fmt::Display for Status {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// How a game stands if it ends now: the count of a finished game, or an estimate of an unfinished
/// one. A game always gets the same verdict, however its board is turned.
#[derive(Clone, Debug)]
pub struct Verdict {
    evidence: Evidence,
    position: Position,
    chains: Vec<(Status, Vec<Point>)>,
    /// The board without the dead stones. Where the rules count every stone, it is still without
    /// those that can be captured, since the area round them is no open border.
    cleared: Position,
    territory: Vec<(Point, Color)>,
    score: Score,
    unfinished: Vec<Point>,
    is_estimate: bool,
}

impl Verdict {
    pub(crate) fn of(game: &Game, model: &Arc<Model>) -> Self {
        Self::checked(game, Evidence::full(game.position(), model, 0))
    }

    /// By the evidence, unless the endgame solver proves that the board counts as it stands.
    /// Playouts know no superko, for one.
    pub(crate) fn checked(game: &Game, evidence: Evidence) -> Self {
        let verdict = Self::new(game, evidence);
        let certain = certain_statuses(game.position()).into_iter();
        let certainly_dead: Vec<_> = certain.filter(|it| !it.1).map(|it| it.0).collect();
        let standing = game.score(&certainly_dead);
        let is_proven = |color| {
            let (open_points, nodes) = (PROOF_OPEN_POINTS, PROOF_NODES);
            let effort = Effort { open_points, nodes, is_interrupted: &|| false };
            solve(game, color, effort).is_some_and(|proof| proof.score == standing)
        };
        let is_overruled = game.rules().removes_dead_stones()
            && (verdict.is_estimate || standing != verdict.score)
            && Color::BOTH.into_iter().all(is_proven);
        if is_overruled { Self::counted(game, verdict.evidence, &certainly_dead) } else { verdict }
    }

    /// Without the solver's check, which is too slow for a verdict before every move.
    pub(crate) fn new(game: &Game, evidence: Evidence) -> Self {
        let (position, takes_off) = (game.position(), game.rules().removes_dead_stones());
        // The dead stones of an estimate, and those of a count.
        let (mut dead, if_finished) = match is_wide_open(position) {
            true => (hopeless_stones(position, &evidence), lost_stones(position, &evidence)),
            false => (lost_stones(position, &evidence), dead_stones(position, &evidence)),
        };
        let unfinished = unfinished_points(position, &evidence, &if_finished);
        // Where every stone counts, two passes leave nothing to estimate.
        let is_estimate = !unfinished.is_empty() && (takes_off || game.passes() < 2);
        if !is_estimate {
            dead = removed_stones(game, &evidence, &if_finished);
        }
        let cleared = position.without(if takes_off { &dead } else { &if_finished });
        dead.retain(|_| takes_off);
        let mut verdict =
            Self { cleared, unfinished, is_estimate, ..Self::counted(game, evidence, &dead) };
        if is_estimate {
            verdict.estimate(game);
        } else if !game.rules().counts_territory() {
            verdict.award_captures(game);
        }
        verdict
    }

    /// The count under the game's rules, or the [estimate](Self::is_estimate).
    pub fn score(&self) -> Score {
        self.score
    }

    /// Whether the game is too unfinished to count. The score, the dead stones and the territory
    /// are then what playing on is expected to give.
    pub fn is_estimate(&self) -> bool {
        self.is_estimate
    }

    /// Where the game is not finished, from the lower left: the gaps in open borders, and enclosed
    /// groups whose life depends on the next move. It is empty for a finished game, even if dame
    /// are left.
    pub fn unfinished(&self) -> Vec<Point> {
        self.unfinished.clone()
    }

    /// Where one more move could change the count of a finished game, from the lower left: open
    /// kos, and stones that stand although the opponent could capture them by moving first.
    pub fn weak_points(&self) -> Vec<Point> {
        let is_weak = |(color, chain): &(Color, Vec<Point>)| {
            self.evidence.survival(chain, *color, !*color) < 0.5
        };
        let weak = chains(&self.cleared).into_iter().filter(is_weak).flat_map(|chain| chain.1);
        let mut points: Vec<_> = weak.chain(self.open_kos()).collect();
        points.sort();
        points.dedup();
        points
    }

    /// The stones of each chain that is alive, dead or in seki.
    pub fn chains(&self, status: Status) -> impl Iterator<Item = &[Point]> {
        self.chains.iter().filter(move |chain| chain.0 == status).map(|chain| &chain.1[..])
    }

    /// The points that count for a colour, besides those of its living stones.
    pub fn territory(&self) -> &[(Point, Color)] {
        &self.territory
    }

    /// The count if the players agree that the chains of these stones are dead, and no others.
    /// It is never an estimate, so open areas count for nobody. `game` is the one that was judged.
    #[must_use]
    pub fn with_dead(&self, game: &Game, dead: &[Point]) -> Self {
        let chains = self.chains.iter().map(|chain| &chain.1);
        let marked = chains.filter(|chain| chain.iter().any(|stone| dead.contains(stone)));
        let dead: Vec<_> = marked.flatten().copied().collect();
        if dead == self.stones(Status::Dead) && !self.is_estimate {
            return self.clone();
        }
        // Marks can close a border, but they do not undo a finished game.
        let mut unfinished = unfinished_points(&self.position, &self.evidence, &dead);
        unfinished.retain(|_| !self.unfinished.is_empty());
        Self { unfinished, ..Self::counted(game, self.evidence.clone(), &dead) }
    }

    /// The count after a click on `point`, as on a server: a living chain dies and a dead one
    /// lives, together with the chains of its colour that no living enemy stone parts from it. A
    /// point without a stone changes nothing. `game` is the one that was judged.
    #[must_use]
    pub fn with_toggled(&self, game: &Game, point: Point) -> Self {
        let Some(color) = game.stone(point) else { return self.clone() };
        let owners = self.cleared.owners();
        let is_alive = self.cleared.at(point).is_some();
        // A dame would join living groups that have nothing to do with each other.
        let joins = |at: Point| match is_alive {
            true => owners[game.size().index(at)] == Some(color),
            false => self.cleared.at(at).is_none(),
        };
        let group = game.size().flood(point, joins).filter(|&at| game.stone(at) == Some(color));
        let (group, mut dead) = (group.collect::<Vec<_>>(), self.stones(Status::Dead));
        dead.retain(|stone| !group.contains(stone));
        dead.extend(group.into_iter().filter(|_| is_alive));
        self.with_dead(game, &dead)
    }

    pub(crate) fn stones(&self, status: Status) -> Vec<Point> {
        self.chains(status).flatten().copied().collect()
    }

    pub(crate) fn evidence(&self) -> &Evidence {
        &self.evidence
    }

    /// Whether the playouts agree on every chain.
    pub(crate) fn is_clear(&self) -> bool {
        self.evidence.doubtful_chains(&self.position).is_empty()
    }

    /// The stones that can be captured whatever their owner does, dead by the count or not.
    pub(crate) fn lost_stones(&self) -> Vec<Point> {
        lost_stones(&self.position, &self.evidence)
    }

    /// The dame and the open areas.
    pub(crate) fn neutral_points(&self) -> Vec<Point> {
        unfinished::neutral_points(&self.cleared, &self.evidence)
    }

    /// The open areas alone.
    pub(crate) fn open_points(&self) -> Vec<Point> {
        unfinished::open_regions(&self.cleared, &self.evidence).concat()
    }

    /// The mouth of each ko that is still to be filled or taken. One that is part of a seki stays.
    pub(crate) fn open_kos(&self) -> Vec<Point> {
        let stones = self.chains(Status::Alive).flatten();
        stones.filter_map(|&stone| self.position.ko_mouth(stone)).collect()
    }

    fn counted(game: &Game, evidence: Evidence, dead: &[Point]) -> Self {
        let (position, cleared) = (game.position().clone(), game.position().without(dead));
        let in_seki = seki_stones(&cleared, &evidence);
        let with_status = |(_, chain): (Color, Vec<Point>)| match chain[0] {
            stone if dead.contains(&stone) => (Status::Dead, chain),
            stone if in_seki.contains(&stone) => (Status::Seki, chain),
            _ => (Status::Alive, chain),
        };
        Self {
            chains: chains(&position).into_iter().map(with_status).collect(),
            evidence,
            position,
            cleared,
            territory: game.territory(dead),
            score: game.score(dead),
            unfinished: Vec::new(),
            is_estimate: false,
        }
    }

    fn estimate(&mut self, game: &Game) {
        let ownership = expected_ownership(game, &self.evidence);
        self.score = game.score_of_area(ownership.iter().map(|it| it.1).sum::<f32>().round());
        let likely = |(point, balance): (Point, f32)| {
            let owner = Color::BOTH.into_iter().find(|owner| owner.sign() * balance > 0.5)?;
            self.cleared.at(point).is_none().then_some((point, owner))
        };
        self.territory = ownership.into_iter().filter_map(likely).collect();
    }

    /// Area rules have the players capture dead stones that nobody encloses, such as that of a ko
    /// which cannot be won. Their points and liberties go to the colour that is sure to get them.
    fn award_captures(&mut self, game: &Game) {
        let (size, dead) = (game.size(), self.stones(Status::Dead));
        for point in self.neutral_points() {
            let stone = size.neighbors(point).chain([point]).find(|near| dead.contains(near));
            if let Some(capturer) = stone.and_then(|stone| game.stone(stone)).map(|color| !color)
                && self.evidence.is_settled(point)
                && capturer.sign() * self.evidence.balance(point) > 0.0
            {
                self.territory.push((point, capturer));
                self.score = Score::black_by(self.score.points_for(Color::Black) + capturer.sign());
            }
        }
    }
}
