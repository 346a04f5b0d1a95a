//! Nested stone patterns round a move, from 3x3 to 60 points, as the mover sees them.
//!
//! ```text
//!     . . . 7 6 7 . . .        each level adds the points that bear its number
//!     . 6 5 4 3 4 5 6 .
//!     . 5 3 2 1 2 3 5 .
//!     7 4 2 0 0 0 2 4 7
//!     6 3 1 0 * 0 1 3 6        (and the same below)
//! ```
//!
//! A move within that reach of the last one has a second series, in which the last move is marked.

use serde::{Deserialize, Serialize};

use super::transform;
use crate::board::{Board, Content, Geometry};
use crate::go::{Point, Size, scramble};

const LEVELS: usize = 8;
const REACH: usize = 4;
const SPAN: usize = 2 * REACH + 1;
const STRIDE: usize = Size::MAX_SIDE + 2 * REACH;

/// Each level's points as steps from the move. Level 1 has only four, and repeats them.
const OFFSETS: [[(i8, i8); 8]; LEVELS] = {
    const fn orbits((a, b): (i8, i8), (c, d): (i8, i8)) -> [(i8, i8); 8] {
        [(a, b), (b, -a), (-a, -b), (-b, a), (c, d), (d, -c), (-c, -d), (-d, c)]
    }
    [
        orbits((0, 1), (1, 1)),
        orbits((0, 2), (0, 2)),
        orbits((1, 2), (2, 1)),
        orbits((2, 2), (0, 3)),
        orbits((1, 3), (3, 1)),
        orbits((2, 3), (3, 2)),
        orbits((3, 3), (0, 4)),
        orbits((1, 4), (4, 1)),
    ]
};

/// Where a marked last move can lie, up to symmetry. A pattern's mark counts these from 1.
const MARKS: [(i8, i8); 11] =
    [(0, 1), (1, 1), (0, 2), (1, 2), (2, 2), (0, 3), (1, 3), (2, 3), (3, 3), (0, 4), (1, 4)];

const fn key((x, y): (i8, i8), content: usize) -> u32 {
    scramble((x as u8 as u64) << 16 | (y as u8 as u64) << 8 | content as u64) as u32
}

/// The mark of a last move that lies at `step`, if it is within reach.
#[inline(always)]
fn mark_at((x, y): (i8, i8)) -> Option<u8> {
    let folded = (x.abs().min(y.abs()), x.abs().max(y.abs()));
    MARKS.iter().position(|&mark| mark == folded).map(|index| index as u8 + 1)
}

/// A hash of a pattern under each of the eight symmetries, which fills one vector register.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Hashes([u32; 8]);

/// What each content on each point of each level adds to the hashes.
static KEYS: [[[Hashes; 4]; 8]; LEVELS] = {
    let mut keys = [[[Hashes([0; 8]); 4]; 8]; LEVELS];
    let mut index = 0;
    while index < LEVELS * 256 {
        let (level, point, content, symmetry) =
            (index / 256, index / 32 % 8, index / 8 % 4, index % 8);
        keys[level][point][content].0[symmetry] =
            key(transform(OFFSETS[level][point], symmetry), content);
        index += 1;
    }
    keys
};

/// What a marked last move adds, for each step across and up from the lower left of the reach.
static MARK_KEYS: [[Hashes; SPAN]; SPAN] = {
    let (mut keys, mut index) = ([[Hashes([0; 8]); SPAN]; SPAN], 0);
    while index < SPAN * SPAN * 8 {
        let (x, y, symmetry) = (index / 8 / SPAN, index / 8 % SPAN, index % 8);
        let step = (x as i8 - REACH as i8, y as i8 - REACH as i8);
        keys[x][y].0[symmetry] = key(transform(step, symmetry), 4);
        index += 1;
    }
    keys
};

impl Hashes {
    /// The hashes with the last move marked at `step`, which is within reach.
    #[inline(always)]
    pub fn marked(self, (x, y): (i8, i8)) -> Self {
        self.plus(&MARK_KEYS[(x + REACH as i8) as usize][(y + REACH as i8) as usize])
    }

    /// The hashes with one more level, whose `contents` are two bits a point.
    #[inline(always)]
    pub fn grown(mut self, level: usize, contents: u16) -> Self {
        for (point, keys) in KEYS[level].iter().enumerate() {
            self = self.plus(&keys[usize::from(contents >> (2 * point) & 3)]);
        }
        self
    }

    #[inline(always)]
    fn plus(self, key: &Self) -> Self {
        Self(std::array::from_fn(|lane| self.0[lane].wrapping_add(key.0[lane])))
    }

    /// The same number for all eight images of the pattern.
    #[inline(always)]
    pub fn canonical(self) -> u32 {
        self.0.into_iter().fold(u32::MAX, u32::min)
    }
}

/// The stones of a board as the mover sees them, with room for every pattern to overhang.
pub struct PaddedBoard([u8; STRIDE * STRIDE]);

impl PaddedBoard {
    #[inline(always)]
    pub fn new<G: Geometry>(board: &Board<G>) -> Self {
        let mut padded = [Content::Edge as u8; STRIDE * STRIDE];
        let layers = [
            (board.empty_points(), Content::Empty),
            (board.stones(board.to_move()), Content::Black),
            (board.stones(!board.to_move()), Content::White),
        ];
        for (cells, content) in layers {
            cells.cells().for_each(|cell| padded[Self::index(cell.point::<G>())] = content as u8);
        }
        Self(padded)
    }

    /// The step from `point` to `last`, if a pattern can mark it.
    #[inline(always)]
    pub fn step_to_mark(point: Point, last: Point) -> Option<(i8, i8)> {
        let step =
            (last.column() as i8 - point.column() as i8, last.row() as i8 - point.row() as i8);
        let is_near = step.0.abs().max(step.1.abs()) <= REACH as i8;
        (is_near && mark_at(step).is_some()).then_some(step)
    }

    /// The largest pattern round `point`, turned so that all its images are equal.
    pub fn pattern(&self, point: Point, marked: Option<(i8, i8)>) -> Pattern {
        let unturned =
            Pattern { mark: marked.and_then(mark_at).unwrap_or(0), ..Pattern::default() };
        let keeps_mark =
            |&symmetry: &usize| unturned.mark().map(|at| transform(at, symmetry)) == marked;
        let image = |symmetry| std::array::from_fn(|level| self.contents(point, level, symmetry));
        let rings = (0..8).filter(keeps_mark).map(image).min().expect("a mark has an image");
        Pattern { rings, levels: LEVELS as u8, ..unturned }
    }

    #[inline(always)]
    pub(super) fn contents(&self, point: Point, level: usize, symmetry: usize) -> u16 {
        let mut contents = 0;
        for (place, &offset) in OFFSETS[level].iter().enumerate() {
            let (x, y) = transform(offset, symmetry);
            let step = isize::from(y) * STRIDE as isize + isize::from(x);
            contents |=
                u16::from(self.0[Self::index(point).wrapping_add_signed(step)]) << (2 * place);
        }
        contents
    }

    #[inline(always)]
    fn index(point: Point) -> usize {
        (point.row() + REACH) * STRIDE + point.column() + REACH
    }
}

/// A large pattern: the contents of its first few levels. In sorted order, each pattern comes
/// straight before the larger ones that contain it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    mark: u8,
    rings: [u16; LEVELS],
    levels: u8,
}

/// A pattern as files store it: its mark and its number of levels in four bits each, and the
/// contents of its outermost level. Its inner levels are those of the pattern before it in sorted
/// order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PatternDelta(u8, [u8; 2]);

impl Pattern {
    pub const LEVELS: usize = LEVELS;

    pub fn levels(self) -> usize {
        self.levels.into()
    }

    /// The step from the move to the last move, if that is marked.
    pub fn mark(self) -> Option<(i8, i8)> {
        MARKS.get(usize::from(self.mark).checked_sub(1)?).copied()
    }

    /// The contents of its outermost level.
    pub fn rim(self) -> u16 {
        self.rings[self.levels() - 1]
    }

    /// Each point as a step from the move, and what it holds. Black stands for the mover.
    pub fn points(self) -> impl Iterator<Item = ((i8, i8), Content)> {
        let of_level = move |level: usize| {
            let content = move |place: usize| Content::from_bits(self.rings[level] >> (2 * place));
            (0..8).map(move |place| (OFFSETS[level][place], content(place)))
        };
        (0..self.levels()).flat_map(of_level)
    }

    /// The smaller pattern that its innermost `levels` levels make.
    pub fn core(mut self, levels: usize) -> Self {
        self.rings[levels..].fill(0);
        Self { levels: levels as u8, ..self }
    }

    pub fn delta(self) -> PatternDelta {
        PatternDelta(self.mark << 4 | self.levels, self.rim().to_le_bytes())
    }

    /// The pattern that a delta encodes when it follows this one, or `None` if it would skip a
    /// level.
    #[inline]
    pub fn then(mut self, PatternDelta(kind, rim): PatternDelta) -> Option<Self> {
        let (mark, levels) = (kind >> 4, kind & 15);
        let max_levels = if mark == self.mark { self.levels + 1 } else { 1 };
        *self.rings.get_mut(usize::from(levels).checked_sub(1)?)? = u16::from_le_bytes(rim);
        let is_valid = levels <= max_levels && usize::from(mark) <= MARKS.len();
        self.mark = mark;
        is_valid.then_some(self.core(levels.into()))
    }
}
