//! What the evaluation knows of each chain: its liberties against those of its neighbours.

use super::AnyBoard;
use crate::board::{Board, Cell, Grid, weight_class};
use crate::go::Color;
use crate::tactics::atari_starts_ladder;

/// Liberties are counted up to so many.
pub const LIBERTIES: usize = 7;
/// The escape of a chain that the mover can catch in a ladder.
pub const LADDERED: usize = 4;

/// The order puts the chain with the fewest liberties first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ChainSummary {
    pub liberties: u8,
    pub is_enemy: bool,
    /// Its [`weight_class`].
    pub size: u8,
    /// Of the enemy chain beside it that has the fewest.
    pub rival_liberties: u8,
    pub is_rival_small: bool,
    /// For up to three liberties: 0 if it loses one by extending, and one more for each that it has
    /// beyond that, up to 3; or [`LADDERED`].
    pub escape: u8,
}

/// Each chain's summary, at its head.
pub fn summarize(board: &Board<AnyBoard>) -> Grid<AnyBoard, ChainSummary> {
    let mut summaries = Grid::filled(ChainSummary::default());
    for color in Color::BOTH {
        for head in board.stones(color).cells().filter(|&stone| board.head(stone) == stone) {
            let beside = board.chain(head).flat_map(Cell::sides::<AnyBoard>);
            let rivals = beside.filter(|&cell| board.stones(!color).contains(cell));
            let (rival_liberties, is_rival_small) = rivals
                .map(|rival| (board.liberty_count(rival), board.chain_size(rival) <= 2))
                .fold((LIBERTIES, true), Ord::min);
            summaries[head] = ChainSummary {
                liberties: board.liberty_count(head).min(LIBERTIES) as u8,
                is_enemy: color != board.to_move(),
                size: weight_class(board.chain_size(head)) as u8,
                rival_liberties: rival_liberties as u8,
                is_rival_small,
                escape: escape(board, head, color) as u8,
            };
        }
    }
    summaries
}

fn escape(board: &Board<AnyBoard>, head: Cell, color: Color) -> usize {
    let (liberties, count) = (board.liberties(head), board.liberty_count(head));
    let starts_ladder = |atari| {
        board.is_legal(atari)
            && board.liberties_of_stone(atari, !color).len() > 1
            && atari_starts_ladder(board, atari, head)
    };
    let after_extending = |cell| board.liberties_of_stone(cell, color).len();
    match count {
        2 if color != board.to_move() && liberties.cells().any(starts_ladder) => LADDERED,
        ..=3 => {
            let most = liberties.cells().map(after_extending).max().unwrap_or(0);
            (most + 1).saturating_sub(count).min(LADDERED - 1)
        }
        _ => 0,
    }
}
