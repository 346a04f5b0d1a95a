//! A Go engine without a neural network.

mod error;
mod files;
mod game;
mod rules;
mod sgf;
mod types;

pub use error::Error;
pub use game::Game;
pub use rules::Rules;
pub use types::{Color, Move, Point, Score, Size};
