//! Life and death: the status of a group, and the answer to a problem.
//!
//! A short search finds the group at stake. If that is enclosed, the exact solver tries it, and
//! whatever it cannot prove is estimated by more search. `solve.rs` has the steps.

mod answer;
mod budget;
mod ensemble;
mod exercise;
mod frame;
mod graph;
mod playout;
mod problem;
mod proof;
mod prover;
mod search;
mod solve;
mod stake;
mod words;

pub use answer::{GroupStatus, Outcome, Reading, Refutation, Solution};
pub use exercise::Exercise;
pub use problem::Problem;
pub use proof::prove_group;
pub use solve::solve;
