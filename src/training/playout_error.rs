//! The squared bias of playouts: how far their expected result lies from the labels.

use std::collections::HashSet;
use std::fmt;

use rayon::prelude::*;

use super::corpus::TrainingGame;
use super::position::{Outcome, TrainingPosition, mean_ownership};
use super::seeded_rng;
use crate::policy::model::Model;
use crate::policy::playout::PlayoutParams;

/// Sums of squared errors, each with its count: of the chance to win, the lead, and ownership.
#[derive(Clone, Copy, Default)]
pub struct PlayoutError([(f64, u32); 3]);

/// The playouts' error and mean ownership in one position.
pub struct PositionError<'a> {
    pub position: TrainingPosition<'a>,
    error: PlayoutError,
    pub ownership: Vec<f32>,
}

pub fn measure<'a>(
    sample: Vec<TrainingPosition<'a>>,
    model: &Model,
    params: PlayoutParams,
    playouts: u32,
) -> Vec<PositionError<'a>> {
    let measure_one = |(number, position): (usize, TrainingPosition<'a>)| {
        let (rng, label) = (&mut seeded_rng(&[number as u64]), position.label());
        let outcomes = position.play(model, params, playouts as usize, false, rng);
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
        let error = PlayoutError(errors.map(|error| error.map_or((0.0, 0), |error| (error, 1))));
        PositionError { position, error, ownership: mean_ownership(&outcomes) }
    };
    sample.into_par_iter().enumerate().map(measure_one).collect()
}

pub fn total(errors: &[PositionError<'_>]) -> PlayoutError {
    let add = |(sum, count), (more, others)| (sum + more, count + others);
    let sum = |part: usize| errors.iter().map(|it| it.error.0[part]).fold((0.0, 0), add);
    PlayoutError(std::array::from_fn(sum))
}

/// For each game of `records`, its index and the position whose ownership is misjudged most. The
/// worst comes first. A game's other positions would show the same mistake over and over.
pub fn worst<'a>(
    mut errors: Vec<PositionError<'a>>,
    records: &[TrainingGame],
) -> Vec<(usize, PositionError<'a>)> {
    errors.retain(|it| it.error.means()[2].is_some());
    errors.sort_by(|a, b| b.error.0[2].0.total_cmp(&a.error.0[2].0));
    let (mut seen, game) = (HashSet::new(), |record| records.element_offset(record));
    let numbered = errors.into_iter().filter_map(|it| Some((game(it.position.record)?, it)));
    numbered.filter(|&(game, _)| seen.insert(game)).collect()
}

impl PlayoutError {
    /// The mean squared errors, where the labels have such a part.
    fn means(self) -> [Option<f64>; 3] {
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
