//! How the time on a clock is shared among the moves to come.

use super::{Clock, Extra};

/// The part of a period that is planned for; the rest is a margin on top of the lag.
const PERIOD_SHARE: f64 = 0.9;

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Budget {
    /// What an ordinary move takes.
    pub usual: f64,
    /// What a move may take while the choice is in doubt.
    pub most: f64,
}

impl Budget {
    /// With both times cut down to `limit`.
    pub fn at_most(self, limit: f64) -> Self {
        Self { usual: self.usual.min(limit).max(0.0), most: self.most.min(limit).max(0.0) }
    }
}

impl Clock {
    /// The time for a move on a board with this many empty points, if each move loses `lag`.
    pub(crate) fn budget(&self, empty_points: usize, lag: f64) -> Budget {
        // Fewer than there will be: late moves matter less, and many end early.
        let moves_to_go = (empty_points as f64 / 4.0).max(10.0);
        let spread = |main: f64, bonus: f64| Budget {
            usual: main / moves_to_go + bonus,
            most: 2.0 * main / moves_to_go + bonus,
        };
        // Even where the lag is said to eat a whole period, a tenth of it goes to thought.
        let share = |time: f64, stones: u32| {
            let each = time / f64::from(stones);
            (PERIOD_SHARE * each - lag).max(0.1 * each)
        };
        match (self.control.extra, self.count) {
            (Extra::Canadian { period, stones }, 0) => spread(self.left, share(period, stones)),
            (Extra::Byoyomi { period, .. }, 0) => spread(self.left, share(period, 1)),
            (Extra::Byoyomi { period, .. }, _) => spread(0.0, share(self.left.min(period), 1)),
            (Extra::Fischer { increment, per_move, .. }, 0) => {
                let most_moves = empty_points as f64 / 2.0 + 20.0;
                let lag_to_come = (lag - increment).max(0.0) * most_moves;
                // On a clock so short that lag would eat all of it, half still goes to thought,
                // and after that a trickle, which is far better than none.
                let reserve = lag_to_come.min(self.control.main.max(self.left) / 2.0);
                let spare = (self.left - reserve).max(0.05 * self.left);
                let limit = share(self.left / 2.0, 1).min(share(per_move, 1));
                spread(spare, (PERIOD_SHARE * increment - lag).max(0.0)).at_most(limit)
            }
            (_, stones) => {
                // What an early stop has saved within a period goes to a move in doubt.
                let usual = share(self.left, stones);
                Budget { usual, most: if stones > 2 { 1.5 * usual } else { usual } }
            }
        }
    }
}
