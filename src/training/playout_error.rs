//! The squared bias of playouts: how far their expected result lies from the labels.

use std::fmt;

use rand::rngs::Xoshiro256PlusPlus;

use super::position::{Outcome, TrainingPosition, mean_ownership};
use crate::policy::model::Model;
use crate::policy::playout::PlayoutParams;

/// Sums of squared errors, each with its count: of the chance to win, the lead, and ownership.
#[derive(Clone, Copy, Default)]
pub struct PlayoutError([(f64, u32); 3]);

impl PlayoutError {
    /// The error in one position, and the playouts' ownership there.
    pub fn measure(
        position: TrainingPosition<'_>,
        model: &Model,
        params: PlayoutParams,
        playouts: usize,
        rng: &mut Xoshiro256PlusPlus,
    ) -> (Self, Vec<f32>) {
        let (outcomes, label) =
            (position.play(model, params, playouts, false, rng), position.label());
        let error = |wanted: f32, of: &dyn Fn(&Outcome) -> f32| {
            squared_bias(outcomes.iter().map(|it| of(it) - wanted))
        };
        let points = position.labelled_ownership().enumerate();
        let ownership: Option<f64> =
            points.map(|(point, wanted)| error(wanted, &|it| it.ownership[point])).sum();
        let errors = [
            label.win.and_then(|win| error(win, &|outcome| outcome.win)),
            label.lead.and_then(|lead| error(lead, &|outcome| outcome.lead)),
            ownership
                .filter(|_| !label.ownership.is_empty())
                .map(|sum| sum / label.ownership.len() as f64),
        ];
        (
            Self(errors.map(|error| error.map_or((0.0, 0), |error| (error, 1)))),
            mean_ownership(&outcomes),
        )
    }

    pub fn plus(self, other: Self) -> Self {
        Self(std::array::from_fn(|part| {
            (self.0[part].0 + other.0[part].0, self.0[part].1 + other.0[part].1)
        }))
    }

    /// The mean squared errors, where the labels have such a part.
    pub fn means(self) -> [Option<f64>; 3] {
        self.0.map(|(sum, count)| (count > 0).then(|| sum / f64::from(count)))
    }
}

/// An unbiased estimate of the square of the true mean of some deviations. The square of their own
/// mean would also hold its variance, and so reward playouts for being alike.
fn squared_bias(deviations: impl Iterator<Item = f32>) -> Option<f64> {
    let add = |(count, sum, squares), x: f64| (count + 1.0, sum + x, squares + x * x);
    let (count, sum, squares) = deviations.map(f64::from).fold((0.0, 0.0, 0.0), add);
    (count > 1.0).then(|| (sum * sum - squares) / (count * (count - 1.0)))
}

impl fmt::Display for PlayoutError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = [("win", 4), ("score", 1), ("ownership", 4)];
        for ((name, digits), mean) in names.into_iter().zip(self.means()) {
            mean.map(|mean| write!(f, "{name} {mean:.digits$}, ")).transpose()?;
        }
        write!(f, "{} positions", self.0.iter().map(|part| part.1).max().unwrap_or(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_alone_is_no_error() {
        let mean_over_coins = |bias: f32| {
            let tosses =
                |coins: u32| (0..3).map(move |coin| bias + (coins >> coin & 1) as f32 - 0.5);
            (0..8).map(|coins| squared_bias(tosses(coins)).unwrap()).sum::<f64>() / 8.0
        };
        assert!(mean_over_coins(0.0).abs() < 1e-9);
        assert!((mean_over_coins(0.25) - 0.0625).abs() < 1e-9);
    }
}
