//! From the playouts' mean score to the score that good players would reach.
//!
//! Playouts blunder, so they blur what a good player would hold. The weights were fitted to
//! model-labelled training games; docs/figures.md has the errors that remain.

use serde::{Deserialize, Serialize};

use crate::go::{Color, Position};
use crate::search::tree::ScoreSummary;
use crate::search::{Histogram, Ownership};

/// A few playouts that lose a large group distort the mean lead. So the mean is moved by this share
/// of the way to the typical lead.
const TYPICAL: f32 = 0.6;
/// The quantiles that make the typical lead. The median alone jumps by whole points.
const MIDDLE: [f64; 5] = [0.42, 0.46, 0.5, 0.54, 0.58];
/// Stones whose ownership varies end up with their likelier owner more often than playouts find.
/// This is the weight of that correction.
const SHARPENING: f32 = 0.4;
/// The points added for the side to move on 9x9, unless the board is settled. They fall to none on
/// 19x19. That is fitted so that the lead leans to neither player: a GUI subtracts successive leads,
/// and shows a lean as mistakes.
const TEMPO: f32 = 0.4;
/// The final score's deviation as a share of the playouts'. The final scores of the training games,
/// which are loosely played, suggest 0.6, and their labelled win rates 0.45.
const FINAL_DEVIATION: f32 = 0.5;
/// Makes the logistic curve resemble the normal distribution function, with longer tails.
const LOGISTIC_SCALE: f32 = 1.7;
/// Moves that are worth searching are taken to differ by about three points.
const MOVE_VARIANCE: f32 = 9.0;

/// Statistics of the playouts through a node, which no window has touched.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outlook {
    /// The share of playouts won, with a draw as a half.
    pub win_rate: f32,
    /// The expected lead in points, komi included: the playouts' mean, corrected for their blunders
    /// by the same amount for the position and for all its moves.
    pub lead: f32,
    /// The standard deviation of the lead.
    pub deviation: f32,
}

impl Outlook {
    pub(super) fn new(summary: ScoreSummary, color: Color, correction: f32) -> Self {
        let (win_rate, lead) = (color.share(summary.win_rate), color.sign() * summary.local_mean);
        Self { win_rate, lead: lead + correction, deviation: summary.deviation }
    }
}

/// The points to add to the mean lead of `mover`, who is to play. On a settled board, none.
pub fn correction(
    position: &Position,
    mover: Color,
    ownership: &Ownership,
    leads: &Histogram,
) -> f32 {
    let typical: f32 = MIDDLE.map(|share| leads.quantile(share) / MIDDLE.len() as f32).iter().sum();
    let dragged = mover.sign() * (typical - leads.mean_of(|lead| lead));
    let (mut blurred, mut total_variance) = (0.0, 0.0);
    for point in position.size().points() {
        let [own, enemy] = [mover, !mover].map(|owner| ownership.share(point, Some(owner)));
        let variance = ownership.deviation(point).powi(2);
        if position.at(point).is_some() {
            blurred += variance * (own - enemy);
        }
        total_variance += variance;
    }
    let side = (position.size().area() as f32).sqrt();
    let tempo = TEMPO * ((19.0 - side) / 10.0).clamp(0.0, 1.0);
    TYPICAL * dragged + SHARPENING * blurred + tempo * total_variance.clamp(0.0, 1.0).sqrt()
}

/// From the statistics of playouts to a forecast of a real game.
pub fn forecast(outlook: Outlook) -> Outlook {
    let deviation = FINAL_DEVIATION * outlook.deviation;
    let deviations_ahead = outlook.lead / (deviation + f32::EPSILON);
    let win_rate = 1.0 / (1.0 + libm::expf(-LOGISTIC_SCALE * deviations_ahead));
    Outlook { win_rate, deviation, ..outlook }
}

/// A move's outlook from so many `playouts`, with its lead drawn towards the position's as far as
/// the difference is likely to be noise. This is the posterior mean under a normal prior.
pub fn shrink(of_move: Outlook, playouts: u32, of_position: Outlook) -> Outlook {
    let noise = of_move.deviation.max(of_position.deviation).powi(2) / playouts as f32;
    let trust = MOVE_VARIANCE / (MOVE_VARIANCE + noise);
    Outlook { lead: of_position.lead + trust * (of_move.lead - of_position.lead), ..of_move }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::{Lead, Size};

    #[test]
    fn a_forecast_is_sure_only_where_the_playouts_agree() {
        let chance =
            |lead, deviation| forecast(Outlook { win_rate: 0.3, lead, deviation }).win_rate;
        assert_eq!([chance(0.5, 0.0), chance(0.0, 0.0), chance(-0.5, 0.0)], [1.0, 0.5, 0.0]);
        assert!((chance(20.0, 40.0) - 0.84).abs() < 0.01);
    }

    #[test]
    fn a_moves_lead_is_believed_as_far_as_its_playouts_bear_it_out() {
        let loss = |deviation, playouts| {
            let outlook = |lead| Outlook { win_rate: 0.5, lead, deviation };
            5.0 - shrink(outlook(-5.0), playouts, outlook(5.0)).lead
        };
        assert!(loss(45.0, 15) < 1.0 && loss(45.0, 15_000) > 9.5 && loss(0.0, 15) == 10.0);
    }

    #[test]
    fn a_rare_collapse_counts_for_less_and_a_sure_result_stands() {
        let size = Size::square(9).unwrap();
        let (position, ownership) = (Position::empty(size), Ownership::new(size));
        let mut leads = Histogram::new(Lead(0), 81);
        (0..9).for_each(|_| leads.record(Lead(10)));
        assert!(correction(&position, Color::Black, &ownership, &leads).abs() < 1e-4);

        // The mean falls from 5 to 0.
        leads.record(Lead(-90));
        for (mover, points) in [(Color::Black, 3.0), (Color::White, -3.0)] {
            assert!((correction(&position, mover, &ownership, &leads) - points).abs() < 1e-4);
        }
    }
}
