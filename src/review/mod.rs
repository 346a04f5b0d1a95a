//! Game review: which moves lost points, how sure that is, and why.
//!
//! A short search of every position finds the suspects. Each suspect is then compared with the
//! best other move, by searching the positions that the two lead to.

mod comparison;
mod glance;
mod groups;
mod hindsight;
mod plan;
mod reasons;
mod record;
mod report;
mod words;

pub use plan::{Budget, review};
pub use report::{Choice, Review, Standing, Turn};
pub use words::{points, standing};

use self::comparison::Comparison;
use self::glance::Glance;
use self::reasons::Explainer;
use crate::engine::Analysis;
use crate::error::Result;
use crate::game::Game;
use crate::model::Model;
use crate::types::{Color, Move};

/// Judges one move of `color` in `game`, in three calls of `search`.
pub fn explain(
    game: &Game,
    (color, mv): (Color, Move),
    model: &Model,
    mut search: impl FnMut(&Game, Color) -> Result<Analysis>,
) -> Result<Turn> {
    let before = Glance::new(game, color, &search(game, color)?)?;
    let mut comparison = Comparison::new(&before, mv, None);
    for side in comparison.iter_mut().flat_map(|comparison| &mut comparison.sides) {
        side.examine(game, &mut search)?;
    }
    let explainer = Explainer::new(model);
    Ok(Turn::new(game, mv, [&before, &before], comparison.as_ref(), &explainer))
}
