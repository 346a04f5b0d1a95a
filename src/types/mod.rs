//! The values that every other module speaks in.

mod color;
mod point;
mod score;
mod size;

pub use color::Color;
pub(crate) use point::scramble;
pub use point::{Move, Point};
pub(crate) use score::Lead;
pub use score::Score;
pub use size::Size;
