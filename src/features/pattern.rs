//! Nested stone patterns round a move, from 3x3 to 60 points, as the mover sees them.
//!
//! ```text
//!     . . . 7 6 7 . . .        each level adds the points that bear its number
//!     . 6 5 4 3 4 5 6 .
//!     . 5 3 2 1 2 3 5 .
//!     7 4 2 0 0 0 2 4 7
//!     6 3 1 0 * 0 1 3 6        (and the same below)
//! ```

use crate::bits::Geometry;
use crate::board::{Board, Content};
use crate::types::{Point, Size, scramble};

const LEVELS: usize = 8;
const REACH: usize = 4;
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

const fn transform((x, y): (i8, i8), symmetry: usize) -> (i8, i8) {
    let (x, y) = if symmetry & 4 != 0 { (y, x) } else { (x, y) };
    (if symmetry & 1 != 0 { -x } else { x }, if symmetry & 2 != 0 { -y } else { y })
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
        let (x, y) = transform(OFFSETS[level][point], symmetry);
        let seed = (x as u8 as u64) << 16 | (y as u8 as u64) << 8 | content as u64;
        keys[level][point][content].0[symmetry] = scramble(seed) as u32;
        index += 1;
    }
    keys
};

impl Hashes {
    /// With one more level, whose contents are two bits a point.
    #[inline(always)]
    pub fn grown(mut self, level: usize, contents: u16) -> Self {
        for (point, keys) in KEYS[level].iter().enumerate() {
            let key = &keys[usize::from(contents >> (2 * point) & 3)];
            self.0 = std::array::from_fn(|lane| self.0[lane].wrapping_add(key.0[lane]));
        }
        self
    }

    /// The same number for all eight images of the pattern.
    #[inline(always)]
    pub fn canonical(self) -> u32 {
        self.0.into_iter().fold(u32::MAX, u32::min)
    }
}

/// The stones of a board as the mover sees them, with room for every pattern to overhang.
pub struct Canvas([u8; STRIDE * STRIDE]);

impl Canvas {
    #[inline(always)]
    pub fn new<G: Geometry>(board: &Board<G>) -> Self {
        let mut canvas = [Content::Edge as u8; STRIDE * STRIDE];
        let layers = [
            (board.empty_points(), Content::Empty),
            (board.stones(board.to_move()), Content::Black),
            (board.stones(!board.to_move()), Content::White),
        ];
        for (cells, content) in layers {
            cells.cells().for_each(|cell| canvas[Self::index(cell.point::<G>())] = content as u8);
        }
        Self(canvas)
    }

    /// The hashes of the patterns round `point`, from the smallest to the largest.
    #[inline(always)]
    pub fn hashes(&self, point: Point) -> impl Iterator<Item = u32> {
        let mut hashes = Hashes::default();
        (0..LEVELS).map(
            #[inline(always)]
            move |level| {
                hashes = hashes.grown(level, self.contents(point, level, 0));
                hashes.canonical()
            },
        )
    }

    /// The largest pattern round `point`, turned so that all its images are equal.
    pub fn pattern(&self, point: Point) -> Pattern {
        let image = |symmetry| std::array::from_fn(|level| self.contents(point, level, symmetry));
        let rings = (1..8).map(image).fold(image(0), Ord::min);
        Pattern { rings, levels: LEVELS as u8 }
    }

    #[inline(always)]
    fn contents(&self, point: Point, level: usize, symmetry: usize) -> u16 {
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

/// The contents of the first few levels. In sorted order, each pattern comes straight before
/// those that grow out of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    rings: [u16; LEVELS],
    levels: u8,
}

impl Pattern {
    pub const LEVELS: usize = LEVELS;

    pub fn levels(self) -> usize {
        self.levels.into()
    }

    /// The contents of its outermost level.
    pub fn rim(self) -> u16 {
        self.rings[self.levels() - 1]
    }

    /// Its innermost `levels` levels.
    pub fn core(mut self, levels: usize) -> Self {
        self.rings[levels..].fill(0);
        Self { levels: levels as u8, ..self }
    }

    /// Its core of `levels - 1` levels inside a new rim, if it has such a core.
    pub fn with_rim(self, levels: usize, rim: u16) -> Option<Self> {
        (1..=LEVELS.min(self.levels() + 1)).contains(&levels).then(|| {
            let mut grown = self.core(levels);
            grown.rings[levels - 1] = rim;
            grown
        })
    }
}
