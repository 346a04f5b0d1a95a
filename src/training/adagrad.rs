//! Softmax regression by AdaGrad.

use serde::{Deserialize, Serialize};

use super::example::Example;
use crate::policy::features::FeatureId;

/// Pulls each weight towards zero whenever it is used, which tames rare features.
const DECAY: f32 = 2e-4;
/// Added to the squared gradients, so that a weight's first steps are small.
const INERTIA: f32 = 0.5;
/// Options less wrong than this are not worth the update.
const NEGLIGIBLE_ERROR: f32 = 1e-5;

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
    pub fn errors(&self, choice: &Example) -> Vec<f32> {
        choice.errors(&choice.probabilities(|feature| self.parameters[feature.index()].weight))
    }

    /// Takes one step down the gradient of the choice's log-loss.
    pub fn learn(&mut self, choice: &Example, rate: f32) {
        let errors = self.errors(choice);
        if errors.is_empty() {
            return;
        }
        for (option, feature) in choice.entries() {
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
            let gradient = std::mem::take(&mut parameter.gradient) + DECAY * parameter.weight;
            parameter.squared_gradients += gradient * gradient;
            parameter.weight -= rate * gradient / (parameter.squared_gradients + INERTIA).sqrt();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chances_after(choice: impl Fn(usize) -> Example) -> Vec<f32> {
        let mut adagrad = AdaGrad::new(vec![Parameter::default(); 3]);
        (0..4000).for_each(|step| adagrad.learn(&choice(step), 0.1));
        choice(0).probabilities(|feature| adagrad.parameters[feature.index()].weight)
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
