//! What a search's playouts so far tell the nodes to come.

use super::SearchParams;
use super::stats::{FarOwnership, Results};
use crate::go::{Color, Move, Point, Size};

/// An owner is certain once it has had this share of at least so many playouts.
const CERTAIN_SHARE: f32 = 0.98;
const PLAYOUTS_FOR_CERTAINTY: u64 = 250;
/// A larger swing is mostly a symptom: an eye, say, is taken only once its group has died.
const LARGEST_SWING: f32 = 16.0;

/// How many lines from a move the far ownership is forgotten, and how many samples of it are kept
/// elsewhere. They are few, since a move can settle a group that reaches farther.
const REACH_OF_A_MOVE: usize = 4;
const SAMPLES_KEPT: f32 = 32.0;

/// Lists by point are empty before the first playouts.
#[derive(Clone, Default)]
pub struct Hints {
    /// For each point, from 0 if it is always White's to 8.
    pub ownership: Vec<u8>,
    /// For each point, what is added to the sum of a move's weights.
    pub urgency: Vec<f32>,
    /// The points of which one colour can be certain, as of all their neighbours.
    pub settled: Vec<Point>,
    /// None without local rewards.
    pub far_ownership: Option<FarOwnership>,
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
            far_ownership: results.far_ownership.clone(),
        }
    }

    /// What still holds, as a first guess, once `moves` have been played.
    pub fn after(mut self, moves: &[Move], size: Size) -> Self {
        let is_changed = |point: Point| {
            moves.iter().filter_map(|mv| mv.point()).any(|stone| {
                let (across, up) =
                    (stone.column().abs_diff(point.column()), stone.row().abs_diff(point.row()));
                across.max(up) <= REACH_OF_A_MOVE
            })
        };
        if let Some(far_ownership) = &mut self.far_ownership {
            far_ownership.limit(size, |point| if is_changed(point) { 0.0 } else { SAMPLES_KEPT });
        }
        Self { settled: Vec::new(), ..self }
    }
}
