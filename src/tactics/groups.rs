//! Groups, as far as they can be told without reading.
//!
//! A colour's sphere is the empty points that are nearer to its stones than to the enemy's. A group
//! is a set of chains that are joined by liberties which the enemy does not contest, and its
//! room is its part of the sphere. Little room makes a group weak.

use crate::board::{Bitboard, Board, Geometry};

/// How many steps a sphere reaches from its stones.
pub const REACH: usize = 3;
/// The fewest points of each class of room, of eye space and of ways out.
pub const ROOMS: [usize; 8] = [0, 2, 4, 6, 9, 13, 19, 30];
pub const EYE_SPACES: [usize; 6] = [0, 1, 2, 4, 7, 12];
pub const WAYS_OUT: [usize; 5] = [0, 1, 3, 6, 10];

/// The spheres of one position. Side 0 is the mover's.
#[derive(Clone, Copy)]
pub struct Spheres<G: Geometry> {
    pub stones: [Bitboard<G>; 2],
    pub points: [Bitboard<G>; 2],
    /// The points of each sphere that touch nothing but the sphere and its stones.
    pub insides: [Bitboard<G>; 2],
}

pub struct Group<G: Geometry> {
    pub stones: Bitboard<G>,
    /// The empty points by their steps from the stones. The first are the liberties.
    pub rings: [Bitboard<G>; REACH],
    pub room: Bitboard<G>,
    pub eye_space: Bitboard<G>,
    pub ways_out: Bitboard<G>,
    /// Whether the last move is in it, or beside it or one of its liberties.
    pub is_near_last: bool,
}

impl<G: Geometry> Spheres<G> {
    #[inline(always)]
    pub fn new(board: &Board<G>) -> Self {
        let stones = [board.stones(board.to_move()), board.stones(!board.to_move())];
        let (mut areas, mut free) = (stones, board.empty_points());
        for _ in 0..REACH {
            let (own, enemy) = (areas[0].dilate() & free, areas[1].dilate() & free);
            areas = [areas[0] | (own - enemy), areas[1] | (enemy - own)];
            free = free - (own | enemy);
        }
        let points = [areas[0] - stones[0], areas[1] - stones[1]];
        let mut insides = points;
        for side in 0..2 {
            insides[side] = points[side] - (board.points() - areas[side]).dilate();
        }
        Self { stones, points, insides }
    }

    #[inline(always)]
    pub fn groups(&self, board: &Board<G>, side: usize) -> impl Iterator<Item = Group<G>> {
        let (own, enemy) = (self.stones[side], self.stones[1 - side]);
        let mut rest = own | links(own, enemy, board.empty_points());
        std::iter::from_fn(
            #[inline(always)]
            move || {
                if rest.is_empty() {
                    return None;
                }
                let joined = Bitboard::single(rest.first()).flood(rest);
                rest = rest - joined;
                Some(self.group(board, side, joined & own))
            },
        )
    }

    #[inline(always)]
    fn group(&self, board: &Board<G>, side: usize, stones: Bitboard<G>) -> Group<G> {
        let (mut rings, mut reached, mut room) = ([Bitboard::EMPTY; REACH], stones, stones);
        for ring in &mut rings {
            *ring = reached.dilate() & (board.empty_points() - reached);
            reached = reached | *ring;
            room = room | (room.dilate() & self.points[side]);
        }
        Group {
            stones,
            rings,
            room: room - stones,
            eye_space: room & self.insides[side],
            ways_out: rings[REACH - 1] - self.points[1 - side] - self.insides[side],
            is_near_last: (stones | rings[0]).dilate().contains(board.recent(0)),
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
pub fn class<const N: usize>(fewest: [usize; N], count: usize) -> usize {
    fewest[1..].iter().map(|&fewest| usize::from(count >= fewest)).sum()
}
