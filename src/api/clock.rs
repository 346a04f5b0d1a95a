//! A player's clock, and moves that keep to it.

use std::time::Duration;

use crate::engine::{Decision, Engine};
use crate::error::Result;
use crate::go::clock::{self, TimeControl};
use crate::go::{Color, Game};

/// One player's clock. It does not run by itself: tell it what each move took.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    control: TimeControl,
    state: clock::Clock,
}

impl Clock {
    /// Main time, to which each move adds `increment`. With none, this is absolute time.
    pub fn fischer(main: Duration, increment: Duration) -> Self {
        Self::full(TimeControl::fischer(main.as_secs_f64(), increment.as_secs_f64(), None, None))
    }

    /// Main time, then a `period` for each move. Overrunning it uses up one of the `periods`.
    pub fn byoyomi(main: Duration, period: Duration, periods: u32) -> Self {
        Self::full(TimeControl::byoyomi(main.as_secs_f64(), period.as_secs_f64(), periods))
    }

    /// Main time, then so many `stones` in each `period`.
    pub fn canadian(main: Duration, period: Duration, stones: u32) -> Self {
        Self::full(TimeControl::canadian(main.as_secs_f64(), period.as_secs_f64(), stones))
    }

    /// Charges a move, and says whether it came in time.
    pub fn spend(&mut self, time: Duration) -> bool {
        self.state.spend(time.as_secs_f64())
    }

    /// The time left, and in overtime the periods left or the stones still due. Before overtime
    /// that count is 0.
    pub fn left(&self) -> (Duration, u32) {
        let (seconds, count) = self.state.reading();
        (Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX), count)
    }

    /// Corrects the clock to a server's reading, given as by [`Self::left`].
    pub fn set_left(&mut self, time: Duration, count: u32) {
        self.state = self.control.at(time.as_secs_f64(), count);
    }

    fn full(control: TimeControl) -> Self {
        Self { control, state: control.start().unwrap_or(control.at(0.0, 0)) }
    }
}

impl Engine {
    /// Like [`Self::best_move`], within a share of the time on the `clock` of `color`.
    pub fn best_move_on_clock(
        &mut self,
        game: &Game,
        color: Color,
        clock: &Clock,
    ) -> Result<Decision> {
        let empty_points = game.size().area() - game.position().stones().count();
        let budget = clock.state.budget(empty_points, self.config().lag.into());
        self.best_move_within(game, color, Some(budget))
    }
}
