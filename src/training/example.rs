//! A training example: the options of one softmax, their features, and the target distribution.

use crate::policy::features::{FeatureId, FeatureSet};
use crate::policy::model::{Logit, softmax};

/// The probability charged for a target move that is not among the options.
const MISSING_OPTION_CHANCE: f32 = 1e-6;
const FEATURE_BITS: u32 = FeatureSet::MAX_FEATURES.ilog2();

#[derive(Default)]
pub struct Example {
    /// For each option, a constant that is added to its sum of weights.
    offsets: Vec<f32>,
    /// Pairs of an option and one of its features, with the feature in the low bits.
    entries: Vec<u32>,
    /// The target: options and their probabilities, with `None` for a move that is not an option.
    /// The remaining probability belongs to the other options, in any proportion.
    target: Vec<(Option<usize>, f32)>,
}

impl Example {
    pub fn with_capacity(entries: usize) -> Self {
        Self { entries: Vec::with_capacity(entries), ..Self::default() }
    }

    pub fn options(&self) -> usize {
        self.offsets.len()
    }

    #[inline(always)]
    pub fn add_option(&mut self, offset: f32) -> usize {
        self.offsets.push(offset);
        self.offsets.len() - 1
    }

    #[inline(always)]
    pub fn add_feature(&mut self, option: usize, feature: FeatureId) {
        self.entries.push((option as u32) << FEATURE_BITS | feature.0);
    }

    pub fn add_target(&mut self, option: Option<usize>, share: f32) {
        self.target.push((option, share));
    }

    /// The target's likeliest move, if it is among the options.
    pub fn best_target(&self) -> Option<usize> {
        self.target.iter().min_by(|a, b| b.1.total_cmp(&a.1))?.0
    }

    /// Each feature with its option.
    #[inline(always)]
    pub fn entries(&self) -> impl Iterator<Item = (usize, FeatureId)> {
        let unpack = |&entry: &u32| {
            ((entry >> FEATURE_BITS) as usize, FeatureId(entry % (1 << FEATURE_BITS)))
        };
        self.entries.iter().map(unpack)
    }

    /// Each option's logit, if `add` adds a feature to one.
    #[inline(always)]
    pub fn logits(&self, add: impl Fn(&mut Logit, FeatureId)) -> Vec<Logit> {
        let mut logits = vec![Logit::default(); self.options()];
        for (option, feature) in self.entries() {
            add(&mut logits[option], feature);
        }
        logits
    }

    pub fn probabilities(&self, logits: &[Logit]) -> Vec<f32> {
        let options = logits.iter().zip(&self.offsets);
        let mut sums: Vec<_> = options.map(|(logit, offset)| logit.value() + offset).collect();
        softmax(&mut sums);
        sums
    }

    /// The cross-entropy between the target and these probabilities.
    pub fn loss(&self, chances: &[f32]) -> f32 {
        let chance =
            |option: Option<usize>| option.map_or(MISSING_OPTION_CHANCE, |option| chances[option]);
        let named = self.target.iter().map(|&(option, share)| (chance(option), share));
        let (rest_chance, rest) = self.rest(chances);
        let terms = named.chain([(rest_chance, rest)]);
        terms.map(|(chance, share)| -share * chance.max(f32::MIN_POSITIVE).ln()).sum()
    }

    /// Each probability less its target, which is the gradient of the loss. Empty if the target
    /// names no option.
    pub fn errors(&self, chances: &[f32]) -> Vec<f32> {
        let named = || self.target.iter().filter_map(|&(option, share)| Some((option?, share)));
        let offered: f32 = named().map(|(_, share)| share).sum();
        if offered == 0.0 {
            return Vec::new();
        }
        let (rest_chance, rest) = self.rest(chances);
        let total = offered + rest;
        let excess = 1.0 - rest / total / rest_chance;
        let mut errors: Vec<_> = chances.iter().map(|chance| chance * excess).collect();
        named().for_each(|(option, _)| errors[option] = chances[option]);
        named().for_each(|(option, share)| errors[option] -= share / total);
        errors
    }

    /// The probability of all the options that the target does not name, and their share.
    fn rest(&self, chances: &[f32]) -> (f32, f32) {
        let rest = 1.0 - self.target.iter().map(|&(_, share)| share).sum::<f32>();
        if rest <= 0.0 {
            return (1.0, 0.0);
        }
        let mut unnamed = chances.to_vec();
        self.target.iter().filter_map(|named| named.0).for_each(|option| unnamed[option] = 0.0);
        match unnamed.iter().sum() {
            chance @ 1e-20.. => (chance, rest),
            _ => (1.0, 0.0),
        }
    }
}

#[cfg(test)]
impl Example {
    /// Option `n` has feature `n` alone.
    pub fn simple(options: usize, target: &[(usize, f32)]) -> Self {
        let mut example = Self::default();
        for feature in 0..options as u32 {
            let option = example.add_option(0.0);
            example.add_feature(option, FeatureId(feature));
        }
        target.iter().for_each(|&(option, share)| example.add_target(Some(option), share));
        example
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_are_the_slopes_of_the_loss() {
        let weights = [0.3, -1.0, 0.8, 0.1];
        for target in [&[(1, 1.0)][..], &[(0, 0.5), (3, 0.2)]] {
            let example = Example::simple(4, target);
            let chances = |raised: usize, by: f32| {
                example.probabilities(&example.logits(|logit, f| {
                    logit.add(weights[f.index()] + if f.index() == raised { by } else { 0.0 }, None)
                }))
            };
            for (option, error) in example.errors(&chances(0, 0.0)).into_iter().enumerate() {
                let rise =
                    example.loss(&chances(option, 0.01)) - example.loss(&chances(option, -0.01));
                assert!((rise / 0.02 - error).abs() < 1e-3, "{target:?} {option}");
            }
        }
    }
}
