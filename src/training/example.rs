//! One softmax over some options, and what it should have given.

use crate::policy::features::{FeatureId, FeatureSet};
use crate::policy::model::softmax;

/// The probability charged for a wanted move that is not among the options.
const UNOFFERED: f32 = 1e-6;
const FEATURE_BITS: u32 = FeatureSet::MAX_FEATURES.ilog2();

#[derive(Default)]
pub struct Example {
    /// For each option, what its sum starts from.
    offsets: Vec<f32>,
    /// An option above one of its features.
    entries: Vec<u32>,
    /// The options that the target names, or `None` for a move that is not one, and their shares.
    /// What these leave belongs to the other options, in any proportion.
    named: Vec<(Option<usize>, f32)>,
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

    pub fn want(&mut self, option: Option<usize>, share: f32) {
        self.named.push((option, share));
    }

    /// The option that the target wants most, if it is one.
    pub fn favourite(&self) -> Option<usize> {
        self.named.iter().min_by(|a, b| b.1.total_cmp(&a.1))?.0
    }

    /// Each feature with its option.
    #[inline(always)]
    pub fn entries(&self) -> impl Iterator<Item = (usize, FeatureId)> {
        let unpack = |&entry: &u32| {
            ((entry >> FEATURE_BITS) as usize, FeatureId(entry % (1 << FEATURE_BITS)))
        };
        self.entries.iter().map(unpack)
    }

    pub fn probabilities(&self, weight: impl Fn(FeatureId) -> f32) -> Vec<f32> {
        let mut sums = self.offsets.clone();
        self.entries().for_each(|(option, feature)| sums[option] += weight(feature));
        softmax(&mut sums);
        sums
    }

    /// The cross-entropy between the target and these probabilities.
    pub fn loss(&self, chances: &[f32]) -> f32 {
        let chance = |option: Option<usize>| option.map_or(UNOFFERED, |option| chances[option]);
        let named = self.named.iter().map(|&(option, share)| (chance(option), share));
        let (rest_chance, rest) = self.rest(chances);
        let terms = named.chain([(rest_chance, rest)]);
        terms.map(|(chance, share)| -share * chance.max(f32::MIN_POSITIVE).ln()).sum()
    }

    /// Each probability less its target, which is the gradient of the loss. Empty if the target
    /// names no option.
    pub fn errors(&self, chances: &[f32]) -> Vec<f32> {
        let named = || self.named.iter().filter_map(|&(option, share)| Some((option?, share)));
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
        let rest = 1.0 - self.named.iter().map(|&(_, share)| share).sum::<f32>();
        if rest <= 0.0 {
            return (1.0, 0.0);
        }
        let mut unnamed = chances.to_vec();
        self.named.iter().filter_map(|named| named.0).for_each(|option| unnamed[option] = 0.0);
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
        let mut choice = Self::default();
        for feature in 0..options as u32 {
            let option = choice.add_option(0.0);
            choice.add_feature(option, FeatureId(feature));
        }
        target.iter().for_each(|&(option, share)| choice.want(Some(option), share));
        choice
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_are_the_slopes_of_the_loss() {
        let weights = [0.3, -1.0, 0.8, 0.1];
        for target in [&[(1, 1.0)][..], &[(0, 0.5), (3, 0.2)]] {
            let choice = Example::simple(4, target);
            let chances = |raised: usize, by: f32| {
                choice.probabilities(|f| {
                    weights[f.index()] + if f.index() == raised { by } else { 0.0 }
                })
            };
            for (option, error) in choice.errors(&chances(0, 0.0)).into_iter().enumerate() {
                let rise =
                    choice.loss(&chances(option, 0.01)) - choice.loss(&chances(option, -0.01));
                assert!((rise / 0.02 - error).abs() < 1e-3, "{target:?} {option}");
            }
        }
    }
}
