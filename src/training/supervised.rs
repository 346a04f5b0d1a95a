//! Learning to predict the moves of recorded games.

use std::fmt;

use anyhow::Result;
use indicatif::ProgressBar;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::adagrad::Parameter;
use super::corpus::TrainingGame;
use super::extraction::{Selection, playout_choices, prior_choices};
use super::trainer::Trainer;
use super::{Checkpoint, generator, pattern_selection};
use crate::policy::features::Family;
use crate::policy::model::{Model, Table};

/// Neighbouring positions are much alike, so a round takes one in this many, and the next round
/// takes their neighbours.
const STRIDE: usize = 12;
/// A run can stop, or grow its vocabulary, after each leg.
const GAMES_PER_CHUNK: usize = 2048;
/// Ownership needs playouts, so only one game in this many gets it in a round.
const GAMES_PER_SURVEY: u32 = 40;
/// Conjunctions are added in this part of the run: once the errors say something, and while there
/// is still time to learn their weights.
const DISCOVERY_RANGE: (f32, f32) = (0.3, 0.75);
/// How many are added at once. Those of a later instalment can build on them.
const FEATURES_PER_STEP: usize = 25;
const GAMES_PER_INSTALMENT: usize = 6000;
const CASES_PER_POSITION: usize = 2;

/// A part of the model that can be learned by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Half {
    Prior,
    Playouts,
}

pub struct Plan {
    /// With one named, the other half is copied from the base.
    pub only: Option<Half>,
    /// Whether to go on from the base's weights instead of from zero.
    pub refines: bool,
    pub rounds: usize,
    pub patterns: usize,
    pub conjunctions: usize,
    pub rate: f32,
    pub seed: u64,
}

impl Plan {
    fn learns(&self, half: Half) -> bool {
        self.only.is_none_or(|only| only == half)
    }

    /// Whether a feature of the base keeps its number and starts with its weight.
    fn inherits(&self, feature: usize) -> bool {
        let half = if feature < Family::IN_PLAYOUTS { Half::Playouts } else { Half::Prior };
        self.refines || !self.learns(half)
    }
}

/// Checkpoints hold this text, so it must not change.
impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rounds, patterns, conjunctions, seed, .. } = self;
        let verb = if self.refines { "refine" } else { "train" };
        let what = self.only.map_or("all", |half| ["prior", "playouts"][half as usize]);
        write!(
            f,
            "{verb} {what}, rounds {rounds}, patterns {patterns}, grow {conjunctions}, seed {seed}"
        )
    }
}

/// `base` supplies what the plan copies or refines, and the playouts that give ownership.
pub fn imitate(
    records: &[TrainingGame],
    base: &Model,
    plan: &Plan,
    checkpoint: &mut Checkpoint,
    progress: &ProgressBar,
) -> Result<Model> {
    let (first_leg, mut trainer) = match checkpoint.load::<(usize, Table<Parameter>)>()? {
        Some((leg, table)) => (leg, Trainer::from_table(table)?),
        None => {
            progress.set_message("collecting patterns");
            let feature_set = match plan.inherits(Family::TOTAL) {
                true => base.feature_set().clone(),
                false => pattern_selection::pattern_selection(records, plan.patterns),
            };
            (0, Trainer::new(feature_set, base, |feature| plan.inherits(feature)))
        }
    };
    let legs_per_round = records.len().div_ceil(GAMES_PER_CHUNK);
    let legs = plan.rounds * legs_per_round;
    progress.set_length(legs as u64);
    progress.set_position(first_leg as u64);
    progress.reset_eta();
    progress.set_message("learning");
    for leg in first_leg..legs {
        checkpoint.keep(|| (leg, trainer.table()))?;
        let round = leg / legs_per_round;
        let mut order: Vec<usize> = (0..records.len()).collect();
        order.shuffle(&mut generator(&[plan.seed, round as u64]));
        order.rotate_left(leg % legs_per_round * records.len().div_ceil(legs_per_round));
        let mut rng = generator(&[plan.seed, round as u64, leg as u64]);

        let due = conjunctions_by(leg + 1, legs, plan) - conjunctions_by(leg, legs, plan);
        for instalment in (0..due).step_by(FEATURES_PER_STEP) {
            let games: Vec<_> =
                order.iter().take(GAMES_PER_INSTALMENT).map(|&game| &records[game]).collect();
            let stride = (STRIDE * games.len()).div_ceil(GAMES_PER_INSTALMENT);
            trainer.grow(
                &games,
                stride,
                CASES_PER_POSITION,
                FEATURES_PER_STEP.min(due - instalment),
                rng.next_u64(),
            );
        }

        let rate = plan.rate * (1.0 - leg as f32 / legs as f32);
        let games = &order[..records.len().div_ceil(legs_per_round)];
        trainer.train(games, rate, rng.next_u64(), |game, feature_set, rng| {
            let (record, mut choices) = (&records[game], Vec::new());
            // Five has no factor in common with the stride, so the rounds reach every position.
            let selection =
                Selection::every(STRIDE, (game + 5 * round) % STRIDE).sampling_moves(rng);
            if plan.learns(Half::Playouts) {
                choices = playout_choices(record, &selection, rng);
            }
            if plan.learns(Half::Prior) {
                choices.extend(prior_choices(record, feature_set, &selection));
                if rng.random_ratio(1, GAMES_PER_SURVEY) {
                    choices.extend(prior_choices(
                        record,
                        feature_set,
                        &Selection::surveyed(record, base, rng),
                    ));
                }
            }
            choices
        });
        progress.inc(1);
    }
    progress.set_message("counting features");
    Ok(trainer.to_model(records, base, |feature| plan.inherits(feature)))
}

/// How many conjunctions should have been added before `leg`.
fn conjunctions_by(leg: usize, legs: usize, plan: &Plan) -> usize {
    let (start, end) = DISCOVERY_RANGE;
    let share = ((leg as f32 / legs as f32 - start) / (end - start)).clamp(0.0, 1.0);
    let instalments =
        (share * plan.conjunctions.div_ceil(FEATURES_PER_STEP) as f32).ceil() as usize;
    plan.conjunctions.min(instalments * FEATURES_PER_STEP)
}
