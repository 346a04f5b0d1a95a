//! What the guide thinks of a position and of its moves.
//!
//! Besides the guide's own weights there are some for this very fight, which are learned from the
//! positions that have been read so far.

use std::sync::Arc;

use super::eyes;
use super::guide::{Feature, Guide, MOVE_SHARE, Outlook, Picture};
use super::node::{Node, Terms};
use crate::board::{Bitboard, Cell, Geometry};
use crate::go::Size;

/// The steps of learning, for the choice of a move and for the value of a position.
const LEARNING_RATES: [f32; 2] = [0.1, 0.02];
const LOCAL_SLOTS: usize = 1 << 15;
/// Only the first few of a move's weights for this fight say something of the position's value.
const VALUED_SLOTS: usize = 3;
/// The ratings that are kept, since the search returns to a position several times.
const MOST_KEPT: usize = 1 << 12;
const BYTES_A_RATING: usize = 1 << 10;

pub struct Rating<G: Geometry> {
    key: u64,
    /// The moves to try while nothing is known.
    pub candidates: Bitboard<G>,
    /// The legal ones of those, and the pass.
    pub moves: Vec<RatedMove>,
    /// The logarithm of the odds that the mover wins.
    pub odds: f32,
}

pub struct RatedMove {
    pub cell: Cell,
    /// By how much its logit falls short of the likeliest move's.
    pub gap: f32,
    /// That of the position after it, and whether its shape alone decides that position.
    pub key: u64,
    pub decides: bool,
    /// Where its weights for this fight are.
    slots: [u16; 5],
}

pub struct Rater<G: Geometry> {
    guide: Arc<Guide>,
    blank: Picture,
    local_weights: Vec<[f32; 2]>,
    kept: Vec<Option<Arc<Rating<G>>>>,
}

impl<G: Geometry> Rater<G> {
    pub fn new(guide: Arc<Guide>, size: Size, most_bytes: usize) -> Self {
        Self {
            guide,
            blank: Picture::empty(size),
            local_weights: vec![[0.0; 2]; LOCAL_SLOTS],
            kept: vec![None; (most_bytes / BYTES_A_RATING).clamp(1, MOST_KEPT)],
        }
    }

    /// The rating of `node`, which the move `last` has led to.
    pub fn rate(&mut self, node: &Node<G>, last: Cell, terms: &Terms<G>) -> Arc<Rating<G>> {
        let slot = (node.key() % self.kept.len() as u64) as usize;
        let kept = self.kept[slot].take().filter(|rating| rating.key == node.key());
        let rating = kept.unwrap_or_else(|| Arc::new(self.rate_anew(node, last, terms)));
        Arc::clone(self.kept[slot].insert(rating))
    }

    #[inline(never)]
    pub fn rate_anew(&self, node: &Node<G>, last: Cell, terms: &Terms<G>) -> Rating<G> {
        terms.tier.run(
            #[inline(always)]
            || {
                let outlook = Outlook::new(node, terms, last, &self.blank);
                let (mut moves, mut odds) = (Vec::with_capacity(outlook.candidates.len() + 1), 0.0);
                for cell in outlook.candidates.cells().chain([Cell::PASS]) {
                    let Some(next) = node.after(cell, terms) else { continue };
                    let features = outlook.of_move([node, &next], cell, terms);
                    let [mut logit, value] = self.guide.sums(&features);
                    odds += if cell == Cell::PASS { value } else { MOVE_SHARE * value };
                    let slots = outlook.local(&features, cell).map(local_slot);
                    for slot in slots {
                        let [for_move, for_value] = self.local_weights[usize::from(slot)];
                        (logit, odds) = (logit + for_move, odds + for_value);
                    }
                    let decides = eyes::winner(&next, terms).is_some();
                    moves.push(RatedMove { cell, gap: -logit, key: next.key(), decides, slots });
                }
                let least = moves.iter().fold(f32::MAX, |least, mv| least.min(mv.gap));
                moves.iter_mut().for_each(|mv| mv.gap -= least);
                let (key, candidates) = (node.key(), outlook.candidates);
                Rating { key, candidates, moves, odds: odds.clamp(-8.0, 8.0) }
            },
        )
    }

    /// Takes a step of gradient descent towards the `value` of a position, and the move that wins
    /// it if one is known. The more `work` that took, the more it teaches.
    pub fn learn(&mut self, rating: &Rating<G>, value: f32, winner: Option<Cell>, work: u32) {
        let steps = LEARNING_RATES.map(|rate| rate * (work.min(1000) as f32).sqrt().sqrt());
        let total: f32 = rating.moves.iter().map(|mv| rough_exp(-mv.gap)).sum();
        let value_error = value - chance(rating.odds);
        for mv in &rating.moves {
            let share = rough_exp(-mv.gap) / total;
            let move_error = winner.map_or(0.0, |cell| f32::from(cell == mv.cell) - share);
            for (index, slot) in mv.slots.into_iter().enumerate() {
                let [for_move, for_value] = &mut self.local_weights[usize::from(slot)];
                *for_move += steps[0] * move_error;
                *for_value += steps[1] * value_error * f32::from(index < VALUED_SLOTS);
            }
        }
    }
}

#[inline(always)]
fn local_slot(feature: Feature) -> u16 {
    (feature.slot() % LOCAL_SLOTS) as u16
}

/// The chance that has this logarithm of its `odds`.
#[inline(always)]
pub fn chance(odds: f32) -> f32 {
    1.0 / (1.0 + rough_exp(-odds))
}

/// The exponential to within 6%, by Schraudolph's (1999) trick of writing a float's exponent. The
/// exact one would take a sixth of the solver's time.
#[inline(always)]
pub fn rough_exp(power: f32) -> f32 {
    let doublings = power.clamp(-60.0, 60.0) * std::f32::consts::LOG2_E;
    f32::from_bits(((doublings + 127.0) * (1 << 23) as f32) as u32)
}
