//! Ladder reading on three bitboards, so that no board is copied.
//!
//! The defending chain escapes by reaching three liberties, or as soon as it could capture an
//! attacking stone.

use crate::board::{Bitboard, Board, Cell, Content, Geometry, Pattern3, Side};
use crate::go::Color;

/// The most ataris that one reading tries. A ladder that outlasts them counts as an escape.
const MAX_ATARIS: u32 = 120;

/// Whether the mover's chain, left with two liberties by playing `cell`, is caught in a ladder.
/// A move that captures is taken to be safe.
#[inline(always)]
pub fn is_laddered_after<G: Geometry>(board: &Board<G>, cell: Cell, shape: Pattern3) -> bool {
    let defender = board.to_move();
    // The extension itself may put an attacking chain in atari.
    if shape.has(Side::EnemyInAtari) || shape.has(Side::EnemyWithTwo) {
        return false;
    }
    board.tier().run(
        #[inline(always)]
        || {
            let mut ladder = Ladder::new(board, defender);
            for own in board.chains_beside(cell, defender).iter() {
                if !board.weak_neighbors(own, defender, 1).is_empty() {
                    return false;
                }
            }
            ladder.extend(cell);
            let [a, b] = ladder.liberties().ends();
            let mut ataris_left = MAX_ATARIS;
            ladder.catches(board, a, b, &mut ataris_left)
                || ladder.catches(board, b, a, &mut ataris_left)
        },
    )
}

/// The moves that extend two stones or more out of atari into a working ladder, on the third line
/// or higher. The search leaves them out: playouts seldom play a ladder to its end, and experts run
/// only when it works for them, so both the playouts and the prior overrate these moves.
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
            let defender = !board.to_move();
            let exit = (board.liberties(stone) - Bitboard::single(cell)).first();
            if (board.liberties_of_stone(exit, defender) - Bitboard::single(cell)).len() > 2 {
                return false;
            }
            let can_capture = (board.weak_neighbors(stone, defender, 1).cells())
                .any(|attacker| !board.liberties(attacker).contains(cell));
            let mut ladder = Ladder::new(board, defender);
            ladder.extend(stone);
            !can_capture && ladder.catches(board, cell, exit, &mut { MAX_ATARIS })
        },
    )
}

/// The position in the midst of a ladder. Captures end the reading, so stones are only ever added.
#[derive(Clone, Copy)]
struct Ladder<G: Geometry> {
    /// The chain that is being chased.
    chain: Bitboard<G>,
    /// All stones of the defender's colour.
    defenders: Bitboard<G>,
    attackers: Bitboard<G>,
    empty: Bitboard<G>,
    color: Color,
}

impl<G: Geometry> Ladder<G> {
    #[inline(always)]
    fn new(board: &Board<G>, color: Color) -> Self {
        let (defenders, attackers) = (board.stones(color), board.stones(!color));
        Self { chain: Bitboard::EMPTY, defenders, attackers, empty: board.empty_points(), color }
    }

    /// Whether an atari on `atari`, which leaves the chain only `exit`, ends in its capture.
    #[inline(always)]
    fn catches(mut self, board: &Board<G>, atari: Cell, exit: Cell, ataris_left: &mut u32) -> bool {
        board.tier().run(
            #[inline(always)]
            move || {
                let Some(left) = ataris_left.checked_sub(1) else { return false };
                *ataris_left = left;
                let stone = Bitboard::single(atari);
                (self.attackers, self.empty) = (self.attackers | stone, self.empty - stone);
                if self.is_in_atari(atari) {
                    return false;
                }
                self.extend(exit);
                let liberties = self.liberties();
                let count = liberties.len();
                if count > 2 || count == 2 && self.puts_attacker_in_atari(board, exit) {
                    return false;
                }
                let [a, b] = liberties.ends();
                count < 2 || self.catches_either_way(board, [a, b], ataris_left)
            },
        )
    }

    /// Tries the atari on each of the two liberties. The recursion passes through here, so that
    /// [`Self::catches`] can be inlined.
    #[inline(never)]
    fn catches_either_way(
        self,
        board: &Board<G>,
        [a, b]: [Cell; 2],
        ataris_left: &mut u32,
    ) -> bool {
        self.catches(board, a, b, ataris_left) || self.catches(board, b, a, ataris_left)
    }

    #[inline(always)]
    fn extend(&mut self, cell: Cell) {
        let stone = Bitboard::single(cell);
        (self.defenders, self.empty) = (self.defenders | stone, self.empty - stone);
        self.chain = (self.chain | stone).flood(self.defenders);
    }

    #[inline(always)]
    fn liberties(&self) -> Bitboard<G> {
        self.chain.dilate() & self.empty
    }

    #[inline(always)]
    fn puts_attacker_in_atari(&self, board: &Board<G>, extension: Cell) -> bool {
        for side in extension.sides::<G>() {
            // A chain that still has two of its liberties from before the ladder needs no flood
            // fill.
            let strong = board.content(side) == Content::of(!self.color)
                && (board.liberties(side) & self.empty).len() >= 2;
            if !strong && self.attackers.contains(side) && self.is_in_atari(side) {
                return true;
            }
        }
        false
    }

    /// Whether the attacker's chain at `stone` is in atari. The flood fill stops at a second
    /// liberty.
    #[inline(always)]
    fn is_in_atari(&self, stone: Cell) -> bool {
        let mut chain = Bitboard::single(stone);
        loop {
            let reach = chain.dilate();
            if (reach & self.empty).len() >= 2 {
                return false;
            }
            if reach & self.attackers == chain {
                return true;
            }
            chain = reach & self.attackers;
        }
    }
}
