//! When the tree of one search may be kept for the next.

use super::window::Window;
use super::{Hints, SearchPosition};
use crate::go::{Game, Move};

/// The finished search whose nodes a tree still holds.
pub struct PreviousSearch {
    pub(super) position: SearchPosition,
    pub(super) window: Window,
    pub(super) hints: Hints,
}

impl PreviousSearch {
    /// The moves from the tree's root to `next`, if the tree's statistics hold there too.
    pub(super) fn path_to(&self, next: &SearchPosition) -> Option<Vec<Move>> {
        let SearchPosition { ref game, to_move, ref options, .. } = self.position;
        let terms =
            |game: &Game| (game.rules(), game.komi_with_compensation(), game.start().clone());
        let since = next.game.moves().strip_prefix(game.moves())?;
        let movers = since.iter().map(|&(mover, _)| mover).chain([next.to_move]);
        let alternates = movers.eq([to_move, !to_move].into_iter().cycle().take(since.len() + 1));
        let is_same_question = terms(&next.game) == terms(game)
            && (options.scoring, &options.bans) == (next.options.scoring, &next.options.bans)
            && options.carelessness == next.options.carelessness
            // The end of a game needs the moves that an ordinary search prunes.
            && (options.is_ending || !next.options.is_ending);
        // Bans count their depth from the root. And after a pass, the tree took another one to end
        // the game, which the root may not.
        let can_move_root = options.bans.is_empty() && next.game.passes() == 0;
        (is_same_question && alternates && (since.is_empty() || can_move_root))
            .then(|| since.iter().map(|&(_, mv)| mv).collect())
    }
}
