//! A sample of moves with the prior's error on each, from which features are discovered.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::adagrad::AdaGrad;
use super::corpus::TrainingGame;
use super::extraction::{Selection, visit_priors};
use crate::board::ones;
use crate::policy::features::{Condition, Conjunction, FeatureSet};

/// One sampled move in one position.
pub struct Case {
    /// The numbers of the conditions that hold for it.
    pub conditions: Vec<u16>,
    /// Its probability less its target, scaled for how likely it was to be drawn.
    pub error: f32,
}

/// Draws `draws` moves from each selected position, by systematic sampling in proportion to the
/// size of their errors. Most moves have next to none, and would only cost time.
pub fn draw_cases(
    record: &TrainingGame,
    feature_set: &FeatureSet,
    adagrad: &AdaGrad,
    selection: &Selection,
    draws: usize,
    rng: &mut Xoshiro256PlusPlus,
) -> Vec<Case> {
    let mut cases = Vec::new();
    visit_priors(record, feature_set, selection, &mut |example, conditions_of| {
        let mut errors = adagrad.errors(&example);
        // No condition applies to the pass.
        errors.pop();
        let quantum = errors.iter().map(|error| error.abs()).sum::<f32>() / draws as f32;
        let mut carried = rng.random::<f32>();
        for (option, error) in errors.into_iter().enumerate() {
            carried += error.abs() / quantum.max(f32::MIN_POSITIVE);
            if carried >= 1.0 {
                let error = (carried.floor() * quantum).copysign(error);
                cases.push(Case { conditions: conditions_of(option), error });
                carried = carried.fract();
            }
        }
    });
    cases
}

/// The cases as an inverted index: for each condition, the cases for which it holds.
pub struct ErrorSample {
    by_condition: Vec<CaseSet>,
    /// Each case's error, less the mean of all.
    pub errors: Vec<f32>,
}

impl ErrorSample {
    pub fn new(cases: &[Case]) -> Self {
        let mut by_condition = vec![CaseSet(vec![0; cases.len().div_ceil(64)]); Condition::COUNT];
        for (index, case) in cases.iter().enumerate() {
            for &condition in &case.conditions {
                by_condition[usize::from(condition)].0[index / 64] |= 1 << (index % 64);
            }
        }
        let mut errors: Vec<_> = cases.iter().map(|case| case.error).collect();
        centre(&mut errors);
        Self { by_condition, errors }
    }

    /// The cases for which all of `conditions` hold.
    pub fn passing(&self, conditions: &[Condition]) -> CaseSet {
        let of_condition = |condition: &Condition| {
            &self.by_condition[condition.number().expect("it is made of known conditions")]
        };
        let first = of_condition(&conditions[0]).clone();
        conditions[1..]
            .iter()
            .fold(first, |all, condition| all.merge(of_condition(condition), |a, b| a & b))
    }

    /// The cases that match `conjunction` in any orientation.
    pub fn having(&self, conjunction: &Conjunction) -> CaseSet {
        let image = |symmetry| self.passing(&conjunction.image(symmetry));
        (1..8).fold(image(0), |any, symmetry| any.merge(&image(symmetry), |a, b| a | b))
    }

    /// The correlation of belonging to `set` with `errors`, times the Euclidean norm of `errors`.
    pub fn error_correlation(&self, set: &CaseSet, errors: &[f32]) -> f32 {
        set.members().map(|case| errors[case]).sum::<f32>() / self.norm(set)
    }

    /// The correlation of belonging to `a` with belonging to `b`.
    pub fn correlation(&self, a: &CaseSet, b: &CaseSet) -> f32 {
        let both = a.clone().merge(b, |a, b| a & b).len();
        (both - a.len() * b.len() / self.errors.len() as f32) / (self.norm(a) * self.norm(b))
    }

    /// The Euclidean norm of the set's indicator, less its mean.
    fn norm(&self, set: &CaseSet) -> f32 {
        (set.len() * (1.0 - set.len() / self.errors.len() as f32)).max(0.5).sqrt()
    }
}

/// Subtracts the mean.
pub fn centre(errors: &mut [f32]) {
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    errors.iter_mut().for_each(|error| *error -= mean);
}

/// A set of cases, with a bit for each.
#[derive(Clone)]
pub struct CaseSet(Vec<u64>);

impl CaseSet {
    pub fn len(&self) -> f32 {
        self.0.iter().map(|word| word.count_ones()).sum::<u32>() as f32
    }

    pub fn members(&self) -> impl Iterator<Item = usize> {
        self.0
            .iter()
            .enumerate()
            .flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit))
    }

    fn merge(mut self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(word, &more)| *word = combine(*word, more));
        self
    }
}
