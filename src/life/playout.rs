//! Playouts that stay inside a frame, and that learn its fight as they go.
//!
//! They choose as the engine's playouts do, but each move's strength has further factors for that
//! very point, in that very shape or after that very move. The factors follow the gradient of the
//! result, as in Graf and Platzner's "Adaptive playouts in Monte-Carlo tree search with
//! policy-gradient reinforcement learning" (2015).

use rand::Rng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::board::{Bitboard, Board, Cell, Geometry};
use crate::go::Color;
use crate::policy::playout::{
    LastMove, Origin, PlayoutWeights, Replies, WeightedSampler, playout_features,
};

const SLOT_BITS: u32 = 16;
/// How many times more readily than the experts a playout answers the last move.
const LOCALITY: f32 = 4.0;
/// Among how many random points it chooses when it does not.
const DRAWS: usize = 4;
const LEARNING_RATE: f32 = 0.1;
/// No factor grows beyond this or falls below its inverse, so that no move is ever ruled out.
const LARGEST_FACTOR: f32 = 30.0;
/// Only repeating kos make a playout longer than this many moves for each empty point, beyond
/// those that refill what is captured.
const MOVES_PER_POINT: usize = 3;

/// A move that a playout may draw.
#[derive(Clone, Copy)]
struct WeightedMove {
    cell: Cell,
    strength: f32,
    slots: [u16; 2],
}

pub struct LocalPlayout<G: Geometry> {
    region: Bitboard<G>,
    factors: Box<[f32; 1 << SLOT_BITS]>,
    /// For the last playout, how much each factor raised the chance of Black's moves, less White's.
    gradient: Vec<([u16; 2], f32)>,
    options: Vec<WeightedMove>,
    /// The empty points of the region, and some that have been filled since.
    empties: Vec<Cell>,
    replies: Replies<G>,
    sampler: WeightedSampler,
}

impl<G: Geometry> LocalPlayout<G> {
    pub fn new(region: Bitboard<G>) -> Self {
        let mut replies = Replies::new();
        replies.outside_first = true;
        Self {
            region,
            factors: vec![1.0; 1 << SLOT_BITS].try_into().expect("the length is the same"),
            gradient: Vec::new(),
            options: Vec::new(),
            empties: Vec::new(),
            replies,
            sampler: WeightedSampler::new(),
        }
    }

    /// Plays until both sides pass, and adds the moves to `moves`.
    #[inline(always)]
    pub fn finish(
        &mut self,
        board: &mut Board<G>,
        weights: &PlayoutWeights,
        rng: &mut Xoshiro256PlusPlus,
        moves: &mut Vec<Cell>,
    ) {
        self.gradient.clear();
        board.resume();
        let longest =
            MOVES_PER_POINT * (board.empty_points() & self.region).len() + self.region.len() / 2;
        for turn in 0..longest {
            if turn == 0 || board.captured(0) > 0 {
                self.empties.clear();
                for cell in (board.empty_points() & self.region).cells() {
                    self.empties.push(cell);
                }
            }
            let cell = match self.reply(board, weights, rng) {
                Cell::NOWHERE => self.random_point(board, weights, rng),
                reply => reply,
            };
            board.play(cell);
            moves.push(cell);
            if board.passes() >= 2 {
                break;
            }
        }
    }

    /// Makes the moves of the last playout likelier for the colour that did better than expected.
    #[inline(always)]
    pub fn learn(&mut self, blacks_advantage: f32) {
        let step = LEARNING_RATE * blacks_advantage.clamp(-1.0, 1.0);
        for &(slots, slope) in &self.gradient {
            let change = step * slope;
            // The first terms of the exponential.
            let change = 1.0 + change + 0.5 * change * change;
            for slot in slots {
                let factor = &mut self.factors[usize::from(slot)];
                *factor = (*factor * change).clamp(1.0 / LARGEST_FACTOR, LARGEST_FACTOR);
            }
        }
    }

    /// An answer to the last move, or [`Cell::NOWHERE`] to play elsewhere.
    #[inline(always)]
    fn reply(
        &mut self,
        board: &Board<G>,
        weights: &PlayoutWeights,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Cell {
        let last = LastMove::of(board, weights.tables());
        self.replies.find(board);
        self.options.clear();
        for reply in self.replies.list() {
            if self.region.contains(reply.cell)
                && let Some(option) =
                    weigh(board, weights, &self.factors, reply.cell, Origin::Reply(reply, &last))
            {
                self.options.push(option);
            }
        }
        let [a, b, c] = last.ignored(board);
        let strength = weights.gamma(a) * weights.gamma(b) * weights.gamma(c) / LOCALITY;
        let slots = slots(
            board,
            Cell::NOWHERE,
            u32::from(board.ring(board.recent(0)).0) << 16 | u32::from(board.recent(0).0),
        );
        let strength =
            strength * self.factors[usize::from(slots[0])] * self.factors[usize::from(slots[1])];
        self.options.push(WeightedMove { cell: Cell::NOWHERE, strength, slots });
        self.draw(board.to_move(), rng)
    }

    /// One of a few random points, or a pass if no point may be played.
    #[inline(always)]
    fn random_point(
        &mut self,
        board: &Board<G>,
        weights: &PlayoutWeights,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Cell {
        self.options.clear();
        let (mut drawn, empty) = (0, board.empty_points());
        while drawn < self.empties.len() && self.options.len() < DRAWS {
            let chosen = drawn
                + ((u64::from(rng.next_u32()) * (self.empties.len() - drawn) as u64) >> 32)
                    as usize;
            let cell = self.empties[chosen];
            if empty.contains(cell) {
                self.empties.swap(drawn, chosen);
                drawn += 1;
                if let Some(option) = weigh(board, weights, &self.factors, cell, Origin::Random) {
                    self.options.push(option);
                }
            } else {
                self.empties.swap_remove(chosen);
            }
        }
        self.draw(board.to_move(), rng)
    }

    #[inline(always)]
    fn draw(&mut self, mover: Color, rng: &mut Xoshiro256PlusPlus) -> Cell {
        if self.options.len() <= 1 {
            return self.options.first().map_or(Cell::NOWHERE, |option| option.cell);
        }
        self.sampler.clear();
        for option in &self.options {
            self.sampler.push(option.cell, option.strength);
        }
        let (cell, total) = (self.sampler.sample(rng), self.sampler.total);
        let drawn = *self.options.iter().find(|option| option.cell == cell).expect("it was pushed");
        let share = mover.sign() / total;
        // A move that was all but certain has nothing to teach.
        if drawn.strength < 0.97 * total {
            self.gradient.push((drawn.slots, mover.sign()));
            for option in &self.options {
                self.gradient.push((option.slots, -share * option.strength));
            }
        }
        drawn.cell
    }
}

#[inline(always)]
fn weigh<G: Geometry>(
    board: &Board<G>,
    weights: &PlayoutWeights,
    factors: &[f32; 1 << SLOT_BITS],
    cell: Cell,
    origin: Origin<'_>,
) -> Option<WeightedMove> {
    let slots = slots(board, cell, board.shape(cell).0);
    let mut strength = factors[usize::from(slots[0])] * factors[usize::from(slots[1])];
    let is_playable = playout_features(
        board,
        weights.tables(),
        cell,
        origin,
        #[inline(always)]
        |feature| strength *= weights.gamma(feature),
    );
    is_playable.then_some(WeightedMove { cell, strength, slots })
}

/// Where the factors are of the mover's stone on `cell`: that for its `shape`, and that for the last move.
#[inline(always)]
fn slots<G: Geometry>(board: &Board<G>, cell: Cell, shape: u32) -> [u16; 2] {
    let mv = u64::from(cell.0) << 1 | board.to_move() as u64;
    let slot = |context: u64| {
        ((context << 17 | mv).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOT_BITS)) as u16
    };
    [slot(shape.into()), slot(1 << 32 | u64::from(board.recent(0).0))]
}
