//! Life and death: the status of a group, and the answer to a problem.
//!
//! A Monte-Carlo search of the whole fight suggests which groups are at stake, and the exact solver
//! tries to prove what becomes of them. Whatever it cannot prove is an estimate by both.
//! `solve.rs` has the loop in which the two take turns.

mod answer;
mod budget;
mod ensemble;
mod exercise;
mod explain;
mod fight;
mod find;
mod frame;
mod goal;
mod graph;
mod playout;
mod practice;
mod problem;
mod proof;
mod prover;
mod search;
mod sets;
mod solve;
mod stake;
mod vote;
mod words;

pub use answer::{GroupStatus, Outcome, Reading, Refutation, Solution};
pub use exercise::Exercise;
pub use find::{Difficulty, Finding, find_problems};
pub(crate) use practice::practise;
pub use problem::Problem;
pub use proof::prove_group;
pub(crate) use prover::{Lesson, guide};
pub use solve::solve;
