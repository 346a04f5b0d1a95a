//! What is left to play on a board that is being counted.

use super::{ChainStatuses, Status, Verdict, ownership};
use crate::go::{Color, Game, Point};
use crate::policy::model::Model;

/// The share of playouts that must give a point to its owner by the count for that to be credible.
const CREDIBLE: f32 = 0.55;
/// Enough playouts to see that a game is far from over.
const FEW_PLAYOUTS: usize = 12;

impl Verdict {
    /// Where the game is not finished, from the lower left: the gaps in open borders, open kos,
    /// and stones whose fate depends on who moves next. It is empty for a finished game, even if
    /// dame are left.
    pub fn unfinished(&self) -> Vec<Point> {
        let mut points = [self.gaps(), self.open_kos(), self.unsettled_stones()].concat();
        points.sort();
        points.dedup();
        points
    }

    /// The share of the playouts that agree on the status of the most doubtful chain.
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
        self.cleared.size().points().zip(self.cleared.owners()).all(|(point, owner)| {
            owner.is_none() || self.statuses.ownership.share(point, owner) >= CREDIBLE
        })
    }

    /// The points that no colour encloses, but for those of a seki.
    pub(crate) fn neutral_points(&self) -> Vec<Point> {
        let owners = self.cleared.size().points().zip(self.cleared.owners());
        let neutral = owners.filter(|(_, owner)| owner.is_none()).map(|(point, _)| point);
        neutral.filter(|&point| !self.statuses.is_shared(point)).collect()
    }

    /// The neutral regions that are more than dame, since a stone could still enclose something.
    pub(crate) fn open_regions(&self) -> Vec<Vec<Point>> {
        let (neutral, size) = (self.neutral_points(), self.cleared.size());
        let is_enclosable = |&point: &Point| {
            neutral.contains(&point)
                && !self.is_between(point)
                && size.neighbors(point).filter(|&near| self.is_between(near)).count() < 2
        };
        let mut regions = self.cleared.blocks();
        regions.retain(|region| region.iter().any(is_enclosable));
        regions
    }

    /// The mouth of each ko that is still to be filled or taken. One that is part of a seki stays.
    pub(crate) fn open_kos(&self) -> Vec<Point> {
        let stones = self.chains(Status::Alive).flatten();
        stones.filter_map(|&stone| self.position.ko_mouth(stone)).collect()
    }

    /// Whether `point` is empty and touches living stones of both colours.
    fn is_between(&self, point: Point) -> bool {
        let around = || self.cleared.size().neighbors(point).map(|near| self.cleared.at(near));
        let touches = |color| around().any(|stone| stone == Some(color));
        self.cleared.at(point).is_none() && Color::BOTH.into_iter().all(touches)
    }

    /// Where the colours meet in each open region, or all of it if they do not meet.
    fn gaps(&self) -> Vec<Point> {
        let gaps = |region: Vec<Point>| {
            let between: Vec<_> =
                region.iter().copied().filter(|&at| self.is_between(at)).collect();
            if between.is_empty() { region } else { between }
        };
        self.open_regions().into_iter().flat_map(gaps).collect()
    }

    /// The stones that live only if their owner moves first, and those which the count leaves
    /// standing although they can be captured.
    fn unsettled_stones(&self) -> Vec<Point> {
        let (position, statuses) = (&self.position, &self.statuses);
        let capturable = statuses.stones(Status::Dead);
        let is_unsettled = |&stone: &Point| {
            statuses.can_be_saved(position, stone) && statuses.can_be_killed(position, stone)
                || capturable.contains(&stone) && self.cleared.at(stone).is_some()
        };
        position.stones().map(|(_, stone)| stone).filter(is_unsettled).collect()
    }
}

/// Whether a few playouts find the game nearly over: hardly anything is in doubt, or most is
/// settled and either the borders are closed or a player has passed.
pub(crate) fn is_nearly_over(game: &Game, model: &Model) -> bool {
    let playouts = ownership::run_playouts(game.position(), model, FEW_PLAYOUTS);
    let ownership = playouts.map(|results| results.ownership);
    let statuses = ChainStatuses::from_ownership(game.position(), ownership);
    let (unsettled, area) = (statuses.ownership.unsettled(), game.size().area());
    let is_enclosed = || {
        let dead = statuses.stones(Status::Dead);
        Verdict::counted(game, statuses, &dead).open_regions().concat().len() <= area / 32
    };
    unsettled <= 2 + area / 32 || unsettled <= area / 2 && (game.passes() > 0 || is_enclosed())
}
