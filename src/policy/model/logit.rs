//! A move's sum of weights, with a term for each pair of its features.
//!
//! Each feature of the prior's families has a short vector, and a pair's term is the dot product of
//! its two. So millions of pairs need few numbers. This is Rendle's factorization machine (2010),
//! which Wistuba and Schmidt-Thieme brought to Go (2013).

use crate::policy::features::{Family, FeatureId};

/// The length of a feature's vector, which fills one vector register.
pub const LANES: usize = 8;
/// How many features have one.
pub const VECTORS: usize = Family::TOTAL - Family::IN_PLAYOUTS;

pub type Vector<T = f32> = [T; LANES];

/// Where the vector of `feature` is. If it has none, that is past the end.
#[inline(always)]
pub fn vector_index(feature: FeatureId) -> usize {
    feature.index().wrapping_sub(Family::IN_PLAYOUTS)
}

/// The logarithm of a move's gamma, as its features are added one by one.
#[derive(Clone, Copy, Default)]
pub struct Logit {
    /// The sum of the features' vectors.
    pub vector: Vector,
    pairs: Vector,
    weights: f32,
}

impl Logit {
    #[inline(always)]
    pub fn add(&mut self, weight: f32, vector: Option<&Vector>) {
        self.weights += weight;
        if let Some(&vector) = vector {
            // On copies the compiler can use vector instructions.
            let Self { vector: mut sum, mut pairs, .. } = *self;
            for lane in 0..LANES {
                pairs[lane] += sum[lane] * vector[lane];
                sum[lane] += vector[lane];
            }
            (self.vector, self.pairs) = (sum, pairs);
        }
    }

    #[inline(always)]
    pub fn value(&self) -> f32 {
        self.weights + self.pairs.iter().sum::<f32>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pair_of_features_adds_its_dot_product_once() {
        let vector = |x, y| [x, y, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
        let mut logit = Logit::default();
        logit.add(0.5, Some(&vector(1.0, 2.0)));
        logit.add(0.25, None);
        logit.add(0.0, Some(&vector(3.0, -1.0)));
        logit.add(-1.0, Some(&vector(0.0, 4.0)));
        assert_eq!(logit.value(), -0.25 + 1.0 + 8.0 - 4.0);
    }
}
