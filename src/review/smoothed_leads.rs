//! The lead on either side of a move, as the game's own course shows it.
//!
//! A short search often errs for one position alone. A real loss lasts.

use super::position_eval::{Estimate, PositionEval};

/// A lead is averaged with those one, two and three moves further from the move under review, with
/// these weights. Its own weight is what remains.
const WEIGHTS: [f32; 3] = [0.2, 0.06, 0.06];
/// In that average, a neighbouring lead may differ by at most this many deviations of the playouts.
/// A larger step is another move's blunder, which must not count against this move.
const REACH: f32 = 0.25;
/// No move can gain points. So if the player's next move seems to, the lead after this move was
/// misjudged, and its error grows by this much for each point gained.
const ERROR_PER_GAIN: f32 = 2.2;

#[derive(Clone, Copy)]
pub struct SmoothedLeads {
    pub before: Estimate,
    pub after: Estimate,
}

impl SmoothedLeads {
    /// The leads round the move from position `index` to the next. `evals` must not span a setup.
    pub fn new(evals: &[PositionEval], index: usize) -> Self {
        let (earlier, later) = evals.split_at(index + 1);
        let reach = REACH * evals[index].deviation;
        let mut after = smoothed(later.iter().map(PositionEval::estimate), reach);
        if let [_, own_turn, next, ..] = later
            && own_turn.to_move == evals[index].to_move
        {
            after.variance += (ERROR_PER_GAIN * own_turn.fall_to(next).min(0.0)).powi(2);
        }
        Self { before: smoothed(earlier.iter().rev().map(PositionEval::estimate), reach), after }
    }

    /// The points that Black gained.
    pub fn rise(&self) -> f32 {
        self.after.lead - self.before.lead
    }
}

/// The first estimate, averaged with those that follow.
fn smoothed(mut estimates: impl Iterator<Item = Estimate>, reach: f32) -> Estimate {
    let own = estimates.next().expect("a position on either side of a move");
    let (mut lead, mut variance, mut own_weight) = (own.lead, 0.0, 1.0);
    for (neighbour, weight) in estimates.zip(WEIGHTS) {
        lead += weight * (neighbour.lead - own.lead).clamp(-reach, reach);
        variance += weight * weight * neighbour.variance;
        own_weight -= weight;
    }
    Estimate { lead, variance: variance + own_weight * own_weight * own.variance }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steady(leads: &[f32], reach: f32) -> Estimate {
        smoothed(leads.iter().map(|&lead| Estimate { lead, variance: 4.0 }), reach)
    }

    #[test]
    fn a_passing_dip_shrinks_and_a_lasting_one_stays() {
        assert!((steady(&[-10.0, 0.0, 0.0, 0.0, 50.0], 20.0).lead + 6.8).abs() < 1e-4);
        let lasting = steady(&[-10.0; 4], 20.0);
        assert_eq!(lasting.lead, -10.0);
        assert!(lasting.variance < 2.1);
    }

    #[test]
    fn a_later_blunder_is_not_laid_at_this_move() {
        assert!((steady(&[0.0, 0.0, -80.0, -80.0], 5.0).lead + 0.6).abs() < 1e-4);
        assert_eq!(steady(&[0.0, 80.0], 0.0).lead, 0.0);
    }

    #[test]
    fn a_loss_that_the_next_move_partly_wins_back_is_less_sure() {
        use crate::go::Color;
        let error = |leads: [f32; 4]| {
            let turns = leads.into_iter().zip(Color::BOTH.into_iter().cycle());
            let evals: Vec<_> =
                turns.map(|(lead, color)| PositionEval::of_lead(color, lead)).collect();
            SmoothedLeads::new(&evals, 0).after.variance.sqrt()
        };
        assert!(error([0.0, -12.0, -14.0, -14.0]) < 1.0 && error([0.0, -12.0, -14.0, -9.0]) > 10.0);
    }

    #[test]
    fn the_last_position_stands_alone() {
        let alone = steady(&[3.0], 5.0);
        assert_eq!((alone.lead, alone.variance), (3.0, 4.0));
    }
}
