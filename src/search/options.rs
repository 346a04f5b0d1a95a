//! What is asked of a search beyond finding the best move.

use super::Scoring;
use crate::go::{Color, Game, Move};

/// The position at the root, and the terms on which it is searched.
#[derive(Clone)]
pub struct SearchPosition {
    pub game: Game,
    pub to_move: Color,
    /// Whose side the engine is on. It ponders with the other colour to move.
    pub own: Color,
    pub options: SearchOptions,
}

impl SearchPosition {
    /// The side of a square board of the same area.
    pub(super) fn side(&self) -> f32 {
        (self.game.size().area() as f32).sqrt()
    }
}

#[derive(Clone, Debug, Default)]
pub struct SearchOptions {
    pub scoring: Scoring,
    pub bans: Vec<AvoidMoves>,
    /// Moves to try early at the root, whatever the prior thinks of them.
    pub favoured: Vec<Move>,
    /// Whether the game is nearly over, so that the pass is a serious move all through the tree.
    pub is_ending: bool,
    /// Whether to keep the ownership after each of the root's moves apart, which costs some speed.
    pub ownership_by_move: bool,
    /// The chance that the opponent of the root's mover answers by shape alone, without reading.
    pub carelessness: f32,
}

/// Moves that one colour may not make in the first `depth` turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AvoidMoves {
    pub color: Color,
    pub moves: Vec<Move>,
    pub depth: usize,
}
