//! Game clocks, and how much of the time left a move may take. All times are in seconds.
//!
//! Nothing here reads the time: a clock is told what each move took.

mod budget;
#[cfg(test)]
mod tests;

use std::str::FromStr;
use std::time::Duration;

pub use budget::Budget;

use crate::error::Error;

/// Main time, and what comes on top of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeControl {
    main: f64,
    extra: Extra,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Extra {
    /// Added after each move, up to `cap`. Absolute time has an increment of zero.
    Fischer { increment: f64, cap: f64, per_move: f64 },
    /// After main time, `stones` moves in each period.
    Canadian { period: f64, stones: u32 },
    /// After main time, a period for each move; overrunning one uses it up.
    Byoyomi { period: f64, periods: u32 },
}

/// One player's clock. It does not run by itself: tell it what each move took.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    control: TimeControl,
    left: f64,
    /// 0 in main time; then the stones still due in this period, or the periods left.
    count: u32,
}

impl TimeControl {
    pub fn absolute(main: f64) -> Self {
        Self::fischer(main, 0.0, None, None)
    }

    pub fn fischer(main: f64, increment: f64, cap: Option<f64>, per_move: Option<f64>) -> Self {
        let [cap, per_move] = [cap, per_move].map(|limit| limit.unwrap_or(f64::INFINITY));
        let extra = Extra::Fischer { increment: increment.max(0.0), cap, per_move };
        Self { main: main.min(cap).max(0.0), extra }
    }

    pub fn canadian(main: f64, period: f64, stones: u32) -> Self {
        Self::with_overtime(main, period > 0.0 && stones > 0, Extra::Canadian { period, stones })
    }

    pub fn byoyomi(main: f64, period: f64, periods: u32) -> Self {
        Self::with_overtime(main, period > 0.0 && periods > 0, Extra::Byoyomi { period, periods })
    }

    fn with_overtime(main: f64, is_real: bool, extra: Extra) -> Self {
        if is_real { Self { main: main.max(0.0), extra } } else { Self::absolute(main) }
    }

    /// A full clock, or `None` if this control gives no time at all, which means no limit.
    pub fn start(self) -> Option<Clock> {
        Some(self.full()).filter(|clock| clock.left > 0.0)
    }

    fn full(self) -> Clock {
        match self.extra {
            Extra::Fischer { increment, .. } if self.main == 0.0 => self.at(increment, 0),
            _ => self.at(self.main, 0),
        }
    }

    /// The clock that GTP's `time_left` describes. `0 0` is the start of overtime.
    pub fn at(self, left: f64, count: u32) -> Clock {
        let (left, count) = match self.overtime() {
            Some(fresh) if left <= 0.0 && count == 0 => fresh,
            _ => (left.max(0.0), count),
        };
        Clock { control: self, left, count }
    }

    /// The time and the count with which overtime begins.
    fn overtime(self) -> Option<(f64, u32)> {
        match self.extra {
            Extra::Fischer { .. } => None,
            Extra::Canadian { period, stones } => Some((period, stones)),
            Extra::Byoyomi { period, periods } => Some((period, periods)),
        }
    }
}

/// From the arguments of `kata-time_settings`, which are a superset of `kgs-time_settings`'.
impl FromStr for TimeControl {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = || {
            let mut words = text.split_whitespace();
            let kind = words.next()?.to_lowercase();
            let number = |word: &str| word.parse().ok().filter(|number: &f64| number.is_finite());
            let limit = |seconds: f64| (seconds > 0.0).then_some(seconds);
            Some(match (&*kind, &words.map(number).collect::<Option<Vec<_>>>()?[..]) {
                ("none", _) => Self::absolute(0.0),
                ("absolute", &[main]) => Self::absolute(main),
                ("byoyomi", &[main, period, periods]) => {
                    Self::byoyomi(main, period, periods as u32)
                }
                ("canadian", &[main, period, stones]) => {
                    Self::canadian(main, period, stones as u32)
                }
                ("fischer", &[main, increment]) => Self::fischer(main, increment, None, None),
                ("fischer-capped", &[main, increment, cap, per_move]) => {
                    Self::fischer(main, increment, limit(cap), limit(per_move))
                }
                _ => return None,
            })
        };
        parse().ok_or_else(|| {
            Error::Invalid(format!(
                "'{text}' is not a clock (use none, absolute MAIN, byoyomi MAIN PERIOD PERIODS, \
                 canadian MAIN PERIOD STONES, fischer MAIN INCREMENT, \
                 or fischer-capped MAIN INCREMENT CAP PER_MOVE)"
            ))
        })
    }
}

impl Clock {
    /// Main time, to which each move adds `increment`. With none, this is absolute time.
    pub fn fischer(main: Duration, increment: Duration) -> Self {
        TimeControl::fischer(main.as_secs_f64(), increment.as_secs_f64(), None, None).full()
    }

    /// Main time, then a `period` for each move. Overrunning it uses up one of the `periods`.
    pub fn byoyomi(main: Duration, period: Duration, periods: u32) -> Self {
        TimeControl::byoyomi(main.as_secs_f64(), period.as_secs_f64(), periods).full()
    }

    /// Main time, then so many `stones` in each `period`.
    pub fn canadian(main: Duration, period: Duration, stones: u32) -> Self {
        TimeControl::canadian(main.as_secs_f64(), period.as_secs_f64(), stones).full()
    }

    /// The time left, and in overtime the periods left or the stones still due. Before overtime
    /// that count is 0.
    pub fn left(&self) -> (Duration, u32) {
        (Duration::try_from_secs_f64(self.left).unwrap_or(Duration::MAX), self.count)
    }

    /// Corrects the clock to a server's reading, given as by [`Self::left`].
    pub fn set_left(&mut self, time: Duration, count: u32) {
        *self = self.control.at(time.as_secs_f64(), count);
    }

    /// Charges a move, and says whether it came in time.
    pub fn spend(&mut self, time: Duration) -> bool {
        let seconds = time.as_secs_f64();
        let is_too_long =
            matches!(self.control.extra, Extra::Fischer { per_move, .. } if seconds > per_move);
        self.left -= seconds;
        if let Some((period, count)) = self.control.overtime()
            && self.count == 0
            && self.left <= 0.0
        {
            (self.left, self.count) = (self.left + period, count);
        }
        match self.control.extra {
            Extra::Byoyomi { period, .. } if self.count > 0 => {
                let overrun = (-self.left / period).ceil().max(0.0) as u32;
                if overrun < self.count {
                    (self.left, self.count) = (period, self.count - overrun);
                }
            }
            _ if self.left < 0.0 => {}
            Extra::Canadian { period, stones } if self.count == 1 => {
                (self.left, self.count) = (period, stones);
            }
            Extra::Fischer { increment, cap, .. } if self.count == 0 => {
                self.left = (self.left + increment).min(cap);
            }
            _ => self.count -= u32::from(self.count > 1),
        }
        let is_in_time = self.left >= 0.0;
        if !is_in_time {
            // If the game goes on, the controller is more lenient than our own reckoning.
            *self = self.control.at(0.0, 0);
        }
        is_in_time && !is_too_long
    }
}
