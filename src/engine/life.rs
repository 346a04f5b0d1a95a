//! Life-and-death questions, answered with the engine's settings and weights.

use super::Engine;
use crate::error::Result;
use crate::go::{Game, Point};
use crate::life::{Finding, GroupStatus, Problem, Solution, find_problems, prove_group, solve};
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

    /// The positions of `game` in which one move provably decides a group. The configured `seconds`
    /// or `playouts` are for the whole game, and more of them find harder problems.
    pub fn find_problems(&self, game: &Game) -> Vec<Finding> {
        self.find_problems_until(game, Stop::default())
    }

    /// The same, but `stop` makes it answer at once with those found so far.
    pub(crate) fn find_problems_until(&self, game: &Game, stop: Stop) -> Vec<Finding> {
        find_problems(game, &self.config, stop)
    }

    /// The status of the chain of `stone`, if it is enclosed and so many `nodes` prove it. A node
    /// takes a few microseconds, and a group that is not enclosed takes none.
    pub fn prove_group(&self, game: &Game, stone: Point, nodes: u64) -> Option<GroupStatus> {
        prove_group(game, stone, &[], nodes)
    }
}
