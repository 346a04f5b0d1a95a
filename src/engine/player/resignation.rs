//! When a game is hopeless.

use std::collections::VecDeque;

use crate::engine::ending::is_too_early_to_give_up;
use crate::engine::{Analysis, Decision, Engine, MoveRequest, Outlook};
use crate::go::{Color, Game, Move};
use crate::search::window::PlayStyle;

/// How many of its own moves in a row the engine must find hopeless, unless there is no doubt.
const HOPELESS_MOVES: usize = 3;
/// A closer game than this is played to the count, which may not be quite the engine's.
const CLOSE_GAME: f32 = 2.0;
const REMEMBERED: usize = 256;
/// With fewer visits than this, a win rate is too rough to resign on.
const VISITS_TO_RESIGN: u32 = 50;

impl Engine {
    /// The prospects after `mv`, if the search is long enough to resign on.
    pub(super) fn outlook_after(&self, mv: Move, analysis: &Analysis) -> Option<Outlook> {
        match self.config.level {
            // A level's search is too short for any one move to have enough visits.
            Some(_) => analysis.outlook,
            None if analysis.candidates.first()?.visits < VISITS_TO_RESIGN => None,
            None => analysis.outlook_of(analysis.candidate(mv)?),
        }
    }

    /// Plays `mv`, unless its `outlook` is hopeless and the engine's own verdict has it lose too.
    pub(super) fn resign_or_play(
        &mut self,
        MoveRequest { game, color, is_cleanup, .. }: MoveRequest<'_>,
        mv: Move,
        outlook: Option<Outlook>,
        seconds: f64,
    ) -> Decision {
        let may_resign =
            self.config.resign && self.config.style != PlayStyle::Points && !is_cleanup;
        let threshold = self.config.resign_threshold;
        let is_hopeless =
            |outlook| self.resign_tracker.should_resign(game, color, outlook, threshold);
        if !(may_resign && outlook.is_some_and(is_hopeless)) {
            return Decision::Move(mv);
        }
        let verdict = self.judge_within(game, seconds);
        // Under unknown rules the handicap may turn out to be paid for in our favour.
        let benefit = if self.config.unknown_rules { game.handicap() as f32 } else { 0.0 };
        let count_wins = verdict.score().points_for(color) + benefit > 0.0;
        if count_wins { Decision::Move(mv) } else { Decision::Resign }
    }
}

/// The latest positions found hopeless. Some clients replay the whole game before every move, and
/// interleave games, so a count of moves would not last.
#[derive(Default)]
pub struct ResignTracker(VecDeque<(u64, Color)>);

impl ResignTracker {
    /// Whether `color` should give up, if a chance below `threshold` is no chance.
    pub fn should_resign(
        &mut self,
        game: &Game,
        color: Color,
        outlook: Outlook,
        threshold: f32,
    ) -> bool {
        let key = |hash: u64| (hash ^ u64::from(game.komi().to_bits()), color);
        let now = key(game.position().hash());
        self.0.retain(|&known| known != now);
        if outlook.win_rate >= threshold || outlook.lead > -CLOSE_GAME {
            return false;
        }
        self.0.push_front(now);
        self.0.truncate(REMEMBERED);

        let turns = game.history().rev().step_by(2);
        let streak =
            turns.take_while(|(position, _)| self.0.contains(&key(position.hash()))).count();
        let is_beyond_doubt =
            outlook.win_rate < threshold / 8.0 && outlook.lead + 3.0 * outlook.deviation < 0.0;
        !is_too_early_to_give_up(game, color) && (streak >= HOPELESS_MOVES || is_beyond_doubt)
    }
}
