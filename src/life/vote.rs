//! The choice of a first move, on which the search and the solver of every goal have a say.

use super::ensemble::Ensemble;
use super::goal::{Goal, shares};
use super::search::Candidate;
use crate::go::Color;

/// What all of the search's visits count for, where to decide the group counts 1.
const SAY_OF_SEARCH: f32 = 0.25;

/// The search's order of the first moves, but with the winner of the vote first.
pub fn ranked(first: Color, goals: &[Goal], search: &mut Ensemble) -> Vec<Candidate> {
    let mut ranked = search.ranked(first);
    let total = ranked.iter().map(|it| it.visits).sum::<f32>().max(1.0);
    let mut votes: Vec<_> = ranked.iter().map(|it| SAY_OF_SEARCH * it.visits / total).collect();
    // The search's choice may have been found too late to have the most visits.
    let most = votes.iter().copied().fold(0.0, f32::max);
    votes.iter_mut().take(1).for_each(|vote| *vote = most);
    for (goal, share) in goals.iter().zip(shares(goals)) {
        for (mv, gain) in goal.proof.prover.gains(first) {
            let place = ranked.iter().position(|it| it.mv == mv);
            place.inspect(|&place| votes[place] += share * gain);
        }
    }
    if let Some(winner) = (0..votes.len()).min_by(|&a, &b| votes[b].total_cmp(&votes[a])) {
        ranked[..=winner].rotate_right(1);
    }
    ranked
}
