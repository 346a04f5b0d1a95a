//! Ladder reading on three bitboards, so that no board is copied.
//!
//! The prey escapes by reaching three liberties, or as soon as it could capture a hunter.

use crate::board::{Bitboard, Board, Cell, Content, Geometry, Pattern3, Side};
use crate::go::Color;

/// The most ataris that one reading tries. A ladder that outlasts them counts as an escape.
const MAX_ATARIS: u32 = 120;

/// Whether the mover's chain, left with two liberties by playing `cell`, is caught in a ladder.
/// A move that captures is taken to be safe.
#[inline(always)]
pub fn is_laddered_after<G: Geometry>(board: &Board<G>, cell: Cell, shape: Pattern3) -> bool {
    let prey = board.to_move();
    // The extension itself may leave a hunter in atari.
    if shape.has(Side::EnemyInAtari) || shape.has(Side::EnemyWithTwo) {
        return false;
    }
    board.tier().run(
        #[inline(always)]
        || {
            let mut chase = Chase::new(board, prey);
            for friend in board.chains_beside(cell, prey).iter() {
                if !board.weak_neighbors(friend, prey, 1).is_empty() {
                    return false;
                }
            }
            chase.extend(cell);
            let [a, b] = chase.liberties().ends();
            let mut ataris_left = MAX_ATARIS;
            chase.catches(board, a, b, &mut ataris_left)
                || chase.catches(board, b, a, &mut ataris_left)
        },
    )
}

/// The mover's escapes of two stones or more into a ladder away from the edge. Playouts seldom chase one
/// to its end, and experts run only when they have a plan, so both think too well of them.
#[inline(always)]
pub fn lost_ladders<G: Geometry>(board: &Board<G>) -> Bitboard<G> {
    let mut escapes = Bitboard::EMPTY;
    for chain in board.in_atari(board.to_move()).cells() {
        let exit = board.liberties(chain).first();
        let is_narrow = board.liberties_of_stone(exit, board.to_move()).len() == 2;
        if is_narrow && board.line(exit) >= 2 && is_laddered_after(board, exit, board.shape(exit)) {
            escapes.insert(exit);
        }
    }
    escapes
}

/// Whether the mover's atari on `cell` catches the two-liberty chain of `stone` in a ladder.
#[inline(always)]
pub fn atari_starts_ladder<G: Geometry>(board: &Board<G>, cell: Cell, stone: Cell) -> bool {
    board.tier().run(
        #[inline(always)]
        || {
            let prey = !board.to_move();
            let exit = (board.liberties(stone) - Bitboard::single(cell)).first();
            if (board.liberties_of_stone(exit, prey) - Bitboard::single(cell)).len() > 2 {
                return false;
            }
            let can_capture = (board.weak_neighbors(stone, prey, 1).cells())
                .any(|hunter| !board.liberties(hunter).contains(cell));
            let mut chase = Chase::new(board, prey);
            chase.extend(stone);
            !can_capture && chase.catches(board, cell, exit, &mut { MAX_ATARIS })
        },
    )
}

#[derive(Clone, Copy)]
struct Chase<G: Geometry> {
    prey: Bitboard<G>,
    /// All stones of the prey's colour.
    friends: Bitboard<G>,
    hunters: Bitboard<G>,
    empty: Bitboard<G>,
    color: Color,
}

impl<G: Geometry> Chase<G> {
    #[inline(always)]
    fn new(board: &Board<G>, color: Color) -> Self {
        let (friends, hunters) = (board.stones(color), board.stones(!color));
        Self { prey: Bitboard::EMPTY, friends, hunters, empty: board.empty_points(), color }
    }

    /// Whether an atari on `atari`, which leaves the prey only `exit`, ends in its capture.
    #[inline(always)]
    fn catches(mut self, board: &Board<G>, atari: Cell, exit: Cell, ataris_left: &mut u32) -> bool {
        board.tier().run(
            #[inline(always)]
            move || {
                let Some(left) = ataris_left.checked_sub(1) else { return false };
                *ataris_left = left;
                let stone = Bitboard::single(atari);
                (self.hunters, self.empty) = (self.hunters | stone, self.empty - stone);
                if self.is_in_atari(atari) {
                    return false;
                }
                self.extend(exit);
                let liberties = self.liberties();
                let count = liberties.len();
                if count > 2 || count == 2 && self.threatens_a_hunter(board, exit) {
                    return false;
                }
                let [a, b] = liberties.ends();
                count < 2 || self.descend(board, [a, b], ataris_left)
            },
        )
    }

    #[inline(never)]
    fn descend(self, board: &Board<G>, [a, b]: [Cell; 2], ataris_left: &mut u32) -> bool {
        self.catches(board, a, b, ataris_left) || self.catches(board, b, a, ataris_left)
    }

    #[inline(always)]
    fn extend(&mut self, cell: Cell) {
        let stone = Bitboard::single(cell);
        (self.friends, self.empty) = (self.friends | stone, self.empty - stone);
        self.prey = (self.prey | stone).flood(self.friends);
    }

    #[inline(always)]
    fn liberties(&self) -> Bitboard<G> {
        self.prey.dilate() & self.empty
    }

    #[inline(always)]
    fn threatens_a_hunter(&self, board: &Board<G>, extension: Cell) -> bool {
        for side in extension.sides::<G>() {
            // A chain that stood with many liberties before the chase needs no second look.
            let strong = board.content(side) == Content::of(!self.color)
                && (board.liberties(side) & self.empty).len() >= 2;
            if !strong && self.hunters.contains(side) && self.is_in_atari(side) {
                return true;
            }
        }
        false
    }

    /// Grows the hunter's chain only until it shows a second liberty.
    #[inline(always)]
    fn is_in_atari(&self, hunter: Cell) -> bool {
        let mut chain = Bitboard::single(hunter);
        loop {
            let reach = chain.dilate();
            if (reach & self.empty).len() >= 2 {
                return false;
            }
            if reach & self.hunters == chain {
                return true;
            }
            chain = reach & self.hunters;
        }
    }
}
