//! The ownership after each of a search's first moves, and how much it varies.

use super::analysis::{Analysis, Candidate, OwnershipCounts};
use crate::go::{Color, Point};
use crate::search::Ownership;

/// A move's ownership counts as much as the position's once it has so many playouts. With fewer it
/// is mostly noise, which a client would take for a settled board.
const TRUSTED_AFTER: f32 = 40.0;

impl Analysis {
    /// Like [`Self::ownership`], once `candidate` is played. It is the position's unless the
    /// search kept the ownership by move.
    pub(crate) fn ownership_after(&self, candidate: &Candidate) -> Vec<(Point, f32)> {
        self.blend(Some(candidate), |counts, mover, point| {
            counts.share(point, Some(mover)) - counts.share(point, Some(!mover))
        })
    }

    /// The standard deviation of each point's ownership, after `candidate` or in the position.
    pub(crate) fn ownership_deviation(&self, candidate: Option<&Candidate>) -> Vec<(Point, f32)> {
        self.blend(candidate, |counts, _, point| counts.deviation(point))
    }

    fn blend(
        &self,
        candidate: Option<&Candidate>,
        value: impl Fn(&Ownership, Color, Point) -> f32,
    ) -> Vec<(Point, f32)> {
        let Some(OwnershipCounts { mover, all, by_move }) = &self.ownership_counts else {
            return Vec::new();
        };
        let own = candidate.and_then(|it| by_move.iter().find(|(mv, _)| *mv == it.mv));
        let playouts = candidate.map_or(0.0, |it| it.visits as f32);
        let trust = playouts / (playouts + TRUSTED_AFTER);
        let blended = |point| {
            let [after, before] =
                [own.map_or(all, |it| &it.1), all].map(|it| value(it, *mover, point));
            (point, before + trust * (after - before))
        };
        all.size().points().map(blended).collect()
    }
}
