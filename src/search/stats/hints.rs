//! What a search's playouts so far tell the nodes to come.

use super::Results;
use crate::go::{Color, Point, Size};
use crate::search::SearchParams;

/// An owner is certain once it has had this share of at least so many playouts.
const CERTAIN_SHARE: f32 = 0.98;
const PLAYOUTS_FOR_CERTAINTY: u64 = 250;
/// A larger swing is mostly a symptom: an eye, say, is taken only once its group has died.
const LARGEST_SWING: f32 = 16.0;

/// Lists by point are empty before the first playouts.
#[derive(Clone, Default)]
pub struct Hints {
    /// For each point, from 0 if it is always White's to 8.
    pub ownership: Vec<u8>,
    /// For each point, what is added to the sum of a move's weights.
    pub urgency: Vec<f32>,
    /// The points of which one colour can be certain, as of all their neighbours.
    pub settled: Vec<Point>,
}

impl Hints {
    pub fn new(results: &Results, size: Size, params: &SearchParams) -> Self {
        let urgency = |(deviation, swing): (f32, f32)| {
            params.prior_deviation * deviation + params.prior_swing * swing.min(LARGEST_SWING)
        };
        let may_prune = params.prune && results.leads.total() >= PLAYOUTS_FOR_CERTAINTY;
        let is_settled = |&point: &Point| {
            let is_certain = |color| {
                size.neighbors(point)
                    .chain([point])
                    .all(|near| results.ownership.share(near, Some(color)) >= CERTAIN_SHARE)
            };
            may_prune && Color::BOTH.into_iter().any(is_certain)
        };
        Self {
            ownership: results.ownership.grades(),
            urgency: results.local_scores.deviations_and_swings().map(urgency).collect(),
            settled: size.points().filter(is_settled).collect(),
        }
    }
}
