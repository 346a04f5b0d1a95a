//! A position in the reading of a fight.

use super::Fight;
use crate::board::{Bitboard, Board, Cell, Geometry};
use crate::go::Color;
use crate::tactics::eyes::enclosed_points;
use crate::tactics::solver::position::SolverPosition;

/// As a move, this stands for the filling of an imaginary liberty.
pub const SPARE: Cell = Cell(Cell::PASS.0 - 1);

/// Each pair has Black's first.
#[derive(Clone, Copy)]
pub struct Node<G: Geometry> {
    pub position: SolverPosition<G>,
    pub zone: Bitboard<G>,
    /// The chains at stake. One that is safe has become a wall, and is empty here.
    pub chains: [Bitboard<G>; 2],
    /// The stones that cannot be captured.
    pub walls: [Bitboard<G>; 2],
    /// Imaginary outside liberties of each chain, by which a lead is measured.
    pub spare: [u8; 2],
}

/// What a move leads to.
pub enum Step<G: Geometry> {
    /// It would be suicide.
    Illegal,
    /// It captures the enemy's chain at stake, which ends the fight.
    Captures,
    Leads(Node<G>),
}

impl<G: Geometry> Node<G> {
    #[inline(always)]
    pub fn new(board: &Board<G>, fight: &Fight<G>) -> Self {
        let (position, zone) = (SolverPosition::of_board(board), fight.zone);
        let [mut chains, mut walls] = [[Bitboard::EMPTY; 2]; 2];
        for (side, stones) in position.stones.into_iter().enumerate() {
            chains[side] = (Bitboard::single(fight.anchors[side]) & stones).flood(stones);
            walls[side] = stones - zone;
        }
        let mut node = Self { position, zone, chains, walls, spare: [0; 2] };
        for color in Color::BOTH {
            node.connect(color);
        }
        node
    }

    #[inline(always)]
    pub fn mover(&self) -> Color {
        self.position.mover
    }

    #[inline(always)]
    pub fn is_in_atari(&self, side: usize) -> bool {
        let liberties = self.chains[side].dilate() & self.position.empty_points();
        liberties.len() + usize::from(self.spare[side]) == 1
    }

    #[inline(always)]
    pub fn has_atari(&self) -> bool {
        self.is_in_atari(0) || self.is_in_atari(1)
    }

    /// The position after the mover plays `cell`, or passes.
    #[inline(always)]
    pub fn after(&self, cell: Cell) -> Step<G> {
        if cell == Cell::PASS {
            return Step::Leads(self.after_pass());
        } else if cell == SPARE {
            return self.after_spare();
        }
        let (own, enemy) = (self.mover() as usize, !self.mover() as usize);
        let mut immortal = self.walls[0] | self.walls[1];
        for side in 0..2 {
            if self.spare[side] > 0 {
                immortal = immortal | self.chains[side];
            }
        }
        let position = self.position.after_stone_beside(cell, immortal);
        if !position.stones[own].contains(cell) {
            return Step::Illegal;
        }
        if !(self.chains[enemy] - position.stones[enemy]).is_empty() {
            return Step::Captures;
        }
        let mut next = Self { position, ..*self };
        next.connect(self.mover());
        Step::Leads(next)
    }

    #[inline(always)]
    fn after_pass(&self) -> Self {
        Self { position: self.position.after_pass(), ..*self }
    }

    /// The position after the mover fills one of the enemy's imaginary liberties.
    #[inline(always)]
    fn after_spare(&self) -> Step<G> {
        let (mut next, enemy) = (self.after_pass(), !self.mover() as usize);
        next.spare[enemy] -= 1;
        let liberties = self.chains[enemy].dilate() & self.position.empty_points();
        if next.spare[enemy] == 0 && liberties.is_empty() {
            Step::Captures
        } else {
            Step::Leads(next)
        }
    }

    /// Extends the chain and the walls of `color` by the stones that touch them. A chain that has
    /// reached a wall, or has two eyes, becomes a wall.
    #[inline(always)]
    fn connect(&mut self, color: Color) {
        let (side, stones) = (color as usize, self.position.stones[color as usize]);
        self.walls[side] = self.walls[side].flood(stones);
        let chain = (self.chains[side] - self.walls[side]).flood(stones);
        if chain.is_empty() {
            self.chains[side] = chain;
            return;
        }
        // An eye is safe if the chain touches all of it, since the enemy cannot live there.
        let regions =
            enclosed_points(chain, self.zone - self.chains[1 - side], self.position.points());
        let lives =
            regions.is_split() && (regions - (regions - chain.dilate()).flood(regions)).is_split();
        self.chains[side] = if lives { Bitboard::EMPTY } else { chain };
        if lives {
            self.walls[side] = self.walls[side] | chain;
        }
    }
}
