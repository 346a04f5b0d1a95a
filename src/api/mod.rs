//! The parts of the public interface that wrap private modules, so that those stay free to change.

mod clock;
mod record;
mod serde;
mod setup;

pub use clock::Clock;
pub use record::Record;
