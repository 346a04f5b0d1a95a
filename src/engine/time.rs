//! When a search ends.

use std::time::Duration;

use crate::config::Config;
use crate::go::clock::Budget;
use crate::platform::time::Instant;
use crate::search::tree::{EdgeStats, Node};

/// The most time for a move on a clock, unless `seconds` is set. Correspondence clocks offer days.
const MAX_SECONDS_ON_A_CLOCK: f64 = 30.0;
/// The runner-up is assumed to get at most this share of the playouts to come.
const CATCH_UP_SHARE: f64 = 0.5;

/// The first of the clock, the seconds and the playouts to run out ends the search.
#[derive(Clone, Copy)]
pub struct Limits {
    start: Instant,
    playouts: Option<u64>,
    /// Only a clock has this. Time saved on it can be spent later, so only it allows an early stop.
    usual: Option<f64>,
    most: Option<f64>,
}

impl Limits {
    /// The limits of a move, counted from now.
    pub fn new(config: &Config, clock: Option<Budget>) -> Self {
        let seconds = config.seconds.map(f64::from);
        let clock = clock.map(|budget| budget.at_most(seconds.unwrap_or(MAX_SECONDS_ON_A_CLOCK)));
        Self {
            playouts: config.playouts,
            usual: clock.map(|budget| budget.usual).filter(|_| config.playouts.is_none()),
            ..Self::seconds(clock.map(|budget| budget.most).or(config.seconds_without_clock()))
        }
    }

    /// The same for a level, which counts its own playouts and has no default time.
    pub fn of_level(config: &Config, clock: Option<Budget>) -> Self {
        Self::new(&Config { playouts: Some(0), ..config.clone() }, clock)
    }

    /// A time from now, or no limit at all.
    pub fn seconds(most: Option<f64>) -> Self {
        Self { start: Instant::now(), playouts: None, usual: None, most }
    }

    /// The same deadline, and otherwise exactly these playouts.
    pub fn with_playouts(self, playouts: u64) -> Self {
        Self { playouts: Some(playouts), usual: None, ..self }
    }

    /// This `share` of the time and of the playouts.
    pub fn share(self, share: f64) -> Self {
        let [usual, most] = [self.usual, self.most].map(|seconds| Some(share * seconds?));
        let playouts = self.playouts.map(|playouts| (share * playouts as f64) as u64);
        Self { playouts, usual, most, ..self }
    }

    /// What is left once so many playouts are `done`.
    pub fn after(self, done: u64) -> Self {
        Self { playouts: self.playouts.map(|playouts| playouts - done), ..self }
    }

    /// The same limits, counted from now.
    pub fn restarted(self) -> Self {
        Self { start: Instant::now(), ..self }
    }

    /// The most seconds that the search may take.
    pub fn most(&self) -> Option<f64> {
        self.most
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.start.checked_add(Duration::try_from_secs_f64(self.most?).ok()?)
    }

    pub fn playouts_left(&self, done: u64) -> u64 {
        self.playouts.map_or(u64::MAX, |playouts| playouts - done)
    }

    pub fn are_met(&self, done: u64, root: Node<'_>) -> bool {
        let edge_stats = || root.edges().map(|edge| EdgeStats::load(edge.stats)).collect();
        self.are_met_after(self.start.elapsed().as_secs_f64(), done, edge_stats)
    }

    fn are_met_after(
        &self,
        elapsed: f64,
        done: u64,
        edge_stats: impl Fn() -> Vec<EdgeStats>,
    ) -> bool {
        let can_stop_early =
            |usual| is_decided(edge_stats(), done as f64 * (usual / elapsed - 1.0));
        self.playouts_left(done) == 0
            || self.most.is_some_and(|most| elapsed >= most)
            || done > 0 && self.usual.is_some_and(can_stop_early)
    }
}

/// Whether the most visited move will stay so for the playouts that the usual time has left. Once
/// none are left, it must also be clear of the runner-up, in its rate or else in its visits.
fn is_decided(mut edge_stats: Vec<EdgeStats>, playouts_to_come: f64) -> bool {
    edge_stats.sort_unstable_by_key(|stats| std::cmp::Reverse(stats.count()));
    let [best, runner_up, ..] = edge_stats[..] else { return true };
    let margin = f64::from(best.count() - runner_up.count());
    let is_in_doubt = runner_up.mean() > best.mean() && margin < f64::from(runner_up.count());
    margin > CATCH_UP_SHARE * playouts_to_come && !is_in_doubt
}

#[cfg(test)]
mod tests {
    use super::*;

    /// When a search of 1000 playouts a second ends, if its two moves keep these shares and rates.
    fn ends_after(settings: &str, clock: Option<(f64, f64)>, moves: [(f32, f32); 2]) -> f64 {
        let budget = clock.map(|(usual, most)| Budget { usual, most });
        let limits = Limits::new(&Config::from_toml(settings).unwrap(), budget);
        let is_over = |&done: &u64| {
            let stats = |(share, rate): (f32, f32)| {
                let visits = (share * done as f32).round();
                EdgeStats(EdgeStats::VISIT.0 * visits as u64 + EdgeStats::reward(rate * visits).0)
            };
            limits.are_met_after(done as f64 / 1000.0, done, || moves.map(stats).into())
        };
        (100..).step_by(100).find(is_over).unwrap() as f64 / 1000.0
    }

    const OBVIOUS: [(f32, f32); 2] = [(1.0, 0.6), (0.0, 0.0)];
    const IN_DOUBT: [(f32, f32); 2] = [(0.55, 0.5), (0.45, 0.52)];

    #[test]
    fn on_a_clock_an_obvious_move_saves_time_and_a_doubtful_one_spends_it() {
        assert_eq!(ends_after("", Some((6.0, 12.0)), OBVIOUS), 2.1);
        assert_eq!(ends_after("", Some((6.0, 12.0)), IN_DOUBT), 12.0);
        assert_eq!(ends_after("seconds = 6", None, OBVIOUS), 6.0);
    }

    #[test]
    fn without_a_clock_a_move_takes_three_seconds() {
        assert_eq!(ends_after("", None, IN_DOUBT), 3.0);
    }

    #[test]
    fn days_on_the_clock_do_not_lift_the_cap_on_a_move() {
        let days = Some((6720.0, 13440.0));
        assert_eq!(ends_after("", days, IN_DOUBT), 30.0);
        assert_eq!(ends_after("seconds = 90", days, IN_DOUBT), 90.0);
    }
}
