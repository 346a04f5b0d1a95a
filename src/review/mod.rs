//! Game review: which moves lost points, how sure that is, and why.
//!
//! A short search of every position finds the suspects. Each suspect is then compared with the
//! best other move, by searching the positions that the two lead to.

mod comparison;
pub mod glossary;
mod groups;
mod plan;
mod position_eval;
mod reasons;
mod record;
mod report;
mod smoothed_leads;
mod words;

pub use plan::{Budget, review};
pub use report::{Choice, MoveReview, PositionReport, Review};
pub use words::{points, standing};

use self::comparison::Comparison;
use self::position_eval::PositionEval;
use self::reasons::Explainer;
use crate::engine::Analysis;
use crate::error::Result;
use crate::go::{Color, Game, Move};
use crate::policy::model::Model;

/// Judges one move of `color` in `game`, in three calls of `search`.
pub fn explain(
    game: &Game,
    (color, mv): (Color, Move),
    model: &Model,
    mut search: impl FnMut(&Game, Color) -> Result<Analysis>,
) -> Result<MoveReview> {
    let before = PositionEval::new(game, color, &search(game, color)?)?;
    let mut comparison = Comparison::new(&before, mv, None);
    for side in comparison.iter_mut().flat_map(|comparison| &mut comparison.sides) {
        side.examine(game, &mut search)?;
    }
    let explainer = Explainer::new(model);
    Ok(MoveReview::new(game, mv, [&before, &before], comparison.as_ref(), &explainer))
}
