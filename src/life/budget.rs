//! The time and work for one problem, which its steps take in shares.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::config::Config;
use crate::life::prover::Allowance;
use crate::platform::time::Instant;
use crate::search::Stop;

/// The solver reads about so many nodes in the time of a playout.
const NODES_A_PLAYOUT: u64 = 16;

pub struct Budget {
    start: Instant,
    seconds: Option<f64>,
    playouts: Option<u64>,
    spent: AtomicU64,
    stop: Stop,
}

impl Budget {
    pub fn new(config: &Config, stop: Stop) -> Self {
        let (seconds, playouts) = (config.seconds_without_clock(), config.playouts);
        Self { start: Instant::now(), seconds, playouts, spent: AtomicU64::new(0), stop }
    }

    /// The share that is gone, from 0 to 1 and beyond.
    pub fn used(&self) -> f64 {
        let of_time = self.seconds.map_or(0.0, |most| self.start.elapsed().as_secs_f64() / most);
        let of_work =
            self.playouts.map_or(0.0, |most| (self.spent() + 1) as f64 / (most + 1) as f64);
        of_time.max(of_work).max(self.stop.is_due().into())
    }

    /// In playouts.
    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    pub fn spend(&self, playouts: u64) {
        self.spent.fetch_add(playouts, Relaxed);
    }

    /// Lets the solver `read` until this `share` of the whole is gone.
    pub fn prove<T>(&self, share: f64, read: impl FnOnce(&mut Allowance) -> T) -> T {
        let left = |most| ((share * most as f64) as u64).saturating_sub(self.spent());
        let nodes = self.playouts.map_or(u64::MAX, |most| NODES_A_PLAYOUT * left(most));
        let mut allowance = Allowance { nodes, must_stop: &|| self.used() >= share };
        let answer = read(&mut allowance);
        self.spend((nodes - allowance.nodes) / NODES_A_PLAYOUT);
        answer
    }
}
