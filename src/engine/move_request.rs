//! What the player is asked for.

use crate::go::clock::Budget;
use crate::go::{Color, Game};
use crate::search::AvoidMoves;

/// A request for a move.
#[derive(Clone, Copy)]
pub struct MoveRequest<'a> {
    pub game: &'a Game,
    pub color: Color,
    pub clock: Option<Budget>,
    /// Whether the dead stones are disputed, and so have to be captured.
    pub is_cleanup: bool,
    pub bans: &'a [AvoidMoves],
    /// Whether the search behind the move is wanted, so that the book will not do.
    pub needs_analysis: bool,
}

impl<'a> MoveRequest<'a> {
    /// Without a clock, a dispute or bans.
    pub fn plain(game: &'a Game, color: Color) -> Self {
        Self { game, color, clock: None, is_cleanup: false, bans: &[], needs_analysis: false }
    }
}
