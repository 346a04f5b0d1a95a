//! The fights that the engine cannot read.
//!
//! No move can gain points, since the lead before it already assumes the best one. So where a move
//! seems to gain far more than noise explains, the searches on one side of it have misread the
//! board, and there is no telling which.

use super::position_eval::PositionEval;

/// The least gain that shows a misreading: in points, in deviations of the playouts' leads, and in
/// standard errors.
const MIN_POINTS: f32 = 5.0;
const MIN_DEVIATIONS: f32 = 0.3;
const MIN_ERRORS: f32 = 2.0;
/// A misreading is taken to last so many moves before and after the one that shows it.
const REACH: usize = 2;

/// For each position, whether it lies in such a fight. `is_set_up_after` tells the moves after
/// which the lead may change for another reason.
pub fn unclear_positions(
    evals: &[PositionEval],
    is_set_up_after: impl Fn(usize) -> bool,
) -> Vec<bool> {
    let mut is_unclear = vec![false; evals.len()];
    for (index, pair) in evals.windows(2).enumerate() {
        let (before, after) = (&pair[0], &pair[1]);
        let error = (before.variance() + after.variance()).sqrt();
        let limit = MIN_POINTS.max(MIN_DEVIATIONS * before.deviation).max(MIN_ERRORS * error);
        // A player who moves twice running, as in placing a handicap, does gain.
        let is_answered = before.to_move != after.to_move && !is_set_up_after(index);
        if is_answered && -before.fall_to(after) >= limit {
            is_unclear[index.saturating_sub(REACH)..evals.len().min(index + REACH + 2)].fill(true);
        }
    }
    is_unclear
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::Color;

    /// Black moves first.
    fn marks(leads: &[f32]) -> String {
        let eval = |(&lead, to_move)| PositionEval::of_lead(to_move, lead);
        let evals: Vec<_> = leads.iter().zip(Color::BOTH.into_iter().cycle()).map(eval).collect();
        unclear_positions(&evals, |_| false).iter().map(|&it| if it { '?' } else { '.' }).collect()
    }

    #[test]
    fn a_loss_that_its_own_player_wins_back_is_a_misreading() {
        assert_eq!(
            marks(&[0.0, 0.0, 0.0, 0.0, 0.0, -14.0, -15.0, -2.0, 0.0, 0.0, 0.0]),
            "....??????."
        );
    }

    #[test]
    fn blunders_by_both_players_are_not() {
        assert_eq!(marks(&[0.0, -20.0, 0.0, -20.0, 0.0, -20.0, -21.0]), ".......");
    }
}
