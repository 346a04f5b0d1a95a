//! Which moves the solver tries first. This decides how soon a proof is found, never what it proves.
//!
//! A move is rated by a few fixed features, and by weights that are learned from the moves that
//! have won so far in this very fight.

use super::eyes;
use super::node::{Node, Terms};
use crate::board::{Bitboard, Cell, Geometry};

/// What these count for in a move's rating, in points of room for eyes.
const LIBERTY: f32 = 0.3;
const EMPTY_SIDE: f32 = 1.0;
const HINT: f32 = 8.0;
const KILLER: f32 = 3.0;
const SEALS: f32 = 1.0;
const PASSING: f32 = -6.0;
/// The same by the liberties of the new stone's chain, from one to four or more.
const OWN_LIBERTIES: [f32; 4] = [-4.0, 0.0, 0.0, 0.0];
/// And for a move on each kind of point in [`Outlook::short`].
const SHORT_LIBERTY: [[f32; 3]; 2] = [[2.0, 0.0, 0.0], [3.0, 1.0, 0.0]];
/// The work to kill a group grows by this for each point of room for eyes, and with the square of
/// its liberties away from home.
const WORK_PER_POINT: f32 = 2.0;
const WORK_PER_EXIT: f32 = 4.0;
/// The step of learning, and the difference in rating that makes a move e times as likely.
const LEARNING_RATE: f32 = 0.5;
const TEMPERATURE: f32 = 3.0;
const SLOT_BITS: u32 = 14;

#[derive(Clone, Copy)]
pub struct Rating {
    /// How good the move looks, in points of room for eyes.
    pub promise: f32,
    /// The work that it would then take to kill the group.
    pub to_kill: u16,
    /// Where its learned weights are.
    slots: [u16; 4],
}

/// What the moves of one position have in common.
pub struct Outlook<G: Geometry> {
    /// The moves to try while nothing is known.
    pub candidates: Bitboard<G>,
    /// For the mover's unsafe chains and for the opponent's, the liberties of those with one, two
    /// and three.
    short: [[Bitboard<G>; 3]; 2],
    last: Cell,
    hint: Cell,
    /// The move that last won at this depth.
    killer: Cell,
}

impl<G: Geometry> Outlook<G> {
    #[inline(always)]
    pub fn new(node: &Node<G>, terms: &Terms<G>, [last, hint, killer]: [Cell; 3]) -> Self {
        let empty = node.position.empty_points();
        let liberties = node.group(terms).dilate() & empty;
        let walls = node.stones(!terms.defender) & node.safe;
        let home = liberties.flood(terms.home - walls) | (liberties - terms.home).dilate();
        let near = (home | Bitboard::single(last)).dilate();
        let (mut short, mut candidates) =
            ([[Bitboard::EMPTY; 3]; 2], home | Bitboard::single(hint) | Bitboard::single(killer));
        for (side, color) in [node.mover(), !node.mover()].into_iter().enumerate() {
            let stones = node.stones(color) - node.safe;
            let mut rest = stones & near;
            while !rest.is_empty() {
                let chain = Bitboard::single(rest.first()).flood(stones);
                let liberties = chain.dilate() & empty;
                if let Some(points) = short[side].get_mut(liberties.len().wrapping_sub(1)) {
                    (*points, candidates) = (*points | liberties, candidates | liberties);
                }
                rest = rest - chain;
            }
        }
        Self { candidates: candidates & empty, short, last, hint, killer }
    }
}

pub struct MoveOrder {
    weights: Vec<f32>,
}

impl MoveOrder {
    pub fn new() -> Self {
        Self { weights: vec![0.0; 1 << SLOT_BITS] }
    }

    /// Rates the move from `node` to `next`.
    #[inline(always)]
    pub fn rate<G: Geometry>(
        &self,
        [node, next]: [&Node<G>; 2],
        cell: Cell,
        terms: &Terms<G>,
        outlook: &Outlook<G>,
    ) -> Rating {
        let (mover, empty) = (node.mover(), next.position.empty_points());
        let liberties = next.group(terms).dilate() & empty;
        let (potential, exits) =
            (eyes::potential(next, terms) as f32, (liberties - terms.home).len() as f32);
        let health = potential + exits + LIBERTY * liberties.len() as f32;
        let to_kill = WORK_PER_POINT * potential.max(0.0)
            + liberties.len() as f32
            + WORK_PER_EXIT * exits * exits;
        let mut promise = if mover == terms.defender { health } else { -health };
        let (mut shape, mut tactics) = (0, 0);
        if cell != Cell::PASS {
            let stone = Bitboard::single(cell);
            let own_liberties = match next.safe.contains(cell) {
                true => 4,
                false => (stone.flood(next.stones(mover)).dilate() & empty).len().min(4),
            };
            promise += OWN_LIBERTIES[own_liberties - 1]
                + EMPTY_SIDE * (stone.dilate() & empty).len() as f32;
            for (points, worth) in
                outlook.short.as_flattened().iter().zip(SHORT_LIBERTY.as_flattened())
            {
                promise += worth * f32::from(points.contains(cell));
                tactics = tactics << 1 | u64::from(points.contains(cell));
            }
            tactics = tactics << 3 | own_liberties as u64;
            promise += HINT * f32::from(cell == outlook.hint);
            promise += KILLER * f32::from(cell == outlook.killer);
            promise += SEALS * f32::from(node.space.is_empty() && !next.space.is_empty());
            for near in (0..8).map(|direction| cell.step::<G>(direction)) {
                let [black, white] = node.position.stones.map(|stones| stones.contains(near));
                shape = shape << 2 | u64::from(black) << 1 | u64::from(white);
            }
        } else {
            promise += PASSING;
        }
        let place = u64::from(cell.0) + 1;
        let features = [
            [place, 0],
            [place, 1 << 16 | shape],
            [place, 2 << 16 | u64::from(outlook.last.0)],
            [place, 3 << 16 | tactics],
        ];
        let slots = features.map(|[place, context]| {
            let feature = context << 18 | place << 1 | mover as u64;
            (feature.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as u16
        });
        for slot in slots {
            promise += self.weights[usize::from(slot)];
        }
        Rating { promise, to_kill: to_kill as u16, slots }
    }

    /// Takes a step of gradient ascent on the chance that a softmax over `moves` picks the `winner`.
    pub fn learn(&mut self, moves: impl Iterator<Item = Rating> + Clone, winner: Rating) {
        let ratings = || moves.clone();
        let strength = |rating: Rating| {
            libm::expf(((rating.promise - winner.promise) / TEMPERATURE).min(20.0))
        };
        let total: f32 = ratings().map(strength).sum();
        let mut add = |rating: Rating, step: f32| {
            rating.slots.into_iter().for_each(|slot| self.weights[usize::from(slot)] += step);
        };
        ratings().for_each(|rating| add(rating, -LEARNING_RATE * strength(rating) / total));
        add(winner, LEARNING_RATE);
    }
}
