//! How a game stands if it ends now: dead stones, seki, the count, and what is left to do.

mod adjudication;
mod chains;
mod ownership;
mod strength;
#[cfg(test)]
mod tests;
mod unfinished;

use std::sync::Arc;

pub use chains::Status;
pub(crate) use chains::{BEYOND_DOUBT, ChainStatuses};
pub use strength::{Life, Strength};
pub(crate) use unfinished::is_nearly_over;

use crate::go::{Color, Game, Point, Position, Score};
use crate::policy::model::Model;
use crate::tactics::solver::{Effort, certain_statuses, solve};

/// How hard the solver checks a verdict. The nodes take about a twentieth of a second.
const PROOF_OPEN_POINTS: usize = 16;
const PROOF_NODES: u64 = 100_000;

/// How a game stands if it ends now. The same game always gets the same verdict.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// What the playouts make of the stones, whatever the rules.
    statuses: ChainStatuses,
    /// The chains as they are counted.
    chains: Vec<(Status, Vec<Point>)>,
    position: Position,
    /// The board without the dead stones. Where the rules count every stone, it is still without
    /// those that can be captured, since the area round them is no open border.
    cleared: Position,
    territory: Vec<(Point, Color)>,
    score: Score,
}

impl Verdict {
    pub(crate) fn of(game: &Game, model: &Arc<Model>) -> Self {
        Self::new(game, ChainStatuses::of(game.position(), model))
    }

    /// By the playouts, unless the solver proves that the stones which they would take off cannot
    /// be captured. Playouts know no superko, for one.
    pub(crate) fn new(game: &Game, statuses: ChainStatuses) -> Self {
        let verdict = Self::by_playouts(game, statuses);
        let certain = certain_statuses(game.position()).into_iter();
        let certainly_dead: Vec<_> = certain.filter(|it| !it.1).map(|it| it.0).collect();
        let standing = game.score(&certainly_dead);
        let is_proven = |color| {
            let (open_points, nodes) = (PROOF_OPEN_POINTS, PROOF_NODES);
            let effort = Effort { open_points, nodes, is_interrupted: &|| false };
            solve(game, color, effort).is_some_and(|proof| proof.score == standing)
        };
        let is_overruled = game.rules().removes_dead_stones()
            && standing != verdict.score
            && [game.to_move(), !game.to_move()].into_iter().all(is_proven);
        if is_overruled { verdict.with_dead(game, &certainly_dead) } else { verdict }
    }

    /// Without the solver's check, which is too slow for a count before every move.
    pub(crate) fn by_playouts(game: &Game, statuses: ChainStatuses) -> Self {
        if !game.rules().removes_dead_stones() {
            let cleared = game.position().without(&statuses.stones(Status::Dead));
            return Self { cleared, ..Self::counted(game, statuses, &[]) };
        }
        let dead = adjudication::dead_stones(game, &statuses);
        let mut verdict = Self::counted(game, statuses, &dead);
        if !game.rules().counts_territory() {
            verdict.award_captures(game);
        }
        verdict
    }

    /// The count under the game's rules.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The stones of each chain that has this status.
    pub fn chains(&self, status: Status) -> impl Iterator<Item = &[Point]> {
        self.chains.iter().filter(move |chain| chain.0 == status).map(|chain| &chain.1[..])
    }

    /// The points that count for a colour, besides those of its living stones.
    pub fn territory(&self) -> &[(Point, Color)] {
        &self.territory
    }

    /// The count if the players agree that the chains of these stones are dead, and no others.
    /// `game` is the one that was judged.
    #[must_use]
    pub fn with_dead(&self, game: &Game, dead: &[Point]) -> Self {
        let chains = self.chains.iter().map(|chain| &chain.1);
        let marked = chains.filter(|chain| chain.iter().any(|stone| dead.contains(stone)));
        Self::counted(game, self.statuses.clone(), &marked.flatten().copied().collect::<Vec<_>>())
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

    pub(crate) fn statuses(&self) -> &ChainStatuses {
        &self.statuses
    }

    fn counted(game: &Game, statuses: ChainStatuses, dead: &[Point]) -> Self {
        let position = game.position().clone();
        Self {
            chains: statuses.chains_given(&position, dead),
            statuses,
            cleared: position.without(dead),
            position,
            territory: game.territory(dead),
            score: game.score(dead),
        }
    }

    /// Area rules have the players capture dead stones that nobody encloses, such as that of a ko
    /// which cannot be won. Their points and liberties go to the colour that is sure to get them.
    fn award_captures(&mut self, game: &Game) {
        let (size, dead) = (game.size(), self.stones(Status::Dead));
        for point in self.neutral_points() {
            let stone = size.neighbors(point).chain([point]).find(|near| dead.contains(near));
            if let Some(capturer) = stone.and_then(|stone| game.stone(stone)).map(|color| !color)
                && self.statuses.is_sure_of(point, capturer)
            {
                self.territory.push((point, capturer));
                self.score = Score::black_by(self.score.points_for(Color::Black) + capturer.sign());
            }
        }
    }
}
