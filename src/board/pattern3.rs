//! The 3x3 neighbourhood of a point as a number, with or without the liberties of the chains in it.

use crate::board::ones;
use crate::go::Color;

/// What a cell holds, in two bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Empty,
    Black,
    White,
    Edge,
}

impl Content {
    /// The content that the lowest two bits encode.
    pub fn from_bits(bits: u16) -> Self {
        [Self::Empty, Self::Black, Self::White, Self::Edge][usize::from(bits & 3)]
    }

    #[inline(always)]
    pub fn of(color: Color) -> Self {
        match color {
            Color::Black => Self::Black,
            Color::White => Self::White,
        }
    }
}

/// The contents of the eight neighbours, two bits for each direction of `Geometry::STEPS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Neighbors8(pub u16);

impl Neighbors8 {
    /// The directions in which `content` lies.
    #[inline(always)]
    pub fn find(self, content: Content) -> Directions<2> {
        let differences = self.0 ^ (content as u16 * 0x5555);
        Directions(!(differences | differences >> 1) & 0x5555)
    }

    /// Whether it can occur on a board: a diagonal is off the board exactly when a side next to it
    /// is, and no board is one point wide.
    pub fn is_possible(self) -> bool {
        let off = |direction: usize| Content::from_bits(self.0 >> (2 * direction)) == Content::Edge;
        (0..4).all(|side| {
            off(4 + side) == (off(side) || off((side + 1) % 4))
                && !(off(side) && off((side + 2) % 4))
        })
    }

    /// The neighbours with the colours swapped if need be, so that Black stands for `mover`.
    #[inline(always)]
    pub const fn seen_by(self, mover: Color) -> Self {
        let stones = (self.0 ^ self.0 >> 1) & 0x5555;
        Self(self.0 ^ (stones * 3 * mover as u16))
    }
}

/// A set of directions, one in every `SPACING` bits.
#[derive(Clone, Copy)]
pub struct Directions<const SPACING: usize>(u16);

impl<const SPACING: usize> Directions<SPACING> {
    #[inline(always)]
    pub fn any(self) -> bool {
        self.0 != 0
    }

    #[inline(always)]
    pub fn has(self, direction: usize) -> bool {
        self.0 >> (SPACING * direction) & 1 != 0
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        ones(self.0.into()).map(|bit| bit / SPACING)
    }

    /// The set without its diagonal directions.
    #[inline(always)]
    pub fn sides(self) -> Self {
        Self(self.0 & ((1 << (4 * SPACING)) - 1))
    }
}

/// What lies beside a point as the mover sees it: stones are graded by their chain's liberties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Empty,
    Edge,
    OwnInAtari,
    EnemyInAtari,
    OwnWithTwo,
    EnemyWithTwo,
    OwnWithMore,
    EnemyWithMore,
}

/// A liberty-aware 3x3 code as the mover sees it: four [`Side`]s of three bits above four
/// diagonal [`Content`]s of two, in which Black stands for the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern3(pub u32);

/// A one in each side's lowest bit.
const EACH_SIDE: u32 = 0o1111;

impl Pattern3 {
    /// The pattern with these sides, which are as `mover` sees them, and the diagonals of `ring`.
    #[inline(always)]
    pub fn new([a, b, c, d]: [Side; 4], ring: Neighbors8, mover: Color) -> Self {
        /// [`Neighbors8::seen_by`] of every code of the four diagonals, for each mover.
        static DIAGONALS: [[u8; 256]; 2] = {
            let (mut seen, mut code) = ([[0; 256]; 2], 0);
            while code < 256 {
                seen[0][code] = code as u8;
                seen[1][code] = Neighbors8(code as u16).seen_by(Color::White).0 as u8;
                code += 1;
            }
            seen
        };
        let sides = a as u32 + 8 * (b as u32 + 8 * (c as u32 + 8 * d as u32));
        Self(sides << 8 | u32::from(DIAGONALS[mover as usize][usize::from(ring.0 >> 8)]))
    }

    /// The sides on which `side` lies.
    #[inline(always)]
    pub fn find(self, side: Side) -> Directions<3> {
        let differences = self.sides() ^ (side as u32 * EACH_SIDE);
        Directions((!(differences | differences >> 1 | differences >> 2) & EACH_SIDE) as u16)
    }

    #[inline(always)]
    pub fn has(self, side: Side) -> bool {
        self.find(side).any()
    }

    #[inline(always)]
    pub fn touches_stone(self) -> bool {
        self.sides() & (6 * EACH_SIDE) != 0
    }

    #[inline(always)]
    pub fn is_suicide(self) -> bool {
        !(self.has(Side::Empty) | self.has(Side::EnemyInAtari))
            & (self.own_sides_not_in_atari() == 0)
    }

    /// Whether a stone here has two liberties or more, as far as the shape alone can tell.
    #[inline(always)]
    pub fn is_plainly_safe(self) -> bool {
        let open = self.find(Side::Empty).count() + self.find(Side::EnemyInAtari).count();
        (open >= 2) | self.has(Side::OwnWithMore)
    }

    /// Whether every side is the edge or an own chain that is not in atari.
    #[inline(always)]
    pub fn is_enclosed(self) -> bool {
        self.own_sides_not_in_atari() | u32::from(self.find(Side::Edge).0) == EACH_SIDE
    }

    /// How many diagonals the enemy holds.
    #[inline(always)]
    pub fn cuts(self) -> usize {
        Neighbors8(self.0 as u16 & 0xff).find(Content::White).count()
    }

    /// How many enemy diagonals make an eye here false: two, or one on the edge.
    #[inline(always)]
    pub fn cuts_to_falsify(self) -> usize {
        2 - usize::from(self.has(Side::Edge))
    }

    /// Whether its edges can occur on a board.
    pub fn is_possible(self) -> bool {
        let edges = self.find(Side::Edge).iter().map(|side| (Content::Edge as u16) << (2 * side));
        Neighbors8((self.0 as u16) << 8 | edges.sum::<u16>()).is_possible()
    }

    /// The shape under each of the eight symmetries.
    pub fn images(self) -> [Self; 8] {
        std::array::from_fn(|symmetry| {
            let (turns, mirrored) = (symmetry as u32 % 4, symmetry >= 4);
            Self((0..4).fold(0, |image, from| {
                let (side, diagonal) = if mirrored { (4 - from, 3 - from) } else { (from, from) };
                image
                    | (self.sides() >> (3 * from) & 7) << (8 + 3 * ((side + turns) % 4))
                    | (self.0 >> (2 * from) & 3) << (2 * ((diagonal + turns) % 4))
            }))
        })
    }

    #[inline(always)]
    fn sides(self) -> u32 {
        self.0 >> 8
    }

    /// A bit for each side that is an own chain with two liberties or more.
    #[inline(always)]
    fn own_sides_not_in_atari(self) -> u32 {
        self.sides() >> 2 & !self.sides() & EACH_SIDE
    }
}
