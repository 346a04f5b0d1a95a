//! Draws a cell with a chance in proportion to its strength.

use rand::Rng;

use crate::bits::Cell;
use crate::features::MOST_REPLIES;

/// Room for every reply and one more, as a power of two so that indices need no check.
const TICKETS: usize = (MOST_REPLIES + 1).next_power_of_two();
/// Few lotteries have more tickets than this, which is as many as one vector compares.
const USUAL: usize = 8;

pub struct Lottery {
    cells: [Cell; TICKETS],
    /// The running sum of the strengths.
    totals: [f32; TICKETS],
    pub length: usize,
    pub total: f32,
}

impl Lottery {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            cells: [Cell::NOWHERE; TICKETS],
            totals: [f32::INFINITY; TICKETS],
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
    pub fn enter(&mut self, cell: Cell, strength: f32) {
        self.total += strength;
        self.cells[self.length % TICKETS] = cell;
        self.totals[self.length % TICKETS] = self.total;
        self.length += 1;
    }

    /// Counts the totals below a random threshold. The last ticket's never is.
    #[inline(always)]
    pub fn draw(&self, rng: &mut impl Rng) -> Cell {
        let threshold = self.total * ((rng.next_u32() >> 8) as f32 / (1 << 24) as f32);
        let mut below = 0;
        for &total in &self.totals[..USUAL] {
            below += usize::from(total < threshold);
        }
        while below >= USUAL && self.totals[below % TICKETS] < threshold {
            below += 1;
        }
        self.cells[below % TICKETS]
    }
}
