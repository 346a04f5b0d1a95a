//! What a chain shows to the points beside it.

use super::Side;
use crate::types::Color;

/// Groups a number of stones: one, two, up to five, more.
#[inline(always)]
pub fn weight_class(stones: usize) -> usize {
    usize::from(stones > 1) + usize::from(stones > 2) + usize::from(stones > 5)
}

/// A chain's liberties and size as one number, which is lower the more is at stake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Health(pub u8);

impl Health {
    pub const MOST_LIBERTIES: u16 = 7;
    /// That of no chain, above all others.
    pub const NONE: Self = Self(4 * Self::MOST_LIBERTIES as u8);
    pub const COUNT: usize = Self::NONE.0 as usize + 1;

    #[inline(always)]
    pub fn new(liberties: u16, stones: u16) -> Self {
        let lightness = 3 - weight_class(stones.into()) as u8;
        Self(4 * (liberties.clamp(1, Self::MOST_LIBERTIES) as u8 - 1) + lightness)
    }
}

/// A chain's [`Health`] as one bit in its colour's half of a word, so that an OR finds the weakest
/// of several. The top three bits are the [`Side`] that it makes in Black's eyes.
#[derive(Clone, Copy)]
pub struct Look(u64);

impl Look {
    const SIDE_SHIFT: u32 = 61;
    pub const EMPTY: Self = Self((Side::Empty as u64) << Self::SIDE_SHIFT);
    pub const EDGE: Self = Self((Side::Edge as u64) << Self::SIDE_SHIFT);

    #[inline(always)]
    pub fn new(color: Color, liberties: u16, stones: u16) -> Self {
        let side = u64::from(liberties.min(3)) << 1 | color as u64;
        Self(side << Self::SIDE_SHIFT | 1 << (32 * color as u8 + Health::new(liberties, stones).0))
    }

    #[inline(always)]
    pub fn side(self) -> u32 {
        (self.0 >> Self::SIDE_SHIFT) as u32
    }

    /// The lowest health among the chains of `color`.
    #[inline(always)]
    pub fn weakest([a, b, c, d]: [Self; 4], color: Color) -> Health {
        let healths = ((a.0 | b.0 | c.0 | d.0) >> (32 * color as u32)) as u32;
        Health((healths | 1 << Health::NONE.0).trailing_zeros() as u8)
    }
}
