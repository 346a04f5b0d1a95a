//! Exact solvers. They share one small position, which is copied for every move.

mod endgame;
mod history;
pub mod position;

pub use endgame::{Effort, Proof, certain_statuses, solve};
