//! Softmax regression by AdaGrad (Duchi, Hazan and Singer, 2011), with sparse updates.

use serde::{Deserialize, Serialize};

use super::example::Example;
use crate::policy::features::FeatureId;

/// L2 regularisation, applied to a weight whenever it is updated. It keeps rare features from
/// overfitting.
const WEIGHT_DECAY: f32 = 2e-4;
/// Added to the squared gradients, so that a weight's first steps are small.
const INITIAL_SQUARED_GRADIENT: f32 = 0.5;
/// An option whose error is smaller than this is skipped, which saves most of the updates.
const NEGLIGIBLE_ERROR: f32 = 1e-5;

/// A weight and its AdaGrad state. Checkpoints store the fields in this order.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Parameter {
    pub weight: f32,
    squared_gradients: f32,
    #[serde(skip)]
    gradient: f32,
}

impl Parameter {
    pub fn new(weight: f32) -> Self {
        Self { weight, ..Self::default() }
    }
}

pub struct AdaGrad {
    pub parameters: Vec<Parameter>,
    /// The features that have a gradient in the present step.
    touched: Vec<FeatureId>,
}

impl AdaGrad {
    pub fn new(parameters: Vec<Parameter>) -> Self {
        Self { parameters, touched: Vec::new() }
    }

    pub fn weights(&self) -> Vec<f32> {
        self.parameters.iter().map(|parameter| parameter.weight).collect()
    }

    /// For each option, its probability less its target.
    pub fn errors(&self, example: &Example) -> Vec<f32> {
        example.errors(&example.probabilities(|feature| self.parameters[feature.index()].weight))
    }

    /// Takes one step down the gradient of the example's log-loss.
    pub fn learn(&mut self, example: &Example, rate: f32) {
        let errors = self.errors(example);
        if errors.is_empty() {
            return;
        }
        for (option, feature) in example.entries() {
            if errors[option].abs() > NEGLIGIBLE_ERROR {
                let gradient = &mut self.parameters[feature.index()].gradient;
                if *gradient == 0.0 {
                    self.touched.push(feature);
                }
                *gradient += errors[option];
            }
        }
        for feature in self.touched.drain(..) {
            let parameter = &mut self.parameters[feature.index()];
            let gradient =
                std::mem::take(&mut parameter.gradient) + WEIGHT_DECAY * parameter.weight;
            parameter.squared_gradients += gradient * gradient;
            parameter.weight -=
                rate * gradient / (parameter.squared_gradients + INITIAL_SQUARED_GRADIENT).sqrt();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chances_after(example: impl Fn(usize) -> Example) -> Vec<f32> {
        let mut adagrad = AdaGrad::new(vec![Parameter::default(); 3]);
        (0..4000).for_each(|step| adagrad.learn(&example(step), 0.1));
        example(0).probabilities(|feature| adagrad.parameters[feature.index()].weight)
    }

    #[test]
    fn recorded_moves_and_soft_targets_teach_the_same_shares() {
        let recorded = chances_after(|step| Example::simple(3, &[([0, 0, 1, 2][step % 4], 1.0)]));
        let soft = chances_after(|_| Example::simple(3, &[(0, 0.5), (1, 0.25)]));
        for chances in [recorded, soft] {
            let gaps = chances.iter().zip([0.5, 0.25, 0.25]).map(|(a, b)| (a - b).abs());
            assert!(gaps.fold(0.0, f32::max) < 0.01, "{chances:?}");
        }
    }
}
