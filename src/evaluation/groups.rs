//! What the evaluation knows of each group, and which groups are nearest to each point.

use super::AnyBoard;
use crate::board::{Bitboard, Board, Cell, Content, Grid};
use crate::tactics::groups::{EYE_SPACES, Group, REACH, ROOMS, Spheres, WAYS_OUT, class};

/// The fewest of each class of stones, of liberties, and of half eyes.
pub const SIZES: [usize; 6] = [1, 2, 3, 5, 9, 16];
pub const LIBERTIES: [usize; 8] = [1, 2, 3, 4, 5, 6, 8, 12];
pub const EYES: [usize; 4] = [0, 2, 3, 4];

/// A group in classes. The order puts the weakest first.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct GroupSummary {
    pub room: usize,
    pub eye_space: usize,
    pub liberties: usize,
    pub eyes: usize,
    pub ways_out: usize,
    pub size: usize,
    pub is_near_last: bool,
}

pub struct KnownGroup {
    pub summary: GroupSummary,
    /// 0 if it is the mover's.
    pub side: usize,
    pub stones: Bitboard<AnyBoard>,
    /// The enemy stones beside it or beside its liberties.
    pub attackers: Bitboard<AnyBoard>,
    /// The number of the weakest enemy group that touches it.
    pub rival: usize,
}

/// A group's number, and the steps to it.
#[derive(Clone, Copy)]
pub struct Nearest {
    pub group: u16,
    pub steps: u8,
}

pub struct Groups {
    /// Number 0 stands for no group, and has more room than any.
    pub all: Vec<KnownGroup>,
    /// For each point, the nearest group of each side. Of two that are as near, it is the stronger.
    pub nearest: Grid<AnyBoard, [Nearest; 2]>,
}

impl Groups {
    pub fn new(board: &Board<AnyBoard>) -> Self {
        let (room, eye_space, liberties) = (ROOMS.len(), EYE_SPACES.len(), LIBERTIES.len());
        let summary = GroupSummary { room, eye_space, liberties, ..GroupSummary::default() };
        let (stones, attackers) = (Bitboard::EMPTY, Bitboard::EMPTY);
        let mut groups = Self {
            all: vec![KnownGroup { summary, side: 0, stones, attackers, rival: 0 }],
            nearest: Grid::filled([Nearest { group: 0, steps: REACH as u8 + 1 }; 2]),
        };
        let spheres = Spheres::new(board);
        for side in 0..2 {
            for group in spheres.groups(board, side) {
                let attackers = (group.stones | group.rings[0]).dilate() & spheres.stones[1 - side];
                let (summary, stones) = (summarize(board, side, &group), group.stones);
                groups.add(KnownGroup { summary, side, stones, attackers, rival: 0 }, group.rings);
            }
        }
        for number in 1..groups.all.len() {
            groups.all[number].rival = groups.weakest_beside(&groups.all[number]);
        }
        groups
    }

    fn add(&mut self, group: KnownGroup, rings: [Bitboard<AnyBoard>; REACH]) {
        for (steps, ring) in (0..).zip([group.stones].into_iter().chain(rings)) {
            for cell in ring.cells() {
                let old = &mut self.nearest[cell][group.side];
                let is_stronger = group.summary > self.all[usize::from(old.group)].summary;
                if steps < old.steps || steps == old.steps && is_stronger {
                    *old = Nearest { group: self.all.len() as u16, steps };
                }
            }
        }
        self.all.push(group);
    }

    fn weakest_beside(&self, group: &KnownGroup) -> usize {
        let touching = (group.stones.dilate() & group.attackers).cells();
        let rivals = touching.map(|stone| usize::from(self.nearest[stone][1 - group.side].group));
        // A lone stone has little room, but to capture it seldom saves a group.
        let weakness = |&rival: &usize| {
            let summary = self.all[rival].summary;
            (summary.room + 2 * usize::from(summary.size == 0), summary)
        };
        rivals.min_by_key(weakness).unwrap_or(0)
    }
}

fn summarize(board: &Board<AnyBoard>, side: usize, group: &Group<AnyBoard>) -> GroupSummary {
    let enemy = Content::of(if side == 0 { !board.to_move() } else { board.to_move() });
    let is_false =
        |eye: Cell| board.ring(eye).find(enemy).count() + usize::from(board.line(eye) == 0) >= 2;
    let half_eyes = |space: Bitboard<AnyBoard>| match space.len() {
        1 if is_false(space.first()) => 0,
        ..=2 => 2,
        3..=5 => 3,
        _ => 4,
    };
    GroupSummary {
        room: class(ROOMS, group.room.len()),
        eye_space: class(EYE_SPACES, group.eye_space.len()),
        liberties: class(LIBERTIES, group.rings[0].len()),
        eyes: class(EYES, group.eye_space.components().map(half_eyes).sum()),
        ways_out: class(WAYS_OUT, group.ways_out.len()),
        size: class(SIZES, group.stones.len()),
        is_near_last: group.is_near_last,
    }
}
