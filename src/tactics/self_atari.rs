//! Moves that leave their own chain one liberty: which are sacrifices and which are blunders.

use super::eyes::{LARGEST_NAKADE, Outline};
use crate::bits::{Bits, Cell, Geometry};
use crate::board::{Board, Content, Shape, Side};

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
    /// Anything else. Playouts never play these, which is what keeps a seki.
    Blunder,
}

impl SelfAtari {
    pub const KINDS: usize = 6;

    /// The kind of self-atari that the mover's stone on `cell` would be, if it is one.
    #[inline(always)]
    pub fn of<G: Geometry>(board: &Board<G>, cell: Cell, shape: Shape) -> Option<Self> {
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
        // A last liberty that the enemy does not touch is our own eye: giving that up kills nothing.
        let inside_enemy = board.ring(last_liberty).find(Content::of(!mover)).sides().any();
        match size {
            2 if inside_enemy => Self::TwoStones,
            3..=LARGEST_NAKADE if inside_enemy && kills(board, cell, last_liberty) => Self::Nakade,
            _ => Self::Blunder,
        }
    }
}

/// Whether the chain that the mover makes on `cell` has a killing shape, inside enemy chains that
/// have no other liberty. If one has, the sacrifice can wait until that is filled; and if it never
/// is, the enemy would live by capturing.
#[inline(always)]
fn kills<G: Geometry>(board: &Board<G>, cell: Cell, last_liberty: Cell) -> bool {
    board.tier().run(
        #[inline(always)]
        || {
            let stones = Bits::single(cell).flood(board.stones(board.to_move()));
            let inside = Bits::single(cell) | Bits::single(last_liberty);
            for enemy in (stones.dilate() & board.stones(!board.to_move())).cells() {
                if !(board.liberties(enemy) - inside).is_empty() {
                    return false;
                }
            }
            let mut outline = Outline::default();
            for stone in stones.cells() {
                let contacts = stone.sides::<G>().into_iter().filter(|&side| stones.contains(side));
                outline.add(board, stone, contacts.count());
            }
            outline.is_killing_shape()
        },
    )
}
