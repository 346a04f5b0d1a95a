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
/// With this chance to win, a game that is lost by the count goes on.
const WORTH_A_TRY: f32 = 0.15;
/// A lead that a few wasted stones would use up, where each costs a point.
const SLIM_LEAD: f32 = 5.0;
/// Dead stones that cost this much of the chance to win to go after are not dead.
const RUINOUS: f32 = 0.3;

/// A game near its end, as the player to move sees it.
pub struct Ending {
    /// The moves that finish the game: on open borders, on dame where they count, and round dead
    /// stones that have to come off.
    pub chores: Vec<Move>,
    must_capture: bool,
    stones_cost: bool,
    has_open_borders: bool,
    is_clear: bool,
    certainty: f32,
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
            stones_cost: counting != Counting::Area,
            has_open_borders: !open_borders.is_empty(),
            is_clear: verdict.certainty() >= agreement && verdict.is_credible(),
            certainty: verdict.certainty(),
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
        let chores = || analysis.candidates.iter().filter(|stone| self.chores.contains(&stone.mv));
        let chore =
            chores().find(|chore| keeps_up(chore, best, NOISE) && chore.visits >= best.visits / 20);
        let stone = chore.unwrap_or(best);

        let has_work = chores().any(|chore| keeps_up(chore, pass, 2.0 * NOISE));
        let visits: u32 = analysis.candidates.iter().map(|candidate| candidate.visits).sum();
        let margin = if self.is_clear { NOISE_WHEN_CLEAR } else { NOISE };
        let is_as_good = keeps_up(pass, best, margin) || pass.visits > visits / 3 * 2;
        let chance = |one: &Candidate| one.outlook.map(|outlook| outlook.win_rate);
        let passes = match chance(pass).zip(chance(best)) {
            Some((by_passing, by_playing)) if self.must_capture => {
                by_passing - by_playing > RUINOUS
            }
            None if self.must_capture => false,
            // Whatever the playouts hope for, the opponent would take the count.
            Some((_, by_playing)) if self.lead < 0.0 && by_playing > WORTH_A_TRY => false,
            Some((by_passing, by_playing)) if self.lead > 0.0 && !self.has_open_borders => {
                // A weakness that the opponent has let go is mended only if that is the surer win.
                let takes_count = self.opponent_passed && by_playing < self.certainty.min(SAFE);
                // Points that only playouts believe in are not worth delaying or risking the win.
                let is_content = (self.opponent_passed
                    || self.stones_cost && self.lead < SLIM_LEAD)
                    && by_passing >= by_playing - NOISE;
                takes_count || !has_work && (is_as_good || is_content)
            }
            _ => !has_work && is_as_good,
        };
        if passes { Move::Pass } else { stone.mv }
    }
}

fn keeps_up(one: &Candidate, other: &Candidate, margin: f32) -> bool {
    one.rate.zip(other.rate).is_some_and(|(one, other)| one >= other - margin)
}
