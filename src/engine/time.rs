//! When a search ends.

use std::time::Duration;

use crate::config::Config;
use crate::go::clock::Budget;
use crate::platform::time::Instant;
use crate::search::Search;
use crate::search::tree::EdgeStats;
use crate::search::window::PlayStyle;

/// The most time for a move on a clock, unless `seconds` is set. Correspondence clocks offer days.
const MAX_SECONDS_ON_A_CLOCK: f64 = 30.0;
/// The runner-up is assumed to get at most this share of the playouts to come.
const CATCH_UP_SHARE: f64 = 0.5;
/// No search stops early with fewer new playouts. A kept tree may lack some of the root's moves,
/// and the end of a game is judged by the new playouts alone.
const FEWEST_PLAYOUTS: u64 = 300;
/// A player who wins this share of the playouts nearly always wins the game.
const WON: f32 = 0.9;
/// A won game gets this share of the usual time. Its moves are so alike that none is ever clear.
const SHARE_WHEN_WON: f64 = 0.25;

/// The first of the clock, the seconds and the playouts to run out ends the search.
#[derive(Clone, Copy)]
pub struct Limits {
    start: Instant,
    playouts: Option<u64>,
    /// Only the search for a move has this. It may stop sooner or later, once its choice is clear.
    usual: Option<f64>,
    most: Option<f64>,
    /// Whether a won game still deserves all its time.
    plays_for_points: bool,
}

/// How far a search has come.
pub struct Progress {
    playouts: u64,
    /// The time that the playouts took, without what went before them, such as the solver.
    seconds: f64,
    /// The mover's.
    win_rate: f32,
    /// The root's two most visited moves, unless it has only one.
    leaders: Option<[EdgeStats; 2]>,
}

impl Limits {
    /// The limits of an analysis, counted from now. It uses them up, since its figures gain by that.
    pub fn of_analysis(config: &Config) -> Self {
        Self { playouts: config.playouts, ..Self::seconds(config.seconds_without_clock()) }
    }

    /// The limits of a move, counted from now.
    pub fn of_move(config: &Config, clock: Option<Budget>) -> Self {
        let cap = config.seconds.map_or(MAX_SECONDS_ON_A_CLOCK, f64::from);
        let fixed = config.seconds_without_clock().map(|most| Budget { usual: most, most });
        let budget = clock.map(|budget| budget.at_most(cap)).or(fixed);
        Self {
            playouts: config.playouts,
            usual: budget.map(|budget| budget.usual).filter(|_| config.playouts.is_none()),
            plays_for_points: config.style == PlayStyle::Points,
            ..Self::seconds(budget.map(|budget| budget.most))
        }
    }

    /// The same for a level, which counts its own playouts and has no default time.
    pub fn of_level(config: &Config, clock: Option<Budget>) -> Self {
        Self::of_move(&Config { playouts: Some(0), ..config.clone() }, clock)
    }

    /// A time from now, or no limit at all.
    pub fn seconds(most: Option<f64>) -> Self {
        Self { start: Instant::now(), playouts: None, usual: None, most, plays_for_points: false }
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

    pub fn are_met(&self, progress: &Progress) -> bool {
        self.are_met_after(self.start.elapsed().as_secs_f64(), progress)
    }

    fn are_met_after(&self, elapsed: f64, progress: &Progress) -> bool {
        let is_won = progress.win_rate >= WON && !self.plays_for_points;
        let share = if is_won { SHARE_WHEN_WON } else { 1.0 };
        let is_clear = |usual| {
            let fewest = if elapsed < usual { FEWEST_PLAYOUTS } else { 1 };
            progress.playouts >= fewest && progress.is_decided(share * usual - elapsed)
        };
        self.playouts_left(progress.playouts) == 0
            || self.most.is_some_and(|most| elapsed >= most)
            || self.usual.is_some_and(is_clear)
    }
}

impl Progress {
    /// That of a `search` which has run `since` then.
    pub fn of(search: &Search, since: Instant) -> Self {
        let root = search.tree().root();
        let mut edge_stats: Vec<_> = root.edges().map(|edge| EdgeStats::load(edge.stats)).collect();
        edge_stats.sort_unstable_by_key(|stats| std::cmp::Reverse(stats.count()));
        let scores = root.scores.summary(search.kernel().origin());
        Self {
            playouts: search.playouts(),
            seconds: since.elapsed().as_secs_f64(),
            win_rate: scores.map_or(0.5, |scores| root.mover().share(scores.win_rate)),
            leaders: edge_stats.first_chunk().copied(),
        }
    }

    /// Whether the most visited move will stay so for the `seconds_left`. Once none are left, it
    /// must also be clear of the runner-up, in its rate or else in its visits.
    fn is_decided(&self, seconds_left: f64) -> bool {
        let Some([best, runner_up]) = self.leaders else { return true };
        let playouts_to_come = self.playouts as f64 * seconds_left / self.seconds;
        let margin = f64::from(best.count() - runner_up.count());
        let is_in_doubt = runner_up.mean() > best.mean() && margin < f64::from(runner_up.count());
        margin > CATCH_UP_SHARE * playouts_to_come && !is_in_doubt
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A search of 1000 playouts a second, whose two moves keep their shares and rates.
    #[derive(Clone, Copy)]
    struct Steady {
        moves: [(f32, f32); 2],
        win_rate: f32,
        /// The visits that the last search has left, and the seconds that pass before this one.
        kept: u64,
        delay: f64,
    }

    const OBVIOUS: Steady =
        Steady { moves: [(1.0, 0.6), (0.0, 0.0)], win_rate: 0.6, kept: 0, delay: 0.0 };
    const IN_DOUBT: Steady = Steady { moves: [(0.55, 0.5), (0.45, 0.52)], ..OBVIOUS };
    const ALIKE: Steady = Steady { moves: [(0.5, 0.7), (0.5, 0.7)], ..OBVIOUS };

    impl Steady {
        /// How many seconds it searches.
        fn within(self, limits: Limits) -> f64 {
            let is_over = |&playouts: &u64| {
                let stats = |(share, rate): (f32, f32)| {
                    EdgeStats::games((share * (self.kept + playouts) as f32).round() as u32, rate)
                };
                let (seconds, leaders) = (playouts as f64 / 1000.0, Some(self.moves.map(stats)));
                let progress = Progress { playouts, seconds, win_rate: self.win_rate, leaders };
                limits.are_met_after(self.delay + seconds, &progress)
            };
            (100..).step_by(100).find(is_over).unwrap() as f64 / 1000.0
        }

        fn for_move(self, settings: &str, clock: Option<(f64, f64)>) -> f64 {
            let budget = clock.map(|(usual, most)| Budget { usual, most });
            self.within(Limits::of_move(&Config::from_toml(settings).unwrap(), budget))
        }
    }

    #[test]
    fn on_a_clock_an_obvious_move_saves_time_and_a_doubtful_one_spends_it() {
        assert_eq!(OBVIOUS.for_move("", Some((6.0, 12.0))), 2.1);
        assert_eq!(IN_DOUBT.for_move("", Some((6.0, 12.0))), 12.0);
    }

    #[test]
    fn without_a_clock_a_move_takes_up_to_three_seconds() {
        assert_eq!(IN_DOUBT.for_move("", None), 3.0);
        assert_eq!(OBVIOUS.for_move("", None), 1.1);
    }

    #[test]
    fn an_analysis_and_a_number_of_playouts_are_never_cut_short() {
        assert_eq!(OBVIOUS.within(Limits::of_analysis(&Config::default())), 3.0);
        assert_eq!(OBVIOUS.for_move("playouts = 5000", Some((6.0, 12.0))), 5.0);
    }

    #[test]
    fn a_won_game_gets_less_time_unless_the_points_matter() {
        let [won, lost] = [0.95, 0.05].map(|win_rate| Steady { win_rate, ..ALIKE });
        assert_eq!(won.for_move("seconds = 6", None), 1.6);
        assert_eq!(won.for_move("seconds = 6\nstyle = 'points'", None), 6.0);
        assert_eq!(lost.for_move("seconds = 6", None), 6.0);
    }

    #[test]
    fn a_kept_tree_shortens_a_search_but_never_replaces_it() {
        assert_eq!(Steady { kept: 100_000, ..OBVIOUS }.for_move("", None), 0.3);
    }

    #[test]
    fn time_spent_before_the_search_does_not_make_it_seem_slow() {
        let late = Steady { kept: 1200, delay: 1.0, ..OBVIOUS };
        assert_eq!(late.for_move("seconds = 7", None), 1.3);
    }

    #[test]
    fn days_on_the_clock_do_not_lift_the_cap_on_a_move() {
        let days = Some((6720.0, 13440.0));
        assert_eq!(IN_DOUBT.for_move("", days), 30.0);
        assert_eq!(IN_DOUBT.for_move("seconds = 90", days), 90.0);
    }
}
