//! The time, the work and the threads for one problem.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::prover::{Allowance, Hint};
use crate::config::Config;
use crate::platform::threads::Pool;
use crate::platform::time::Instant;
use crate::search::Stop;

/// The solver reads about so many nodes in the time of a playout.
pub const NODES_A_PLAYOUT: u64 = 8;

pub struct Budget {
    start: Instant,
    seconds: Option<f64>,
    playouts: Option<u64>,
    spent: AtomicU64,
    stop: Stop,
    pub pool: Pool,
    /// The share of the whole that is held back for later.
    pub reserve: f64,
}

impl Budget {
    pub fn new(config: &Config, pool: Pool, stop: Stop) -> Self {
        let (seconds, playouts) = (config.seconds_without_clock(), config.playouts);
        Self {
            start: Instant::now(),
            seconds,
            playouts,
            spent: AtomicU64::new(0),
            stop,
            pool,
            reserve: 0.0,
        }
    }

    pub fn is_spent(&self) -> bool {
        let share = 1.0 - self.reserve;
        self.stop.is_due()
            || self.playouts.is_some_and(|most| self.spent() as f64 >= share * most as f64)
            || self.seconds.is_some_and(|most| self.start.elapsed().as_secs_f64() >= share * most)
    }

    /// In playouts.
    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub fn spend(&self, playouts: u64) {
        self.spent.fetch_add(playouts, Relaxed);
    }

    /// Lets the solver `read` for as long as so many `playouts` would take on each thread.
    pub fn prove<T>(&self, playouts: u64, hint: Hint, read: impl FnOnce(&mut Allowance) -> T) -> T {
        let left =
            |most| (((1.0 - self.reserve) * most as f64) as u64).saturating_sub(self.spent());
        let (pool, threads) = (&self.pool, self.pool.threads() as u64);
        let left = self.playouts.map_or(u64::MAX, |most| left(most) / threads);
        let nodes = NODES_A_PLAYOUT * playouts.min(left);
        let mut allowance = Allowance { nodes, must_stop: &|| self.is_spent(), hint, pool };
        let answer = read(&mut allowance);
        self.spend((threads * (nodes - allowance.nodes)).div_ceil(NODES_A_PLAYOUT));
        answer
    }
}
