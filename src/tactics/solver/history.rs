//! The positions of the game and of the line being read, and which of them may come again.

use super::position::{SolverPosition, stones_of};
use crate::board::{Bitboard, Geometry};
use crate::go::{Color, Game, Ko};

pub struct History<G: Geometry> {
    /// The stones, and who was to move.
    positions: Vec<([Bitboard<G>; 2], Color)>,
    /// How many of them belong to the game, and so are the same for every line.
    played: usize,
    ko: Ko,
}

impl<G: Geometry> History<G> {
    pub fn new(game: &Game, root: &SolverPosition<G>) -> Self {
        let lasting = root.pass_alive.map(|pass_alive| pass_alive.stones);
        let all = game.history().map(|(position, mover)| (stones_of(position), mover));
        let positions: Vec<_> = all.filter(|&(stones, _)| holds(stones, lasting)).collect();
        Self { played: positions.len(), positions, ko: game.rules().ko() }
    }

    /// The number of moves since the root.
    pub fn length(&self) -> usize {
        self.positions.len() - self.played
    }

    pub fn push(&mut self, state: &SolverPosition<G>) {
        self.positions.push((state.stones, state.mover));
    }

    pub fn pop(&mut self) {
        self.positions.pop();
    }

    /// Whether `next` could be a repetition, whatever has been played on the spare points.
    pub fn may_repeat(&self, next: &SolverPosition<G>) -> bool {
        let spare = next.spare_points();
        let outside = |stones: [Bitboard<G>; 2]| stones.map(|stones| stones - spare);
        self.find(next, |stones| outside(stones) == outside(next.stones)).is_some()
    }

    /// If superko forbids `next` for certain, the length of the line at the position that it repeats. One of
    /// the game's own forbids it in every line, and so counts as infinitely far.
    pub fn ban(&self, next: &SolverPosition<G>) -> Option<usize> {
        let can_be_lifted = self.ko == Ko::Simple || !next.spare_points().is_empty();
        let index = (!can_be_lifted).then(|| self.find(next, |stones| stones == next.stones))??;
        Some(index.checked_sub(self.played).map_or(usize::MAX, |index| index + 1))
    }

    /// Whether a position between the root and the present one had all of these stones.
    pub fn has_held(&self, stones: [Bitboard<G>; 2]) -> bool {
        let mut earlier = self.positions[self.played..].iter().rev().skip(1);
        earlier.any(|&(position, _)| holds(position, stones))
    }

    fn find(
        &self,
        next: &SolverPosition<G>,
        is_same: impl Fn([Bitboard<G>; 2]) -> bool,
    ) -> Option<usize> {
        let is_same_turn = |mover| self.ko == Ko::Positional || mover == next.mover;
        self.positions.iter().position(|&(stones, mover)| is_same_turn(mover) && is_same(stones))
    }
}

fn holds<G: Geometry>(position: [Bitboard<G>; 2], stones: [Bitboard<G>; 2]) -> bool {
    ((stones[0] - position[0]) | (stones[1] - position[1])).is_empty()
}
