//! What is asked of a search beyond finding the best move.

use super::Counting;
use crate::types::{Color, Move};

#[derive(Clone, Debug, Default)]
pub struct Brief {
    pub counting: Counting,
    pub bans: Vec<Ban>,
    /// Moves to try early at the root, whatever the prior thinks of them.
    pub favoured: Vec<Move>,
    /// Whether the game is nearly over, so that the pass is a serious move all through the tree.
    pub is_ending: bool,
}

/// Moves that one colour may not make in the first `depth` turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ban {
    pub color: Color,
    pub moves: Vec<Move>,
    pub depth: usize,
}
