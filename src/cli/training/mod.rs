//! The subcommands that make and measure weights.

pub mod balance;
mod common;
pub mod playout_error;
pub mod selfplay;
pub mod train;
