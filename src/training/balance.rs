//! Simulation balancing, after Silver and Tesauro, "Monte-Carlo Simulation Balancing" (2009): moves
//! the playout weights by policy gradient, so that the mean of many playouts comes closer to the
//! labels. The paper has only the chance to win; the lead and ownership are added here.

use anyhow::Result;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::position::{TrainingPosition, mean_ownership};
use super::{Checkpoint, Monitor, seeded_rng};
use crate::go::Size;
use crate::policy::features::{Family, FeatureId};
use crate::policy::model::{Model, Table};
use crate::policy::playout::PlayoutParams;

/// A step's positions are split into this many parts, whatever the number of threads.
const PARTS: usize = 8;
const POSITIONS_PER_PART: usize = 8;
pub const POSITIONS_PER_STEP: usize = PARTS * POSITIONS_PER_PART;

/// Playouts from each position. With fewer, their mean is too rough to tell in which direction they
/// err.
const PLAYOUTS: usize = 32;
/// The learning rate, which falls linearly to zero. Each gradient is divided by its running root
/// mean square, as in RMSProp.
const LEARNING_RATE: f32 = 0.03;
/// Added to that root mean square, so that a rare feature takes no long steps on little evidence.
const GRADIENT_FLOOR: f32 = 0.01;
/// L2 regularisation towards the starting weights, or noise would wear away what the games taught.
const PULL_TO_START: f32 = 0.02;
/// The share of each weight's change that is kept in the end. Much of a change is noise: all of it
/// lowers the error hardly more than half does.
const SHARE_KEPT: f32 = 0.5;
/// The running mean of squared gradients spans about this many steps.
const RMS_STEPS: usize = 500;
/// How much the error of ownership counts, beside those of the chance to win and of the lead.
const OWNERSHIP_WEIGHT: f32 = 4.0;
/// A playout's move is credited only with the error of the points at most this many lines away.
const RADIUS: usize = 3;
/// Errors are scaled to a board of this area.
const REFERENCE_AREA: f32 = 81.0;

pub struct Plan {
    pub steps: usize,
    pub seed: u64,
}

/// `model` with its playout weights balanced on `positions`. Resumes from `checkpoint` if that
/// exists.
pub fn balance(
    positions: &[TrainingPosition<'_>],
    mut model: Model,
    params: PlayoutParams,
    plan: &Plan,
    checkpoint: &mut Checkpoint,
    monitor: &mut dyn Monitor,
) -> Result<Model> {
    let mut squared_gradients = vec![0.0; Family::IN_PLAYOUTS];
    let mut first_step = 0;
    let initial = model.weights()[..Family::IN_PLAYOUTS].to_vec();
    if let Some((step, table)) = checkpoint.load::<(usize, Table<(f32, f32)>)>()? {
        first_step = step;
        let stored = table.into_parts()?.1;
        for (feature, squares) in (0..).map(FeatureId).zip(&mut squared_gradients) {
            model.set_weight(feature, stored[feature.index()].0);
            *squares = stored[feature.index()].1;
        }
    }
    monitor.progress(first_step, plan.steps);
    monitor.stage("balancing");
    for step in first_step..plan.steps {
        checkpoint.save_if_due(monitor.should_stop()?, || {
            let squares = squared_gradients.iter().copied().chain(std::iter::repeat(0.0));
            let stored: Vec<_> = model.weights().iter().copied().zip(squares).collect();
            (step, Table::new(model.feature_set(), &stored))
        })?;
        let of_part = |part: usize| {
            let mut rng = seeded_rng(&[plan.seed, step as u64, part as u64]);
            let mut gradient = vec![0.0; Family::IN_PLAYOUTS];
            for _ in 0..POSITIONS_PER_PART {
                let position = *positions.choose(&mut rng).expect("there are labelled positions");
                add_gradient(&mut gradient, position, &model, params, &mut rng);
            }
            gradient
        };
        let parts: Vec<_> = (0..PARTS).into_par_iter().map(of_part).collect();
        let rate = LEARNING_RATE * (1.0 - step as f32 / plan.steps as f32);
        let rms_rate = 1.0 / (step + 1).min(RMS_STEPS) as f32;
        for (feature, squares) in (0..).map(FeatureId).zip(&mut squared_gradients) {
            let gradient: f32 = parts.iter().map(|part| part[feature.index()]).sum();
            *squares += rms_rate * (gradient * gradient - *squares);
            if gradient != 0.0 {
                let change = (gradient / (squares.sqrt() + GRADIENT_FLOOR)).clamp(-5.0, 5.0)
                    + PULL_TO_START * (model.weight(feature) - initial[feature.index()]);
                model.set_weight(feature, model.weight(feature) - rate * change);
            }
        }
        monitor.progress(step + 1, plan.steps);
    }
    for (feature, initial) in (0..).map(FeatureId).zip(initial) {
        model.set_weight(
            feature,
            initial + SHARE_KEPT * (Model::as_stored(model.weight(feature)) - initial),
        );
    }
    Ok(model)
}

/// Adds an estimate of how the position's error rises with each weight.
///
/// This is REINFORCE with a leave-one-out baseline: a playout's moves are weighted by the error of
/// the other playouts' mean, times this playout's difference from that mean. For ownership and the
/// lead only the points near a move count, which spares it the noise of all other fights.
fn add_gradient(
    gradient: &mut [f32],
    position: TrainingPosition<'_>,
    model: &Model,
    params: PlayoutParams,
    rng: &mut Xoshiro256PlusPlus,
) {
    let (outcomes, label) = (position.play(model, params, PLAYOUTS, true, rng), position.label());
    let (size, count) = (position.record.start.size(), PLAYOUTS as f32);
    let area = size.area() as f32;
    let mean_win = outcomes.iter().map(|outcome| outcome.win).sum::<f32>() / count;
    let mean_lead = outcomes.iter().map(|outcome| outcome.lead).sum::<f32>() / count;
    let (means, wanted) =
        (mean_ownership(&outcomes), position.labelled_ownership().collect::<Vec<_>>());
    let of_others = |mean: f32, own: f32| (count * mean - own) / (count - 1.0);
    for outcome in &outcomes {
        let (win, lead) = (of_others(mean_win, outcome.win), of_others(mean_lead, outcome.lead));
        let for_win = label
            .win
            .map_or(0.0, |wanted| (win - wanted) * (outcome.win - win) * REFERENCE_AREA / area);
        let lead_error = label.lead.map_or(0.0, |wanted| (lead - wanted) / area);
        let for_point = |point: usize| {
            let others = of_others(means[point], outcome.ownership[point]);
            let error =
                wanted.get(point).map_or(0.0, |wanted| OWNERSHIP_WEIGHT * (others - wanted));
            (error + lead_error) * (outcome.ownership[point] - others) / REFERENCE_AREA
        };
        let local_errors = sum_nearby(&(0..size.area()).map(for_point).collect::<Vec<_>>(), size);
        for term in outcome.trace.iter().flat_map(|trace| &trace.terms) {
            let nearby = local_errors.get(usize::from(term.place.0)).unwrap_or(&0.0);
            gradient[term.feature.index()] += term.slope * (for_win + nearby) / count;
        }
    }
}

/// For each point, the sum of the values in the square round it.
fn sum_nearby(values: &[f32], size: Size) -> Vec<f32> {
    let (width, height) = (size.width(), size.height());
    let near = |middle: usize, length: usize| {
        middle.saturating_sub(RADIUS)..length.min(middle + RADIUS + 1)
    };
    let along_row = |at: usize| values[at - at % width..][near(at % width, width)].iter().sum();
    let rows: Vec<f32> = (0..values.len()).map(along_row).collect();
    let along_column =
        |at: usize| near(at / width, height).map(|row| rows[row * width + at % width]).sum();
    (0..values.len()).map(along_column).collect()
}
