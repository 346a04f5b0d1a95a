//! The model: a weight for every feature. A move's gamma is the exponential of the sum of its
//! features' weights and of their pairs' terms, and its probability is its share of all moves' gammas. This is the
//! generalised Bradley-Terry model of Coulom, "Computing Elo Ratings of Move Patterns in the Game
//! of Go" (2007).

pub mod container;
mod file;
mod logit;
mod table;

use std::path::Path;
use std::sync::{Arc, LazyLock};

pub use logit::{LANES, Logit, VECTORS, Vector, vector_index};
pub use table::Table;

use crate::error::{Error, Result};
use crate::platform::fs;
use crate::policy::features::{FeatureId, FeatureSet};
use crate::policy::playout::PlayoutWeights;

/// A set of features with their weights, ready for play.
#[derive(Clone)]
pub struct Model {
    feature_set: FeatureSet,
    weights: Vec<f32>,
    /// For the terms of pairs of features, by [`vector_index`].
    vectors: Vec<Vector>,
    playout: PlayoutWeights,
    boosted_playout: PlayoutWeights,
    /// How often training met each feature, on the logarithmic scale of the weights file.
    frequencies: Vec<u8>,
}

impl Model {
    pub const FILE_LIMIT_MB: u64 = 64;

    /// The weights that are built into the program.
    pub fn embedded() -> Arc<Self> {
        static MODEL: LazyLock<Arc<Model>> = LazyLock::new(|| {
            Arc::new(Model::decode(include_bytes!("default.weights")).expect("a test decodes it"))
        });
        Arc::clone(&MODEL)
    }

    /// The weights in a file that `mokumado train` wrote.
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = fs::read(path, Self::FILE_LIMIT_MB)?;
        Model::decode(&bytes).map_err(|cause| Error::in_file(path, cause))
    }

    pub fn load_or_embedded(path: Option<&Path>) -> Result<Arc<Self>> {
        path.map_or_else(|| Ok(Self::embedded()), |path| Self::load(path).map(Arc::new))
    }

    pub fn new(feature_set: FeatureSet, weights: Vec<f32>, vectors: Vec<Vector>) -> Self {
        Self {
            feature_set,
            playout: PlayoutWeights::new(&weights),
            boosted_playout: PlayoutWeights::boosted(&weights),
            frequencies: vec![0; weights.len()],
            weights,
            vectors,
        }
    }

    pub fn set_weight(&mut self, feature: FeatureId, weight: f32) {
        self.weights[feature.index()] = weight;
        self.playout.set(feature, weight);
        self.boosted_playout.set(feature, weight);
    }

    /// How many of a training position's moves had the feature, on average.
    pub fn frequency(&self, feature: FeatureId) -> f32 {
        file::frequency(self.frequencies[feature.index()])
    }

    pub fn set_frequency(&mut self, feature: FeatureId, per_position: f32) {
        self.frequencies[feature.index()] = file::frequency_code(per_position);
    }

    pub fn weights(&self) -> &[f32] {
        &self.weights
    }

    #[inline(always)]
    pub fn feature_set(&self) -> &FeatureSet {
        &self.feature_set
    }

    #[inline(always)]
    pub fn weight(&self, feature: FeatureId) -> f32 {
        self.weights[feature.index()]
    }

    pub fn vectors(&self) -> &[Vector] {
        &self.vectors
    }

    #[inline(always)]
    pub fn add(&self, logit: &mut Logit, feature: FeatureId) {
        logit.add(self.weight(feature), self.vectors.get(vector_index(feature)));
    }

    /// What each of a move's `features` adds to its logit: its weight, and half of its pairs' terms.
    pub fn shares(&self, features: &[FeatureId]) -> Vec<f32> {
        let mut all = Logit::default();
        features.iter().for_each(|&feature| self.add(&mut all, feature));
        let share = |&feature: &FeatureId| {
            let lanes = self.vectors.get(vector_index(feature)).into_iter().flatten();
            let pairs: f32 = lanes.zip(all.vector).map(|(own, all)| own * (all - own)).sum();
            self.weight(feature) + pairs / 2.0
        };
        features.iter().map(share).collect()
    }

    pub fn playout_weights(&self) -> &PlayoutWeights {
        &self.playout
    }

    /// The playouts' weights as a search uses them; see [`PlayoutWeights::boosted`].
    pub fn boosted_playout_weights(&self) -> &PlayoutWeights {
        &self.boosted_playout
    }
}

/// Turns sums of weights into probabilities, in place.
pub fn softmax(sums: &mut [f32]) {
    let highest = sums.iter().copied().fold(f32::MIN, f32::max);
    sums.iter_mut().for_each(|sum| *sum = libm::expf(*sum - highest));
    let scale = 1.0 / sums.iter().sum::<f32>();
    sums.iter_mut().for_each(|gamma| *gamma *= scale);
}
