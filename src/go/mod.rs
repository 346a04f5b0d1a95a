//! The rules of Go, slowly and plainly, and the values that every other module speaks in.

pub mod clock;
mod color;
mod crop;
mod diagram;
mod game;
mod point;
mod position;
pub(crate) mod rules;
mod score;
mod serde;
mod setup;
pub mod sgf;
mod size;
mod symmetry;
pub(crate) mod variation;

pub use color::Color;
pub(crate) use crop::Crop;
pub(crate) use diagram::diagram;
pub use game::Game;
pub(crate) use game::{fixed_handicap, free_handicap};
pub(crate) use point::scramble;
pub use point::{Move, Point};
pub(crate) use position::Position;
pub use rules::Rules;
pub(crate) use rules::{Ko, Legality, Tax};
pub(crate) use score::Lead;
pub use score::Score;
pub use size::Size;
pub(crate) use symmetry::transform;
