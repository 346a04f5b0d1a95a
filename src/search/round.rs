//! What the threads of a search share during one round.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI64, AtomicU64};

use crossbeam::utils::CachePadded;

use super::tree::Tree;
use super::window::Window;
use super::{Hints, SearchParams};
use crate::platform::time::Instant;
use crate::policy::model::Model;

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
pub struct Round<'a> {
    pub tree: &'a Tree,
    pub model: &'a Model,
    pub params: SearchParams,
    pub window: Window,
    /// What the earlier rounds have shown.
    pub hints: &'a Hints,
    pub simulations_left: CachePadded<AtomicI64>,
    pub deadline: Option<Instant>,
    pub stop: Stop,
}

impl Round<'_> {
    /// Whether the caller should run one more simulation.
    #[inline(always)]
    pub fn claim_simulation(&self) -> bool {
        self.deadline.is_none_or(|deadline| Instant::now() < deadline)
            && !self.stop.is_due()
            && self.simulations_left.fetch_sub(1, Relaxed) > 0
    }
}
