//! What the threads of a search share, and what each brings back.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicU64};
use std::time::{Duration, Instant};

use crossbeam::utils::CachePadded;

use super::Hints;
use super::stakes::Stakes;
use crate::config::Config;
use crate::model::Model;
use crate::playout::Ownership;
use crate::tree::Tree;
use crate::types::{Lead, Size};
use crate::window::{Histogram, Window};

/// Ends a search from outside, once a counter that another thread raises has passed a mark.
/// Unlike a flag it is never reset, so a late signal cannot hit the next search.
#[derive(Clone, Default)]
pub struct Stop {
    pub counter: Arc<AtomicU64>,
    pub mark: u64,
}

impl Stop {
    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.counter.load(Relaxed) > self.mark
    }

    pub fn force(&self) {
        self.counter.fetch_max(self.mark + 1, Relaxed);
    }
}

/// A number of simulations under one window.
pub struct Job {
    pub tree: Arc<Tree>,
    pub model: Arc<Model>,
    pub config: Config,
    pub window: Window,
    /// From the earlier jobs.
    pub hints: Hints,
    pub simulations_left: CachePadded<AtomicI64>,
    pub deadline: Option<Instant>,
    pub stop: Stop,
}

impl Job {
    /// Whether the caller should run one more simulation.
    #[inline(always)]
    pub fn take_turn(&self) -> bool {
        self.deadline.is_none_or(|deadline| Instant::now() < deadline)
            && !self.stop.is_due()
            && self.simulations_left.fetch_sub(1, Relaxed) > 0
    }
}

/// How some playouts ended.
#[derive(Clone)]
pub struct Results {
    pub leads: Histogram,
    pub ownership: Ownership,
    pub(super) stakes: Stakes,
    /// The time that all threads spent on listing moves and their priors.
    pub time_on_priors: Duration,
}

impl Results {
    /// `origin` is the lead when both colours have the same area.
    pub fn new(size: Size, origin: Lead) -> Self {
        Self {
            leads: Histogram::new(origin, size.area() + 1),
            ownership: Ownership::new(size),
            stakes: Stakes::new(size),
            time_on_priors: Duration::ZERO,
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.leads.merge(&other.leads);
        self.ownership.merge(&other.ownership);
        self.stakes.merge(&other.stakes);
        self.time_on_priors += other.time_on_priors;
    }
}
