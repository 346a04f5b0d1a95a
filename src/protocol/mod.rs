//! The protocols by which other programs run the engine.

pub mod analysis;
pub mod gtp;
mod katago;
mod katago_rules;
