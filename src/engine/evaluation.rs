//! The score and ownership that are known without a search, or after a very short one.

use serde::{Deserialize, Serialize};

use super::{Analysis, Engine};
use crate::error::Result;
use crate::evaluation::Evaluator;
use crate::go::{Color, Game, Move, Point};

/// A few hundredths of a second on 19x19.
const PLAYOUTS_TO_ESTIMATE: u64 = 256;
/// The static evaluation's share in the ownership of so few. It errs more than they do, but in
/// other places.
const STATIC_SHARE: f32 = 0.35;

/// A position at a glance, as the player to move sees it. It reads no fight but ladders.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Evaluation {
    /// The expected lead in points, komi included.
    pub lead: f32,
    /// For each point, from -1 if it is sure to be the opponent's, to 1.
    pub ownership: Vec<(Point, f32)>,
}

impl Engine {
    /// Estimates the score and ownership with `color` to move, by learned features and without
    /// playouts. A search is more exact, and [`Self::judge`] counts a finished game.
    pub fn evaluate(&self, game: &Game, color: Color) -> Evaluation {
        let ownership = Evaluator::embedded().ownership(game, color);
        let area: f32 = ownership.iter().map(|&(_, owner)| owner).sum();
        Evaluation { lead: game.score_of_area(color.sign() * area).points_for(color), ownership }
    }

    /// The forecast and the policy of a query that is too short to notice, whatever the configured
    /// limits.
    pub(crate) fn estimate(
        &mut self,
        game: &Game,
        color: Color,
    ) -> Result<(Analysis, Vec<(Move, f32)>)> {
        let mut search = self.start_query(game, color, Vec::new(), PLAYOUTS_TO_ESTIMATE, 1)?;
        while let left @ 1.. = PLAYOUTS_TO_ESTIMATE.saturating_sub(search.playouts()) {
            self.step_query(&mut search, left)?;
        }
        let mut analysis = search.analysis();
        let policy = self.policy(&search, &analysis);
        let start = self.evaluate(game, color).ownership;
        for ((_, owner), (_, start)) in analysis.ownership.iter_mut().zip(start) {
            *owner += STATIC_SHARE * (start - *owner);
        }
        Ok((analysis, policy))
    }
}
