//! Bitboards: sets of cells that are combined a word, or a vector register, at a time.

use std::ops::{BitAnd, BitOr, Sub};

use super::{Cell, Geometry};
use crate::go::Point;

/// A set of cells. `|` is union, `&` intersection and `-` difference.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bitboard<G: Geometry>(G::Words);

impl<G: Geometry> Bitboard<G> {
    pub const EMPTY: Self = Self(G::NO_WORDS);

    /// The set of one cell. It is built in registers, because writing one word to memory and then
    /// reading all of them would stall the load.
    #[inline(always)]
    pub fn single(cell: Cell) -> Self {
        let (word, bit) = (usize::from(cell.0 / 64), 1 << (cell.0 % 64));
        Self::from_words(|index| if index == word { bit } else { 0 })
    }

    pub fn of_points(points: impl Iterator<Item = Point>) -> Self {
        points.fold(Self::EMPTY, |all, point| all | Self::single(Cell::of::<G>(point)))
    }

    /// The cells within a large knight's move of `cell`, some of which may be off the board.
    #[inline(always)]
    pub fn surrounding(cell: Cell) -> Self {
        Self(G::SURROUNDINGS[usize::from(cell.0) % G::CELLS])
    }

    /// How many of the set's cells lie in [`Self::surrounding`]. Only the words near `cell` are
    /// read.
    #[inline(always)]
    pub fn count_surrounding(&self, cell: Cell) -> usize {
        let (words, reach) = (self.0.as_ref(), 3 * G::STRIDE + 1);
        let span = ((2 * reach).div_ceil(64) + 1).min(words.len());
        let index = usize::from(cell.0) % G::CELLS;
        let start = (index.saturating_sub(reach) / 64).min(words.len() - span);
        let disk = G::SURROUNDINGS[index].as_ref();
        (0..span).map(|word| (words[start + word] & disk[start + word]).count_ones() as usize).sum()
    }

    /// The cells within five points of `cell`, some of which may be off the board.
    #[inline(always)]
    pub fn disk(cell: Cell) -> Self {
        Self(G::DISKS[usize::from(cell.0) % G::CELLS])
    }

    /// The cells of a row, from the lowest bit for the first column.
    #[inline(always)]
    pub fn row(&self, row: usize) -> u32 {
        let (word, shift) = (row * G::STRIDE / 64, row * G::STRIDE % 64);
        let bits = (u128::from(self.word(word + 1)) << 64 | u128::from(self.word(word))) >> shift;
        bits as u32 % (1 << G::STRIDE)
    }

    #[inline(always)]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.as_ref().get(usize::from(cell.0 / 64)).is_some_and(|w| w >> (cell.0 % 64) & 1 != 0)
    }

    /// Adds a cell of the board, and says whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, cell: Cell) -> bool {
        let (word, bit) = (&mut self.0.as_mut()[usize::from(cell.0 / 64)], 1 << (cell.0 % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    /// Takes out a cell of the board, and says whether it was there.
    #[inline(always)]
    pub fn remove(&mut self, cell: Cell) -> bool {
        let (word, bit) = (&mut self.0.as_mut()[usize::from(cell.0 / 64)], 1 << (cell.0 % 64));
        std::mem::replace(word, *word & !bit) & bit != 0
    }

    /// Adds `cell` if `is_wanted`, without a branch. If it is not wanted, `cell` may be off the
    /// board.
    #[inline(always)]
    pub fn insert_if(&mut self, cell: Cell, is_wanted: bool) {
        let words = self.0.as_mut();
        words[usize::from(cell.0 / 64).min(words.len() - 1)] |=
            u64::from(is_wanted) << (cell.0 % 64);
    }

    #[inline(always)]
    pub fn set(&mut self, cell: Cell, member: bool) {
        let word = &mut self.0.as_mut()[usize::from(cell.0 / 64)];
        *word = *word & !(1 << (cell.0 % 64)) | u64::from(member) << (cell.0 % 64);
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.as_ref().iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.0.as_ref().iter().fold(0, |any, word| any | word) == 0
    }

    /// The lowest cell, or [`Cell::NOWHERE`].
    #[inline(always)]
    pub fn first(&self) -> Cell {
        let mut first = Cell::NOWHERE;
        for (index, &word) in self.0.as_ref().iter().enumerate().rev() {
            let lowest = Cell(index as u16 * 64 + word.trailing_zeros() as u16);
            first = std::hint::select_unpredictable(word != 0, lowest, first);
        }
        first
    }

    /// The lowest cell and the highest.
    #[inline(always)]
    pub fn ends(&self) -> [Cell; 2] {
        let mut last = Cell::NOWHERE;
        for (index, &word) in self.0.as_ref().iter().enumerate() {
            let highest = Cell((index as u16 * 64 + 63).wrapping_sub(word.leading_zeros() as u16));
            last = std::hint::select_unpredictable(word != 0, highest, last);
        }
        [self.first(), last]
    }

    #[inline(always)]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let (mut index, mut word) = (0, self.word(0));
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while word == 0 {
                    index += 1;
                    word = *self.0.as_ref().get(index)?;
                }
                let bit = word.trailing_zeros() as u16;
                word &= word - 1;
                Some(Cell(index as u16 * 64 + bit))
            },
        )
    }

    /// The set's cells and their four neighbours, some of which may be off the board.
    #[inline(always)]
    pub fn dilate(self) -> Self {
        Self::from_words(
            #[inline(always)]
            |index| {
                let [below, here, above] =
                    [self.word(index.wrapping_sub(1)), self.word(index), self.word(index + 1)];
                let shifted =
                    |by| here << by | below >> (64 - by) | here >> by | above << (64 - by);
                here | shifted(1) | shifted(G::STRIDE)
            },
        )
    }

    /// The cells from which a step in `direction` leads to a cell of the set.
    #[inline(always)]
    pub fn seen_toward(self, direction: usize) -> Self {
        let (step, by) = (G::STEPS[direction & 7], G::STEPS[direction & 7].unsigned_abs());
        Self::from_words(
            #[inline(always)]
            |index| match step > 0 {
                true => self.word(index) >> by | self.word(index + 1) << (64 - by),
                false => self.word(index) << by | self.word(index.wrapping_sub(1)) >> (64 - by),
            },
        )
    }

    /// The cells that have two or more of the set's cells beside them, or with `first` at 4, on
    /// their diagonals.
    #[inline(always)]
    pub fn seen_twice(self, first: usize) -> Self {
        let (a, b) = (self.seen_toward(first), self.seen_toward(first + 1));
        let (c, d) = (self.seen_toward(first + 2), self.seen_toward(first + 3));
        (a & b) | (c & d) | ((a | b) & (c | d))
    }

    /// Whether the set has two connected components or more.
    #[inline(always)]
    pub fn is_split(self) -> bool {
        Self::single(self.first()).flood(self) != self
    }

    /// Flood fill: the set's cells and all that can be reached from them through `within`.
    #[inline(always)]
    pub fn flood(mut self, within: Self) -> Self {
        loop {
            let fresh = self.dilate() & (within - self);
            if fresh.is_empty() {
                return self;
            }
            self = self | fresh;
        }
    }

    /// Mixes the set into a hash.
    #[inline(always)]
    pub fn hash(&self, mut hash: u64) -> u64 {
        for &word in self.0.as_ref() {
            let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
            hash = product as u64 ^ (product >> 64) as u64;
        }
        hash
    }

    /// The connected components of the set.
    pub fn components(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let component = (!self.is_empty()).then(|| Self::single(self.first()).flood(self))?;
            self = self - component;
            Some(component)
        })
    }

    #[inline(always)]
    fn word(&self, index: usize) -> u64 {
        self.0.as_ref().get(index).copied().unwrap_or(0)
    }

    #[inline(always)]
    fn from_words(word_at: impl Fn(usize) -> u64) -> Self {
        let mut words = G::NO_WORDS;
        for (index, word) in words.as_mut().iter_mut().enumerate() {
            *word = word_at(index);
        }
        Self(words)
    }
}

macro_rules! wordwise {
    ($operator:ident, $method:ident, $combine:expr) => {
        impl<G: Geometry> $operator for Bitboard<G> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_words(|index| $combine(self.word(index), other.word(index)))
            }
        }
    };
}
wordwise!(BitOr, bitor, u64::bitor);
wordwise!(BitAnd, bitand, u64::bitand);
wordwise!(Sub, sub, |kept: u64, dropped: u64| kept & !dropped);

/// The positions of the ones in `mask`, lowest first.
#[inline(always)]
pub fn ones(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}
