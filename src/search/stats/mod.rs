//! Statistics of a search's playouts as a whole, beside those that the tree keeps for each node.

mod hints;
mod histogram;
mod local_score;
mod ownership;

use std::time::Duration;

pub use hints::Hints;
pub use histogram::Histogram;
pub use local_score::LocalScoreStats;
pub use ownership::Ownership;

use crate::go::{Lead, Size};

/// How some playouts ended.
#[derive(Clone)]
pub struct Results {
    pub leads: Histogram,
    pub ownership: Ownership,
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
            local_scores: LocalScoreStats::new(size),
            time_on_priors: Duration::ZERO,
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.leads.merge(&other.leads);
        self.ownership.merge(&other.ownership);
        self.local_scores.merge(&other.local_scores);
        self.time_on_priors += other.time_on_priors;
    }
}
