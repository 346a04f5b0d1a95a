//! Fits the static evaluation to labelled ownership, by logistic regression with AdaGrad.

use std::fmt;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::adagrad::descent;
use super::{TrainingPosition, seeded_rng};
use crate::evaluation::{AnyBoard, Evaluator, PointFeatures};
use crate::policy::features::FeatureId;

const LEARNING_RATE: f32 = 0.06;
/// Added to the squared gradients, so that a rare feature's weight stays small.
const INITIAL_SQUARED_GRADIENT: f32 = 3.0;
/// Neighbouring points say much the same, so a round learns from one in so many.
const ONE_POINT_IN: u32 = 4;

/// Goes through the `positions` so many `rounds`, and reports each one that is done.
pub fn fit(positions: &[TrainingPosition<'_>], rounds: u32, mut report: impl FnMut()) -> Evaluator {
    let mut evaluator = Evaluator::untrained();
    let mut squared_gradients = vec![0.0; evaluator.weights.len()];
    let (mut order, mut rng) = (positions.to_vec(), seeded_rng(&[]));
    for _ in 0..rounds {
        order.shuffle(&mut rng);
        for &position in &order {
            let mut points = labelled_points(&evaluator, position);
            points.retain(|_| rng.random_ratio(1, ONE_POINT_IN));
            points.shuffle(&mut rng);
            for (point, wanted) in points {
                let [first, second] = evaluator.passes(&point).map(|found| found - wanted);
                let mut descend = |features: &[FeatureId], gradient: f32| {
                    for feature in features {
                        let squares = &mut squared_gradients[feature.index()];
                        evaluator.weights[feature.index()] -=
                            descent(gradient, LEARNING_RATE, squares, INITIAL_SQUARED_GRADIENT);
                    }
                };
                // The first pass has to be right by itself, since the second one's features rest on it.
                descend(&point.first, (first + second) / 2.0);
                descend(&point.second, second);
            }
            report();
        }
    }
    evaluator
}

/// Each point's features, and its label for the mover.
fn labelled_points(
    evaluator: &Evaluator,
    position: TrainingPosition<'_>,
) -> Vec<(PointFeatures, f32)> {
    let mut points = Vec::new();
    position.on_board::<AnyBoard>(|board| {
        let wanted = position.labelled_ownership().map(|it| board.to_move().sign() * it);
        points = evaluator.features(board).into_iter().zip(wanted).collect();
    });
    points
}

/// How far an evaluation lies from the labelled ownership.
#[derive(Default)]
pub struct EvaluationError {
    positions: u32,
    /// Sums over the positions: of each pass's mean squared error, and of the error of the area.
    squared: [f64; 2],
    area: f64,
}

impl EvaluationError {
    pub fn measure(evaluator: &Evaluator, positions: &[TrainingPosition<'_>]) -> Self {
        let mut total = Self::default();
        for points in positions.iter().map(|&position| labelled_points(evaluator, position)) {
            let mut area = 0.0;
            for (point, wanted) in &points {
                let errors = evaluator.passes(point).map(|found| f64::from(found - wanted));
                for (sum, error) in total.squared.iter_mut().zip(errors) {
                    *sum += error * error / points.len() as f64;
                }
                area += errors[1];
            }
            total.area += area.abs();
            total.positions += u32::from(!points.is_empty());
        }
        total
    }
}

impl fmt::Display for EvaluationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { positions, squared: [first, second], area } = *self;
        let [first, second, area] = [first, second, area].map(|sum| sum / f64::from(positions));
        write!(f, "ownership {second:.4}, first pass {first:.4}, ")?;
        write!(f, "area off by {area:.1}, {positions} positions")
    }
}
