//! The subcommands that make and measure weights, and the one that makes a book.

pub mod balance;
pub mod book;
mod common;
pub mod evaluation;
pub mod guide;
pub mod playout_error;
pub mod selfplay;
pub mod train;
