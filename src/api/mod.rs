//! The parts of the public interface that wrap private modules, so that those stay free to change.

mod clock;
mod exercise;
mod record;
mod serde;
mod setup;

pub use clock::Clock;
pub use exercise::Exercise;
pub use record::Record;
