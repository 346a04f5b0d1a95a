//! From the playouts' mean score to the score that good players would reach.
//!
//! Playouts blunder, so they blur what a good player would hold. The weights were fitted to
//! model-labelled training games; docs/performance.md has the errors that remain.

use super::Outlook;
use crate::go::{Color, Position};
use crate::search::{Histogram, Ownership};

/// A rare collapse of a large group drags the mean, so it moves this far towards the typical lead.
const TYPICAL: f32 = 0.6;
/// The quantiles that make the typical lead. The median alone jumps by whole points.
const MIDDLE: [f64; 5] = [0.42, 0.46, 0.5, 0.54, 0.58];
/// A stone in doubt meets its likelier fate more often than playouts find.
const LEANING: f32 = 0.4;
/// And the move is worth more, by the root of the doubt on the whole board.
const INITIATIVE: f32 = 0.07;

/// The points to add to the mean lead of `mover`, who is to play. On a settled board, none.
pub fn correction(
    position: &Position,
    mover: Color,
    ownership: &Ownership,
    leads: &Histogram,
) -> f32 {
    let typical: f32 = MIDDLE.map(|share| leads.quantile(share) / MIDDLE.len() as f32).iter().sum();
    let dragged = mover.sign() * (typical - leads.mean_of(|lead| lead));
    let (mut blurred, mut total_doubt) = (0.0, 0.0);
    for point in position.size().points() {
        let [own, enemy] = [mover, !mover].map(|owner| ownership.share(point, Some(owner)));
        // The variance of the point's worth.
        let doubt = own + enemy - (own - enemy).powi(2);
        if position.at(point).is_some() {
            blurred += doubt * (own - enemy);
        }
        total_doubt += doubt;
    }
    TYPICAL * dragged + LEANING * blurred + INITIATIVE * total_doubt.max(0.0).sqrt()
}

/// From the statistics of playouts to a forecast of a game between good players.
pub fn forecast(outlook: Outlook) -> Outlook {
    let deviation = 0.5 * outlook.deviation;
    let win_rate = 0.5 * libm::erfcf(-outlook.lead / (deviation + 0.01) / std::f32::consts::SQRT_2);
    Outlook { win_rate, deviation, ..outlook }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::{Lead, Size};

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
