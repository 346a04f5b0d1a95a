//! The end of a game. The player, the analysis and so the review all follow these rules.
//!
//! 1. Nobody passes on a board that is still wide open.
//! 2. Borders are closed, kos finished and stones captured that the count would leave standing. A
//!    game that the count would lose goes on for as long as it can be won.
//! 3. On a finished board a stone is played only if the search shows what it is good for, and never
//!    if it gives up a won count for less than a sure win.
//! 4. Where no move changes who owns what, the count is the value of the position.

use crate::engine::{Analysis, Candidate, MoveRequest, Outlook};
use crate::go::{Color, Game, Move, Point, Rules, Score};
use crate::scoring::{Status, Verdict, is_wide_open};
use crate::search::{AvoidMoves, Scoring, SearchOptions};

/// Rates, or chances to win, that differ by less than this are taken to be equal.
const NOISE: f32 = 0.05;
/// A chance to win that is as good as a won count. Its complement is as bad as a lost one.
const SURE_WIN: f32 = 0.85;
/// In a clean-up, stones are left alone if going after them lowers the chance to win by this much.
const RUINOUS: f32 = 0.3;
/// The analysis leaves the count only for a change that this share of the playouts show. For
/// playing a stone, half of them are enough.
const CLEAR_MAJORITY: f32 = 0.75;

/// A game near its end, as the player to move sees it.
#[derive(Clone)]
pub struct Ending {
    color: Color,
    score: Score,
    /// The mover's lead by the count, or by the less favourable count if the rules are not known.
    lead: f32,
    /// Each point that the count gives to a colour, with its stones.
    owners: Vec<(Point, Option<Color>)>,
    /// The moves on open borders, on dame where they count, in open kos, and round stones that have
    /// to be captured.
    finishing_moves: Vec<Move>,
    must_play: bool,
    must_capture: bool,
    stones_cost: bool,
    is_finished: bool,
    /// Whether nobody could dispute the count if the game ended now.
    is_beyond_dispute: bool,
    opponent_passed: bool,
    is_over: bool,
}

impl Ending {
    pub fn new(turn: MoveRequest<'_>, verdict: &Verdict, scoring: Scoring) -> Self {
        let MoveRequest { game, color, is_cleanup, .. } = turn;
        let counts_every_stone = !game.rules().removes_dead_stones();
        let (mut uncaptured, dead) = (verdict.lost_stones(), verdict.stones(Status::Dead));
        uncaptured.retain(|stone| {
            game.stone(*stone) == Some(!color) && (is_cleanup || !dead.contains(stone))
        });
        let mut finishing = match scoring {
            Scoring::Territory => verdict.open_points(),
            Scoring::Area | Scoring::Either => verdict.neutral_points(),
        };
        finishing.extend(verdict.open_kos());
        finishing.extend(uncaptured.iter().flat_map(|&stone| game.size().neighbors(stone)));
        finishing.retain(|&point| game.stone(point).is_none());

        // A server gives no points for captures that are still to be made.
        let mut lead = verdict.score().points_for(color).min(game.score(&dead).points_for(color));
        if scoring == Scoring::Either {
            let mut other = game.clone();
            other.set_rules(Rules::Japanese);
            let by_territory = Verdict::new(&other, verdict.evidence().clone());
            lead = lead.min(by_territory.score().points_for(color));
        }
        let mut owned = game.position().without(&dead);
        // Rules that count every stone leave dead stones on the board, but they are no group.
        let surviving = game.position().without(&verdict.lost_stones());
        let has_no_group = surviving.stones().all(|(owner, _)| owner != color);
        verdict.territory().iter().for_each(|&(point, owner)| owned.set(point, Some(owner)));
        let is_finished = !verdict.is_estimate();
        Self {
            color,
            score: verdict.score(),
            lead,
            owners: game.size().points().map(|point| (point, owned.at(point))).collect(),
            finishing_moves: finishing.into_iter().map(Move::Play).collect(),
            must_play: is_wide_open(game.position())
                || has_no_group && is_too_early_to_give_up(game, color),
            must_capture: (is_cleanup || counts_every_stone) && !uncaptured.is_empty(),
            stones_cost: scoring != Scoring::Area,
            is_finished,
            is_beyond_dispute: counts_every_stone || is_finished && verdict.is_clear(),
            opponent_passed: game.opponent_has_passed(color),
            is_over: game.passes() >= 2,
        }
    }

    /// Makes a search try the pass and the finishing moves, or leave out a pass that is no option.
    pub fn direct(&self, options: &mut SearchOptions) {
        if self.must_play {
            options.bans.push(AvoidMoves { color: self.color, moves: vec![Move::Pass], depth: 1 });
        } else {
            (options.is_ending, options.ownership_by_move) = (true, true);
            options.favoured.clone_from(&self.finishing_moves);
        }
    }

    /// Whether a pass ends the game, and wins it, with nothing left undone.
    pub fn is_won_by_passing(&self) -> bool {
        let may_pass = !self.must_capture && !self.must_play;
        self.opponent_passed && self.lead > 0.0 && self.is_beyond_dispute && may_pass
    }

    /// Whether the board is finished and has no finishing moves left.
    pub fn has_nothing_left(&self) -> bool {
        self.is_finished && self.finishing_moves.is_empty()
    }

    /// Whether nothing is left to do or to dispute, and the count gives the mover at least `lead`.
    pub fn is_finished_with(&self, lead: f32) -> bool {
        self.has_nothing_left() && self.is_beyond_dispute && self.lead >= lead
    }

    /// Whether an analysis has to follow these rules, and is no ordinary search.
    pub fn bears_on_analysis(&self) -> bool {
        self.is_finished || self.must_play
    }

    /// Whether there is still a game to play, and more to it than capturing dead stones.
    pub fn is_open(&self) -> bool {
        !self.is_finished && !self.must_capture
    }

    pub fn must_capture(&self) -> bool {
        self.must_capture
    }

    /// Whether the count of a finished board gives the mover a draw or better.
    pub fn is_not_lost(&self) -> bool {
        self.is_finished && self.lead >= 0.0
    }

    /// Chooses among the pass, the finishing moves and `best`, which is the best stone.
    pub fn choose(&self, analysis: &Analysis, best: &Candidate) -> Move {
        let Some(pass) = analysis.candidate(Move::Pass) else { return best.mv };
        let finishes = |stone: &Candidate| self.finishing_moves.contains(&stone.mv);
        let finishing_as_good_as =
            |other| analysis.candidates.iter().find(|it| finishes(it) && it.keeps_up(other, NOISE));
        let first = finishing_as_good_as(best).unwrap_or(best);
        if self.must_capture {
            let is_ruinous = chance(pass).zip(chance(best)).is_some_and(|it| it.0 - it.1 > RUINOUS);
            return if is_ruinous { Move::Pass } else { first.mv };
        }
        let due = finishing_as_good_as(pass);
        let is_due = |stone: &Candidate| finishes(stone) && due.is_some();
        let stone = match self.is_finished {
            // The search plays on after a pass, so it cannot see a win that the count would throw away.
            false => {
                let is_needed = due.is_some() || self.has_purpose(analysis, best, pass);
                (is_needed || !pass.keeps_up(best, NOISE)).then_some(first)
            }
            true => [first, best].into_iter().chain(due).find(|stone| {
                (is_due(stone) || self.has_purpose(analysis, stone, pass))
                    && (finishes(stone) || self.keeps_the_win(analysis, stone))
            }),
        };
        stone.map_or(Move::Pass, |stone| stone.mv)
    }

    /// Puts the move to play first in the `analysis` of `game`, and the count in place of the
    /// playouts' figures where that is the value of the position. `played` is a move already chosen.
    pub fn conclude(&self, game: &Game, analysis: &mut Analysis, played: Option<Move>) {
        analysis.candidates.retain(|candidate| game.is_legal(self.color, candidate.mv));
        let best = analysis.candidates.iter().find(|candidate| candidate.mv != Move::Pass);
        let has_ended = self.is_over && self.is_finished;
        let may_pass = analysis.candidate(Move::Pass).is_some();
        let passes = may_pass && (has_ended && !self.must_capture || self.is_won_by_passing());
        let mut choice = (played.or(analysis.proof.map(|proof| proof.mv)))
            .or(best.filter(|_| !passes).map(|best| self.choose(analysis, best)))
            .unwrap_or(Move::Pass);
        let stands = has_ended || analysis.proof.is_none() && self.count_stands(analysis, choice);
        // A stone that only hopes for a blunder is a player's gamble, and no advice.
        if stands && may_pass && self.lead < 0.0 && played.is_none() && !self.must_capture {
            choice = Move::Pass;
        }
        // The search has tried the pass more than it deserves, which drags the root's mean down.
        analysis.candidates.retain(|candidate| candidate.mv != Move::Pass || choice == Move::Pass);
        analysis.candidates.sort_by_key(|candidate| candidate.mv != choice);
        analysis.outlook = analysis.candidates.first().and_then(|it| analysis.outlook_of(it));
        if stands {
            let worth =
                |owner: Option<Color>| owner.map_or(0.0, |it| it.sign() * self.color.sign());
            analysis.ownership =
                self.owners.iter().map(|&(at, owner)| (at, worth(owner))).collect();
            let lead = self.score.points_for(self.color);
            analysis.settle(|mv| lead - if has_ended { 0.0 } else { self.cost(mv) });
        } else if let Some(proof) = analysis.proof {
            analysis.settle(|_| proof.score.points_for(self.color));
        }
    }

    /// Whether the search finds nothing that would change the count, if `choice` is played.
    fn count_stands(&self, analysis: &Analysis, choice: Move) -> bool {
        let Some((chosen, pass)) = analysis.candidate(choice).zip(analysis.candidate(Move::Pass))
        else {
            return false;
        };
        let is_quiet = !self.takes(analysis, chosen, self.color, CLEAR_MAJORITY)
            && !self.takes(analysis, pass, !self.color, CLEAR_MAJORITY);
        match choice {
            Move::Pass => self.is_finished && (self.opponent_passed || is_quiet),
            Move::Play(_) => self.has_nothing_left() && is_quiet,
        }
    }

    /// Whether `stone` takes something, saves something, or raises the chance to win.
    fn has_purpose(&self, analysis: &Analysis, stone: &Candidate, pass: &Candidate) -> bool {
        let raises_chance = match chance(stone).zip(chance(pass)) {
            // Whatever the playouts hope for after a pass, the opponent would take the count.
            Some((by_playing, _)) if self.lead < 0.0 => by_playing > 1.0 - SURE_WIN,
            // An invasion that fails gains only the blunders with which playouts answer it.
            Some(_) if self.owner(stone.mv) == Some(!self.color) => false,
            // Playouts now and then lose a safe group, which is no reason to spend a point on it.
            Some((_, by_passing)) if by_passing >= SURE_WIN && self.cost(stone.mv) > 0.0 => false,
            Some((by_playing, by_passing)) => by_playing > by_passing + NOISE,
            None => false,
        };
        raises_chance
            || self.takes(analysis, stone, self.color, 0.5)
            || self.takes(analysis, pass, !self.color, 0.5) && !pass.keeps_up(stone, 0.0)
    }

    /// Whether `stone` leaves a count that is not lost as good as it is, or wins as surely.
    fn keeps_the_win(&self, analysis: &Analysis, stone: &Candidate) -> bool {
        let cost = self.cost(stone.mv);
        let is_affordable = cost == 0.0 || self.lead > cost;
        let is_sure = chance(stone).is_some_and(|chance| chance >= SURE_WIN);
        self.lead < 0.0
            || is_affordable && !self.opponent_passed
            || is_sure && (is_affordable || self.takes(analysis, stone, self.color, CLEAR_MAJORITY))
    }

    /// Whether over this `share` of the playouts after `candidate` give `taker` a point that the
    /// count gives to the other colour.
    fn takes(&self, analysis: &Analysis, candidate: &Candidate, taker: Color, share: f32) -> bool {
        let sign = taker.sign() * self.color.sign();
        let mut points = analysis.ownership_after(candidate).into_iter().zip(&self.owners);
        points.any(|((_, balance), it)| it.1 == Some(!taker) && sign * balance > 2.0 * share - 1.0)
    }

    /// The point that a stone inside either territory costs under territory rules.
    fn cost(&self, mv: Move) -> f32 {
        f32::from(self.stones_cost && self.owner(mv).is_some())
    }

    fn owner(&self, mv: Move) -> Option<Color> {
        self.owners.iter().find(|it| Move::Play(it.0) == mv)?.1
    }
}

fn chance(candidate: &Candidate) -> Option<f32> {
    candidate.outlook.map(|Outlook { win_rate, .. }| win_rate)
}

/// Whether stones cover less than a quarter of the board, or 55% of it if `color` gives a handicap.
/// Playouts take the opponent to be an equal, which one who takes a handicap is not.
pub(super) fn is_too_early_to_give_up(game: &Game, color: Color) -> bool {
    let gives_handicap =
        color == Color::White && game.handicap() > 0 || game.stone_surplus() * color.sign() <= -2.0;
    let filled = game.position().stones().count() as f32 / game.size().area() as f32;
    filled < if gives_handicap { 0.55 } else { 0.25 }
}
