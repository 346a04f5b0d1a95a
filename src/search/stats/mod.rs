//! Statistics of a search's playouts as a whole, beside those that the tree keeps for each node.

mod far_ownership;
mod histogram;
mod local_score;
mod ownership;

use std::time::Duration;

pub use far_ownership::{FarOwnership, Row};
pub use histogram::Histogram;
pub use local_score::LocalScoreStats;
pub use ownership::Ownership;

use crate::go::{Lead, Move, Size};

/// How some playouts ended.
#[derive(Clone)]
pub struct Results {
    pub leads: Histogram,
    pub ownership: Ownership,
    /// The ownership after each of the root's moves that was tried, if the search was asked for it.
    pub ownership_by_move: Vec<(Move, Ownership)>,
    /// None without local rewards.
    pub(super) far_ownership: Option<FarOwnership>,
    pub(super) local_scores: LocalScoreStats,
    /// The time that all threads spent on listing moves and their priors.
    pub time_on_priors: Duration,
}

impl Results {
    /// `origin` is the lead when both colours have the same area.
    pub fn new(size: Size, origin: Lead) -> Self {
        Self {
            leads: Histogram::new(origin, size.area() + 1),
            ownership: Ownership::new(size),
            ownership_by_move: Vec::new(),
            far_ownership: None,
            local_scores: LocalScoreStats::new(size),
            time_on_priors: Duration::ZERO,
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.leads.merge(&other.leads);
        self.ownership.merge(&other.ownership);
        self.local_scores.merge(&other.local_scores);
        self.time_on_priors += other.time_on_priors;
        for (mv, ownership) in &other.ownership_by_move {
            self.ownership_after(*mv).merge(ownership);
        }
        if let (Some(own), Some(more)) = (&mut self.far_ownership, &other.far_ownership) {
            own.add(more, 1.0);
        }
    }

    pub(super) fn ownership_after(&mut self, mv: Move) -> &mut Ownership {
        let known = self.ownership_by_move.iter().position(|&(known, _)| known == mv);
        let index = known.unwrap_or_else(|| {
            self.ownership_by_move.push((mv, Ownership::new(self.ownership.size())));
            self.ownership_by_move.len() - 1
        });
        &mut self.ownership_by_move[index].1
    }
}
