//! Softmax regression by AdaGrad.

use super::examples::Choice;
use crate::features::FeatureId;
use crate::model::softmax;

/// Pulls each weight towards zero whenever it is used, which tames rare features.
const DECAY: f32 = 2e-4;
/// The squared gradient that a weight starts with, so that its first steps are small.
const INERTIA: f32 = 0.5;
/// Options less wrong than this are not worth the update.
const NEGLIGIBLE_ERROR: f32 = 1e-5;

#[derive(Clone, Copy)]
struct Parameter {
    weight: f32,
    squared_gradients: f32,
    gradient: f32,
}

pub struct Learner {
    parameters: Vec<Parameter>,
    touched: Vec<FeatureId>,
}

impl Learner {
    pub fn new(features: usize) -> Self {
        let start = Parameter { weight: 0.0, squared_gradients: INERTIA, gradient: 0.0 };
        Self { parameters: vec![start; features], touched: Vec::new() }
    }

    pub fn weights(&self) -> Vec<f32> {
        self.parameters.iter().map(|parameter| parameter.weight).collect()
    }

    /// Takes one step down the gradient of the choice's log-loss.
    pub fn learn(&mut self, choice: &Choice, rate: f32) {
        let Some(taken) = choice.taken else { return };
        let chances = probabilities(choice, |feature| self.parameters[feature.0 as usize].weight);
        for (index, (features, chance)) in choice.options().zip(chances).enumerate() {
            let error = chance - f32::from(u8::from(index == taken));
            if error.abs() > NEGLIGIBLE_ERROR {
                for &feature in features {
                    let gradient = &mut self.parameters[feature.0 as usize].gradient;
                    if *gradient == 0.0 {
                        self.touched.push(feature);
                    }
                    *gradient += error;
                }
            }
        }
        for feature in self.touched.drain(..) {
            let parameter = &mut self.parameters[feature.0 as usize];
            let gradient = std::mem::take(&mut parameter.gradient) + DECAY * parameter.weight;
            parameter.squared_gradients += gradient * gradient;
            parameter.weight -= rate * gradient / parameter.squared_gradients.sqrt();
        }
    }
}

/// The softmax over a choice's options.
pub fn probabilities(choice: &Choice, weight: impl Fn(FeatureId) -> f32) -> Vec<f32> {
    let sum = |features: &[FeatureId]| features.iter().map(|&feature| weight(feature)).sum();
    let mut chances: Vec<f32> = choice.options().map(sum).collect();
    softmax(&mut chances);
    chances
}

#[cfg(test)]
mod tests {
    use super::super::examples::Policy;
    use super::*;

    #[test]
    fn it_learns_how_often_each_option_is_taken() {
        let choice = |taken: u32| {
            let mut choice = Choice::new(Policy::Prior, 2);
            for option in 0..2 {
                choice.offer(option == taken, |features| {
                    features.push(FeatureId(option));
                    true
                });
            }
            choice
        };
        let mut learner = Learner::new(2);
        (0..4000).for_each(|step| learner.learn(&choice(u32::from(step % 4 == 0)), 0.1));
        let weights = learner.weights();
        let chances = probabilities(&choice(0), |feature| weights[feature.0 as usize]);
        assert!((chances[0] - 0.75).abs() < 0.01, "{chances:?}");
    }
}
