//! Which opponent suits the person next.

use super::Lesson;
use crate::config::TOP_LEVEL;

/// A loss by more than this share of the board's points calls for an easier opponent.
const HEAVY_LOSS: f32 = 0.25;

/// A change of the terms that would make the next game closer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextGame {
    /// Another level, or with `None` full strength.
    Level(Option<u32>),
    /// So many handicap stones for the person, since there is no easier level.
    Handicap(usize),
}

impl Lesson {
    /// One step harder after a win, and one easier after a heavy loss. There is none if the game is
    /// not over, or these terms suit.
    pub(crate) fn next_game(&self) -> Option<NextGame> {
        let (winner, margin) = self.result()?.split_once('+')?;
        let level = self.engine.config().level;
        if winner == self.person.to_string() {
            return level.map(|level| NextGame::Level((level < TOP_LEVEL).then_some(level + 1)));
        }
        let limit = HEAVY_LOSS * self.game.size().area() as f32;
        let is_heavy = margin.parse::<f32>().ok().is_none_or(|points| points > limit);
        is_heavy.then(|| match level {
            Some(0) => NextGame::Handicap((self.game.handicap() + 1).max(2)),
            Some(level) => NextGame::Level(Some(level - 1)),
            None => NextGame::Level(Some(TOP_LEVEL)),
        })
    }
}
