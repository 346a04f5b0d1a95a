//! How much more the solver may read, and who helps it.

use crate::go::{Color, Point};
use crate::platform::threads::Pool;

/// The move to try first, if any, given the hash of the stones that have changed since the start,
/// and the player to move.
pub type Hint<'a> = &'a (dyn Fn(u64, Color) -> Option<Point> + Sync);

#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    /// The positions whose moves each thread may still list.
    pub nodes: u64,
    /// Asked now and then, for a deadline or an interrupt.
    pub must_stop: &'a (dyn Fn() -> bool + Sync),
    pub hint: Hint<'a>,
    pub pool: &'a Pool,
}

impl Allowance<'_> {
    pub fn of(nodes: u64) -> Self {
        Self { nodes, must_stop: &|| false, hint: &|_, _| None, pool: &Pool::SINGLE }
    }

    /// Lets `read` have no more than so many of the nodes.
    pub fn at_most<T>(&mut self, nodes: u64, read: impl FnOnce(&mut Self) -> T) -> T {
        let kept = self.nodes.saturating_sub(nodes);
        self.nodes -= kept;
        let answer = read(self);
        self.nodes += kept;
        answer
    }
}
