//! Finds the groups that are shut in without two eyes, and joins those that touch into fights.

use crate::board::{Bitboard, Board, Cell, Content, Geometry};
use crate::go::Color;
use crate::tactics::eyes::enclosed_points;

/// A group with more empty points than this in its room is not shut in.
const MAX_ROOM: usize = 18;
/// A group with more points of eye space than this is taken to live.
const MAX_EYE_SPACE: usize = 7;
/// A fight with more empty points than this is too large to read.
const MAX_EMPTY_POINTS: usize = 26;
/// A fight for fewer stones than this is left to the ordinary rules for ataris and captures.
const MIN_STONES: usize = 5;
/// A chain beside a fight is a wall if it has this many liberties away from the fight.
const WALL_LIBERTIES: usize = 3;
/// A chain of this many stones leaves a space for two eyes when it is captured, whatever its shape.
const STONES_FOR_TWO_EYES: usize = 7;

/// A part of the board in which one chain, or a chain of each colour, may be captured.
#[derive(Clone, Copy)]
pub struct Fight<G: Geometry> {
    /// The stones that take part and the points that may be played. All other stones are walls,
    /// which cannot be captured.
    pub zone: Bitboard<G>,
    /// For Black and for White, a stone of the chain at stake, or [`Cell::NOWHERE`].
    pub anchors: [Cell; 2],
}

impl<G: Geometry> Fight<G> {
    /// Replaces `fights` with those on `board`, the largest first.
    #[inline(always)]
    pub fn all(board: &Board<G>, fights: &mut Vec<Self>) {
        fights.clear();
        let mut rooms = Bitboard::EMPTY;
        for color in Color::BOTH {
            rooms = rooms | confined_rooms(board, color);
        }
        while !rooms.is_empty() {
            let zone = Bitboard::single(rooms.first()).flood(rooms);
            rooms = rooms - zone;
            fights.extend(Self::within(board, with_weak_neighbors(board, zone)));
        }
        fights.sort_unstable_by_key(|fight| std::cmp::Reverse(fight.stones_at_stake(board)));
    }

    /// How many stones the chains at stake have together.
    #[inline(always)]
    pub fn stones_at_stake(&self, board: &Board<G>) -> usize {
        board.chain_size(self.anchors[0]) + board.chain_size(self.anchors[1])
    }

    /// Whether each colour has a chain at stake.
    #[inline(always)]
    pub fn is_race(&self) -> bool {
        !self.anchors.contains(&Cell::NOWHERE)
    }

    /// Whether a chain that was at stake has been captured on `board`.
    #[inline(always)]
    pub fn is_over(&self, board: &Board<G>) -> bool {
        let is_captured = |anchor| board.content(anchor) == Content::Empty;
        is_captured(self.anchors[0]) || is_captured(self.anchors[1])
    }

    /// The fight for the largest chain of each colour in `zone`. Stones that were only thrown into
    /// an eye do not count, since capturing them settles nothing.
    #[inline(always)]
    fn within(board: &Board<G>, zone: Bitboard<G>) -> Option<Self> {
        let mut anchors = [Cell::NOWHERE; 2];
        for color in Color::BOTH {
            let beside_wall = (board.stones(!color) - zone).dilate();
            let stones = board.stones(color) & zone;
            let (cutting, mut largest) = ((stones & beside_wall).flood(stones), 0);
            for stone in stones.cells() {
                let size = board.chain_size(stone);
                if size > largest && (cutting.contains(stone) || size >= STONES_FOR_TWO_EYES) {
                    (anchors[color as usize], largest) = (stone, size);
                }
            }
        }
        let fight = Self { zone, anchors };
        let is_readable = (zone & board.empty_points()).len() <= MAX_EMPTY_POINTS;
        (is_readable && fight.stones_at_stake(board) >= MIN_STONES).then_some(fight)
    }
}

/// The groups of `color` that are shut in and not plainly alive, each with its room. A group's room
/// is what it reaches over its liberties and over points that the enemy does not touch, and one
/// step further.
#[inline(always)]
fn confined_rooms<G: Geometry>(board: &Board<G>, color: Color) -> Bitboard<G> {
    let (own, empty) = (board.stones(color), board.empty_points());
    let untouched = empty - board.stones(!color).dilate();
    let passable = own | (own.dilate() & empty) | untouched;
    // Each chain of three stones or more has a stone between two others.
    let (mut rest, mut confined) = (own & own.seen_twice(0), Bitboard::EMPTY);
    while !rest.is_empty() {
        let group = Bitboard::single(rest.first()).flood(passable);
        rest = rest - group;
        let room = group | (group.dilate() & empty);
        let is_small =
            (room & empty).len() <= MAX_ROOM && (group & untouched).len() <= MAX_EYE_SPACE;
        if is_small && !seems_to_have_two_eyes(board, color, room) {
            confined = confined | room;
        }
    }
    confined
}

/// Whether `color` encloses two spaces in `room`, neither of which can be made a false eye.
#[inline(always)]
fn seems_to_have_two_eyes<G: Geometry>(board: &Board<G>, color: Color, room: Bitboard<G>) -> bool {
    let spaces = enclosed_points(board.stones(color), room.dilate(), board.points());
    if !spaces.is_split() {
        return false;
    }
    let is_real = |&cell: &Cell| {
        let (ring, mut cuts) = (board.ring(cell), 0);
        for diagonal in 4..8 {
            let corner = cell.step::<G>(diagonal);
            cuts += usize::from(
                board.content(corner) != Content::of(color)
                    && (board.points() - spaces).contains(corner),
            );
        }
        cuts + usize::from(ring.find(Content::Edge).any()) < 2
    };
    let mut real = Bitboard::EMPTY;
    for cell in spaces.cells() {
        real.insert_if(cell, is_real(&cell));
    }
    real.flood(spaces).is_split()
}

/// `zone` with the chains beside it that have few liberties elsewhere, and with their liberties.
/// Such a chain may be captured, or may have to connect before its owner can attack.
#[inline(always)]
fn with_weak_neighbors<G: Geometry>(board: &Board<G>, zone: Bitboard<G>) -> Bitboard<G> {
    let mut grown = zone;
    for color in Color::BOTH {
        let stones = board.stones(color);
        for stone in (zone.dilate() & (stones - zone)).cells() {
            if !grown.contains(stone) && (board.liberties(stone) - zone).len() < WALL_LIBERTIES {
                let chain = Bitboard::single(stone).flood(stones);
                let with_liberties = chain | board.liberties(stone);
                if !seems_to_have_two_eyes(board, color, with_liberties) {
                    grown = grown | with_liberties;
                }
            }
        }
    }
    grown
}
