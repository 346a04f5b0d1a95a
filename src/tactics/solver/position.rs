//! A position in the solver: small enough to copy for every move, and with its bounds at hand.

use crate::board::{Bitboard, Cell, Geometry};
use crate::go::{Color, Position, scramble};
use crate::tactics::benson::PassAlive;

/// Scores here are whole points of area for one colour, before komi.
#[derive(Clone, Copy)]
pub struct SolverPosition<G: Geometry> {
    pub stones: [Bitboard<G>; 2],
    pub pass_alive: [PassAlive<G>; 2],
    pub mover: Color,
    pub ko: Cell,
    /// Whether the last move was a pass.
    pub passed: bool,
    /// What each stone costs its player: a point under territory rules.
    pub stone_cost: i32,
    /// What Black's stones have cost since the root, less White's.
    spent: i32,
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
    pub fn new(position: &Position, mover: Color) -> Self {
        let points = Bitboard::of_points(position.size().points());
        let (stones, hash) = (stones_of(position), position.hash());
        let pass_alive = stones.map(|own| PassAlive::NONE.grown(own, points));
        let ko = Cell::NOWHERE;
        Self { stones, pass_alive, mover, ko, passed: false, stone_cost: 0, spent: 0, points, hash }
    }

    /// Stands for all that decides the rest of the game, but for the positions before.
    pub fn key(&self) -> u64 {
        let flags = u64::from(self.ko.0) << 2 | (self.mover as u64) << 1 | u64::from(self.passed);
        self.hash ^ scramble(1 << 24 | (self.spent as u64) << 32 | flags)
    }

    pub fn points(&self) -> Bitboard<G> {
        self.points
    }

    pub fn empty_points(&self) -> Bitboard<G> {
        self.points - self.stones[0] - self.stones[1]
    }

    /// The empty points that neither colour has for certain.
    pub fn open_points(&self) -> Bitboard<G> {
        self.empty_points() - self.pass_alive[0].area - self.pass_alive[1].area
    }

    /// The points inside safe areas. A stone there changes nothing, but it can lift a ko ban.
    pub fn spare_points(&self) -> Bitboard<G> {
        let [black, white] = self.pass_alive.map(|pass_alive| pass_alive.area - pass_alive.stones);
        black | white
    }

    /// The least that `color` gets, even by passing.
    pub fn floor(&self, color: Color) -> i32 {
        let safe = self.pass_alive[color as usize].area.len() as i32;
        2 * safe - self.points.len() as i32 - color.sign() as i32 * self.spent
    }

    /// What `color` gets if the game ends now. By area, the stones outside the safe areas live,
    /// since nobody cared to capture them. Territory rules leave their fate to an argument.
    pub fn count(&self, color: Color) -> i32 {
        if self.stone_cost > 0 {
            return self.floor(color);
        }
        let [own, enemy] = [color, !color].map(|color| {
            let standing = self.stones[color as usize] - self.pass_alive[!color as usize].area;
            standing.flood(self.open_points()) | self.pass_alive[color as usize].area
        });
        own.len() as i32 - enemy.len() as i32
    }

    pub fn after_pass(&self) -> Self {
        Self { mover: !self.mover, ko: Cell::NOWHERE, passed: true, ..*self }
    }

    /// The state after a stone on the empty `cell`, which may be suicide. Its safety is stale
    /// until [`Self::secure`], which costs more than the move.
    pub fn after_stone(&self, cell: Cell) -> Self {
        let (color, stone) = (self.mover, Bitboard::single(cell));
        let mut next = Self { passed: false, ..self.after_pass() };
        next.spent += color.sign() as i32 * self.stone_cost;
        next.toggle(color, stone);
        for enemy in (stone.dilate() & self.stones[!color as usize]).cells() {
            next.capture(!color, enemy);
        }
        next.capture(color, cell);
        let captured = self.stones[!color as usize] - next.stones[!color as usize];
        let reach = stone.dilate() & (self.points - next.stones[!color as usize]);
        if captured.len() == 1 && reach == stone | captured {
            next.ko = captured.first();
        }
        next
    }

    /// Brings the safety up to date after a move from `before`.
    pub fn secure(&mut self, before: &Self) {
        for side in (0..2).filter(|&side| self.stones[side] != before.stones[side]) {
            self.pass_alive[side] = self.pass_alive[side].grown(self.stones[side], self.points);
        }
    }

    /// Takes the chain of `stone` off, if it is still there and has no liberty.
    fn capture(&mut self, color: Color, stone: Cell) {
        let (own, empty) = (self.stones[color as usize], self.empty_points());
        let mut chain = Bitboard::single(stone) & own;
        while (chain.dilate() & empty).is_empty() {
            let grown = chain.dilate() & own;
            if grown == chain {
                return self.toggle(color, chain);
            }
            chain = grown;
        }
    }

    fn toggle(&mut self, color: Color, cells: Bitboard<G>) {
        let own = self.stones[color as usize];
        self.stones[color as usize] = (own | cells) - (own & cells);
        self.hash = cells.cells().fold(self.hash, |hash, cell| hash ^ cell.point::<G>().key(color));
    }
}
