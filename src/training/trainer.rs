//! A model while it is being learned.

use anyhow::Result;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::adagrad::{AdaGrad, Parameter};
use super::corpus::TrainingGame;
use super::error_sample::draw_cases;
use super::example::Example;
use super::extraction::{Selection, playout_examples, prior_examples};
use super::{feature_discovery, seeded_rng};
use crate::policy::features::{Family, FeatureId, FeatureSet};
use crate::policy::model::{Model, Table, VECTORS, Vector};

/// How many games' examples are shuffled together.
const GAMES_PER_BATCH: usize = 32;
/// Frequencies of features are counted on at most this many games.
const MAX_GAMES_COUNTED: usize = 20_000;
/// Their positions are thinned out to as many as this number of whole games would have.
const WHOLE_GAMES_COUNTED: usize = 2000;

/// A feature set, and weights that are being learned for it.
pub struct Trainer {
    pub feature_set: FeatureSet,
    pub adagrad: AdaGrad,
}

impl Trainer {
    /// Starts the features that it `inherits` at their weights in `base`, and the others at zero.
    pub fn new(feature_set: FeatureSet, base: &Model, inherits: impl Fn(usize) -> bool) -> Self {
        let weight = |feature| if inherits(feature) { base.weights()[feature] } else { 0.0 };
        let parameters = (0..feature_set.features()).map(weight).map(Parameter::new).collect();
        let vector = |index: usize| match inherits(Family::IN_PLAYOUTS + index) {
            true => base.vectors()[index].map(Parameter::new),
            false => Vector::default(),
        };
        Self { feature_set, adagrad: AdaGrad::new(parameters, (0..VECTORS).map(vector).collect()) }
    }

    pub fn from_table(table: Table<Parameter>) -> Result<Self> {
        let (feature_set, parameters, vectors) = table.into_parts()?;
        Ok(Self { feature_set, adagrad: AdaGrad::new(parameters, vectors) })
    }

    pub fn table(&self) -> Table<Parameter> {
        Table::new(&self.feature_set, &self.adagrad.parameters)
            .with_vectors(&self.adagrad.stored_vectors())
    }

    pub fn model(&self) -> Model {
        Model::new(self.feature_set.clone(), self.adagrad.weights(), self.adagrad.vectors())
    }

    /// Learns from the `examples` of each game, in batches.
    pub fn train(
        &mut self,
        games: &[usize],
        rate: f32,
        seed: u64,
        examples: impl Fn(usize, &FeatureSet, &mut Xoshiro256PlusPlus) -> Vec<Example> + Sync,
    ) {
        let Self { feature_set, adagrad } = self;
        let prepare = |number: u64, games: &[usize]| {
            let of_game = |(place, &game): (usize, &usize)| {
                examples(game, feature_set, &mut seeded_rng(&[seed, number, place as u64]))
            };
            let mut batch: Vec<_> = games.par_iter().enumerate().flat_map_iter(of_game).collect();
            batch.shuffle(&mut seeded_rng(&[seed, number]));
            batch
        };
        // One thread learns from a batch while the others prepare the next, which keeps the order
        // of the updates, and so the result, fixed.
        let mut ready: Vec<Example> = Vec::new();
        for (number, games) in (0..).zip(games.chunks(GAMES_PER_BATCH).chain([&[][..]])) {
            let learn = || ready.iter().for_each(|example| adagrad.learn(example, rate));
            ready = rayon::join(learn, || prepare(number, games)).1;
        }
    }

    /// Adds up to `max_new` conjunctions that explain its errors in one of every `stride`
    /// positions.
    pub fn discover_features(
        &mut self,
        games: &[&TrainingGame],
        stride: usize,
        draws: usize,
        max_new: usize,
        seed: u64,
    ) {
        let cases_of = |(number, record): (usize, &&TrainingGame)| {
            let mut rng = seeded_rng(&[seed, number as u64]);
            let selection =
                Selection::every(stride, rng.random_range(0..stride)).sampling_moves(&mut rng);
            draw_cases(record, &self.feature_set, &self.adagrad, &selection, draws, &mut rng)
        };
        let cases: Vec<_> = games.par_iter().enumerate().flat_map_iter(cases_of).collect();
        for conjunction in feature_discovery::discover(&cases, &self.feature_set, max_new) {
            let added = self.feature_set.add(conjunction);
            self.adagrad.parameters.extend(added.map(|_| Parameter::default()));
        }
    }

    /// The model, with the frequencies of `base` for the features that it `inherits`, and for the
    /// others those of a sample of `records`.
    pub fn to_model(
        &self,
        records: &[TrainingGame],
        base: &Model,
        inherits: impl Fn(usize) -> bool,
    ) -> Model {
        let (mut model, features) = (self.model(), self.feature_set.features());
        let is_old = |feature| feature < base.feature_set().features() && inherits(feature);
        let games: Vec<_> = records.iter().step_by(1 + records.len() / MAX_GAMES_COUNTED).collect();
        let stride = games.len().div_ceil(WHOLE_GAMES_COUNTED);
        let (mut seen, mut positions) = (vec![0u64; features], 0);
        for (number, games) in (0..).zip(games.chunks(GAMES_PER_BATCH)) {
            let of_game = |(place, record): (usize, &&TrainingGame)| {
                let (mut rng, selection) =
                    (seeded_rng(&[number]), Selection::every(stride, place % stride));
                let priors = prior_examples(record, &self.feature_set, &selection);
                (priors, playout_examples(record, &selection, &mut rng))
            };
            for (priors, playouts) in games.par_iter().enumerate().map(of_game).collect::<Vec<_>>()
            {
                positions += priors.len();
                let entries = priors.iter().chain(&playouts).flat_map(Example::entries);
                entries.for_each(|(_, feature)| seen[feature.index()] += 1);
            }
        }
        for (feature, seen) in (0..).map(FeatureId).zip(seen) {
            let counted = seen as f32 / positions.max(1) as f32;
            let frequency = if is_old(feature.index()) { base.frequency(feature) } else { counted };
            model.set_frequency(feature, frequency);
        }
        model
    }
}
