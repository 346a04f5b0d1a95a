//! The end of a game: what has to be done before a pass, and when to pass.

use crate::engine::{Analysis, Candidate, MoveRequest};
use crate::go::{Move, Point, Rules};
use crate::scoring::{BEYOND_DOUBT, Status, Verdict};
use crate::search::Scoring;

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
    /// The moves that finish the game: on open borders, on dame where they count, in open kos, and
    /// round stones that have to be captured.
    pub cleanup_moves: Vec<Move>,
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
    pub fn new(turn: MoveRequest<'_>, verdict: &Verdict, scoring: Scoring) -> Self {
        let MoveRequest { game, color, is_cleanup, .. } = turn;
        let is_final = !game.rules().removes_dead_stones();
        // Enemy stones that can be captured, and will be counted as alive unless they are.
        let (mut uncaptured, dead) =
            (verdict.statuses().stones(Status::Dead), verdict.stones(Status::Dead));
        uncaptured.retain(|stone| {
            game.stone(*stone) == Some(!color) && (is_cleanup || !dead.contains(stone))
        });

        let open_borders = verdict.open_regions().concat();
        let mut cleanup_moves: Vec<Point> = match scoring {
            Scoring::Territory => open_borders.clone(),
            Scoring::Area | Scoring::Either => verdict.neutral_points(),
        };
        cleanup_moves.extend(verdict.open_kos());
        cleanup_moves.extend(uncaptured.iter().flat_map(|&stone| game.size().neighbors(stone)));
        cleanup_moves.retain(|&point| game.stone(point).is_none());

        // A server gives no points for captures that are still to be made.
        let mut lead = verdict.score().points_for(color).min(game.score(&dead).points_for(color));
        if scoring == Scoring::Either {
            let mut other = game.clone();
            other.set_rules(Rules::Japanese);
            let by_territory = Verdict::by_playouts(&other, verdict.statuses().clone());
            lead = lead.min(by_territory.score().points_for(color));
        }
        let agreement = if scoring == Scoring::Area { CLEAR_BY_AREA } else { BEYOND_DOUBT };
        Self {
            cleanup_moves: cleanup_moves.into_iter().map(Move::Play).collect(),
            must_capture: (is_cleanup || is_final) && !uncaptured.is_empty(),
            stones_cost: scoring != Scoring::Area,
            has_open_borders: !open_borders.is_empty(),
            is_clear: verdict.certainty() >= agreement && verdict.is_credible(),
            certainty: verdict.certainty(),
            lead,
            opponent_passed: game.opponent_has_passed(color),
            is_final,
        }
    }

    /// Whether a pass ends the game, and wins it, with nothing left undone.
    pub fn is_won_by_passing(&self) -> bool {
        let is_finished = self.is_final || self.is_clear && !self.has_open_borders;
        self.opponent_passed && self.lead > 0.0 && is_finished && !self.must_capture
    }

    /// Whether nothing is left to do, and the count gives the mover at least `lead`.
    pub fn is_finished_with(&self, lead: f32) -> bool {
        self.is_finished() && self.lead >= lead
    }

    fn is_finished(&self) -> bool {
        self.cleanup_moves.is_empty() && self.is_clear
    }

    pub fn must_capture(&self) -> bool {
        self.must_capture
    }

    /// Whether the count of a finished board gives the mover a draw or better.
    pub fn is_not_lost(&self) -> bool {
        self.lead >= 0.0 && !self.has_open_borders
    }

    /// Chooses among the pass, the clean-up moves and `best`, which is the best stone.
    pub fn choose(&self, analysis: &Analysis, best: &Candidate) -> Move {
        let Some(pass) = analysis.candidate(Move::Pass) else { return best.mv };
        let cleanup_moves =
            || analysis.candidates.iter().filter(|stone| self.cleanup_moves.contains(&stone.mv));
        // A capture that has to be made needs no share of the visits, which the pass may have taken.
        let is_due = |one: &Candidate| self.must_capture && one.keeps_up(best, NOISE);
        let cleanup_move = cleanup_moves().find(|one| one.rivals(best, NOISE, 20) || is_due(one));
        let stone = cleanup_move.unwrap_or(best);

        let has_cleanup_move =
            cleanup_moves().any(|cleanup_move| cleanup_move.keeps_up(pass, 2.0 * NOISE));
        let visits: u32 = analysis.candidates.iter().map(|candidate| candidate.visits).sum();
        let margin = if self.is_clear { NOISE_WHEN_CLEAR } else { NOISE };
        let is_as_good = pass.keeps_up(best, margin) || pass.visits > visits / 3 * 2;
        let chance = |one: &Candidate| one.outlook.map(|outlook| outlook.win_rate);
        let passes = match chance(pass).zip(chance(best)) {
            Some((by_passing, by_playing)) if self.must_capture => {
                by_passing - by_playing > RUINOUS
            }
            None if self.must_capture => false,
            // Whatever the playouts hope for, the opponent would take the count.
            Some((_, by_playing)) if self.lead < 0.0 && by_playing > WORTH_A_TRY => false,
            // A stone's better rate then comes only from the blunders that playouts answer it with.
            Some(_) if self.lead < 0.0 && self.opponent_passed && self.is_finished() => true,
            Some((by_passing, by_playing)) if self.lead > 0.0 && !self.has_open_borders => {
                // A weakness that the opponent has let go is mended only if that is the surer win.
                let takes_count = self.opponent_passed && by_playing < self.certainty.min(SAFE);
                // Points that only playouts believe in are not worth delaying or risking the win.
                let is_content = (self.opponent_passed
                    || self.stones_cost && self.lead < SLIM_LEAD)
                    && by_passing >= by_playing - NOISE;
                takes_count || !has_cleanup_move && (is_as_good || is_content)
            }
            _ => !has_cleanup_move && is_as_good,
        };
        if passes { Move::Pass } else { stone.mv }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Outlook;

    /// Whether it passes, if the pass and the best stone have these rates and chances to win.
    fn passes(lead: f32, situation: &str, pass: (f32, f32), stone: (f32, f32)) -> bool {
        let candidate = |vertex: &str, (rate, win_rate)| Candidate {
            mv: vertex.parse().unwrap(),
            visits: 500,
            prior: 0.25,
            rate: Some(rate),
            outlook: Some(Outlook { win_rate, lead, deviation: 9.0 }),
            variation: Vec::new(),
        };
        let candidates = vec![candidate("A1", stone), candidate("pass", pass)];
        let analysis = Analysis { candidates, ..Analysis::default() };
        let ending = Ending {
            cleanup_moves: Vec::from_iter(
                situation.contains("work").then_some(analysis.candidates[0].mv),
            ),
            must_capture: situation.contains("cleanup"),
            stones_cost: situation.contains("territory"),
            has_open_borders: false,
            is_clear: situation.contains("clear"),
            certainty: 0.7,
            lead,
            opponent_passed: situation.contains("passed"),
            is_final: false,
        };
        ending.choose(&analysis, &analysis.candidates[0]) == Move::Pass
    }

    #[test]
    fn the_count_decides_where_the_playouts_would_mislead() {
        let cases = [
            // A lost count is conceded only when no stone has a chance.
            (-0.5, "passed", (0.5, 0.55), (0.3, 0.3), false),
            (-0.5, "passed", (0.2, 0.0), (0.2, 0.05), true),
            (-0.5, "passed clear", (0.2, 0.0), (0.35, 0.05), true),
            // A won one is taken unless mending the weakness wins more surely.
            (0.5, "passed territory", (0.2, 0.2), (0.4, 0.05), true),
            (0.5, "passed", (0.3, 0.3), (0.8, 0.8), false),
            // More points are tried for where that is free, or the lead can bear it.
            (0.5, "", (0.5, 1.0), (0.75, 0.99), false),
            (9.5, "territory", (0.5, 1.0), (0.75, 0.99), false),
            (0.5, "territory", (0.5, 1.0), (0.75, 0.99), true),
            (9.5, "passed", (0.5, 1.0), (0.75, 0.99), true),
            // Work comes first, unless it ruins the game.
            (9.5, "work", (0.7, 1.0), (0.7, 1.0), false),
            (9.5, "cleanup", (0.7, 1.0), (0.5, 0.9), false),
            (9.5, "cleanup", (0.7, 1.0), (0.1, 0.1), true),
        ];
        for (lead, situation, pass, stone, expected) in cases {
            assert_eq!(
                passes(lead, situation, pass, stone),
                expected,
                "{lead} {situation} {stone:?}"
            );
        }
    }
}
