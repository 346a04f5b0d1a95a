//! How a game stands if it ends now: dead stones, seki, the count, and what is left to do.

mod chains;
mod ownership;
mod strength;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use chains::Status;
pub(crate) use chains::{BEYOND_DOUBT, ChainStatuses};
pub use strength::{Life, Strength};

use crate::go::{Color, Game, Point, Position, Score};
use crate::policy::model::Model;

/// The share of playouts that must give a point to its owner by the count for that to be credible.
const CREDIBLE: f32 = 0.55;
/// Enough playouts to see that a game is far from over.
const GLANCE: usize = 12;

/// How a game stands if it ends now. The same board always gets the same verdict.
#[derive(Clone, Debug)]
pub struct Verdict {
    statuses: ChainStatuses,
    /// The board without the dead stones.
    cleared: Position,
    removes_dead_stones: bool,
    score: Score,
}

impl Verdict {
    pub(crate) fn of(game: &Game, model: &Arc<Model>) -> Self {
        Self::new(game, ChainStatuses::of(game.position(), model))
    }

    pub(crate) fn new(game: &Game, statuses: ChainStatuses) -> Self {
        let dead = statuses.stones(Status::Dead);
        let removes_dead_stones = game.rules().removes_dead_stones();
        let score = game.score(if removes_dead_stones { &dead } else { &[] });
        Self { statuses, cleared: game.position().without(&dead), removes_dead_stones, score }
    }

    /// The count under the game's rules.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The stones of each chain that has this status.
    pub fn chains(&self, status: Status) -> impl Iterator<Item = &[Point]> {
        let counted_as = |fate| match fate {
            Status::Dead if !self.removes_dead_stones => Status::Alive,
            fate => fate,
        };
        let chains = self.statuses.chains.iter();
        chains.filter(move |chain| counted_as(chain.0) == status).map(|chain| &chain.1[..])
    }

    pub(crate) fn statuses(&self) -> &ChainStatuses {
        &self.statuses
    }

    /// The share of the playouts that agree on the fate of the most doubtful chain.
    pub(crate) fn certainty(&self) -> f32 {
        let agreement = |(status, chain): &(Status, Vec<Point>)| {
            let held_by = |color| self.statuses.ownership.mean_share(chain, Some(color));
            let most = held_by(Color::Black).max(held_by(Color::White));
            // A dead stone inside a seki may leave its point to nobody.
            if *status == Status::Dead {
                most + self.statuses.ownership.mean_share(chain, None)
            } else {
                most
            }
        };
        self.statuses.chains.iter().map(agreement).fold(1.0, f32::min)
    }

    /// Whether the playouts bear out every point that the count gives to a colour.
    pub(crate) fn is_credible(&self) -> bool {
        self.cleared.blocks().iter().all(|block| {
            self.cleared.owner(block).is_none_or(|owner| {
                block
                    .iter()
                    .all(|&point| self.statuses.ownership.share(point, Some(owner)) >= CREDIBLE)
            })
        })
    }

    /// The points that the count gives to nobody, but for those of a seki.
    pub(crate) fn neutral_points(&self) -> Vec<Point> {
        let blocks = self.cleared.blocks().into_iter();
        let neutral = blocks.filter(|block| self.cleared.owner(block).is_none()).flatten();
        neutral.filter(|&point| self.statuses.ownership.share(point, None) <= 0.5).collect()
    }

    /// The `neutral` points in regions that are more than dame, since a stone could still enclose
    /// something there.
    pub(crate) fn open_borders(&self, neutral: &[Point]) -> Vec<Point> {
        let (cleared, size) = (&self.cleared, self.cleared.size());
        let is_between = |&point: &Point| {
            let touches = |color| size.neighbors(point).any(|near| cleared.at(near) == Some(color));
            cleared.at(point).is_none() && Color::BOTH.into_iter().all(touches)
        };
        let is_enclosable = |point: &Point| {
            neutral.contains(point)
                && !is_between(point)
                && size.neighbors(*point).filter(is_between).count() < 2
        };
        cleared
            .blocks()
            .into_iter()
            .filter(|block| block.iter().any(is_enclosable))
            .flatten()
            .collect()
    }
}

/// Whether a glance finds the game nearly over: hardly anything is in doubt, or most is settled
/// and either the borders are closed or a player has passed.
pub(crate) fn is_nearly_over(game: &Game, model: &Model) -> bool {
    let ownership = ownership::run_playouts(game.position(), model, GLANCE).ownership;
    let (unsettled, area) = (ownership.unsettled(), game.size().area());
    let is_enclosed = || {
        let verdict = Verdict::new(game, ChainStatuses::from_ownership(game.position(), ownership));
        verdict.open_borders(&verdict.neutral_points()).len() <= area / 32
    };
    unsettled <= 2 + area / 32 || unsettled <= area / 2 && (game.passes() > 0 || is_enclosed())
}
