//! A position in the solvers: stones, ko and hash, small enough to copy for every move.

use crate::board::{Bitboard, Board, Cell, Geometry};
use crate::go::{Color, Game, Position, scramble};

#[derive(Clone, Copy)]
pub struct SolverPosition<G: Geometry> {
    /// Black's, then White's.
    pub stones: [Bitboard<G>; 2],
    pub mover: Color,
    /// Where the mover may not retake a ko, or [`Cell::NOWHERE`].
    pub ko: Cell,
    points: Bitboard<G>,
    hash: u64,
}

pub fn stones_of<G: Geometry>(position: &Position) -> [Bitboard<G>; 2] {
    let mut stones = [Bitboard::EMPTY; 2];
    for (color, point) in position.stones() {
        stones[color as usize].insert(Cell::of::<G>(point));
    }
    stones
}

impl<G: Geometry> SolverPosition<G> {
    /// These stones, with no ko ban.
    pub fn new(position: &Position, mover: Color) -> Self {
        let points = Bitboard::of_points(position.size().points());
        let (stones, hash) = (stones_of(position), position.hash());
        Self { stones, mover, ko: Cell::NOWHERE, points, hash }
    }

    /// The present position of `game`, with its ko ban.
    pub fn of_game(game: &Game, mover: Color) -> Self {
        let ko = game.ko_point(mover).map_or(Cell::NOWHERE, Cell::of::<G>);
        Self { ko, ..Self::new(game.position(), mover) }
    }

    /// The position on the fast board. Its keys can be compared only with those that follow from it.
    #[inline(always)]
    pub fn of_board(board: &Board<G>) -> Self {
        let stones = [board.stones(Color::Black), board.stones(Color::White)];
        Self { stones, mover: board.to_move(), ko: board.ko(), points: board.points(), hash: 0 }
    }

    /// A hash of the stones, the mover and the ko ban.
    pub fn key(&self) -> u64 {
        self.hash ^ scramble(1 << 24 | u64::from(self.ko.0) << 1 | self.mover as u64)
    }

    /// Every point of the board.
    #[inline(always)]
    pub fn points(&self) -> Bitboard<G> {
        self.points
    }

    #[inline(always)]
    pub fn empty_points(&self) -> Bitboard<G> {
        self.points - self.stones[0] - self.stones[1]
    }

    #[inline(always)]
    pub fn after_pass(&self) -> Self {
        Self { mover: !self.mover, ko: Cell::NOWHERE, ..*self }
    }

    /// The position after a stone on the empty `cell`. After a suicide, `cell` is empty again.
    pub fn after_stone(&self, cell: Cell) -> Self {
        self.after_stone_beside(cell, Bitboard::EMPTY)
    }

    /// The same if a chain that holds one of the `immortal` stones cannot be captured.
    #[inline(always)]
    pub fn after_stone_beside(&self, cell: Cell, immortal: Bitboard<G>) -> Self {
        let (color, stone) = (self.mover, Bitboard::single(cell));
        let mut next = self.after_pass();
        next.toggle(color, stone);
        for enemy in (stone.dilate() & self.stones[!color as usize]).cells() {
            next.capture(!color, enemy, immortal);
        }
        next.capture(color, cell, immortal);
        let captured = self.stones[!color as usize] - next.stones[!color as usize];
        let reach = stone.dilate() & (self.points - next.stones[!color as usize]);
        if captured.len() == 1 && reach == stone | captured {
            next.ko = captured.first();
        }
        next
    }

    /// Takes the chain of `stone` off, if it is still there and has no liberty.
    #[inline(always)]
    fn capture(&mut self, color: Color, stone: Cell, immortal: Bitboard<G>) {
        let (own, empty) = (self.stones[color as usize], self.empty_points());
        let mut chain = Bitboard::single(stone) & own;
        while ((chain.dilate() & empty) | (chain & immortal)).is_empty() {
            let grown = chain.dilate() & own;
            if grown == chain {
                return self.toggle(color, chain);
            }
            chain = grown;
        }
    }

    /// Adds or removes stones of `color`.
    #[inline(always)]
    pub fn toggle(&mut self, color: Color, cells: Bitboard<G>) {
        let own = self.stones[color as usize];
        self.stones[color as usize] = (own | cells) - (own & cells);
        self.hash = cells.cells().fold(self.hash, |hash, cell| hash ^ cell.point::<G>().key(color));
    }
}
