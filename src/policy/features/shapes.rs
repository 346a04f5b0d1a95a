//! Numbers the 3x3 patterns ("shapes") densely. Symmetric images share a number.

use crate::board::{Pattern3, Side};

/// The number of shapes that differ under the eight symmetries.
pub const SHAPES: usize = 27_174;

const SIDE_CODES: usize = 1 << 12;
const DIAGONAL_CODES: usize = 1 << 8;
/// Room for the distinct rows of offsets, as a power of two so that indices need no check.
const ROWS: usize = 128;

/// What playouts need to know about a shape's four sides, precomputed from [`Pattern3`]'s own tests
/// because a look-up is faster.
#[derive(Clone, Copy)]
pub struct Pattern3Flags(u8);

impl Pattern3Flags {
    const QUIET: u8 = 1 << 7;
    const ENCLOSED: u8 = 1 << 6;
    /// The lowest two bits count the empty sides. The next three hold the fewest enemy diagonals
    /// with which the point may be played.
    const CUTS_SHIFT: u8 = 2;

    fn of(shape: Pattern3) -> Self {
        let cuts = match (shape.is_suicide(), shape.is_enclosed()) {
            (true, _) => 7,
            (false, true) => shape.cuts_to_falsify() as u8,
            (false, false) => 0,
        };
        let is_quiet =
            shape.is_plainly_safe() && !shape.is_enclosed() && !shape.has(Side::EnemyInAtari);
        let flags =
            u8::from(is_quiet) * Self::QUIET + u8::from(shape.is_enclosed()) * Self::ENCLOSED;
        Self(flags | cuts << Self::CUTS_SHIFT | shape.find(Side::Empty).count().min(2) as u8)
    }

    /// Whether the move is sure to be legal, and no capture, self-atari or filling of an eye.
    #[inline(always)]
    pub fn is_quiet(self) -> bool {
        self.0 & Self::QUIET != 0
    }

    #[inline(always)]
    pub fn is_enclosed(self) -> bool {
        self.0 & Self::ENCLOSED != 0
    }

    /// Whether the move is suicide, or fills an eye that its diagonals prove true.
    #[inline(always)]
    pub fn is_barred(self, shape: Pattern3) -> bool {
        shape.cuts() < usize::from(self.0 >> Self::CUTS_SHIFT & 7)
    }

    /// The number of empty sides, capped at two.
    #[inline(always)]
    pub fn empty_sides(self) -> usize {
        usize::from(self.0 & 3)
    }
}

/// Numbers follow the order of each shape's lowest code, so shapes with the same sides come
/// together. A number is then a base for the sides plus an offset for the diagonals, and the rows
/// of offsets mostly repeat. That stays in the cache, where a table of all codes would not.
pub struct ShapeNumbers {
    /// For each code of the sides, the base, the row of offsets and the flags.
    sides: [(u16, u8, Pattern3Flags); SIDE_CODES],
    offsets: [[u8; DIAGONAL_CODES]; ROWS],
}

impl ShapeNumbers {
    pub fn new() -> Self {
        let mut sides = std::array::from_fn(|code| {
            (0, 0, Pattern3Flags::of(Pattern3((code * DIAGONAL_CODES) as u32)))
        });
        let mut rows: Vec<[u8; DIAGONAL_CODES]> = Vec::new();
        for (entry, numbers) in
            sides.iter_mut().zip(number_every_code().as_chunks::<DIAGONAL_CODES>().0)
        {
            let base = numbers.iter().flatten().copied().min().unwrap_or(0);
            let offsets = numbers.map(|number| number.map_or(0, |number| (number - base) as u8));
            let row = rows.iter().position(|row| *row == offsets).unwrap_or(rows.len());
            if row == rows.len() {
                rows.push(offsets);
            }
            (entry.0, entry.1) = (base, row as u8);
        }
        assert!(rows.len() <= ROWS);
        rows.resize(ROWS, [0; DIAGONAL_CODES]);
        Self { sides, offsets: rows.try_into().expect("it was given this length") }
    }

    #[inline(always)]
    pub fn flags(&self, shape: Pattern3) -> Pattern3Flags {
        self.sides[shape.0 as usize / DIAGONAL_CODES % SIDE_CODES].2
    }

    #[inline(always)]
    pub fn of(&self, shape: Pattern3) -> usize {
        let code = shape.0 as usize;
        let (base, row, _) = self.sides[code / DIAGONAL_CODES % SIDE_CODES];
        usize::from(base)
            + usize::from(self.offsets[usize::from(row) % ROWS][code % DIAGONAL_CODES])
    }
}

/// An example of each shape, in the order of their numbers.
pub fn example_shapes() -> Vec<Pattern3> {
    let mut examples = vec![Pattern3(0); SHAPES];
    for (code, number) in (0..).zip(number_every_code()) {
        number.inspect(|&number| examples[usize::from(number)] = Pattern3(code));
    }
    examples
}

fn number_every_code() -> Vec<Option<u16>> {
    let mut numbers = vec![None; SIDE_CODES * DIAGONAL_CODES];
    let mut count = 0;
    for shape in (0..numbers.len() as u32).map(Pattern3) {
        if numbers[shape.0 as usize].is_none() && shape.is_possible() {
            shape.images().iter().for_each(|image| numbers[image.0 as usize] = Some(count));
            count += 1;
        }
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flags_bar_suicides_and_eyes_that_the_diagonals_prove_true() {
        for shape in (0..1 << 20).map(Pattern3).filter(|shape| shape.is_possible()) {
            let allowed_cuts = if shape.has(Side::Edge) { 0 } else { 1 };
            let is_true_eye = shape.is_enclosed() && shape.cuts() <= allowed_cuts;
            assert_eq!(
                Pattern3Flags::of(shape).is_barred(shape),
                shape.is_suicide() || is_true_eye
            );
        }
    }

    #[test]
    fn the_small_tables_give_every_possible_shape_its_number() {
        let (compact, plain) = (ShapeNumbers::new(), number_every_code());
        assert_eq!(plain.iter().max(), Some(&Some(SHAPES as u16 - 1)));
        for (code, number) in (0..).zip(plain) {
            assert!(
                number.is_none_or(|number| compact.of(Pattern3(code)) == usize::from(number)),
                "{code:o}"
            );
        }
    }
}
