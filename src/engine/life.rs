//! Life-and-death questions, answered with the engine's settings and weights.

use super::Engine;
use crate::error::Result;
use crate::go::{Game, Point};
use crate::life::{GroupStatus, Problem, Solution, prove_group, solve};
use crate::search::Stop;

impl Engine {
    /// Solves a problem within the configured `seconds`, `playouts`, `threads` and `memory`: by
    /// proof if it can, and else by an estimate. It fails if no group is at stake.
    pub fn solve_problem(&self, problem: &Problem) -> Result<Solution> {
        self.solve_problem_until(problem, Stop::default())
    }

    /// The same, but `stop` makes it answer at once with the best so far.
    pub(crate) fn solve_problem_until(&self, problem: &Problem, stop: Stop) -> Result<Solution> {
        solve(problem, &self.config, &self.model, stop)
    }

    /// The status of the chain of `stone`, if it is enclosed and so many `nodes` prove it. A node
    /// takes a few microseconds, and a group that is not enclosed takes none.
    pub fn prove_group(&self, game: &Game, stone: Point, nodes: u64) -> Option<GroupStatus> {
        prove_group(game, stone, &self.model, nodes)
    }
}
