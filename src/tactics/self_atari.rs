//! Moves that leave their own chain one liberty: which are sacrifices and which are blunders.

use super::eyes::{EyeShape, LARGEST_NAKADE};
use crate::board::{Bitboard, Board, Cell, Content, Geometry, Pattern3, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SelfAtari {
    /// One stone that captures one.
    Ko,
    /// Any other capture, which the enemy can take back.
    Recapturable,
    /// A single stone.
    ThrowIn,
    /// Two stones, as when destroying an eye.
    TwoStones,
    /// A larger sacrifice whose capture leaves the enemy a single eye.
    Nakade,
    /// Anything else. Playouts never play these, so they leave a seki standing without having to
    /// recognise it.
    Blunder,
}

impl SelfAtari {
    pub const KINDS: usize = 6;

    /// The kind of self-atari that the mover's stone on `cell` would be, if it is one.
    #[inline(always)]
    pub fn of<G: Geometry>(board: &Board<G>, cell: Cell, shape: Pattern3) -> Option<Self> {
        if shape.is_plainly_safe() {
            return None;
        }
        let liberties = board.liberties_after(cell, shape);
        if liberties.len() != 1 {
            return None;
        }
        let alone = !board.ring(cell).find(Content::of(board.to_move())).sides().any();
        Some(match (shape.has(Side::EnemyInAtari), alone) {
            (true, true) if board.chain_size(liberties.first()) == 1 => Self::Ko,
            (true, _) => Self::Recapturable,
            (false, true) => Self::ThrowIn,
            (false, false) => Self::of_several_stones(board, cell, liberties.first()),
        })
    }

    #[inline(always)]
    fn of_several_stones<G: Geometry>(board: &Board<G>, cell: Cell, last_liberty: Cell) -> Self {
        let mover = board.to_move();
        let friends = board.chains_beside(cell, mover);
        let size = 1 + friends.iter().map(|head| board.chain_size(head)).sum::<usize>();
        let inside_enemy = touches_enemy(board, last_liberty);
        match size {
            2 if inside_enemy => Self::TwoStones,
            3..=LARGEST_NAKADE
                if inside_enemy && kills(board, Bitboard::single(cell), last_liberty) =>
            {
                Self::Nakade
            }
            _ => Self::Blunder,
        }
    }
}

/// Whether `cell` is a false eye that nothing threatens yet, and filling it would leave just two
/// liberties. Some sekis hold only as long as such a point stays open. But a bent four in the
/// corner is no seki: there the filling prepares a sacrifice that kills.
#[inline(always)]
pub fn connects_too_early<G: Geometry>(board: &Board<G>, cell: Cell) -> bool {
    let mover = board.to_move();
    let liberties = board.liberties_of_stone(cell, mover);
    if liberties.len() != 2 {
        return false;
    }
    let [a, b] = liberties.ends();
    for (next, last_liberty) in [(a, b), (b, a)] {
        let added = Bitboard::single(cell) | Bitboard::single(next);
        if (board.liberties_of_stone(next, mover) - liberties - added).is_empty()
            && touches_enemy(board, last_liberty)
            && kills(board, added, last_liberty)
        {
            return false;
        }
    }
    true
}

/// Whether an enemy stone is beside `cell`. If none is beside a chain's last liberty, that liberty
/// is the mover's own eye, and sacrificing the chain kills nothing.
#[inline(always)]
fn touches_enemy<G: Geometry>(board: &Board<G>, cell: Cell) -> bool {
    board.ring(cell).find(Content::of(!board.to_move())).sides().any()
}

/// Whether the chain that the mover makes with the `added` stones has a killing shape, inside enemy
/// chains that have no other liberty. If one has, the sacrifice can wait until that is filled; and
/// if it never is, the enemy would live by capturing.
#[inline(always)]
fn kills<G: Geometry>(board: &Board<G>, added: Bitboard<G>, last_liberty: Cell) -> bool {
    board.tier().run(
        #[inline(always)]
        || {
            let stones = added.flood(board.stones(board.to_move()));
            let inside = added | Bitboard::single(last_liberty);
            for enemy in (stones.dilate() & board.stones(!board.to_move())).cells() {
                if !(board.liberties(enemy) - inside).is_empty() {
                    return false;
                }
            }
            EyeShape::of(stones, board.points()).is_killing_shape()
        },
    )
}
