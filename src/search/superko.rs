//! Repetition in the tree: the positions of the game, and those on the way down.

use crate::board::{Bitboard, Board, Cell, Geometry};
use crate::go::{Color, Game, Ko, Move, scramble};

#[derive(Clone)]
pub struct SuperkoHistory<G: Geometry> {
    /// A hash for each position so far, the present one last.
    keys: Vec<u64>,
    /// What the keys hold for White being to move; nothing under positional superko.
    turn_key: u64,
    /// Only a move on a point that has held a stone before can repeat a position.
    ever_occupied: Bitboard<G>,
    /// Whether only simple ko holds, so that a longer cycle is legal.
    allows_cycles: bool,
    /// The index in `keys` of the position after the last pass.
    since_pass: usize,
}

impl<G: Geometry> SuperkoHistory<G> {
    /// With `avoids_cycles`, rules with simple ko get situational superko.
    pub fn of_game(game: &Game, to_move: Color, avoids_cycles: bool) -> Self {
        let ko = game.rules().ko();
        let turn_key = if ko == Ko::Positional { 0 } else { scramble(u64::MAX / 3) };
        let positions = game.history().chain([(game.position(), to_move)]);
        let keys: Vec<_> = positions
            .map(|(position, mover)| position.hash() ^ (turn_key * mover as u64))
            .collect();
        let played = game.moves().iter().filter_map(|(_, mv)| mv.point());
        let occupied = game.start().stones().map(|(_, stone)| stone).chain(played);
        let stones_since_pass = game.moves().iter().rev().take_while(|&&(_, mv)| mv != Move::Pass);
        Self {
            since_pass: (keys.len() - 1).saturating_sub(stones_since_pass.count()),
            keys,
            turn_key,
            ever_occupied: Bitboard::of_points(occupied),
            allows_cycles: ko == Ko::Simple && !avoids_cycles,
        }
    }

    /// Goes back to `start`, of which this is a continuation.
    #[inline(always)]
    pub fn rewind(&mut self, start: &Self) {
        self.keys.truncate(start.keys.len());
        (self.ever_occupied, self.since_pass) = (start.ever_occupied, start.since_pass);
    }

    /// Notes a move that is about to be played on `board`, and says whether it closes a cycle that
    /// leaves the game without a result. A cycle with a pass in it does not: it can be ended by a
    /// second pass, or costs the player of the extra stones a prisoner each time round.
    #[inline(always)]
    pub fn push(&mut self, board: &Board<G>, cell: Cell) -> bool {
        let key = self.key_after(board, cell);
        let is_no_result = self.allows_cycles
            && self.ever_occupied.contains(cell)
            && self.keys[self.since_pass..].contains(&key);
        if cell == Cell::PASS {
            self.since_pass = self.keys.len();
        }
        self.keys.push(key);
        self.ever_occupied = self.ever_occupied | Bitboard::single(cell);
        is_no_result
    }

    #[inline(always)]
    pub fn forbids(&self, board: &Board<G>, cell: Cell) -> bool {
        !self.allows_cycles
            && self.ever_occupied.contains(cell)
            && self.keys.contains(&self.key_after(board, cell))
    }

    #[inline(always)]
    fn key_after(&self, board: &Board<G>, cell: Cell) -> u64 {
        self.keys[self.keys.len() - 1] ^ board.hash_change(cell) ^ self.turn_key
    }
}
