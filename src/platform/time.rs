//! The engine's monotonic clock. All timing in the library goes through this one type, because
//! the standard library's panics in WebAssembly.

#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;

#[cfg(target_family = "wasm")]
pub use web_time::Instant;
