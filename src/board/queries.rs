//! What a move would do, without making it; chains and their neighbours; area scoring.

use std::hint::select_unpredictable;

use super::{Board, Content, LibertyClass, LibertyClasses, Pattern3, Side};
use crate::board::{Bitboard, Cell, Geometry, ones};
use crate::go::Color;

impl<G: Geometry> Board<G> {
    /// The 3x3 neighbourhood of `cell` as the mover sees it.
    #[inline(always)]
    pub fn shape(&self, cell: Cell) -> Pattern3 {
        let [a, b, c, d] = self.heads.beside(cell);
        let sides = &self.sides[self.to_move as usize];
        Pattern3::new([sides[a], sides[b], sides[c], sides[d]], self.rings[cell], self.to_move)
    }

    /// The lowest [`LibertyClass`] among the mover's chains beside `cell`, and among the enemy's.
    #[inline(always)]
    pub fn weakest_beside(&self, cell: Cell) -> [LibertyClass; 2] {
        let [a, b, c, d] = self.heads.beside(cell);
        LibertyClasses::of_all([
            self.liberty_classes[a],
            self.liberty_classes[b],
            self.liberty_classes[c],
            self.liberty_classes[d],
        ])
        .weakest(self.to_move)
    }

    /// How many of the mover's stones, and of the enemy's, lie in [`Bitboard::surrounding`].
    #[inline(always)]
    pub fn stones_surrounding(&self, cell: Cell) -> [usize; 2] {
        let [own, enemy] =
            [&self.stones[self.to_move as usize], &self.stones[!self.to_move as usize]];
        [own.count_surrounding(cell), enemy.count_surrounding(cell)]
    }

    #[inline(always)]
    pub fn is_legal(&self, cell: Cell) -> bool {
        self.contents[cell] == Content::Empty && cell != self.ko && !self.shape(cell).is_suicide()
    }

    /// The liberties of the chain that a stone on the empty `cell` would make, before any capture.
    #[inline(always)]
    pub fn liberties_of_stone(&self, cell: Cell, color: Color) -> Bitboard<G> {
        debug_assert_eq!(self.contents[cell], Content::Empty);
        let mut liberties = Bitboard::EMPTY;
        for side in 0..4 {
            let is_enemy = self.contents.toward(cell, side) == Content::of(!color);
            let head = select_unpredictable(is_enemy, Cell::NOWHERE, self.heads.toward(cell, side));
            liberties = liberties | self.liberties[head];
        }
        liberties - self.liberties[cell]
    }

    /// The liberties that the mover's chain would have after playing `cell`, whose shape is given.
    #[inline(always)]
    pub fn liberties_after(&self, cell: Cell, shape: Pattern3) -> Bitboard<G> {
        let liberties = self.liberties_of_stone(cell, self.to_move);
        if !shape.has(Side::EnemyInAtari) {
            return liberties;
        }
        let joined = self.chains_beside(cell, self.to_move);
        let mut freed = Bitboard::EMPTY;
        for side in shape.find(Side::EnemyInAtari).iter() {
            let victim = cell.step::<G>(side);
            freed = freed | Bitboard::single(victim);
            if self.chain_size(victim) > 1 {
                for stone in self.chain(victim) {
                    let heads = self.heads.beside(stone);
                    if joined.iter().any(|head| heads.contains(&head)) {
                        freed.insert(stone);
                    }
                }
            }
        }
        liberties | freed
    }

    /// The stones that the mover would capture by playing `cell`.
    #[inline(always)]
    pub fn captures(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let enemies = self.chains_beside(cell, !self.to_move).iter();
        enemies.filter(|&head| self.liberty_count(head) == 1).flat_map(|head| self.chain(head))
    }

    /// What playing `cell` would XOR into the position's Zobrist hash.
    #[inline(always)]
    pub fn hash_change(&self, cell: Cell) -> u64 {
        if cell == Cell::PASS {
            return 0;
        }
        let placed = cell.point::<G>().key(self.to_move);
        self.captures(cell).fold(placed, |hash, stone| hash ^ stone.point::<G>().key(!self.to_move))
    }

    /// The stones of the chain that holds `start`.
    #[inline(always)]
    pub fn chain(&self, start: Cell) -> impl Iterator<Item = Cell> {
        let mut stone = start;
        (0..self.chain_size(start)).map(move |_| {
            stone = self.next_stone[stone];
            stone
        })
    }

    /// The chains of `color` that touch `cell`.
    #[inline(always)]
    pub fn chains_beside(&self, cell: Cell, color: Color) -> Heads {
        let [a, b, c, d] = self.heads.beside(cell);
        let is = |side| self.contents.toward(cell, side) == Content::of(color);
        let wanted = u8::from(is(0))
            | u8::from(is(1) & (b != a)) << 1
            | u8::from(is(2) & (c != a) & (c != b)) << 2
            | u8::from(is(3) & (d != a) & (d != b) & (d != c)) << 3;
        Heads { heads: [a, b, c, d], wanted }
    }

    /// The heads of the enemy chains that touch the chain of `stone`, which is `color`'s, and
    /// have at most `max_liberties`.
    #[inline(always)]
    pub fn weak_neighbors(&self, stone: Cell, color: Color, max_liberties: usize) -> Bitboard<G> {
        let (mut weak, wanted) = (Bitboard::EMPTY, LibertyClasses::up_to(!color, max_liberties));
        for member in self.chain(stone) {
            for head in self.heads.beside(member) {
                weak.insert_if(head, self.liberty_classes[head].intersects(wanted));
            }
        }
        weak
    }

    /// The Tromp-Taylor area of each colour: its stones, and the empty points that only it reaches.
    #[inline(always)]
    pub fn areas(&self) -> [Bitboard<G>; 2] {
        let empty = self.empty_points();
        let (black, white) = (self.stones[0].flood(empty), self.stones[1].flood(empty));
        [black - white, white - black]
    }
}

/// The heads of up to four distinct chains.
#[derive(Clone, Copy)]
pub struct Heads {
    heads: [Cell; 4],
    wanted: u8,
}

impl Heads {
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        ones(self.wanted.into()).map(move |side| self.heads[side & 3])
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.wanted.count_ones() as usize
    }
}
