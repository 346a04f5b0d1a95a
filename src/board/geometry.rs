//! How a board is laid out in memory. The fast code is compiled once for each of four layouts, so
//! that shifts are constants and a small board does not pay for a large one's width.

use std::ops::{Index, IndexMut};

use crate::go::{Move, Point};

/// Rows of `STRIDE` cells, of which the last is off the board and guards both edges.
///
/// The cells past the top row are off the board too, and they also guard the bottom row, because
/// indices wrap round at `CELLS`. That is a power of two, so a mask replaces every bounds check.
pub trait Geometry: Copy + Eq + Send + Sync + 'static {
    const STRIDE: usize;
    const CELLS: usize;
    const NO_WORDS: Self::Words;
    /// For each cell, the cells within a large knight's move.
    const SURROUNDINGS: &'static [Self::Words];
    /// For each cell, the cells whose Euclidean distance from it rounds to five or less.
    const DISKS: &'static [Self::Words];
    /// The steps to the four sides (N, E, S, W), then to the diagonals (NE, SE, SW, NW).
    const STEPS: [i16; 8] = {
        let up = Self::STRIDE as i16;
        [up, 1, -up, -1, up + 1, -up + 1, -up - 1, up - 1]
    };

    /// A bit for each cell of the board.
    type Words: 'static + Copy + Eq + Send + Sync + AsRef<[u64]> + AsMut<[u64]>;
    /// A slot for each cell, and a margin of a row and a cell before and after them.
    type Array<T: Entry>: Entry + AsRef<[T]> + AsMut<[T]>;

    fn array<T: Entry>(value: T) -> Self::Array<T>;
}

/// What a [`Grid`] can hold.
pub trait Entry: Copy + Send + Sync {}
impl<T: Copy + Send + Sync> Entry for T {}

/// The [`Geometry`] with these dimensions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout<const STRIDE: usize, const WORDS: usize, const CELLS: usize, const SLOTS: usize>;

impl<const STRIDE: usize, const WORDS: usize, const CELLS: usize, const SLOTS: usize> Geometry
    for Layout<STRIDE, WORDS, CELLS, SLOTS>
{
    const STRIDE: usize = STRIDE;
    const CELLS: usize = CELLS;
    const NO_WORDS: [u64; WORDS] = [0; WORDS];
    const SURROUNDINGS: &'static [[u64; WORDS]] = &Self::disks(10);
    const DISKS: &'static [[u64; WORDS]] = &Self::disks(29);
    type Words = [u64; WORDS];
    type Array<T: Entry> = [T; SLOTS];

    fn array<T: Entry>(value: T) -> [T; SLOTS] {
        const { assert!(SLOTS == CELLS + 2 * (STRIDE + 1)) };
        [value; SLOTS]
    }
}

impl<const STRIDE: usize, const WORDS: usize, const CELLS: usize, const SLOTS: usize>
    Layout<STRIDE, WORDS, CELLS, SLOTS>
{
    /// For each cell, the cells whose squared distance from it is at most `reach`.
    const fn disks(reach: usize) -> [[u64; WORDS]; CELLS] {
        let (radius, mut table, mut index) = (reach.isqrt(), [[0; WORDS]; CELLS], 0);
        let width = 2 * radius + 1;
        while index < CELLS * width * width {
            let (cell, dx, dy) = (index / (width * width), index % width, index / width % width);
            let (x, y) = (
                (cell % STRIDE + dx).wrapping_sub(radius),
                (cell / STRIDE + dy).wrapping_sub(radius),
            );
            let (across, up) = (dx.abs_diff(radius), dy.abs_diff(radius));
            if across * across + up * up <= reach
                && x < STRIDE
                && y < STRIDE - 1
                && cell / STRIDE < STRIDE - 1
            {
                table[cell][(y * STRIDE + x) / 64] |= 1 << ((y * STRIDE + x) % 64);
            }
            index += 1;
        }
        table
    }
}

#[cfg_attr(one_geometry, allow(dead_code))]
pub type UpTo10 = Layout<11, 2, 128, 152>;
#[cfg_attr(one_geometry, allow(dead_code))]
pub type UpTo15 = Layout<16, 4, 256, 290>;
#[cfg_attr(one_geometry, allow(dead_code))]
pub type UpTo19 = Layout<20, 6, 512, 554>;
#[cfg_attr(one_geometry, allow(dead_code))]
pub type UpTo25 = Layout<26, 11, 1024, 1078>;

/// Evaluates `$body` with `$G` naming the smallest geometry that holds `$size`.
///
/// A build by `cargo quick` has one geometry alone, and so compiles far sooner.
macro_rules! with_geometry {
    // For code whose speed on small boards is not worth compiling it twice more.
    (large $size:expr, $G:ident => $body:expr) => {
        with_geometry!($size, $G, $body, 19 "19" UpTo19, 25 "25" UpTo25)
    };
    ($size:expr, $G:ident => $body:expr) => {
        with_geometry!($size, $G, $body, 10 "10" UpTo10, 15 "15" UpTo15, 19 "19" UpTo19, 25 "25" UpTo25)
    };
    ($size:expr, $G:ident, $body:expr, $($side:literal $name:literal $layout:ident),*) => {
        match $size.width().max($size.height()) {
            $(#[cfg(any(max_side = $name, not(one_geometry)))]
            side if side <= $side => {
                type $G = $crate::board::$layout;
                $body
            })*
            _ => unreachable!("no geometry of this build holds the board"),
        }
    };
}
pub(crate) use with_geometry;

/// A place in a geometry, on or off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(pub u16);

impl Cell {
    /// Off the board in every geometry.
    pub const NOWHERE: Self = Self(u16::MAX);
    /// The pass, as a move.
    pub const PASS: Self = Self::NOWHERE;

    #[inline(always)]
    pub fn of<G: Geometry>(point: Point) -> Self {
        Self((point.row() * G::STRIDE + point.column()) as u16)
    }

    pub fn of_move<G: Geometry>(mv: Move) -> Self {
        mv.point().map_or(Self::PASS, Self::of::<G>)
    }

    /// The point of a cell that is on the board.
    #[inline(always)]
    pub fn point<G: Geometry>(self) -> Point {
        Point::at(usize::from(self.0) % G::STRIDE, usize::from(self.0) / G::STRIDE)
    }

    pub fn to_move<G: Geometry>(self) -> Move {
        if self == Self::PASS { Move::Pass } else { Move::Play(self.point::<G>()) }
    }

    /// The neighbour in a direction of [`Geometry::STEPS`].
    #[inline(always)]
    pub fn step<G: Geometry>(self, direction: usize) -> Self {
        Self(self.0.wrapping_add_signed(G::STEPS[direction & 7]))
    }

    #[inline(always)]
    pub fn sides<G: Geometry>(self) -> [Self; 4] {
        [self.step::<G>(0), self.step::<G>(1), self.step::<G>(2), self.step::<G>(3)]
    }
}

/// A value for each cell.
///
/// The array has a margin at each end, so a neighbour's slot is the cell's slot plus a constant and
/// needs no mask of its own. The margins stand for cells off the board: a grid whose neighbours
/// are read must be filled with the edge's value.
#[derive(Clone, Copy)]
pub struct Grid<G: Geometry, T: Entry>(G::Array<T>);

impl<G: Geometry, T: Entry> Grid<G, T> {
    pub fn filled(value: T) -> Self {
        Self(G::array(value))
    }

    /// The value of the neighbour in a direction of [`Geometry::STEPS`].
    #[inline(always)]
    pub fn toward(&self, cell: Cell, direction: usize) -> T {
        self.0.as_ref()[Self::slot(cell).wrapping_add_signed(G::STEPS[direction].into())]
    }

    #[inline(always)]
    pub fn toward_mut(&mut self, cell: Cell, direction: usize) -> &mut T {
        &mut self.0.as_mut()[Self::slot(cell).wrapping_add_signed(G::STEPS[direction].into())]
    }

    /// The values of the four sides.
    #[inline(always)]
    pub fn beside(&self, cell: Cell) -> [T; 4] {
        [self.toward(cell, 0), self.toward(cell, 1), self.toward(cell, 2), self.toward(cell, 3)]
    }

    #[inline(always)]
    fn slot(cell: Cell) -> usize {
        usize::from(cell.0) % G::CELLS + G::STRIDE + 1
    }
}

impl<G: Geometry, T: Entry> Index<Cell> for Grid<G, T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &T {
        &self.0.as_ref()[Self::slot(cell)]
    }
}

impl<G: Geometry, T: Entry> IndexMut<Cell> for Grid<G, T> {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0.as_mut()[Self::slot(cell)]
    }
}
