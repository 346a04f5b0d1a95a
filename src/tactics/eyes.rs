//! Eyes, and the eye spaces that one stone reduces to a single eye (nakade).

use crate::board::{Bitboard, Board, Cell, Content, Geometry, Pattern3};
use crate::go::Color;

/// The largest space that can be killed by filling it.
pub const LARGEST_NAKADE: usize = 6;

/// Whether `cell` is a one-point eye of the mover's, which playouts and the tree never fill. An eye
/// is false if the enemy holds two diagonals (one on the edge), unless one chain makes all its
/// sides.
///
/// This is the only eye rule on the fast board, and it is a heuristic that has to take nanoseconds.
/// Two others answer different questions: Benson's eyes are whole regions and prove life, and the
/// referee counts eyes on a board without its dead stones to find seki for territory scoring.
#[inline(always)]
pub fn is_own_eye<G: Geometry>(board: &Board<G>, cell: Cell, shape: Pattern3) -> bool {
    shape.is_enclosed()
        && (shape.cuts() < shape.cuts_to_falsify()
            || board.chains_beside(cell, board.to_move()).count() == 1)
}

/// The points that `stones` cut off from everything outside `zone`, on a board of these `points`.
#[inline(always)]
pub fn enclosed_points<G: Geometry>(
    stones: Bitboard<G>,
    zone: Bitboard<G>,
    points: Bitboard<G>,
) -> Bitboard<G> {
    let space = points - stones;
    space - (space - zone).flood(space)
}

/// The vital point of the space that holds `start`, if it is a nakade that `owner` encloses.
#[inline(always)]
pub fn vital_point<G: Geometry>(board: &Board<G>, start: Cell, owner: Color) -> Option<Cell> {
    /// Visited points are marked in one word, at their offset from `start` in rows of 8, modulo 64.
    /// No two points of so small a space share a bit. These are the steps to the four sides.
    const STEPS: [u32; 4] = [8, 1, 64 - 8, 64 - 1];
    const CAPACITY: usize = (LARGEST_NAKADE + STEPS.len()).next_power_of_two();
    let (mut space, mut seen) = ([(start, 0); CAPACITY], 1u64);
    let (mut size, mut visited) = (1, 0);
    let mut eye_shape = EyeShape::default();
    while visited < size {
        let (cell, place) = space[visited % CAPACITY];
        let ring = board.ring(cell);
        let open = ring.find(Content::Empty).sides();
        eye_shape.add(cell, open.count(), ring.find(Content::Edge).sides().count());
        for (side, step) in STEPS.into_iter().enumerate() {
            let near = (place + step) % 64;
            let is_new = open.has(side) & (seen >> near & 1 == 0);
            seen |= u64::from(is_new) << near;
            space[size % CAPACITY] = (cell.step::<G>(side), near);
            size += usize::from(is_new);
        }
        if ring.find(Content::of(!owner)).sides().any() | (size > LARGEST_NAKADE) {
            return None;
        }
        visited += 1;
    }
    eye_shape.vital_point()
}

/// How the points of a small space touch each other and the edge, which is enough to tell its
/// shape.
#[derive(Default)]
pub struct EyeShape {
    points: usize,
    /// Twice the number of touching pairs.
    contacts: usize,
    max_contacts: usize,
    center: Option<Cell>,
    on_edge: usize,
    holds_corner: bool,
    bends_round_corner: bool,
}

impl EyeShape {
    /// The shape of a `space` on a board of these `points`.
    #[inline(always)]
    pub fn of<G: Geometry>(space: Bitboard<G>, points: Bitboard<G>) -> Self {
        let mut shape = Self::default();
        for cell in space.cells() {
            let (mut contacts, mut edges) = (0, 0);
            for side in cell.sides::<G>() {
                contacts += usize::from(space.contains(side));
                edges += usize::from(!points.contains(side));
            }
            shape.add(cell, contacts, edges);
        }
        shape
    }

    /// The point that decides whether the space becomes one eye or two, if there is one.
    #[inline(always)]
    pub fn vital_point(&self) -> Option<Cell> {
        self.center.filter(|_| self.has_vital_point())
    }

    #[inline(always)]
    pub fn holds_corner(&self) -> bool {
        self.holds_corner
    }

    /// Adds a point that touches so many others of the space, and so many edges.
    #[inline(always)]
    fn add(&mut self, cell: Cell, contacts: usize, edges: usize) {
        self.holds_corner |= edges == 2;
        self.points += 1;
        self.contacts += contacts;
        self.on_edge += usize::from(edges > 0);
        self.bends_round_corner |= edges == 2 && contacts == 2;
        // A bent four has two middle points, and the vital one is not the corner.
        if contacts > self.max_contacts || contacts == self.max_contacts && edges < 2 {
            (self.max_contacts, self.center) = (contacts, Some(cell));
        }
    }

    /// Whether a space of this shape cannot make two eyes if the attacker moves first.
    #[inline(always)]
    pub fn is_killing_shape(&self) -> bool {
        let square_four = (self.points, self.contacts) == (4, 8);
        self.points <= 2 || square_four || self.has_vital_point()
    }

    /// Whether the space has a vital point: three in a row or bent, the pyramid four, the bent four
    /// in the corner, the crossed and bulky fives, the rabbity six.
    #[inline(always)]
    fn has_vital_point(&self) -> bool {
        match (self.points, self.max_contacts, self.contacts) {
            (3, ..) | (4, 3, _) | (5, 4, _) | (5, 3, 10) | (6, 4, 12) => true,
            (4, 2, 6) => self.bends_round_corner && self.on_edge == 4,
            _ => false,
        }
    }
}
