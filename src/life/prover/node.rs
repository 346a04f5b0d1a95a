//! The rules of the local game.
//!
//! One player, the achiever, has a goal, and the other wins if play goes on for ever or the achiever
//! has no move. The goal is the attacker's capture of the target, or else the defender's two eyes.
//!
//! A defender who passes, other than for a ko ban, loses all ko threats: the attacker could wait
//! until the end of the game and remove them. That is why the bent four in the corner is dead.

use super::{Enclosure, Fate, KO_THREATS};
use crate::board::{Bitboard, Cell, Geometry};
use crate::go::{Color, scramble};
use crate::tactics::solver::position::SolverPosition;

/// What is the same in every position of one local game.
#[derive(Clone, Copy)]
pub struct Terms<G: Geometry> {
    pub defender: Color,
    pub achiever: Color,
    /// The defender's stones outside the region. A target that connects to them lives.
    pub friends: Bitboard<G>,
}

#[derive(Clone, Copy)]
pub struct Node<G: Geometry> {
    pub position: SolverPosition<G>,
    /// The target's stones that have never been captured.
    pub survivors: Bitboard<G>,
    /// What the survivors can reach without crossing a stone that is connected to the outside. All
    /// else is filled with the attacker's stones, so that positions which differ only there are one.
    pub space: Bitboard<G>,
    /// For each colour.
    threats: [u8; 2],
}

impl<G: Geometry> Node<G> {
    /// The start of the game that decides whether the target's fate is `at_least` that or better.
    pub fn root(enclosure: &Enclosure, first: Color, at_least: Fate) -> (Self, Terms<G>) {
        let convert = |set| Bitboard::of_points(super::points_of(set).into_iter());
        let (defender, region) = (enclosure.defender, convert(enclosure.region));
        let position = SolverPosition::new(&enclosure.position, first);
        let mut threats = [0; 2];
        match at_least {
            Fate::Dies | Fate::KoAttackerFirst => threats[defender as usize] = KO_THREATS,
            Fate::KoDefenderFirst => {}
            Fate::Seki | Fate::Lives => threats[!defender as usize] = KO_THREATS,
        }
        let [own, enemy] = [defender, !defender].map(|color| position.stones[color as usize]);
        let friends = own - region;
        let safe = (position.points() - region - friends).flood(enemy);
        let space = position.points();
        let mut root = Self { position, survivors: convert(enclosure.target), space, threats };
        root.wall_off(safe, defender);
        let achiever = if at_least == Fate::Lives { defender } else { !defender };
        (root, Terms { defender, achiever, friends })
    }

    /// Stands for all that decides the rest of the game.
    pub fn key(&self, terms: &Terms<G>) -> u64 {
        let [black, white] = self.threats.map(u64::from);
        let flags = 1 << 40 | black << 16 | white << 8 | terms.achiever as u64;
        // The survivors are whole chains of the target, so the first stone of each names them.
        let survivors =
            self.survivors - self.survivors.seen_toward(2) - self.survivors.seen_toward(3);
        let of_survivor = |stone: Cell| scramble(1 << 41 | u64::from(stone.0));
        survivors
            .cells()
            .fold(self.position.key() ^ scramble(flags), |key, stone| key ^ of_survivor(stone))
    }

    /// The key of this position in the game that suits `color` best, where it has all the threats and
    /// the goal is capture. If `color` loses that, it loses this one too.
    pub fn key_at_best(&self, color: Color, terms: &Terms<G>) -> u64 {
        let mut threats = [0; 2];
        threats[color as usize] = KO_THREATS;
        Self { threats, ..*self }.key(&Terms { achiever: !terms.defender, ..*terms })
    }

    pub fn mover(&self) -> Color {
        self.position.mover
    }

    pub fn stones(&self, color: Color) -> Bitboard<G> {
        self.position.stones[color as usize]
    }

    /// The attacker's stones that cannot be captured.
    pub fn safe(&self) -> Bitboard<G> {
        self.position.points() - self.space
    }

    /// Each move with the position that it leads to.
    pub fn children(&self, terms: &Terms<G>) -> impl Iterator<Item = (Cell, Self)> {
        // An achiever's pass is answered by a pass, so it helps only to change the state of a ko.
        let may_pass = self.mover() != terms.achiever
            || self.position.ko != Cell::NOWHERE
            || self.threats[terms.defender as usize] > 0;
        let moves = self.position.empty_points().cells().chain(may_pass.then_some(Cell::PASS));
        moves.filter_map(|cell| Some((cell, self.after(cell, terms)?)))
    }

    /// The position after a pass or a stone on an empty point, unless that is illegal.
    pub fn after(&self, cell: Cell, terms: &Terms<G>) -> Option<Self> {
        let (mover, mut next) = (self.mover(), *self);
        if cell == Cell::PASS {
            if mover == terms.defender && self.position.ko == Cell::NOWHERE {
                next.threats[mover as usize] = 0;
            }
            next.position = self.position.after_pass();
            return Some(next);
        }
        if cell == self.position.ko {
            next.threats[mover as usize] = self.threats[mover as usize].checked_sub(1)?;
        }
        let safe = self.safe();
        next.position = self.position.after_stone_beside(cell, safe | terms.friends);
        if !next.stones(mover).contains(cell) {
            return None;
        }
        if mover != terms.defender {
            next.survivors = self.survivors & next.stones(terms.defender);
            let stone = Bitboard::single(cell);
            if !(stone.dilate() & safe).is_empty() {
                next.wall_off(stone.flood(next.stones(mover) & self.space), terms.defender);
            }
        }
        Some(next)
    }

    /// Takes the `safe` points out of the space, and with them all that they cut off from the target.
    fn wall_off(&mut self, safe: Bitboard<G>, defender: Color) {
        let space = self.survivors.flood(self.space - safe);
        let lost = self.space - space;
        self.position.toggle(defender, lost & self.stones(defender));
        self.position.toggle(!defender, lost - self.stones(!defender));
        if lost.contains(self.position.ko) {
            self.position.ko = Cell::NOWHERE;
        }
        self.space = space;
    }
}
