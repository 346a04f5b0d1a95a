//! Draws a cell with a chance in proportion to its gamma.

use rand::Rng;

use crate::board::Cell;
use crate::policy::playout::MAX_REPLIES;

/// Room for every reply and one more, as a power of two so that indices need no check.
const CAPACITY: usize = (MAX_REPLIES + 1).next_power_of_two();
/// Few samples have more options than this, which is as many as one vector compares.
const USUAL: usize = 8;

pub struct WeightedSampler {
    cells: [Cell; CAPACITY],
    /// The running sum of the gammas.
    totals: [f32; CAPACITY],
    pub length: usize,
    pub total: f32,
}

impl WeightedSampler {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            cells: [Cell::NOWHERE; CAPACITY],
            totals: [f32::INFINITY; CAPACITY],
            length: 0,
            total: 0.0,
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        (self.length, self.total) = (0, 0.0);
        self.totals[..USUAL].fill(f32::INFINITY);
    }

    #[inline(always)]
    pub fn push(&mut self, cell: Cell, gamma: f32) {
        self.total += gamma;
        self.cells[self.length % CAPACITY] = cell;
        self.totals[self.length % CAPACITY] = self.total;
        self.length += 1;
    }

    /// Counts the totals below a random threshold. The last option's total is never below it.
    #[inline(always)]
    pub fn sample(&self, rng: &mut impl Rng) -> Cell {
        let threshold = self.total * ((rng.next_u32() >> 8) as f32 / (1 << 24) as f32);
        let mut below = 0;
        for &total in &self.totals[..USUAL] {
            below += usize::from(total < threshold);
        }
        while below >= USUAL && self.totals[below % CAPACITY] < threshold {
            below += 1;
        }
        self.cells[below % CAPACITY]
    }
}
