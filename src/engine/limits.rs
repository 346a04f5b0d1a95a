//! When a search ends.

use std::time::{Duration, Instant};

use crate::clock::Budget;
use crate::config::Config;
use crate::tree::{Node, Tally};

/// The time for a move when nothing else limits it.
const DEFAULT_SECONDS: f64 = 3.0;
/// The runner-up is assumed to get at most this share of the playouts to come.
const CATCH_UP_SHARE: f64 = 0.5;

/// The first of the clock, the seconds and the playouts to run out ends the search.
pub struct Limits {
    start: Instant,
    playouts: Option<u64>,
    /// Only a clock has this. Time saved on it can be spent later, so only it allows an early stop.
    usual: Option<f64>,
    most: Option<f64>,
}

impl Limits {
    /// Limits that count from now.
    pub fn new(config: &Config, clock: Option<Budget>) -> Self {
        let limits =
            config.seconds.map(f64::from).into_iter().chain(clock.map(|budget| budget.most));
        let default = config.playouts.is_none().then_some(DEFAULT_SECONDS);
        Self {
            start: Instant::now(),
            playouts: config.playouts,
            usual: clock.map(|budget| budget.usual).filter(|_| config.playouts.is_none()),
            most: limits.reduce(f64::min).or(default),
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.start.checked_add(Duration::try_from_secs_f64(self.most?).ok()?)
    }

    pub fn playouts_left(&self, done: u64) -> u64 {
        self.playouts.map_or(u64::MAX, |playouts| playouts - done)
    }

    pub fn are_met(&self, done: u64, root: Node<'_>) -> bool {
        let elapsed = self.start.elapsed().as_secs_f64();
        self.playouts_left(done) == 0
            || self.most.is_some_and(|most| elapsed >= most)
            || done > 0
                && self
                    .usual
                    .is_some_and(|usual| is_decided(root, done as f64 * (usual / elapsed - 1.0)))
    }
}

/// Whether the most visited move will stay so for the playouts that the usual time has left. Once
/// none are left, it must also look better than the runner-up.
fn is_decided(root: Node<'_>, playouts_to_come: f64) -> bool {
    let mut tallies: Vec<_> = root.edges().map(|edge| Tally::load(edge.tally)).collect();
    tallies.sort_unstable_by_key(|tally| std::cmp::Reverse(tally.count()));
    let [best, runner_up, ..] = tallies[..] else { return true };
    let margin = f64::from(best.count() - runner_up.count());
    let is_in_doubt = runner_up.mean() > best.mean() && margin < f64::from(runner_up.count());
    margin > CATCH_UP_SHARE * playouts_to_come && !is_in_doubt
}
