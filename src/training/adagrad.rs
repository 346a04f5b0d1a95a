//! Softmax regression with pair terms, by AdaGrad (Duchi, Hazan and Singer, 2011), with sparse updates.

use serde::{Deserialize, Serialize};

use super::example::Example;
use crate::go::scramble;
use crate::platform::cpu::Tier;
use crate::policy::features::FeatureId;
use crate::policy::model::{LANES, Logit, Vector, vector_index};

/// L2 regularisation, applied to a weight whenever it is updated. It keeps rare features from
/// overfitting.
const WEIGHT_DECAY: f32 = 2e-4;
/// Added to the squared gradients, so that a weight's first steps are small.
const INITIAL_SQUARED_GRADIENT: f32 = 0.5;
/// An option whose error is smaller than this is skipped, which saves most of the updates.
const NEGLIGIBLE_ERROR: f32 = 1e-4;
/// For the vectors: their share of the learning rate, their decay, and their largest first value.
const VECTOR_RATE: f32 = 0.4;
const VECTOR_DECAY: f32 = 1e-3;
const FIRST_LANE: f32 = 0.05;

/// How far a weight with this `gradient` is to fall. `squares` adds up its squared gradients, and
/// `initial` is added to them so that its first steps are small.
#[inline(always)]
pub fn descent(gradient: f32, rate: f32, squares: &mut f32, initial: f32) -> f32 {
    *squares += gradient * gradient;
    rate * gradient / (*squares + initial).sqrt()
}

/// A weight and its AdaGrad state. Checkpoints store the fields in this order.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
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

/// A feature's vector and its AdaGrad state, laid out for vector instructions.
#[derive(Clone, Copy)]
struct VectorParameter {
    vector: Vector,
    squared_gradients: Vector,
    gradient: Vector,
}

impl VectorParameter {
    /// For an option with this `error`, whose features' vectors add up to `sum`.
    #[inline(always)]
    fn add_gradient(&mut self, error: f32, sum: Vector) {
        let Self { vector, mut gradient, .. } = *self;
        for lane in 0..LANES {
            gradient[lane] += error * (sum[lane] - vector[lane]);
        }
        self.gradient = gradient;
    }

    #[inline(always)]
    fn step(&mut self, feature: FeatureId, rate: f32) {
        let rate = rate * VECTOR_RATE;
        if self.vector == [0.0; LANES] {
            // Vectors of zeros would give each other no gradient.
            let random = scramble(feature.0.into()).to_le_bytes();
            self.vector = random.map(|byte| FIRST_LANE * f32::from(byte as i8) / 128.0);
        }
        for (lane, gradient) in std::mem::take(&mut self.gradient).into_iter().enumerate() {
            let gradient = gradient + VECTOR_DECAY * self.vector[lane];
            let squares = &mut self.squared_gradients[lane];
            self.vector[lane] -= descent(gradient, rate, squares, INITIAL_SQUARED_GRADIENT);
        }
    }
}

pub struct AdaGrad {
    pub parameters: Vec<Parameter>,
    vectors: Vec<VectorParameter>,
    /// The features that have a gradient in the present step.
    touched: Vec<FeatureId>,
}

impl AdaGrad {
    pub fn new(parameters: Vec<Parameter>, vectors: Vec<Vector<Parameter>>) -> Self {
        let vectors = vectors.into_iter().map(|lanes| VectorParameter {
            vector: lanes.map(|lane| lane.weight),
            squared_gradients: lanes.map(|lane| lane.squared_gradients),
            gradient: [0.0; LANES],
        });
        Self { parameters, vectors: vectors.collect(), touched: Vec::new() }
    }

    pub fn weights(&self) -> Vec<f32> {
        self.parameters.iter().map(|parameter| parameter.weight).collect()
    }

    pub fn vectors(&self) -> Vec<Vector> {
        self.vectors.iter().map(|parameter| parameter.vector).collect()
    }

    /// The vectors as [`Self::new`] takes them.
    pub fn stored_vectors(&self) -> Vec<Vector<Parameter>> {
        let lanes = |it: &VectorParameter| {
            std::array::from_fn(|lane| Parameter {
                squared_gradients: it.squared_gradients[lane],
                ..Parameter::new(it.vector[lane])
            })
        };
        self.vectors.iter().map(lanes).collect()
    }

    /// For each option, its probability less its target.
    pub fn errors(&self, example: &Example) -> Vec<f32> {
        example.errors(&example.probabilities(&self.logits(example)))
    }

    #[inline(always)]
    fn logits(&self, example: &Example) -> Vec<Logit> {
        example.logits(
            #[inline(always)]
            |logit, feature| {
                let vector = self.vectors.get(vector_index(feature)).map(|it| &it.vector);
                logit.add(self.parameters[feature.index()].weight, vector);
            },
        )
    }

    /// Takes one step down the gradient of the example's log-loss.
    pub fn learn(&mut self, example: &Example, rate: f32) {
        Tier::detect().run(
            #[inline(always)]
            || self.step(example, rate),
        );
    }

    #[inline(always)]
    fn step(&mut self, example: &Example, rate: f32) {
        let logits = self.logits(example);
        let errors = example.errors(&example.probabilities(&logits));
        if errors.is_empty() {
            return;
        }
        for (option, feature) in example.entries() {
            let error = errors[option];
            if error.abs() > NEGLIGIBLE_ERROR {
                let gradient = &mut self.parameters[feature.index()].gradient;
                if *gradient == 0.0 {
                    self.touched.push(feature);
                }
                *gradient += error;
                if let Some(own) = self.vectors.get_mut(vector_index(feature)) {
                    own.add_gradient(error, logits[option].vector);
                }
            }
        }
        for feature in self.touched.drain(..) {
            let parameter = &mut self.parameters[feature.index()];
            let gradient =
                std::mem::take(&mut parameter.gradient) + WEIGHT_DECAY * parameter.weight;
            let squares = &mut parameter.squared_gradients;
            parameter.weight -= descent(gradient, rate, squares, INITIAL_SQUARED_GRADIENT);
            if let Some(vector) = self.vectors.get_mut(vector_index(feature)) {
                vector.step(feature, rate);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::policy::features::Family;

    fn chances_after(example: impl Fn(usize) -> Example) -> Vec<f32> {
        let mut adagrad = AdaGrad::new(vec![Parameter::default(); 3], Vec::new());
        (0..4000).for_each(|step| adagrad.learn(&example(step), 0.1));
        example(0).probabilities(&adagrad.logits(&example(0)))
    }

    #[test]
    fn pair_terms_learn_what_no_sum_of_weights_can() {
        let feature = |number| FeatureId((Family::IN_PLAYOUTS + number) as u32);
        // The move to play has features 0 and 2, or else 1 and 3. Each feature is as often right
        // as wrong.
        let example = |step: usize| {
            let mut example = Example::default();
            for second in [2, 3] {
                let option = example.add_option(0.0);
                example.add_feature(option, feature(step % 2));
                example.add_feature(option, feature(second));
            }
            example.add_target(Some(step % 2), 1.0);
            example
        };
        let parameters = vec![Parameter::default(); Family::TOTAL];
        let mut adagrad = AdaGrad::new(parameters, vec![Vector::default(); 4]);
        (0..4000).for_each(|step| adagrad.learn(&example(step), 0.25));
        for step in 0..2 {
            assert!(adagrad.errors(&example(step))[step].abs() < 0.05);
        }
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
