//! Superko in the tree: the positions of the game, and those on the way down.

use crate::board::{Bitboard, Board, Cell, Geometry};
use crate::go::{Color, Game, Ko, scramble};

#[derive(Clone)]
pub struct SuperkoHistory<G: Geometry> {
    /// A hash for each position so far, the present one last.
    keys: Vec<u64>,
    /// What the keys hold for White being to move; nothing under positional superko.
    turn_key: u64,
    /// Only a move on a point that has held a stone before can repeat a position.
    ever_occupied: Bitboard<G>,
}

impl<G: Geometry> SuperkoHistory<G> {
    /// Rules with simple ko get situational superko, since a cycle wins nothing under them either.
    pub fn of_game(game: &Game, to_move: Color) -> Self {
        let turn_key = if game.rules().ko() == Ko::Positional { 0 } else { scramble(u64::MAX / 3) };
        let positions = game.history().chain([(game.position(), to_move)]);
        let keys = positions.map(|(position, mover)| position.hash() ^ (turn_key * mover as u64));
        let played = game.moves().iter().filter_map(|(_, mv)| mv.point());
        let occupied = game.start().stones().map(|(_, stone)| stone).chain(played);
        let ever_occupied = Bitboard::of_points(occupied);
        Self { keys: keys.collect(), turn_key, ever_occupied }
    }

    /// Goes back to `start`, of which this is a continuation.
    #[inline(always)]
    pub fn rewind(&mut self, start: &Self) {
        self.keys.truncate(start.keys.len());
        self.ever_occupied = start.ever_occupied;
    }

    /// Notes a move that is about to be played on `board`.
    #[inline(always)]
    pub fn push(&mut self, board: &Board<G>, cell: Cell) {
        self.keys.push(self.key_after(board, cell));
        self.ever_occupied = self.ever_occupied | Bitboard::single(cell);
    }

    #[inline(always)]
    pub fn forbids(&self, board: &Board<G>, cell: Cell) -> bool {
        self.ever_occupied.contains(cell) && self.keys.contains(&self.key_after(board, cell))
    }

    #[inline(always)]
    fn key_after(&self, board: &Board<G>, cell: Cell) -> u64 {
        self.keys[self.keys.len() - 1] ^ board.hash_change(cell) ^ self.turn_key
    }
}
