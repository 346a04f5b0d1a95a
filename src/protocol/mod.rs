//! The protocols by which other programs run the engine.

pub mod gtp;
mod katago;
mod katago_rules;
