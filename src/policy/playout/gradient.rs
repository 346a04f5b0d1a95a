//! How a playout's probability depends on the weights.

use crate::board::Cell;
use crate::policy::features::FeatureId;
use crate::policy::playout::PlayoutObserver;

/// A choice that was this close to certain says nothing worth keeping.
const NEGLIGIBLE: f32 = 1e-3;

/// One term of the gradient of a playout's log-probability.
pub struct Term {
    pub feature: FeatureId,
    /// Where on the board the choice was made.
    pub place: Cell,
    pub slope: f32,
}

#[derive(Default)]
pub struct Trace {
    pub terms: Vec<Term>,
    /// The features of the options that are being sampled from.
    features: Vec<FeatureId>,
    /// Each with its cell, its place, its gamma, and where its features end.
    options: Vec<(Cell, Cell, f32, usize)>,
}

/// With none, the playout is not traced.
impl PlayoutObserver for Option<Trace> {
    #[inline(always)]
    fn played(&mut self, _cell: Cell) {}

    #[inline(always)]
    fn feature(&mut self, feature: FeatureId) {
        if let Some(trace) = self {
            trace.features.push(feature);
        }
    }

    #[inline(always)]
    fn option(&mut self, cell: Cell, place: Cell, gamma: f32) {
        if let Some(trace) = self {
            trace.options.push((cell, place, gamma, trace.features.len()));
        }
    }

    fn drawn(&mut self, drawn: Cell) {
        let Some(Trace { terms, features, options }) = self else { return };
        let total: f32 = options.iter().map(|option| option.2).sum();
        let mut start = 0;
        for (cell, place, gamma, end) in options.drain(..) {
            let slope = f32::from(cell == drawn) - gamma / total;
            if slope.abs() > NEGLIGIBLE {
                terms.extend(features[start..end].iter().map(|&feature| Term {
                    feature,
                    place,
                    slope,
                }));
            }
            start = end;
        }
        features.clear();
    }
}
