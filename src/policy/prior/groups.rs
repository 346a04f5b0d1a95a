//! The prior's features of the groups near a move, which see farther than any pattern.
//!
//! A colour's sphere is the empty points that are nearer to its stones than to the enemy's. A group
//! is a set of chains that are joined by liberties which the enemy does not contest, and its
//! room is its part of the sphere. Little room makes a group weak.

use crate::board::{Bitboard, Board, Cell, Geometry, Grid};
use crate::policy::features::{Family, FeatureId};

/// How many steps a sphere reaches from its stones, and a group's features from the group.
const REACH: usize = 3;
/// The fewest points of each class of room, of eye space and of ways out, and the fewest stones of
/// each class of size.
pub const ROOMS: [usize; 8] = [0, 2, 4, 6, 9, 13, 19, 30];
pub const EYE_SPACES: [usize; 6] = [0, 1, 2, 4, 7, 12];
pub const WAYS_OUT: [usize; 5] = [0, 1, 3, 6, 10];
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
    spheres: [Bitboard<G>; 2],
    /// The points of each sphere that touch nothing but the sphere and its stones.
    insides: [Bitboard<G>; 2],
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
        let stones = [board.stones(board.to_move()), board.stones(!board.to_move())];
        let (mut areas, mut free) = (stones, board.empty_points());
        for _ in 0..REACH {
            let (own, enemy) = (areas[0].dilate() & free, areas[1].dilate() & free);
            areas = [areas[0] | (own - enemy), areas[1] | (enemy - own)];
            free = free - (own | enemy);
        }
        let mut groups = Self {
            spheres: [areas[0] - stones[0], areas[1] - stones[1]],
            insides: [Bitboard::EMPTY; 2],
            weakest: Grid::filled([[NearGroup::NONE; 2]; 2]),
            near_last: [ROOMS.len(); 2],
            small_rooms: Grid::filled([0; 2]),
        };
        for side in 0..2 {
            groups.insides[side] = groups.spheres[side] - (board.points() - areas[side]).dilate();
            let mut rest =
                stones[side] | links(stones[side], stones[1 - side], board.empty_points());
            while !rest.is_empty() {
                let joined = Bitboard::single(rest.first()).flood(rest);
                rest = rest - joined;
                groups.add(board, side, joined & stones[side], &grade);
            }
        }
        groups
    }

    #[inline(always)]
    fn add(
        &mut self,
        board: &Board<G>,
        side: usize,
        stones: Bitboard<G>,
        grade: &impl Fn(Cell) -> Option<usize>,
    ) {
        let (mut rings, mut reached, mut room) = ([Bitboard::EMPTY; REACH], stones, stones);
        for ring in &mut rings {
            *ring = reached.dilate() & (board.empty_points() - reached);
            reached = reached | *ring;
            room = room | (room.dilate() & self.spheres[side]);
        }
        let room = room - stones;
        let exits = rings[REACH - 1] - self.spheres[1 - side] - self.insides[side];
        let is_near_last = (stones | rings[0]).dilate().contains(board.recent(0));
        let mut grades = 0;
        for stone in stones.cells() {
            let Some(grade) = grade(stone) else { break };
            grades += 1 + grade;
        }
        let fields = [
            class(ROOMS, room.len()),
            class(EYE_SPACES, (room & self.insides[side]).len()),
            0,
            class(GROUP_SIZES, stones.len()),
            class(WAYS_OUT, exits.len()),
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

        let depth = |side: usize| {
            usize::from(self.spheres[side].contains(cell))
                + usize::from(self.insides[side].contains(cell))
        };
        let [own, enemy] =
            [self.spheres[0].count_surrounding(cell), self.spheres[1].count_surrounding(cell)];
        emit(Family::Influence.at([2 + depth(0) - depth(1), own.div_ceil(3), enemy.div_ceil(3)]));
        let [points, touched] = self.small_rooms[cell].map(usize::from);
        if points > 0 {
            emit(Family::SmallRoom.at([depth(1), points - 1, touched]));
        }
    }
}

/// The liberties of `own` that join its stones: those that the enemy does not touch, and those in a
/// diagonal or a jump that it has not cut.
#[inline(always)]
fn links<G: Geometry>(own: Bitboard<G>, enemy: Bitboard<G>, empty: Bitboard<G>) -> Bitboard<G> {
    let mut links = own.dilate() - enemy.dilate();
    for side in 0..4 {
        let diagonal = own.seen_toward((side + 1) % 4) - enemy.seen_toward(4 + side);
        let jump = own.seen_toward(side ^ 2) - enemy.seen_toward((side + 1) % 4);
        links = links | (own.seen_toward(side) & (diagonal | jump));
    }
    links & empty
}

/// The last of the classes whose fewest `count` reaches.
#[inline(always)]
fn class<const N: usize>(fewest: [usize; N], count: usize) -> usize {
    fewest[1..].iter().map(|&fewest| usize::from(count >= fewest)).sum()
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
