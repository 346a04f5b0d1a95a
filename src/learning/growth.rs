//! Feature discovery, after Soemers, Piette and Browne (2019): join two features that are active
//! together, if their conjunction correlates with the model's error and not with either of them.

use std::collections::{HashMap, HashSet};

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::corpus::Record;
use super::examples::{Selection, visit_priors};
use super::learner::Learner;
use crate::bits::ones;
use crate::features::{Conjunction, Test, Vocabulary};

/// Each feature proposes this many partners, which are then scored exactly.
const PARTNERS: usize = 12;
/// This many proposals for each wanted feature stay in the race.
const FINALISTS: usize = 20;
const MOST_TESTS: usize = 9;
/// A correlation of fewer standard errors than this is taken for chance.
const SIGNIFICANCE: f32 = 3.0;
/// A few cases can agree by chance, or come from one game.
const FEWEST_CASES: f32 = 100.0;

/// One move in one position.
pub struct Case {
    /// The numbers of the tests that it passes.
    tests: Vec<u16>,
    /// Its probability less its target, scaled for how likely it was to be drawn.
    error: f32,
}

/// From each selected position, `draws` moves in proportion to the size of their errors. Most
/// moves have next to none, and would only cost time.
pub fn cases(
    record: &Record,
    vocabulary: &Vocabulary,
    learner: &Learner,
    selection: &Selection,
    draws: usize,
    rng: &mut Xoshiro256PlusPlus,
) -> Vec<Case> {
    let mut cases = Vec::new();
    visit_priors(record, vocabulary, selection, &mut |choice, tests_of| {
        let mut errors = learner.errors(&choice);
        // No test applies to the pass.
        errors.pop();
        let quantum = errors.iter().map(|error| error.abs()).sum::<f32>() / draws as f32;
        let mut carried = rng.random::<f32>();
        for (option, error) in errors.into_iter().enumerate() {
            carried += error.abs() / quantum.max(f32::MIN_POSITIVE);
            if carried >= 1.0 {
                let error = (carried.floor() * quantum).copysign(error);
                cases.push(Case { tests: tests_of(option), error });
                carried = carried.fract();
            }
        }
    });
    cases
}

/// Up to `most` new conjunctions, the best first.
pub fn discover(cases: &[Case], vocabulary: &Vocabulary, most: usize) -> Vec<Conjunction> {
    let sample = Sample::new(cases);
    let singles = Test::all().filter(|test| test.is_plain() || !vocabulary.is_plain());
    let mut parents: Vec<_> = singles.map(|test| Conjunction::new([test])).collect();
    parents.extend_from_slice(vocabulary.conjunctions());
    parents.sort();
    parents.dedup();
    let parent_cases: Vec<_> = parents.par_iter().map(|parent| sample.having(parent)).collect();

    let mut known: HashSet<_> = parents.iter().cloned().collect();
    let mut proposals = propose(&sample, &parents);
    proposals
        .retain(|(joined, _)| joined.tests().len() <= MOST_TESTS && known.insert(joined.clone()));
    let mut residuals: Vec<_> = sample.errors.clone();
    let spread = residuals.iter().map(|error| error * error).sum::<f32>().sqrt();
    let score = |(joined, parts): (Conjunction, [usize; 2])| {
        let cases = sample.having(&joined);
        let [a, b] = parts.map(|part| sample.likeness(&cases, &parent_cases[part]).abs());
        let novelty = if cases.len() < FEWEST_CASES { 0.0 } else { 1.0 - a.max(b) };
        (novelty * sample.pull(&cases, &residuals).abs(), novelty, joined)
    };
    let mut scored: Vec<_> = proposals.into_par_iter().map(score).collect();
    scored.retain(|&(score, ..)| score > 0.0);
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let finalist = |(_, novelty, joined)| (sample.having(&joined), novelty, joined);
    let mut finalists: Vec<_> = scored.into_iter().take(FINALISTS * most).map(finalist).collect();

    // What one winner explains is taken out of the errors, so that its look-alikes lose.
    let mut winners = Vec::new();
    while winners.len() < most {
        let pulls: Vec<_> =
            finalists.par_iter().map(|it| sample.pull(&it.0, &residuals).abs()).collect();
        let is_telling =
            |&index: &usize| pulls[index] / spread * (cases.len() as f32).sqrt() > SIGNIFICANCE;
        let score = |index: usize| pulls[index] * finalists[index].1;
        let best =
            (0..finalists.len()).filter(is_telling).max_by(|&a, &b| score(a).total_cmp(&score(b)));
        let Some((cases, _, winner)) = best.map(|best| finalists.swap_remove(best)) else { break };
        let mean = cases.members().map(|case| residuals[case]).sum::<f32>() / cases.len();
        cases.members().for_each(|case| residuals[case] -= mean);
        centre(&mut residuals);
        winners.push(winner);
    }
    winners
}

/// For each parent, its most promising conjunctions with an image of any parent, and their parts.
fn propose(sample: &Sample, parents: &[Conjunction]) -> Vec<(Conjunction, [usize; 2])> {
    let mut images: Vec<(Vec<Test>, usize)> = (parents.iter().enumerate())
        .flat_map(|(number, parent)| (0..8).map(move |symmetry| (parent.image(symmetry), number)))
        .collect();
    images.sort();
    images.dedup();
    let numbers: HashMap<_, _> =
        images.iter().enumerate().map(|(n, image)| (&image.0, n)).collect();
    let turned: Vec<[usize; 8]> = (images.iter())
        .map(|(tests, _)| {
            std::array::from_fn(|symmetry| numbers[&Conjunction::turn(tests, symmetry)])
        })
        .collect();
    let cases_of: Vec<_> = images.par_iter().map(|(tests, _)| sample.passing(tests)).collect();
    let mut active = vec![Vec::new(); sample.errors.len()];
    for (image, cases) in (0u32..).zip(&cases_of) {
        cases.members().for_each(|case| active[case].push(image));
    }
    // Each case counts in all eight orientations.
    let counts: Vec<f32> =
        turned.iter().map(|all| all.iter().map(|&it| cases_of[it].len()).sum()).collect();

    let of_parent = |(number, parent): (usize, &Conjunction)| {
        let upright = numbers[&parent.image(0)];
        let mut pairs = vec![(0.0f32, 0.0f32); images.len()];
        let mut own_images = turned[upright].to_vec();
        own_images.sort_unstable();
        own_images.dedup();
        for image in own_images {
            let mut beside = vec![(0.0, 0.0); images.len()];
            for case in cases_of[image].members() {
                for &other in &active[case] {
                    let (count, sum) = &mut beside[other as usize];
                    (*count, *sum) = (*count + 1.0, *sum + sample.errors[case]);
                }
            }
            for symmetry in (0..8).filter(|&symmetry| turned[image][symmetry] == upright) {
                for (other, (count, sum)) in beside.iter().enumerate() {
                    let pair = &mut pairs[turned[other][symmetry]];
                    *pair = (pair.0 + count, pair.1 + sum);
                }
            }
        }
        let promise = |other: usize| {
            let (count, sum) = pairs[other];
            sum.abs() / count.sqrt() * (1.0 - (count / counts[upright].min(counts[other])).sqrt())
        };
        let mut partners: Vec<_> = (0..images.len())
            .filter(|&other| pairs[other].0 >= FEWEST_CASES)
            .map(|other| (promise(other), other))
            .collect();
        partners.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        // A symmetrical parent meets the images of one partner with equal promise.
        partners.dedup_by_key(|&mut (_, other)| images[other].1);
        let join = |(_, other): (f32, usize)| {
            let (tests, partner) = &images[other];
            (Conjunction::new(parent.tests().iter().chain(tests).copied()), [number, *partner])
        };
        partners.into_iter().take(PARTNERS).map(join).collect::<Vec<_>>()
    };
    parents.par_iter().enumerate().flat_map_iter(of_parent).collect()
}

/// The cases, turned round so that a test lists those that pass it.
struct Sample {
    by_test: Vec<CaseSet>,
    /// With a mean of zero.
    errors: Vec<f32>,
}

impl Sample {
    fn new(cases: &[Case]) -> Self {
        let mut by_test = vec![CaseSet(vec![0; cases.len().div_ceil(64)]); Test::COUNT];
        for (index, case) in cases.iter().enumerate() {
            for &test in &case.tests {
                by_test[usize::from(test)].0[index / 64] |= 1 << (index % 64);
            }
        }
        let mut errors: Vec<_> = cases.iter().map(|case| case.error).collect();
        centre(&mut errors);
        Self { by_test, errors }
    }

    fn passing(&self, tests: &[Test]) -> CaseSet {
        let of_test =
            |test: &Test| &self.by_test[test.number().expect("it is made of known tests")];
        let first = of_test(&tests[0]).clone();
        tests[1..].iter().fold(first, |all, test| all.merge(of_test(test), |a, b| a & b))
    }

    /// The cases that match it in any orientation.
    fn having(&self, conjunction: &Conjunction) -> CaseSet {
        let image = |symmetry| self.passing(&conjunction.image(symmetry));
        (1..8).fold(image(0), |any, symmetry| any.merge(&image(symmetry), |a, b| a | b))
    }

    /// The correlation of belonging to `set` with `errors`, times the length of those.
    fn pull(&self, set: &CaseSet, errors: &[f32]) -> f32 {
        set.members().map(|case| errors[case]).sum::<f32>() / self.spread(set)
    }

    /// The correlation of belonging to `a` with belonging to `b`.
    fn likeness(&self, a: &CaseSet, b: &CaseSet) -> f32 {
        let both = a.clone().merge(b, |a, b| a & b).len();
        (both - a.len() * b.len() / self.errors.len() as f32) / (self.spread(a) * self.spread(b))
    }

    fn spread(&self, set: &CaseSet) -> f32 {
        (set.len() * (1.0 - set.len() / self.errors.len() as f32)).max(0.5).sqrt()
    }
}

fn centre(errors: &mut [f32]) {
    let mean = errors.iter().sum::<f32>() / errors.len() as f32;
    errors.iter_mut().for_each(|error| *error -= mean);
}

/// A bit for each case.
#[derive(Clone)]
struct CaseSet(Vec<u64>);

impl CaseSet {
    fn len(&self) -> f32 {
        self.0.iter().map(|word| word.count_ones()).sum::<u32>() as f32
    }

    fn members(&self) -> impl Iterator<Item = usize> {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::features::Trait;
    use crate::learning::generator;

    /// Random stones round each move, and an error that `error_of` takes from their tests.
    fn random_cases(error_of: impl Fn(&[Test], f32) -> f32) -> Vec<Case> {
        let mut rng = generator(&[1]);
        let mut case = || {
            let places = Test::all().filter(|test| test.what == Trait::Empty);
            let mut content = || {
                [Trait::Empty, Trait::Empty, Trait::Empty, Trait::Own, Trait::Enemy]
                    [rng.random_range(0..5)]
            };
            let tests: Vec<_> = places.map(|test| Test { what: content(), ..test }).collect();
            let error = error_of(&tests, rng.random_range(-1.0..1.0));
            Case { tests: tests.iter().map(|test| test.number().unwrap() as u16).collect(), error }
        };
        (0..6000).map(|_| case()).collect()
    }

    #[test]
    fn a_planted_pair_is_found_in_any_orientation() {
        let planted = Conjunction::new([
            Test { what: Trait::Own, step: (0, 1) },
            Test { what: Trait::Enemy, step: (2, 1) },
        ]);
        let cases = random_cases(|tests, noise| {
            let holds = |symmetry| planted.image(symmetry).iter().all(|test| tests.contains(test));
            f32::from((0..8).any(holds)) + 0.01 * noise
        });
        let found = discover(&cases, &Vocabulary::of_single_points(), 1);
        assert_eq!(found, [planted]);
    }

    #[test]
    fn without_errors_or_cases_nothing_is_found() {
        let vocabulary = Vocabulary::of_single_points();
        assert!(discover(&random_cases(|_, _| 0.0), &vocabulary, 5).is_empty());
        assert!(discover(&[], &vocabulary, 5).is_empty());
    }
}
