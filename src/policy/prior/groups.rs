//! The prior's features of the groups near a move, which see farther than any pattern.

use crate::board::{Bitboard, Board, Cell, Geometry, Grid};
use crate::policy::features::{Family, FeatureId};
use crate::tactics::groups::{EYE_SPACES, Group, ROOMS, Spheres, WAYS_OUT, class};

/// The fewest stones of each class of a group's size.
pub const GROUP_SIZES: [usize; 4] = [1, 2, 4, 9];
/// In a room of up to so many points, the shape decides how many eyes there will be.
const SMALL_ROOM: usize = 8;

/// A group as a move sees it. The order puts the weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct NearGroup(u32);

impl NearGroup {
    const NONE: Self = Self((ROOMS.len() as u32) << 24);

    /// The fields are, from the top: room, eye space, steps less one, size, ways out, whether the
    /// last move is near, and one more than the grade of ownership.
    #[inline(always)]
    fn new(fields: [usize; 7]) -> Self {
        Self(fields.into_iter().fold(0, |packed, field| packed << 4 | field as u32))
    }

    #[inline(always)]
    fn fields(self) -> [usize; 7] {
        let mut fields = [0; 7];
        for (index, field) in fields.iter_mut().enumerate() {
            *field = (self.0 >> (24 - 4 * index) & 15) as usize;
        }
        fields
    }

    #[inline(always)]
    fn room(self) -> usize {
        self.fields()[0]
    }
}

/// What is known of the groups of one position. Side 0 is the mover's.
pub struct Groups<G: Geometry> {
    spheres: Spheres<G>,
    /// The two weakest groups of each side within reach of each point.
    weakest: Grid<G, [[NearGroup; 2]; 2]>,
    /// For each side, the room of its weakest group near the last move.
    near_last: [usize; 2],
    /// For a point in a small room: the room's points, and how many of them it touches.
    small_rooms: Grid<G, [u8; 2]>,
}

impl<G: Geometry> Groups<G> {
    /// `grade` is a stone's ownership for the mover, if that is known.
    #[inline(always)]
    pub fn new(board: &Board<G>, grade: impl Fn(Cell) -> Option<usize>) -> Self {
        let mut groups = Self {
            spheres: Spheres::new(board),
            weakest: Grid::filled([[NearGroup::NONE; 2]; 2]),
            near_last: [ROOMS.len(); 2],
            small_rooms: Grid::filled([0; 2]),
        };
        let spheres = groups.spheres;
        for side in 0..2 {
            for group in spheres.groups(board, side) {
                groups.add(side, group, &grade);
            }
        }
        groups
    }

    #[inline(always)]
    fn add(&mut self, side: usize, group: Group<G>, grade: &impl Fn(Cell) -> Option<usize>) {
        let Group { stones, rings, room, eye_space, ways_out, is_near_last } = group;
        let mut grades = 0;
        for stone in stones.cells() {
            let Some(grade) = grade(stone) else { break };
            grades += 1 + grade;
        }
        let fields = [
            class(ROOMS, room.len()),
            class(EYE_SPACES, eye_space.len()),
            0,
            class(GROUP_SIZES, stones.len()),
            class(WAYS_OUT, ways_out.len()),
            is_near_last.into(),
            (2 * grades + stones.len()) / (2 * stones.len()),
        ];
        if is_near_last {
            self.near_last[side] = self.near_last[side].min(fields[0]);
        }
        for (steps, ring) in rings.into_iter().enumerate() {
            let group = NearGroup::new(fields).0 | NearGroup::new([0, 0, steps, 0, 0, 0, 0]).0;
            for cell in ring.cells() {
                let [first, second] = self.weakest[cell][side];
                let group = NearGroup(group);
                self.weakest[cell][side] = [first.min(group), second.min(first.max(group))];
            }
        }
        if room.len() <= SMALL_ROOM {
            for cell in room.cells() {
                let touched = (Bitboard::single(cell).dilate() & room).len() - 1;
                let small_room = &mut self.small_rooms[cell];
                *small_room = (*small_room).max([room.len() as u8, touched as u8]);
            }
        }
    }

    /// `distance` is that to the last move.
    #[inline(always)]
    pub fn describe(
        &self,
        cell: Cell,
        line: usize,
        distance: usize,
        emit: &mut impl FnMut(FeatureId),
    ) {
        let weakest = self.weakest[cell];
        for (side, [first, second]) in weakest.into_iter().enumerate() {
            if first != NearGroup::NONE {
                let [room, eyes, steps, size, exits, is_near_last, grade] = first.fields();
                emit(Family::GroupRoom.exactly([side, steps, room, size, is_near_last]));
                emit(Family::GroupEyes.exactly([side, steps, eyes, exits]));
                if grade > 0 {
                    emit(Family::GroupFate.exactly([side, steps, size, grade - 1]));
                }
                if second != NearGroup::NONE {
                    let [other_room, _, other_steps, ..] = second.fields();
                    emit(Family::TwoGroups.exactly([side, room, other_room, steps + other_steps]));
                }
            }
        }
        emit(Family::GroupFight.at([weakest[0][0].room(), weakest[1][0].room(), line]));
        emit(Family::LastFight.at([self.near_last[0], self.near_last[1], distance / 2]));

        let Spheres { points: spheres, insides, .. } = &self.spheres;
        let depth = |side: usize| {
            usize::from(spheres[side].contains(cell)) + usize::from(insides[side].contains(cell))
        };
        let [own, enemy] = [spheres[0].count_surrounding(cell), spheres[1].count_surrounding(cell)];
        emit(Family::Influence.at([2 + depth(0) - depth(1), own.div_ceil(3), enemy.div_ceil(3)]));
        let [points, touched] = self.small_rooms[cell].map(usize::from);
        if points > 0 {
            emit(Family::SmallRoom.at([depth(1), points - 1, touched]));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::UpTo10;
    use crate::go::{Color, Game};
    use crate::platform::cpu::Tier;

    /// Black's groups within reach of `vertex`, the weakest first, as classes of room and of size.
    fn groups_near(diagram: &str, vertex: &str) -> Vec<[usize; 2]> {
        let game = Game::from_diagram(diagram, Color::Black);
        let board = Board::<UpTo10>::of_game(&game, Color::Black, Tier::detect());
        let near =
            Groups::new(&board, |_| None).weakest[Cell::of::<UpTo10>(vertex.parse().unwrap())];
        let present = near[0].into_iter().filter(|&group| group != NearGroup::NONE);
        present.map(|group| [group.room(), group.fields()[3]]).collect()
    }

    #[test]
    fn a_diagonal_joins_two_chains_until_the_enemy_takes_one_point_and_touches_the_other() {
        let joined = ". . . . .\n. X . . .\n. . X . .\n. . . . .\n. . . . .";
        assert_eq!(groups_near(joined, "C4").len(), 1);
        let cut = ". . . . .\n. X . O .\n. O X . .\n. . . . .\n. . . . .";
        assert_eq!(groups_near(cut, "C4").len(), 2);
    }

    #[test]
    fn an_enclosed_groups_room_is_its_eye_space() {
        let corner = ". . . . . .\nO O O O O .\nX X X X O .\n. . . X O .";
        assert_eq!(groups_near(corner, "B1"), [[class(ROOMS, 3), class(GROUP_SIZES, 5)]]);
    }
}
