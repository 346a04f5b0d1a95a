//! The subcommands that make and measure weights.

pub mod balance;
pub mod playout_error;
pub mod selfplay;
pub mod train;
mod workshop;
