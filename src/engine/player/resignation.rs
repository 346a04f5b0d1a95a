//! When a game is hopeless.

use std::collections::VecDeque;

use crate::engine::Outlook;
use crate::go::{Color, Game};

/// How many of its own moves in a row the engine must find hopeless, unless there is no doubt.
const HOPELESS_MOVES: usize = 3;
/// A closer game than this is played to the count, which may not be quite the engine's.
const CLOSE_GAME: f32 = 2.0;
const REMEMBERED: usize = 256;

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
        // Playouts take the opponent to be an equal, which one who takes a handicap is not.
        let gives_handicap = color == Color::White && game.handicap() > 0
            || game.stone_surplus() * color.sign() <= -2.0;
        let filled = game.position().stones().count() as f32 / game.size().area() as f32;
        filled >= if gives_handicap { 0.55 } else { 0.25 }
            && (streak >= HOPELESS_MOVES || is_beyond_doubt)
    }
}
