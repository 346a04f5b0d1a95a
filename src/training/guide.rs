//! Trains the guide of the life-and-death solver on what the solver itself finds out.
//!
//! Each round reads some fights with the guide as it stands, and then learns from them by AdaGrad:
//! softmax regression for the choice of a move, and logistic regression for the value.

use std::fmt;
use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rayon::prelude::*;

use super::adagrad::descent;
use super::corpus::TrainingGame;
use super::seeded_rng;
use crate::go::Position;
use crate::life::guide::{Feature, Guide, MOVE_SHARE, SLOTS};
use crate::life::{Lesson, practise};
use crate::policy::model::softmax;

/// The fights that are drawn in a round. The first rounds are shorter, since a poor guide reads little.
const FIGHTS: u64 = 1500;
const FIRST_FIGHTS: u64 = 150;
const SHARE_FROM_GAMES: f64 = 0.35;
/// So many lessons are kept, and each round repeats as many of them as it has new ones.
const KEPT_LESSONS: usize = 100_000;
/// For the choice of a move and for the value: the step, and what is added to the squared gradients
/// so that a rare feature's weight stays small.
const LEARNING_RATES: [f32; 2] = [0.15, 0.1];
const INITIAL_SQUARED_GRADIENTS: [f32; 2] = [1.0, 0.3];
/// A feature with fewer votes than this is left out of the guide.
const FEWEST_VOTES: u32 = 12;

/// The features of a slot vote on who holds it, as in Boyer and Moore's search for a majority.
#[derive(Clone, Copy, Default)]
struct Slot {
    feature: Feature,
    votes: u32,
    weights: [f32; 2],
    squared_gradients: [f32; 2],
}

/// The mean log-losses on a round's lessons, before it has learned from them.
pub struct Losses([f32; 2]);

impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "moves {:.3}, values {:.3} (log-loss)", self.0[0], self.0[1])
    }
}

/// Starts from nothing, and reports each of the `rounds` when it is done.
pub fn fit(games: &[TrainingGame], rounds: u32, mut report: impl FnMut(Losses)) -> Guide {
    let (mut learner, mut kept) = (Learner(vec![Slot::default(); SLOTS]), Vec::new());
    for round in 0..u64::from(rounds) {
        let guide = Arc::new(learner.guide());
        let read = |fight| {
            let rng = &mut seeded_rng(&[round, fight]);
            let game = games.choose(rng).filter(|_| rng.random_bool(SHARE_FROM_GAMES));
            practise(game.map(|game| late_position(game, rng)), &guide, rng)
        };
        let fights = 0..FIGHTS.min(FIRST_FIGHTS * (round + 1));
        let fresh: Vec<_> = fights.into_par_iter().flat_map_iter(read).collect();
        report(learner.losses(&fresh));
        let rng = &mut seeded_rng(&[round]);
        let mut order: Vec<_> = fresh.iter().chain(kept.sample(rng, fresh.len())).collect();
        order.shuffle(rng);
        order.into_iter().for_each(|lesson| learner.learn(lesson));
        kept.extend(fresh);
        kept.drain(..kept.len().saturating_sub(KEPT_LESSONS));
    }
    learner.guide()
}

/// One from the last three quarters of `game`.
fn late_position(game: &TrainingGame, rng: &mut impl RngExt) -> Position {
    let mut position = game.start.clone();
    for turn in &game.turns[..rng.random_range(game.turns.len() / 4..=game.turns.len())] {
        turn.mv.point().map(|point| position.place(turn.color, point));
    }
    position
}

struct Learner(Vec<Slot>);

impl Learner {
    fn guide(&self) -> Guide {
        let common = self.0.iter().filter(|slot| slot.votes >= FEWEST_VOTES);
        Guide::new(common.map(|slot| (slot.feature, slot.weights)))
    }

    /// The chance of each move, and the chance that the mover wins.
    fn predict(&self, lesson: &Lesson) -> (Vec<f32>, f32) {
        let (mut moves, mut odds) = (vec![0.0; lesson.moves.len()], 0.0);
        for (index, feature) in entries(lesson) {
            let slot = &self.0[feature.slot()];
            if slot.feature == feature {
                moves[index] += slot.weights[0];
                odds += share_in_value(lesson, index) * slot.weights[1];
            }
        }
        softmax(&mut moves);
        (moves, 1.0 / (1.0 + libm::expf(-odds)))
    }

    fn losses(&self, lessons: &[Lesson]) -> Losses {
        let (mut sums, mut counts) = ([0.0; 2], [f32::MIN_POSITIVE; 2]);
        let surprise = |chance: f32| -libm::logf(chance.max(1e-6));
        for lesson in lessons {
            let (moves, value) = self.predict(lesson);
            if let Some((best, weight)) = lesson.best {
                (sums[0], counts[0]) =
                    (sums[0] + weight * surprise(moves[best]), counts[0] + weight);
            }
            sums[1] +=
                lesson.value * surprise(value) + (1.0 - lesson.value) * surprise(1.0 - value);
            counts[1] += 1.0;
        }
        Losses([sums[0] / counts[0], sums[1] / counts[1]])
    }

    fn learn(&mut self, lesson: &Lesson) {
        let (moves, value) = self.predict(lesson);
        let (best, weight) = lesson.best.unwrap_or_default();
        for (index, feature) in entries(lesson) {
            let slot = &mut self.0[feature.slot()];
            if slot.feature != feature && slot.votes > 0 {
                slot.votes -= 1;
                continue;
            } else if slot.feature != feature {
                *slot = Slot { feature, ..Slot::default() };
            }
            slot.votes = slot.votes.saturating_add(1);
            let gradients = [
                weight * (moves[index] - f32::from(index == best)),
                share_in_value(lesson, index) * (value - lesson.value),
            ];
            for (kind, gradient) in gradients.into_iter().enumerate() {
                let (rate, initial) = (LEARNING_RATES[kind], INITIAL_SQUARED_GRADIENTS[kind]);
                slot.weights[kind] -=
                    descent(gradient, rate, &mut slot.squared_gradients[kind], initial);
            }
        }
    }
}

/// Each feature, with the index of its move.
fn entries(lesson: &Lesson) -> impl Iterator<Item = (usize, Feature)> {
    let moves = lesson.moves.iter().enumerate();
    moves.flat_map(|(index, features)| features.map(|feature| (index, feature)))
}

fn share_in_value(lesson: &Lesson, index: usize) -> f32 {
    if index + 1 == lesson.moves.len() { 1.0 } else { MOVE_SHARE }
}
