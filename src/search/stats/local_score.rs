//! What is at stake round each point, by the score of its neighbourhood alone.
//!
//! The whole board's score carries the noise of every fight on it. The local score shows after far
//! fewer playouts where the game is undecided, and what it is worth to play there first.

use crate::board::{Bitboard, Cell, Geometry};
use crate::go::{Color, Size};

/// With this many games for the rarer colour, half of a swing is believed.
const GAMES_OF_DOUBT: f32 = 20.0;

/// Totals of Black's local lead in some playouts.
#[derive(Clone, Copy, Default)]
struct Totals {
    games: i64,
    leads: i64,
    squares: i64,
}

#[derive(Clone)]
pub struct LocalScoreStats {
    size: Size,
    /// For each point, by who took it first: Black, White or nobody.
    totals: Vec<[Totals; 3]>,
}

impl LocalScoreStats {
    pub fn new(size: Size) -> Self {
        Self { size, totals: vec![Default::default(); size.area()] }
    }

    #[inline(always)]
    pub fn record<G: Geometry>(
        &mut self,
        areas: [Bitboard<G>; 2],
        first_player: impl Fn(Cell) -> Option<Color>,
    ) {
        for (row, totals) in self.totals.chunks_mut(self.size.width()).enumerate() {
            for (column, totals) in totals.iter_mut().enumerate() {
                let cell = Cell((row * G::STRIDE + column) as u16);
                let near = Bitboard::disk(cell);
                let lead = (near & areas[0]).len() as i64 - (near & areas[1]).len() as i64;
                totals[first_player(cell).map_or(2, |color| color as usize)].add(Totals {
                    games: 1,
                    leads: lead,
                    squares: lead * lead,
                });
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        let totals = self.totals.as_flattened_mut().iter_mut();
        totals.zip(other.totals.as_flattened()).for_each(|(totals, &more)| totals.add(more));
    }

    /// For each point, the deviation of the local score, and the points by which it swings with
    /// who plays there first.
    pub fn deviations_and_swings(&self) -> impl Iterator<Item = (f32, f32)> {
        self.totals.iter().map(|&[black, white, mut all]| {
            all.add(black);
            all.add(white);
            let variance = all.squares as f32 / all.games.max(1) as f32 - all.mean().powi(2);
            let pairs =
                black.games as f32 * white.games as f32 / (black.games + white.games + 1) as f32;
            (
                variance.max(0.0).sqrt(),
                (black.mean() - white.mean()) * pairs / (pairs + GAMES_OF_DOUBT),
            )
        })
    }
}

impl Totals {
    #[inline(always)]
    fn add(&mut self, other: Self) {
        self.games += other.games;
        self.leads += other.leads;
        self.squares += other.squares;
    }

    fn mean(self) -> f32 {
        self.leads as f32 / self.games.max(1) as f32
    }
}
