//! Eyes, and the eye spaces that one stone reduces to a single eye (nakade).

use crate::board::{Board, Cell, Content, Geometry, Pattern3};
use crate::go::Color;

/// The largest space that can be killed by filling it.
pub const LARGEST_NAKADE: usize = 6;

/// Whether `cell` is an eye of the mover's, which it never helps to fill. An eye is false if the
/// enemy holds its diagonals, unless one chain makes all of its sides.
#[inline(always)]
pub fn is_own_eye<G: Geometry>(board: &Board<G>, cell: Cell, shape: Pattern3) -> bool {
    shape.is_enclosed()
        && (shape.cuts() < shape.cuts_to_falsify()
            || board.chains_beside(cell, board.to_move()).count() == 1)
}

/// The vital point of the space that holds `start`, if it is a nakade that `owner` encloses.
#[inline(always)]
pub fn vital_point<G: Geometry>(board: &Board<G>, start: Cell, owner: Color) -> Option<Cell> {
    /// The steps to the sides on a ring of 64 places, where the points of so small a space never meet.
    const STEPS: [u32; 4] = [8, 1, 64 - 8, 64 - 1];
    const ROOM: usize = (LARGEST_NAKADE + STEPS.len()).next_power_of_two();
    let (mut space, mut seen) = ([(start, 0); ROOM], 1u64);
    let (mut size, mut visited) = (1, 0);
    let mut outline = Outline::default();
    while visited < size {
        let (cell, place) = space[visited % ROOM];
        let ring = board.ring(cell);
        let open = ring.find(Content::Empty).sides();
        outline.add(board, cell, open.count());
        for (side, step) in STEPS.into_iter().enumerate() {
            let near = (place + step) % 64;
            let is_new = open.has(side) & (seen >> near & 1 == 0);
            seen |= u64::from(is_new) << near;
            space[size % ROOM] = (cell.step::<G>(side), near);
            size += usize::from(is_new);
        }
        if ring.find(Content::of(!owner)).sides().any() | (size > LARGEST_NAKADE) {
            return None;
        }
        visited += 1;
    }
    outline.center.filter(|_| size >= 3 && outline.has_center())
}

/// How the points of a small space touch each other and the edge, which is enough to name its shape.
#[derive(Default)]
pub struct Outline {
    points: usize,
    /// Twice the number of touching pairs.
    contacts: usize,
    most_contacts: usize,
    center: Option<Cell>,
    on_edge: usize,
    bends_round_corner: bool,
}

impl Outline {
    #[inline(always)]
    pub fn add<G: Geometry>(&mut self, board: &Board<G>, cell: Cell, contacts: usize) {
        let edges = board.ring(cell).find(Content::Edge).sides().count();
        self.points += 1;
        self.contacts += contacts;
        self.on_edge += usize::from(edges > 0);
        self.bends_round_corner |= edges == 2 && contacts == 2;
        // A bent four has two middle points, and the vital one is not the corner.
        if contacts > self.most_contacts || contacts == self.most_contacts && edges < 2 {
            (self.most_contacts, self.center) = (contacts, Some(cell));
        }
    }

    /// Whether a space of this shape cannot make two eyes if the attacker moves first.
    #[inline(always)]
    pub fn is_killing_shape(&self) -> bool {
        let square_four = (self.points, self.contacts) == (4, 8);
        self.points <= 2 || square_four || self.has_center()
    }

    /// Three in a row or bent, the pyramid four, the bent four in the corner, the crossed and
    /// bulky fives, the rabbity six.
    #[inline(always)]
    fn has_center(&self) -> bool {
        match (self.points, self.most_contacts, self.contacts) {
            (3, ..) | (4, 3, _) | (5, 4, _) | (5, 3, 10) | (6, 4, 12) => true,
            (4, 2, 6) => self.bends_round_corner && self.on_edge == 4,
            _ => false,
        }
    }
}
