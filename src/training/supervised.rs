//! Supervised learning: the prior and the playout policy learn to predict the moves of recorded
//! games. The model is Coulom's, fitted by stochastic gradient descent instead of his
//! minorization-maximization.

use std::fmt;

use anyhow::Result;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::adagrad::Parameter;
use super::corpus::TrainingGame;
use super::extraction::{Selection, playout_examples, prior_examples};
use super::pattern_selection::select_patterns;
use super::trainer::Trainer;
use super::{Checkpoint, Monitor, seeded_rng};
use crate::policy::features::Family;
use crate::policy::model::{Model, Table};

/// Neighbouring positions are much alike, so an epoch takes one in this many, and the next epoch
/// takes their neighbours.
const STRIDE: usize = 12;
/// A run can stop, or discover features, after each chunk of this many games.
const GAMES_PER_CHUNK: usize = 2048;
/// Ownership needs playouts, so only one game in this many gets it in an epoch.
const GAMES_PER_OWNERSHIP_MAP: u32 = 40;
/// Conjunctions are added in this part of the run: once the errors say something, and while there
/// is still time to learn their weights.
const DISCOVERY_RANGE: (f32, f32) = (0.3, 0.75);
/// How many conjunctions are added at once. Those of a later step can build on them.
const FEATURES_PER_STEP: usize = 25;
const GAMES_PER_DISCOVERY: usize = 6000;
const CASES_PER_POSITION: usize = 2;

/// A part of the model that can be learned by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    Prior,
    Playouts,
}

/// What to learn, and for how long.
pub struct Plan {
    /// If this names a half, the other half is copied from the base model.
    pub only: Option<Half>,
    /// Whether to go on from the base's weights instead of from zero.
    pub refines: bool,
    pub epochs: usize,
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
        let Self { epochs, patterns, conjunctions, seed, .. } = self;
        let verb = if self.refines { "refine" } else { "train" };
        let what = self.only.map_or("all", |half| ["prior", "playouts"][half as usize]);
        write!(
            f,
            "{verb} {what}, rounds {epochs}, patterns {patterns}, grow {conjunctions}, seed {seed}"
        )
    }
}

/// Learns a model from `records`, resuming from `checkpoint` if that exists. `base` supplies what
/// the plan copies or refines, and the playouts that give ownership.
pub fn train(
    records: &[TrainingGame],
    base: &Model,
    plan: &Plan,
    checkpoint: &mut Checkpoint,
    monitor: &mut dyn Monitor,
) -> Result<Model> {
    let (first_chunk, mut trainer) = match checkpoint.load::<(usize, Table<Parameter>)>()? {
        Some((chunk, table)) => (chunk, Trainer::from_table(table)?),
        None => {
            monitor.stage("collecting patterns");
            let feature_set = match plan.inherits(Family::TOTAL) {
                true => base.feature_set().clone(),
                false => select_patterns(records, plan.patterns),
            };
            (0, Trainer::new(feature_set, base, |feature| plan.inherits(feature)))
        }
    };
    let chunks_per_epoch = records.len().div_ceil(GAMES_PER_CHUNK);
    let chunks = plan.epochs * chunks_per_epoch;
    monitor.progress(first_chunk, chunks);
    monitor.stage("learning");
    for chunk in first_chunk..chunks {
        checkpoint.save_if_due(monitor.should_stop()?, || (chunk, trainer.table()))?;
        let epoch = chunk / chunks_per_epoch;
        let mut order: Vec<usize> = (0..records.len()).collect();
        order.shuffle(&mut seeded_rng(&[plan.seed, epoch as u64]));
        order.rotate_left(chunk % chunks_per_epoch * records.len().div_ceil(chunks_per_epoch));
        let mut rng = seeded_rng(&[plan.seed, epoch as u64, chunk as u64]);

        let due = conjunctions_by(chunk + 1, chunks, plan) - conjunctions_by(chunk, chunks, plan);
        for added in (0..due).step_by(FEATURES_PER_STEP) {
            let games: Vec<_> =
                order.iter().take(GAMES_PER_DISCOVERY).map(|&game| &records[game]).collect();
            let stride = (STRIDE * games.len()).div_ceil(GAMES_PER_DISCOVERY);
            trainer.discover_features(
                &games,
                stride,
                CASES_PER_POSITION,
                FEATURES_PER_STEP.min(due - added),
                rng.next_u64(),
            );
        }

        let rate = plan.rate * (1.0 - chunk as f32 / chunks as f32);
        let games = &order[..records.len().div_ceil(chunks_per_epoch)];
        trainer.train(games, rate, rng.next_u64(), |game, feature_set, rng| {
            let (record, mut examples) = (&records[game], Vec::new());
            // Five has no factor in common with the stride, so the epochs reach every position.
            let selection =
                Selection::every(STRIDE, (game + 5 * epoch) % STRIDE).sampling_moves(rng);
            if plan.learns(Half::Playouts) {
                examples = playout_examples(record, &selection, rng);
            }
            if plan.learns(Half::Prior) {
                examples.extend(prior_examples(record, feature_set, &selection));
                if rng.random_ratio(1, GAMES_PER_OWNERSHIP_MAP) {
                    examples.extend(prior_examples(
                        record,
                        feature_set,
                        &Selection::with_ownership(record, base, rng),
                    ));
                }
            }
            examples
        });
        monitor.progress(chunk + 1, chunks);
    }
    monitor.stage("counting features");
    Ok(trainer.to_model(records, base, |feature| plan.inherits(feature)))
}

/// How many conjunctions should have been added before `chunk`.
fn conjunctions_by(chunk: usize, chunks: usize, plan: &Plan) -> usize {
    let (start, end) = DISCOVERY_RANGE;
    let share = ((chunk as f32 / chunks as f32 - start) / (end - start)).clamp(0.0, 1.0);
    let steps = (share * plan.conjunctions.div_ceil(FEATURES_PER_STEP) as f32).ceil() as usize;
    plan.conjunctions.min(steps * FEATURES_PER_STEP)
}
