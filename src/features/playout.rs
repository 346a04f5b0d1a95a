//! The cheap features by which playouts choose.

use super::replies::Reply;
use super::{Family, FeatureId, Vocabulary, phase, weight_class};
use crate::bits::{Bits, Cell, Geometry, ones};
use crate::board::{Board, Side};
use crate::tactics::{SelfAtari, connects_too_early, is_own_eye};

/// How a point came to be a playout's candidate.
#[derive(Clone, Copy)]
pub enum Origin {
    /// With the sphere of the last move.
    Reply(Reply, Sphere),
    Random,
}

/// How many own and enemy stones lie round a point. It tells a playout whose area it is in.
#[derive(Clone, Copy)]
pub struct Sphere([usize; 2]);

impl Sphere {
    #[inline(always)]
    pub fn of<G: Geometry>(board: &Board<G>, cell: Cell) -> Self {
        let (nearby, mover) = (Bits::surrounding(cell), board.to_move());
        Self([(nearby & board.stones(mover)).len(), (nearby & board.stones(!mover)).len()])
    }

    /// From 0 if the enemy has at least five stones more, through 3 for as many, to 6.
    #[inline(always)]
    fn balance(self) -> usize {
        [0, 1, 1, 2, 2, 3, 4, 4, 5, 5, 6][(self.0[0] + 5).saturating_sub(self.0[1]).min(10)]
    }

    #[inline(always)]
    fn features<G: Geometry>(
        self,
        board: &Board<G>,
        cell: Cell,
        is_random: usize,
    ) -> [FeatureId; 2] {
        [
            Family::Sphere.at([is_random, self.0[0] * 2 / 3, self.0[1] * 2 / 3]),
            Family::SphereBalance.at([is_random, self.balance(), phase(board), board.line(cell)]),
        ]
    }
}

/// The features of the choice not to answer the last move, which has this sphere.
#[inline(always)]
pub fn elsewhere<G: Geometry>(board: &Board<G>, sphere: Sphere) -> [FeatureId; 3] {
    let [stones, balance] = sphere.features(board, board.recent(0), 0);
    [Family::Elsewhere.at([phase(board)]), stones, balance]
}

/// Hands over the features of the empty point `cell`. Returns false, having handed over none, for
/// what a playout must not play: an illegal move, an own eye, a false one that can wait, or a
/// self-atari that is a blunder.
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
        if shape.is_suicide()
            || cell == board.ko()
            || is_own_eye(board, cell, shape)
            || connects_too_early(board, cell, shape)
        {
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
    let [own, enemy] = board.weakest_beside(cell).map(|health| usize::from(health.0));
    let room = shape.find(Side::Empty).count();
    emit(Family::Fight.at([is_random, own, enemy, room]));
    let sphere = match origin {
        Origin::Random => Sphere::of(board, cell),
        Origin::Reply(_, sphere) => sphere,
    };
    emit(Family::Neighbour.at([is_random, 0, own, sphere.balance()]));
    emit(Family::Neighbour.at([is_random, 1, enemy, sphere.balance()]));
    match origin {
        Origin::Random => {
            emit(Family::RandomShape.at([vocabulary.shape(shape)]));
            sphere.features(board, cell, 1).into_iter().for_each(emit);
        }
        Origin::Reply(Reply { direction, reasons, .. }, _) => {
            if let Some(direction) = direction {
                let ring = board.ring(board.recent(0)).seen_by(board.to_move());
                emit(Family::Response.at([vocabulary.response(ring, direction.into())]));
            }
            emit(Family::ReplyShape.at([vocabulary.shape(shape)]));
            ones(reasons).for_each(|reason| emit(Family::ReplyReason.at([reason])));
        }
    }
    true
}
