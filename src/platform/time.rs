//! The engine's monotonic clock. All timing in the library goes through this one type.

pub use std::time::Instant;
