//! From game records to the choices that the model learns from.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};

use super::corpus::Record;
use crate::bits::{Cell, Geometry, with_geometry};
use crate::board::Board;
use crate::cpu::Tier;
use crate::features::{
    Canvas, FeatureId, Origin, Pattern, PriorFeatures, Replies, Vocabulary, elsewhere,
    playout_features,
};

/// How many random points stand beside the recorded one when it replies to nothing.
const RANDOM_RIVALS: usize = 11;

/// Which of the model's three softmaxes a choice belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    Prior,
    Reply,
    Random,
}

/// Several options, each a list of features, of which the record took one.
pub struct Choice {
    pub policy: Policy,
    /// The option taken, or `None` if the policy does not offer the recorded move.
    pub taken: Option<usize>,
    features: Vec<FeatureId>,
    ends: Vec<usize>,
}

impl Choice {
    pub fn new(policy: Policy, options: usize) -> Self {
        let features = Vec::with_capacity(options * 14);
        Self { policy, taken: None, features, ends: Vec::with_capacity(options) }
    }

    pub fn options(&self) -> impl Iterator<Item = &[FeatureId]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.features[std::mem::replace(&mut start, end)..end])
    }

    /// Adds an option with the features that `describe` pushes, unless it returns false.
    #[inline(always)]
    pub fn offer(&mut self, taken: bool, describe: impl FnOnce(&mut Vec<FeatureId>) -> bool) {
        if describe(&mut self.features) {
            self.taken = self.taken.or(taken.then_some(self.ends.len()));
            self.ends.push(self.features.len());
        }
    }
}

/// The largest pattern round each move of a game.
pub fn patterns(record: &Record) -> Vec<Pattern> {
    let mut patterns = Vec::new();
    with_geometry!(record.start.size(), G => replay::<G>(record, |board, cell| {
        if cell != Cell::NOWHERE {
            patterns.push(Canvas::new(board).pattern(cell.point::<G>()));
        }
    }));
    patterns
}

/// The choices made in about `positions` positions of a game, picked by `seed`.
pub fn choices(
    record: &Record,
    vocabulary: &Vocabulary,
    positions: usize,
    seed: u64,
) -> Vec<Choice> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut choices = Vec::new();
    with_geometry!(record.start.size(), G => replay::<G>(record, |board, cell| {
        if rng.random_range(0..record.turns.len()) < positions {
            choices.push(prior_choice(board, vocabulary, cell));
            choices.extend(playout_choices(board, vocabulary, cell, &mut rng));
        }
    }));
    choices
}

/// Shows each exemplary move with the board that it was played on, up to any that the fast board
/// refuses, such as a suicide.
fn replay<G: Geometry>(record: &Record, mut visit: impl FnMut(&mut Board<G>, Cell)) {
    let mut board = Board::<G>::new(&record.start, record.turns[0].color, Tier::detect());
    for turn in &record.turns {
        if turn.color != board.to_move() {
            board.play(Cell::NOWHERE);
        }
        let cell = Cell::of_move::<G>(turn.mv);
        if cell != Cell::NOWHERE && !board.is_legal(cell) {
            return;
        }
        if turn.is_exemplary {
            visit(&mut board, cell);
        }
        board.play(cell);
    }
}

fn prior_choice<G: Geometry>(board: &Board<G>, vocabulary: &Vocabulary, played: Cell) -> Choice {
    board.tier().run(
        #[inline(always)]
        || {
            let mut choice = Choice::new(Policy::Prior, usize::from(board.empty_count()) + 1);
            let prior = PriorFeatures::new(board, vocabulary);
            for cell in PriorFeatures::moves(board) {
                choice.offer(
                    cell == played,
                    #[inline(always)]
                    |features| {
                        prior.of(cell, |feature| features.push(feature));
                        true
                    },
                );
            }
            choice
        },
    )
}

/// The same two steps that a playout takes: a reply or none, and if none, one of some random points.
fn playout_choices<G: Geometry>(
    board: &mut Board<G>,
    vocabulary: &Vocabulary,
    played: Cell,
    rng: &mut impl Rng,
) -> Vec<Choice> {
    if played == Cell::NOWHERE {
        return Vec::new();
    }
    let offer = |choice: &mut Choice, board: &Board<G>, cell, origin| {
        choice.offer(cell == played, |features| {
            playout_features(board, vocabulary, cell, origin, |feature| features.push(feature))
        });
    };
    let mut replies = Replies::new();
    replies.find(board);
    let is_reply = replies.reasons(played) != 0;
    let mut reply = Choice::new(Policy::Reply, replies.list().len() + 1);
    for &(cell, reasons) in replies.list() {
        offer(&mut reply, board, cell, Origin::Reply(reasons));
    }
    reply.offer(!is_reply, |features| {
        features.push(elsewhere(board));
        true
    });
    if is_reply {
        return vec![reply];
    }

    let mut random = Choice::new(Policy::Random, RANDOM_RIVALS + 1);
    offer(&mut random, board, played, Origin::Random);
    for nth in 0..board.empty_count() {
        let cell = board.draw_empty(nth, rng.next_u32());
        if cell != played && replies.reasons(cell) == 0 {
            offer(&mut random, board, cell, Origin::Random);
        }
        if random.ends.len() > RANDOM_RIVALS {
            break;
        }
    }
    vec![reply, random]
}
