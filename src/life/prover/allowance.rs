//! How much more the solver may read, and who helps it.

use crate::go::{Color, Point};

pub struct Allowance<'a> {
    /// The positions whose moves it may still list.
    pub nodes: u64,
    /// Asked now and then, for a deadline or an interrupt.
    pub must_stop: &'a dyn Fn() -> bool,
    /// The move to try first, if any, given the hash of the stones that have changed since the
    /// start, and the player to move.
    pub hint: &'a dyn Fn(u64, Color) -> Option<Point>,
}

impl Allowance<'_> {
    pub fn of(nodes: u64) -> Self {
        Self { nodes, must_stop: &|| false, hint: &|_, _| None }
    }

    /// Lets `read` have no more than so many of the nodes.
    pub fn at_most<T>(&mut self, nodes: u64, read: impl FnOnce(&mut Self) -> T) -> T {
        let kept = self.nodes.saturating_sub(nodes);
        self.nodes -= kept;
        let answer = read(self);
        self.nodes += kept;
        answer
    }

    /// Takes one node, if there is one left.
    pub(super) fn spend(&mut self) -> bool {
        let may_go_on = self.nodes > 0 && !(self.nodes.is_multiple_of(256) && (self.must_stop)());
        self.nodes -= u64::from(may_go_on);
        may_go_on
    }
}
