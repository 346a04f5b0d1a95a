//! The cheap features by which playouts choose.

use super::replies::Reply;
use crate::board::{Board, Cell, Geometry, Side, ones};
use crate::policy::features::{Family, FeatureId, LocalTables, phase};
use crate::tactics::{SelfAtari, connects_too_early, is_own_eye};

/// How a point came to be a playout's candidate.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Reply(Reply, &'a LastMove),
    Random,
}

/// What all the replies to a move share.
pub struct LastMove {
    counts: StoneCounts,
    /// The number of the response in each direction.
    responses: [u16; 8],
}

impl LastMove {
    #[inline(always)]
    pub fn of<G: Geometry>(board: &Board<G>, tables: LocalTables) -> Self {
        let ring = board.ring(board.recent(0)).seen_by(board.to_move());
        Self { counts: StoneCounts::of(board, board.recent(0)), responses: tables.responses(ring) }
    }

    /// The features of the choice not to answer it.
    #[inline(always)]
    pub fn ignored<G: Geometry>(&self, board: &Board<G>) -> [FeatureId; 3] {
        let [stones, balance] = self.counts.features(board, board.recent(0), 0);
        [Family::Elsewhere.at([phase(board)]), stones, balance]
    }
}

/// How many own and enemy stones lie round a point. It tells a playout whose area it is in.
#[derive(Clone, Copy)]
struct StoneCounts {
    own: u8,
    enemy: u8,
    /// From 0 if the enemy has at least five stones more, through 3 for as many, to 6.
    balance: usize,
}

impl StoneCounts {
    #[inline(always)]
    fn of<G: Geometry>(board: &Board<G>, cell: Cell) -> Self {
        /// A digit for each lead, the lowest last.
        const BALANCES: u64 = 0x655_4432_2110;
        let [own, enemy] = board.stones_surrounding(cell);
        Self {
            own: own as u8,
            enemy: enemy as u8,
            balance: (BALANCES >> (4 * (own + 5).saturating_sub(enemy).min(10)) & 7) as usize,
        }
    }

    #[inline(always)]
    fn features<G: Geometry>(
        self,
        board: &Board<G>,
        cell: Cell,
        is_random: usize,
    ) -> [FeatureId; 2] {
        [
            Family::Sphere.at([is_random, (self.own * 2 / 3).into(), (self.enemy * 2 / 3).into()]),
            Family::SphereBalance.at([is_random, self.balance, phase(board), board.line(cell)]),
        ]
    }
}

/// Hands over the features of the empty point `cell`. Returns false, having handed over none, for
/// what a playout must not play: an illegal move, an own eye, a false one that can wait, or a
/// self-atari that is a blunder.
#[inline(always)]
pub fn playout_features<G: Geometry>(
    board: &Board<G>,
    tables: LocalTables,
    cell: Cell,
    origin: Origin<'_>,
    mut emit: impl FnMut(FeatureId),
) -> bool {
    let shape = board.shape(cell);
    let (flags, is_random) = (tables.flags(shape), usize::from(matches!(origin, Origin::Random)));
    // Late in a playout most random points are barred, so they are asked that first.
    if (is_random == 1 || !flags.is_quiet()) && flags.is_barred(shape) {
        return false;
    }
    if !flags.is_quiet() {
        if cell == board.ko()
            || flags.is_enclosed()
                && (is_own_eye(board, cell, shape) || connects_too_early(board, cell))
        {
            return false;
        }
        match SelfAtari::of(board, cell, shape) {
            Some(SelfAtari::Blunder) => return false,
            Some(kind) => {
                let gives_atari = shape.has(Side::EnemyWithTwo).into();
                emit(Family::PlayoutSelfAtari.exactly([is_random, kind as usize, gives_atari]));
            }
            None => {}
        }
    }
    let [own, enemy] = board.weakest_beside(cell);
    if !flags.is_quiet()
        && let Some(weight) = enemy.weight_in_atari()
    {
        emit(Family::PlayoutCapture.exactly([is_random, weight]));
    }
    let (own, enemy) = (usize::from(own.0), usize::from(enemy.0));
    emit(Family::Fight.exactly([is_random, own, enemy, flags.empty_sides()]));
    let counts = match origin {
        Origin::Random => StoneCounts::of(board, cell),
        Origin::Reply(_, last) => last.counts,
    };
    emit(Family::Neighbour.exactly([is_random, 0, own, counts.balance]));
    emit(Family::Neighbour.exactly([is_random, 1, enemy, counts.balance]));
    match origin {
        Origin::Random => {
            emit(Family::RandomShape.exactly([tables.shape(shape)]));
            counts.features(board, cell, 1).into_iter().for_each(emit);
        }
        Origin::Reply(Reply { direction, reasons, .. }, last) => {
            if let Some(direction) = direction {
                emit(Family::Response.exactly([last.responses[usize::from(direction & 7)].into()]));
            }
            emit(Family::ReplyShape.exactly([tables.shape(shape)]));
            ones(reasons).for_each(|reason| emit(Family::ReplyReason.exactly([reason])));
        }
    }
    true
}
