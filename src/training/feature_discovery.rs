//! Feature discovery, after Soemers, Piette and Browne, "Biasing MCTS with Features for General
//! Games" (2019): join two features that are active together, if their conjunction correlates with
//! the model's error and not with either of them.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::error_sample::{Case, ErrorSample, centre};
use crate::policy::features::{Condition, Conjunction, FeatureSet};

/// Each feature proposes this many partners, which are then scored exactly.
const PARTNERS: usize = 12;
/// For each feature wanted, this many of the best proposals are kept for the greedy selection.
const FINALISTS: usize = 20;
const MAX_CONDITIONS: usize = 9;
/// A correlation of fewer standard errors than this is taken for chance.
const SIGNIFICANCE: f32 = 3.0;
/// A conjunction must cover this many cases. Fewer can agree by chance, or come from one game.
const MIN_CASES: f32 = 100.0;

/// Up to `max_new` new conjunctions, the best first.
pub fn discover(cases: &[Case], feature_set: &FeatureSet, max_new: usize) -> Vec<Conjunction> {
    let sample = ErrorSample::new(cases);
    let singles =
        Condition::all().filter(|condition| condition.is_plain() || !feature_set.is_plain());
    let mut parents: Vec<_> = singles.map(|condition| Conjunction::new([condition])).collect();
    parents.extend_from_slice(feature_set.conjunctions());
    parents.sort();
    parents.dedup();
    let parent_cases: Vec<_> = parents.par_iter().map(|parent| sample.having(parent)).collect();

    let mut known: HashSet<_> = parents.iter().cloned().collect();
    let mut proposals = propose(&sample, &parents);
    proposals.retain(|(joined, _)| {
        joined.tests().len() <= MAX_CONDITIONS && known.insert(joined.clone())
    });
    let mut residuals: Vec<_> = sample.errors.clone();
    let norm = residuals.iter().map(|error| error * error).sum::<f32>().sqrt();
    let score = |(joined, parts): (Conjunction, [usize; 2])| {
        let cases = sample.having(&joined);
        let [a, b] = parts.map(|part| sample.correlation(&cases, &parent_cases[part]).abs());
        let novelty = if cases.len() < MIN_CASES { 0.0 } else { 1.0 - a.max(b) };
        (novelty * sample.error_correlation(&cases, &residuals).abs(), novelty, joined)
    };
    let mut scored: Vec<_> = proposals.into_par_iter().map(score).collect();
    scored.retain(|&(score, ..)| score > 0.0);
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let finalist = |(_, novelty, joined)| (sample.having(&joined), novelty, joined);
    let mut finalists: Vec<_> =
        scored.into_iter().take(FINALISTS * max_new).map(finalist).collect();

    // Greedy selection: what one winner explains is taken out of the errors, so that near copies of
    // it lose.
    let mut winners = Vec::new();
    while winners.len() < max_new {
        let correlations: Vec<_> = finalists
            .par_iter()
            .map(|it| sample.error_correlation(&it.0, &residuals).abs())
            .collect();
        let is_significant = |&index: &usize| {
            correlations[index] / norm * (cases.len() as f32).sqrt() > SIGNIFICANCE
        };
        let score = |index: usize| correlations[index] * finalists[index].1;
        let best = (0..finalists.len())
            .filter(is_significant)
            .max_by(|&a, &b| score(a).total_cmp(&score(b)));
        let Some((cases, _, winner)) = best.map(|best| finalists.swap_remove(best)) else { break };
        let mean = cases.members().map(|case| residuals[case]).sum::<f32>() / cases.len();
        cases.members().for_each(|case| residuals[case] -= mean);
        centre(&mut residuals);
        winners.push(winner);
    }
    winners
}

/// For each parent, its most promising conjunctions with an image of any parent, and their parts.
fn propose(sample: &ErrorSample, parents: &[Conjunction]) -> Vec<(Conjunction, [usize; 2])> {
    let mut images: Vec<(Vec<Condition>, usize)> = (parents.iter().enumerate())
        .flat_map(|(number, parent)| (0..8).map(move |symmetry| (parent.image(symmetry), number)))
        .collect();
    images.sort();
    images.dedup();
    let numbers: HashMap<_, _> =
        images.iter().enumerate().map(|(n, image)| (&image.0, n)).collect();
    let turned: Vec<[usize; 8]> = (images.iter())
        .map(|(conditions, _)| {
            std::array::from_fn(|symmetry| numbers[&Conjunction::turn(conditions, symmetry)])
        })
        .collect();
    let cases_of: Vec<_> =
        images.par_iter().map(|(conditions, _)| sample.passing(conditions)).collect();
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
        let rough_score = |other: usize| {
            let (count, sum) = pairs[other];
            sum.abs() / count.sqrt() * (1.0 - (count / counts[upright].min(counts[other])).sqrt())
        };
        let mut partners: Vec<_> = (0..images.len())
            .filter(|&other| pairs[other].0 >= MIN_CASES)
            .map(|other| (rough_score(other), other))
            .collect();
        partners.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        // A symmetrical parent meets the images of one partner with equal scores.
        partners.dedup_by_key(|&mut (_, other)| images[other].1);
        let join = |(_, other): (f32, usize)| {
            let (conditions, partner) = &images[other];
            (Conjunction::new(parent.tests().iter().chain(conditions).copied()), [number, *partner])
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
    use crate::training::seeded_rng;

    /// Random stones round each move, and an error that `error_of` takes from their conditions.
    fn random_cases(error_of: impl Fn(&[Condition], f32) -> f32) -> Vec<Case> {
        let mut rng = seeded_rng(&[1]);
        let mut case = || {
            let places = Condition::all().filter(|condition| condition.what == Predicate::Empty);
            let mut content = || {
                [
                    Predicate::Empty,
                    Predicate::Empty,
                    Predicate::Empty,
                    Predicate::Own,
                    Predicate::Enemy,
                ][rng.random_range(0..5)]
            };
            let conditions: Vec<_> =
                places.map(|condition| Condition { what: content(), ..condition }).collect();
            let error = error_of(&conditions, rng.random_range(-1.0..1.0));
            Case {
                conditions: conditions
                    .iter()
                    .map(|condition| condition.number().unwrap() as u16)
                    .collect(),
                error,
            }
        };
        (0..6000).map(|_| case()).collect()
    }

    #[test]
    fn a_planted_pair_is_found_in_any_orientation() {
        let planted = Conjunction::new([
            Condition { what: Predicate::Own, step: (0, 1) },
            Condition { what: Predicate::Enemy, step: (2, 1) },
        ]);
        let cases = random_cases(|conditions, noise| {
            let holds = |symmetry| {
                planted.image(symmetry).iter().all(|condition| conditions.contains(condition))
            };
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
