//! The questions that the solver's search is asked, and its answers.

use super::node::Test;
use crate::go::{Color, Move, Point};
use crate::life::sets::PointSet;

/// Whether the target passes `test`, once `first` has begun these `moves`.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub first: Color,
    pub moves: &'a [Move],
    pub test: Test,
}

pub struct Proof {
    pub passes: bool,
    pub zone: PointSet,
}

/// What the reading so far says of a question.
#[derive(Clone, Copy)]
pub struct Estimate {
    /// The chance that the answer favours the player who starts. Only a proof makes it 0 or 1.
    pub chance: f32,
    pub work: u32,
}

/// A legal stone, and what the search happens to know of it.
pub struct Choice {
    pub point: Point,
    pub wins: Option<bool>,
    pub work: u32,
    pub takes_ko: bool,
}
