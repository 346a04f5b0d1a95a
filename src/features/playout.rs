//! The cheap features by which playouts choose.

use super::{Family, FeatureId, Vocabulary, phase, weight_class};
use crate::bits::{Cell, Geometry, ones};
use crate::board::{Board, Side};
use crate::tactics::{SelfAtari, is_own_eye};

/// How a point came to be a playout's candidate.
#[derive(Clone, Copy)]
pub enum Origin {
    /// It is among the `Replies`, for these reasons.
    Reply(u64),
    Random,
}

/// The one feature of the choice to reply to nothing.
#[inline(always)]
pub fn elsewhere<G: Geometry>(board: &Board<G>) -> FeatureId {
    Family::Elsewhere.at([phase(board)])
}

/// Hands over the features of the empty point `cell`. Returns false, having handed over none, for
/// what a playout must not play: an illegal move, an own eye, or a self-atari that is a blunder.
#[inline(always)]
pub fn playout_features<G: Geometry>(
    board: &Board<G>,
    vocabulary: &Vocabulary,
    cell: Cell,
    origin: Origin,
    mut emit: impl FnMut(FeatureId),
) -> bool {
    let shape = board.shape(cell);
    let is_random = usize::from(matches!(origin, Origin::Random));
    // One test lets the common, quiet move through.
    if !shape.is_plainly_safe() | shape.is_enclosed() | shape.has(Side::EnemyInAtari) {
        if shape.is_suicide() || cell == board.ko() || is_own_eye(board, cell, shape) {
            return false;
        }
        match SelfAtari::of(board, cell, shape) {
            Some(SelfAtari::Blunder) => return false,
            Some(kind) => {
                let gives_atari = shape.has(Side::EnemyWithTwo).into();
                emit(Family::PlayoutSelfAtari.at([is_random, kind as usize, gives_atari]));
            }
            None => {}
        }
        let prey = shape.find(Side::EnemyInAtari).iter();
        if let Some(most) = prey.map(|side| board.chain_size(cell.step::<G>(side))).max() {
            emit(Family::PlayoutCapture.at([is_random, weight_class(most)]));
        }
    }
    match origin {
        Origin::Random => emit(Family::RandomShape.at([vocabulary.shape(shape)])),
        Origin::Reply(reasons) => {
            emit(Family::ReplyShape.at([vocabulary.shape(shape)]));
            ones(reasons).for_each(|reason| emit(Family::ReplyReason.at([reason])));
        }
    }
    true
}
