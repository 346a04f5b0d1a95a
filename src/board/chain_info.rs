//! Each chain's liberties and size in coarse classes, cached so that 3x3 look-ups need no counting.

use super::Side;
use crate::go::Color;

/// The size class of a chain: 0 for one stone, 1 for two, 2 for up to five, 3 for more.
#[inline(always)]
pub const fn weight_class(stones: usize) -> usize {
    (stones > 1) as usize + (stones > 2) as usize + (stones > 5) as usize
}

/// A chain's liberties and size class as one number. Fewer liberties give a lower number, and with
/// equal liberties so does a larger chain, so the lowest class is the most urgent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LibertyClass(pub u8);

impl LibertyClass {
    pub const MAX_LIBERTIES: u16 = 7;
    /// Stands for no chain at all, and is higher than any real class.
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

/// A set of [`LibertyClass`]es, with one bit for each: Black's in the low half of the word, and
/// White's in the high half. A union is then an OR, and the weakest chain is the lowest bit.
#[derive(Clone, Copy)]
pub struct LibertyClasses(u64);

impl LibertyClasses {
    /// [`LibertyClass::NONE`] for both colours. Every set holds it, so there is always a lowest
    /// bit.
    const NONE: Self = Self(0x1_0000_0001 << LibertyClass::NONE.0);

    #[inline(always)]
    pub fn of_all([a, b, c, d]: [Self; 4]) -> Self {
        Self(a.0 | b.0 | c.0 | d.0)
    }

    /// All classes of `color`'s chains with at most `liberties`, which must be less than
    /// [`LibertyClass::MAX_LIBERTIES`].
    #[inline(always)]
    pub fn up_to(color: Color, liberties: usize) -> Self {
        debug_assert!(liberties < LibertyClass::MAX_LIBERTIES.into());
        Self(((1 << (4 * liberties)) - 1) << (32 * color as u32))
    }

    #[inline(always)]
    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The lowest class among `color`'s chains, and the lowest among its enemy's.
    #[inline(always)]
    pub fn weakest(self, color: Color) -> [LibertyClass; 2] {
        let both = self.0.rotate_left(32 * color as u32);
        [
            LibertyClass(both.trailing_zeros() as u8),
            LibertyClass((both >> 32).trailing_zeros() as u8),
        ]
    }
}

/// A chain's liberty and size class, cached at its head for 3x3 look-ups.
#[derive(Clone, Copy)]
pub struct ChainInfo {
    pub liberty_classes: LibertyClasses,
    /// How the chain appears in a [`super::Pattern3`] with Black to move, and with White to move.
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
        let class_bit = 1 << (32 * color as u8 + LibertyClass::new(liberties, stones).0);
        Self {
            liberty_classes: LibertyClasses(LibertyClasses::NONE.0 | class_bit),
            sides: if matches!(color, Color::Black) { [own, enemy] } else { [enemy, own] },
        }
    }

    #[inline(always)]
    pub fn of_chain(color: Color, liberties: u16, stones: u16) -> Self {
        /// More liberties or stones than this make no difference.
        const MAX: usize = LibertyClass::MAX_LIBERTIES as usize;
        const SPAN: usize = MAX + 1;
        static INFOS: [[[ChainInfo; SPAN]; SPAN]; 2] = {
            let (mut infos, mut index) = ([[[ChainInfo::EMPTY; SPAN]; SPAN]; 2], 0);
            while index < 2 * SPAN * SPAN {
                let (color, liberties, stones) =
                    (index / SPAN / SPAN, index / SPAN % SPAN, index % SPAN);
                infos[color][liberties][stones] =
                    ChainInfo::new(Color::BOTH[color], liberties, stones);
                index += 1;
            }
            infos
        };
        INFOS[color as usize][MAX.min(liberties.into())][MAX.min(stones.into())]
    }
}
