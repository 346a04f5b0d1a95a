//! The part of the board on which two moves differ.
//!
//! Two searches never agree on a fight that neither move touches, and that difference is noise.
//! The area has to be generous, since what a forcing move gains lies far from it.

use super::regions::distance_to;
use crate::go::{Point, Size};

/// Every point this near to a move of either variation is affected.
const NEAR: usize = 6;
/// So is a point whose ownership, from -1 to 1, differs by this much and the same way in every trial.
const CLEAR_CHANGE: f32 = 0.1;
/// And so is a neighbour of an affected point that differs by this much the same way, which brings
/// in the whole of a long group.
const SLIGHT_CHANGE: f32 = 0.05;

/// For each point, whether it is affected. `mean` and each of the `trials` hold the difference in
/// ownership between the two moves.
pub fn affected_area(size: Size, moves: &[Point], mean: &[f32], trials: &[Vec<f32>]) -> Vec<bool> {
    let is_seed = |&point: &Point| {
        let index = size.index(point);
        let agrees = |trial: &Vec<f32>| trial[index] * mean[index].signum() >= CLEAR_CHANGE;
        distance_to(point, moves) <= NEAR || trials.iter().all(agrees)
    };
    let mut pending: Vec<_> = size.points().filter(is_seed).collect();
    let mut is_affected = vec![false; size.area()];
    pending.iter().for_each(|&point| is_affected[size.index(point)] = true);
    while let Some(point) = pending.pop() {
        let change = mean[size.index(point)];
        for near in size.neighbors(point).filter(|_| change.abs() >= SLIGHT_CHANGE) {
            let index = size.index(near);
            if mean[index] * change.signum() >= SLIGHT_CHANGE && !is_affected[index] {
                is_affected[index] = true;
                pending.push(near);
            }
        }
    }
    is_affected
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_far_fight_counts_only_if_every_trial_shows_it() {
        let size = Size::square(19).unwrap();
        let [near, steady, noisy, quiet] = ["D6", "R17", "C17", "R3"].map(|it| it.parse().unwrap());
        let change = |at_noisy: f32| -> Vec<f32> {
            let of = |point| if point == noisy { at_noisy } else { f32::from(point == steady) };
            size.points().map(of).collect()
        };
        let trials = [change(1.6), change(0.0)];
        let area = affected_area(size, &["C3".parse().unwrap()], &change(0.8), &trials);
        assert_eq!(
            [near, steady, noisy, quiet].map(|it| area[size.index(it)]),
            [true, true, false, false]
        );
    }
}
