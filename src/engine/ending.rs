//! The end of a game: what has to be done before a pass, and when to pass.

use super::{Analysis, Candidate, Turn};
use crate::judge::{BEYOND_DOUBT, Status, Verdict};
use crate::rules::Rules;
use crate::search::Counting;
use crate::types::{Move, Point};

/// The share of playouts that must agree on every chain for a game to be over, where a further
/// stone costs nothing.
const CLEAR_BY_AREA: f32 = 0.9;
/// Rates that differ by less than this are taken to be equal.
const NOISE: f32 = 0.03;
/// How far the pass may lag when the verdict is clear. Playouts now and then lose a safe group,
/// which makes a needless defence look a little better than it is.
const NOISE_WHEN_CLEAR: f32 = 0.08;
/// A stone with this chance to win does not put a won game at risk.
const SAFE: f32 = 0.85;
/// Dead stones that cost this much of the chance to win to go after are not dead.
const RUINOUS: f32 = 0.3;

/// A game near its end, as the player to move sees it.
pub struct Ending {
    /// The moves that finish the game: on open borders, on dame where they count, and round dead
    /// stones that have to come off.
    pub chores: Vec<Move>,
    must_capture: bool,
    has_open_borders: bool,
    is_clear: bool,
    /// The mover's lead by the count, or by the less favourable count if the rules are not known.
    lead: f32,
    opponent_passed: bool,
    /// Whether two passes end the game with every stone alive, leaving nothing to dispute.
    is_final: bool,
}

impl Ending {
    pub fn new(turn: Turn<'_>, verdict: &Verdict, counting: Counting) -> Self {
        let Turn { game, color, is_cleanup, .. } = turn;
        let is_final = !game.rules().removes_dead_stones();
        let mut prey = verdict.fates().stones(Status::Dead);
        prey.retain(|&stone| (is_cleanup || is_final) && game.stone(stone) == Some(!color));

        let open_borders = verdict.open_borders();
        let mut chores: Vec<Point> = match counting {
            Counting::Territory => open_borders.clone(),
            Counting::Area | Counting::Either => verdict.neutral_points(),
        };
        chores.extend(prey.iter().flat_map(|&stone| game.size().neighbors(stone)));
        chores.retain(|&point| game.stone(point).is_none());

        let mut lead = verdict.score().points_for(color);
        if counting == Counting::Either {
            let mut other = game.clone();
            other.set_rules(Rules::Japanese);
            lead =
                lead.min(Verdict::new(&other, verdict.fates().clone()).score().points_for(color));
        }
        let agreement = if counting == Counting::Area { CLEAR_BY_AREA } else { BEYOND_DOUBT };
        Self {
            chores: chores.into_iter().map(Move::Play).collect(),
            must_capture: !prey.is_empty(),
            has_open_borders: !open_borders.is_empty(),
            is_clear: verdict.is_clear(agreement),
            lead,
            opponent_passed: game.moves().last() == Some(&(!color, Move::Pass)),
            is_final,
        }
    }

    /// Whether a pass ends the game, and wins it, with nothing left undone.
    pub fn is_won_by_passing(&self) -> bool {
        let is_finished = self.is_final || self.is_clear && !self.has_open_borders;
        self.opponent_passed && self.lead > 0.0 && is_finished && !self.must_capture
    }

    /// Whether the count of a finished board gives the mover a draw or better.
    pub fn is_not_lost(&self) -> bool {
        self.lead >= 0.0 && !self.has_open_borders
    }

    /// Chooses among the pass, the chores and `best`, which is the most visited stone.
    pub fn choose(&self, analysis: &Analysis, best: &Candidate) -> Move {
        let Some(pass) = analysis.candidate(Move::Pass) else { return best.mv };
        let keeps_up = |one: &Candidate, other: &Candidate, margin: f32| {
            one.rate.zip(other.rate).is_some_and(|(one, other)| one >= other - margin)
        };
        let chores = analysis.candidates.iter().filter(|stone| self.chores.contains(&stone.mv));
        let chore = chores
            .clone()
            .find(|chore| keeps_up(chore, best, NOISE) && chore.visits >= best.visits / 20);
        let stone = chore.unwrap_or(best);
        if self.must_capture {
            let chances = pass.outlook.zip(stone.outlook);
            let is_ruinous =
                chances.is_some_and(|(pass, stone)| pass.win_rate - stone.win_rate > RUINOUS);
            return if is_ruinous { Move::Pass } else { stone.mv };
        }
        let has_work = chores.into_iter().any(|chore| keeps_up(chore, pass, 2.0 * NOISE));
        let margin = if self.is_clear { NOISE_WHEN_CLEAR } else { NOISE };
        let is_as_good = keeps_up(pass, best, margin) || pass.visits > 4 * best.visits;

        // With the count in hand, points that only playouts believe in are not worth a stone.
        let is_ahead = self.lead > 0.0 && !self.has_open_borders;
        let [by_passing, by_playing] =
            [pass, best].map(|one| one.outlook.map(|outlook| outlook.win_rate));
        let is_as_safe =
            by_passing.zip(by_playing).is_some_and(|(pass, stone)| pass >= stone - NOISE);
        // The opponent has let a weakness go. Mending it is for when that keeps the win too.
        let takes_the_count = self.opponent_passed && by_playing.is_some_and(|rate| rate < SAFE);
        let passes =
            is_ahead && takes_the_count || !has_work && (is_as_good || is_ahead && is_as_safe);
        if passes { Move::Pass } else { stone.mv }
    }
}
