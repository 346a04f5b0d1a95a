//! The learned knowledge: a weight for every feature. A move's strength is the exponential of the
//! sum of its features' weights, and its probability is its share of all moves' strength.

mod file;

use std::path::Path;
use std::sync::{Arc, LazyLock};

pub use file::encode;

use crate::error::{Error, Result};
use crate::features::{Family, FeatureId, Vocabulary};
use crate::files;

const FILE_LIMIT_MB: u64 = 64;

/// Weights ready for play.
pub struct Model {
    vocabulary: Vocabulary,
    weights: Vec<f32>,
    /// The exponentials of the playout weights, so that playouts only multiply.
    factors: Box<[f32; Family::IN_PLAYOUTS]>,
}

impl Model {
    /// The weights that are built into the program.
    pub fn embedded() -> Arc<Self> {
        static MODEL: LazyLock<Arc<Model>> = LazyLock::new(|| {
            Arc::new(file::decode(include_bytes!("default.weights")).expect("a test decodes it"))
        });
        Arc::clone(&MODEL)
    }

    /// The weights in a file that `mokumado train` wrote.
    pub fn load(path: &Path) -> Result<Self> {
        let bytes = files::read(path, FILE_LIMIT_MB)?;
        file::decode(&bytes).map_err(|cause| Error::in_file(path, cause))
    }

    fn new(vocabulary: Vocabulary, weights: Vec<f32>) -> Self {
        // libm gives the same bits on every platform, which the bench signature relies on.
        let factors: Vec<_> =
            weights[..Family::IN_PLAYOUTS].iter().map(|&w| libm::expf(w)).collect();
        Self { vocabulary, weights, factors: factors.try_into().expect("it has this length") }
    }

    #[inline(always)]
    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    #[inline(always)]
    pub fn weight(&self, feature: FeatureId) -> f32 {
        self.weights[feature.0 as usize]
    }

    /// What a playout feature multiplies a move's strength by.
    #[inline(always)]
    pub fn factor(&self, feature: FeatureId) -> f32 {
        self.factors[feature.0 as usize]
    }
}

/// Turns sums of weights into probabilities, in place.
pub fn softmax(sums: &mut [f32]) {
    let highest = sums.iter().copied().fold(f32::MIN, f32::max);
    sums.iter_mut().for_each(|sum| *sum = libm::expf(*sum - highest));
    let scale = 1.0 / sums.iter().sum::<f32>();
    sums.iter_mut().for_each(|strength| *strength *= scale);
}
