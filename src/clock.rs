//! Game clocks, and how much of the time left a move may take. All times are in seconds.

/// Main time, then Canadian overtime: `stones` moves in each `period`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeControl {
    pub main: f64,
    pub period: f64,
    pub stones: u32,
}

/// One player's clock.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    control: TimeControl,
    left: f64,
    /// The moves still due in this period, or 0 in main time.
    stones_left: u32,
}

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Budget {
    /// What an ordinary move takes.
    pub usual: f64,
    /// What a move may take while the choice is in doubt.
    pub most: f64,
}

impl TimeControl {
    /// What a bare `time_left` has to be read against.
    pub const UNKNOWN: Self = Self { main: 0.0, period: 0.0, stones: 0 };

    /// A full clock, or `None` for GTP's way of saying that there is no limit.
    pub fn start(self) -> Option<Clock> {
        let is_unlimited = self.stones == 0 && (self.period > 0.0 || self.main <= 0.0);
        (!is_unlimited).then(|| self.at(self.main, 0))
    }

    /// The clock that GTP's `time_left` describes.
    pub fn at(self, left: f64, stones_left: u32) -> Clock {
        if left <= 0.0 && stones_left == 0 && self.has_overtime() {
            return Clock { control: self, left: self.period, stones_left: self.stones };
        }
        Clock { control: self, left: left.max(0.0), stones_left }
    }

    fn has_overtime(self) -> bool {
        self.period > 0.0 && self.stones > 0
    }
}

impl Clock {
    /// Charges a move.
    pub fn spend(&mut self, seconds: f64) {
        let control = self.control;
        if self.stones_left == 0 && seconds > self.left && control.has_overtime() {
            *self = control.at(control.period + self.left, control.stones);
        }
        *self = match self.stones_left {
            1 if control.has_overtime() => control.at(control.period, control.stones),
            0 | 1 => control.at(self.left - seconds, self.stones_left),
            stones => control.at(self.left - seconds, stones - 1),
        };
    }

    /// The time for a move on a board with this many empty points, if each move loses `lag`.
    pub fn budget(&self, empty_points: usize, lag: f64) -> Budget {
        let share_of_period =
            |time: f64, stones: u32| (0.9 * time / f64::from(stones) - lag).max(0.0);
        if self.stones_left > 0 {
            let share = share_of_period(self.left, self.stones_left);
            return Budget { usual: share, most: share };
        }
        // Fewer than there will be: late moves matter less, and many end early.
        let moves_to_go = (empty_points as f64 / 4.0).max(10.0);
        let (main, overtime) = if self.control.has_overtime() {
            (self.left, share_of_period(self.control.period, self.control.stones))
        } else {
            let lag_to_come = lag * (empty_points as f64 / 2.0 + 20.0);
            // On a clock so short that lag would eat all of it, half is still spent on thought.
            let reserve = lag_to_come.min(self.control.main.max(self.left) / 2.0);
            ((self.left - reserve).max(0.0), 0.0)
        };
        Budget { usual: main / moves_to_go + overtime, most: 2.0 * main / moves_to_go + overtime }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_game_at_the_slowest_pace_never_runs_out() {
        let controls =
            [(60.0, 0.0, 0), (1800.0, 0.0, 0), (0.0, 1.0, 1), (10.0, 30.0, 25), (5.0, 2.0, 1)];
        for (main, period, stones) in controls {
            let mut clock = TimeControl { main, period, stones }.start().unwrap();
            for turn in 0..200usize {
                let taken =
                    clock.budget(361usize.saturating_sub(2 * turn).max(70), 0.1).most + 0.05;
                let overtime_to_come = if clock.stones_left == 0 { period } else { 0.0 };
                assert!(taken < clock.left + overtime_to_come, "{clock:?} on turn {turn}");
                clock.spend(taken);
            }
        }
    }

    #[test]
    fn main_time_runs_into_periods_that_renew() {
        let control = TimeControl { main: 10.0, period: 30.0, stones: 3 };
        let mut clock = control.start().unwrap();
        for (spent, left, stones) in [(4.0, 6.0, 0), (8.0, 28.0, 2), (8.0, 20.0, 1), (8.0, 30.0, 3)]
        {
            clock.spend(spent);
            assert_eq!((clock.left, clock.stones_left), (left, stones));
        }
        assert_eq!(control.at(0.0, 0), control.at(30.0, 3));
    }

    #[test]
    fn a_period_without_stones_means_no_limit() {
        assert_eq!(TimeControl { main: 0.0, period: 1.0, stones: 0 }.start(), None);
    }
}
