//! The positions of the game and of the line being read, for finding repetitions.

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
    /// Only positions that had all the `permanent` stones can come again, so only those are kept.
    ///
    /// Under simple ko an earlier position may be repeated. It is kept once the game has been
    /// through it twice, so that a player who follows a solver cannot go round for ever.
    pub fn new(game: &Game, permanent: [Bitboard<G>; 2]) -> Self {
        let all = game.history().map(|(position, mover)| (stones_of(position), mover));
        let mut positions: Vec<_> = all.filter(|&(stones, _)| holds(stones, permanent)).collect();
        let ko = game.rules().ko();
        if ko == Ko::Simple {
            let is_kept = |&index: &usize| {
                index + 1 == positions.len() || positions[..index].contains(&positions[index])
            };
            positions = (0..positions.len()).filter(is_kept).map(|at| positions[at]).collect();
        }
        Self { played: positions.len(), positions, ko }
    }

    /// The number of moves since the root.
    pub fn length(&self) -> usize {
        self.positions.len() - self.played
    }

    pub fn push(&mut self, position: &SolverPosition<G>) {
        self.positions.push((position.stones, position.mover));
    }

    pub fn pop(&mut self) {
        self.positions.pop();
    }

    /// Whether `next` repeats a position, whatever stands on the `ignored` points.
    pub fn repeats(&self, next: &SolverPosition<G>, ignored: Bitboard<G>) -> bool {
        let outside = |stones: [Bitboard<G>; 2]| stones.map(|stones| stones - ignored);
        self.find(next, |stones| outside(stones) == outside(next.stones)).is_some()
    }

    /// If superko forbids `next`, the length of the line at the position that it repeats. One of
    /// the game's own forbids it in every line, and so counts as infinitely far.
    pub fn superko_ban(&self, next: &SolverPosition<G>) -> Option<usize> {
        let index =
            (self.ko != Ko::Simple).then(|| self.find(next, |old| old == next.stones))??;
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
