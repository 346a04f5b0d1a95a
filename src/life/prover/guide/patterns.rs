//! The stones round a point as hashes, which are the same however the board is turned or mirrored.

use crate::board::{Bitboard, Cell, Geometry};
use crate::go::{Size, scramble};

/// The width of a [`Picture`]: the largest board, with two points to spare on each side.
const WIDTH: usize = 25 + 4;
/// The points round the centre in rings of four or eight, the nearest first.
#[rustfmt::skip]
const OFFSETS: [(isize, isize); 20] = [
    (0, 1), (1, 0), (0, -1), (-1, 0),
    (1, 1), (1, -1), (-1, -1), (-1, 1),
    (0, 2), (2, 0), (0, -2), (-2, 0),
    (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2),
];
/// The random number of each offset, in each of the eight orientations.
const KEYS: [[u32; 8]; 20] = {
    let (mut keys, mut index) = ([[0; 8]; 20], 0);
    while index < 20 * 8 {
        let ((x, y), turn) = (OFFSETS[index / 8], index % 8);
        let (x, y) = if turn & 4 == 0 { (x, y) } else { (y, x) };
        let (x, y) = (if turn & 1 == 0 { x } else { -x }, if turn & 2 == 0 { y } else { -y });
        keys[index / 8][turn] = scramble((5 * x + y + 100) as u64) as u32;
        index += 1;
    }
    keys
};

/// What is on a point. Each kind takes four values, whose low bits are a detail that only the small
/// patterns see: the liberties of a chain, or how sheltered an empty point is.
#[derive(Clone, Copy)]
pub enum Kind {
    Empty = 4,
    Defender = 8,
    Attacker = 12,
    SafeAttacker = 16,
    SafeDefender = 20,
}

/// A byte for each point, and zeros off the board.
#[derive(Clone)]
pub struct Picture([u8; WIDTH * WIDTH]);

impl Picture {
    pub fn empty(size: Size) -> Self {
        let mut picture = Self([0; WIDTH * WIDTH]);
        for point in size.points() {
            picture.0[(point.row() + 2) * WIDTH + point.column() + 2] = Kind::Empty as u8;
        }
        picture
    }

    #[inline(always)]
    pub fn paint<G: Geometry>(&mut self, cells: Bitboard<G>, kind: Kind, detail: usize) {
        for cell in cells.cells() {
            self.0[place::<G>(cell)] = kind as u8 + detail as u8;
        }
    }

    #[inline(always)]
    pub fn at<G: Geometry>(&self, cell: Cell) -> usize {
        self.0[place::<G>(cell)].into()
    }

    /// The nearest 4, 8 and 12 points in detail, then the nearest 8, 12 and 20 by their kind alone.
    #[inline(always)]
    pub fn patterns<G: Geometry>(&self, cell: Cell) -> [usize; 6] {
        let seen = &self.0[place::<G>(cell) - 2 * WIDTH - 2..][..4 * WIDTH + 5];
        let add = |mut hashes: [u32; 8], ring: std::ops::Range<usize>, hidden_bits: u32| {
            for ((x, y), keys) in OFFSETS[ring.clone()].iter().zip(&KEYS[ring]) {
                let state = u32::from(seen[(y + 2) as usize * WIDTH + (x + 2) as usize]);
                for (hash, key) in hashes.iter_mut().zip(keys) {
                    *hash = hash.wrapping_add(key.wrapping_mul(state >> hidden_bits));
                }
            }
            hashes
        };
        let (sides, square) = (add([0; 8], 0..4, 0), add([0; 8], 0..8, 2));
        let (ring, diamond) = (add(sides, 4..8, 0), add(square, 8..12, 2));
        [sides, ring, add(ring, 8..12, 0), square, diamond, add(diamond, 12..20, 2)]
            .map(|hashes| hashes.into_iter().fold(u32::MAX, u32::min) as usize)
    }
}

#[inline(always)]
fn place<G: Geometry>(cell: Cell) -> usize {
    let point = cell.point::<G>();
    (point.row() + 2) * WIDTH + point.column() + 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::UpTo19;
    use crate::go::Point;

    #[test]
    fn a_shape_has_the_same_patterns_in_every_corner_and_another_shape_has_others() {
        let patterns = |turn: usize, kind| {
            let cell = |x: usize, y: usize| {
                let [x, y] = if turn & 4 == 0 { [x, y] } else { [y, x] };
                let flip = |at, bit| if turn & bit == 0 { at } else { 18 - at };
                Cell::of::<UpTo19>(Point::at(flip(x, 1), flip(y, 2)))
            };
            let mut picture = Picture::empty(Size::square(19).unwrap());
            picture.paint(Bitboard::<UpTo19>::single(cell(2, 0)), kind, 1);
            picture.paint(Bitboard::<UpTo19>::single(cell(0, 2)), Kind::Attacker, 2);
            picture.patterns::<UpTo19>(cell(1, 0))
        };
        let first = patterns(0, Kind::Defender);
        assert!((1..8).all(|turn| patterns(turn, Kind::Defender) == first));
        assert!(patterns(0, Kind::Attacker).iter().zip(first).all(|(&other, own)| other != own));
    }
}
