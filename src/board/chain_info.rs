//! What a chain shows to the points beside it.

use super::Side;
use crate::go::Color;

/// Groups a number of stones: one, two, up to five, more.
#[inline(always)]
pub const fn weight_class(stones: usize) -> usize {
    (stones > 1) as usize + (stones > 2) as usize + (stones > 5) as usize
}

/// A chain's liberties and size as one number, which is lower the more is at stake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LibertyClass(pub u8);

impl LibertyClass {
    pub const MAX_LIBERTIES: u16 = 7;
    /// That of no chain, above all others.
    pub const NONE: Self = Self(4 * Self::MAX_LIBERTIES as u8);
    pub const COUNT: usize = Self::NONE.0 as usize + 1;

    const fn new(liberties: usize, stones: usize) -> Self {
        Self(4 * (liberties as u8 - 1) + 3 - weight_class(stones) as u8)
    }

    /// The chain's [`weight_class`], if it is in atari.
    #[inline(always)]
    pub fn weight_in_atari(self) -> Option<usize> {
        3usize.checked_sub(self.0.into())
    }
}

/// Some chains' [`LibertyClass`]s, each as one bit in its colour's half of a word, so that an OR finds
/// the weakest.
#[derive(Clone, Copy)]
pub struct LibertyClasses(u64);

impl LibertyClasses {
    /// Every set holds these, so that it always has a weakest.
    const NONE: Self = Self(0x1_0000_0001 << LibertyClass::NONE.0);

    #[inline(always)]
    pub fn of_all([a, b, c, d]: [Self; 4]) -> Self {
        Self(a.0 | b.0 | c.0 | d.0)
    }

    /// Those of `color`'s chains with at most so many liberties, which are fewer than the most told apart.
    #[inline(always)]
    pub fn up_to(color: Color, liberties: usize) -> Self {
        debug_assert!(liberties < LibertyClass::MAX_LIBERTIES.into());
        Self(((1 << (4 * liberties)) - 1) << (32 * color as u32))
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The lowest of `color`'s, and of its enemy's.
    #[inline(always)]
    pub fn weakest(self, color: Color) -> [LibertyClass; 2] {
        let both = self.0.rotate_left(32 * color as u32);
        [
            LibertyClass(both.trailing_zeros() as u8),
            LibertyClass((both >> 32).trailing_zeros() as u8),
        ]
    }
}

/// All that a chain shows.
#[derive(Clone, Copy)]
pub struct ChainInfo {
    pub liberty_classes: LibertyClasses,
    /// In Black's eyes and in White's.
    pub sides: [Side; 2],
}

impl ChainInfo {
    pub const EMPTY: Self = Self { liberty_classes: LibertyClasses::NONE, sides: [Side::Empty; 2] };
    pub const EDGE: Self = Self { liberty_classes: LibertyClasses::NONE, sides: [Side::Edge; 2] };

    const fn new(color: Color, liberties: usize, stones: usize) -> Self {
        let (own, enemy) = match liberties {
            0 => return Self::EMPTY,
            1 => (Side::OwnInAtari, Side::EnemyInAtari),
            2 => (Side::OwnWithTwo, Side::EnemyWithTwo),
            _ => (Side::OwnWithMore, Side::EnemyWithMore),
        };
        let health = 1 << (32 * color as u8 + LibertyClass::new(liberties, stones).0);
        Self {
            liberty_classes: LibertyClasses(LibertyClasses::NONE.0 | health),
            sides: if matches!(color, Color::Black) { [own, enemy] } else { [enemy, own] },
        }
    }

    #[inline(always)]
    pub fn of_chain(color: Color, liberties: u16, stones: u16) -> Self {
        /// More liberties or stones than this make no difference.
        const MOST: usize = LibertyClass::MAX_LIBERTIES as usize;
        const SPAN: usize = MOST + 1;
        static INFOS: [[[ChainInfo; SPAN]; SPAN]; 2] = {
            let (mut looks, mut index) = ([[[ChainInfo::EMPTY; SPAN]; SPAN]; 2], 0);
            while index < 2 * SPAN * SPAN {
                let (color, liberties, stones) =
                    (index / SPAN / SPAN, index / SPAN % SPAN, index % SPAN);
                looks[color][liberties][stones] =
                    ChainInfo::new(Color::BOTH[color], liberties, stones);
                index += 1;
            }
            looks
        };
        INFOS[color as usize][MOST.min(liberties.into())][MOST.min(stones.into())]
    }
}
