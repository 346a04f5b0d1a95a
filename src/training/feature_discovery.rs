//! Feature discovery, after Soemers, Piette and Browne (2019): join two features that are active
//! together, if their conjunction correlates with the model's error and not with either of them.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::cases::{Case, Sample, centre};
use crate::policy::features::{Condition, Conjunction, FeatureSet};

/// Each feature proposes this many partners, which are then scored exactly.
const PARTNERS: usize = 12;
/// This many proposals for each wanted feature stay in the race.
const FINALISTS: usize = 20;
const MAX_TESTS: usize = 9;
/// A correlation of fewer standard errors than this is taken for chance.
const SIGNIFICANCE: f32 = 3.0;
/// A few cases can agree by chance, or come from one game.
const MIN_CASES: f32 = 100.0;

/// Up to `most` new conjunctions, the best first.
pub fn discover(cases: &[Case], feature_set: &FeatureSet, most: usize) -> Vec<Conjunction> {
    let sample = Sample::new(cases);
    let singles = Condition::all().filter(|test| test.is_plain() || !feature_set.is_plain());
    let mut parents: Vec<_> = singles.map(|test| Conjunction::new([test])).collect();
    parents.extend_from_slice(feature_set.conjunctions());
    parents.sort();
    parents.dedup();
    let parent_cases: Vec<_> = parents.par_iter().map(|parent| sample.having(parent)).collect();

    let mut known: HashSet<_> = parents.iter().cloned().collect();
    let mut proposals = propose(&sample, &parents);
    proposals
        .retain(|(joined, _)| joined.tests().len() <= MAX_TESTS && known.insert(joined.clone()));
    let mut residuals: Vec<_> = sample.errors.clone();
    let spread = residuals.iter().map(|error| error * error).sum::<f32>().sqrt();
    let score = |(joined, parts): (Conjunction, [usize; 2])| {
        let cases = sample.having(&joined);
        let [a, b] = parts.map(|part| sample.likeness(&cases, &parent_cases[part]).abs());
        let novelty = if cases.len() < MIN_CASES { 0.0 } else { 1.0 - a.max(b) };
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
    let mut images: Vec<(Vec<Condition>, usize)> = (parents.iter().enumerate())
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
            .filter(|&other| pairs[other].0 >= MIN_CASES)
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

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::policy::features::Predicate;
    use crate::training::generator;

    /// Random stones round each move, and an error that `error_of` takes from their tests.
    fn random_cases(error_of: impl Fn(&[Condition], f32) -> f32) -> Vec<Case> {
        let mut rng = generator(&[1]);
        let mut case = || {
            let places = Condition::all().filter(|test| test.what == Predicate::Empty);
            let mut content = || {
                [
                    Predicate::Empty,
                    Predicate::Empty,
                    Predicate::Empty,
                    Predicate::Own,
                    Predicate::Enemy,
                ][rng.random_range(0..5)]
            };
            let tests: Vec<_> = places.map(|test| Condition { what: content(), ..test }).collect();
            let error = error_of(&tests, rng.random_range(-1.0..1.0));
            Case { tests: tests.iter().map(|test| test.number().unwrap() as u16).collect(), error }
        };
        (0..6000).map(|_| case()).collect()
    }

    #[test]
    fn a_planted_pair_is_found_in_any_orientation() {
        let planted = Conjunction::new([
            Condition { what: Predicate::Own, step: (0, 1) },
            Condition { what: Predicate::Enemy, step: (2, 1) },
        ]);
        let cases = random_cases(|tests, noise| {
            let holds = |symmetry| planted.image(symmetry).iter().all(|test| tests.contains(test));
            f32::from((0..8).any(holds)) + 0.01 * noise
        });
        let found = discover(&cases, &FeatureSet::of_single_points(), 1);
        assert_eq!(found, [planted]);
    }

    #[test]
    fn without_errors_or_cases_nothing_is_found() {
        let feature_set = FeatureSet::of_single_points();
        assert!(discover(&random_cases(|_, _| 0.0), &feature_set, 5).is_empty());
        assert!(discover(&[], &feature_set, 5).is_empty());
    }
}
