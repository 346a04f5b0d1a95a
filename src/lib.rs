//! A Go engine without a neural network.
//!
//! ```
//! use mokumado::{Color, Config, Decision, Engine, Game, Size};
//!
//! let mut config = Config::default();
//! config.set("playouts", "1000")?;
//! let mut engine = Engine::new(config)?;
//!
//! let mut game = Game::new(Size::square(9)?);
//! game.play(Color::Black, "E5".parse()?)?;
//! if let Decision::Move(reply) = engine.best_move(&game, Color::White)? {
//!     game.play(Color::White, reply)?;
//! }
//! assert_eq!(game.moves().len(), 2);
//! # Ok::<(), mokumado::Error>(())
//! ```
//!
//! # What is promised
//!
//! Every item on this page keeps working in later releases. The search's internals are private,
//! and the keys that [`Config::to_toml`] lists as search tunables may change their meaning.
//! `examples/analyze.rs` shows an [`Analysis`].
//!
//! # Reading the source
//!
//! Each module below uses only those listed before it. Start with `search/simulation.rs` for one
//! simulation, `engine/thinking.rs` for one search, or `gtp/commands/` for what a client sees.

// Plain values and the rules of Go.
mod error;
mod files;
mod process;
mod types;

mod rules;
mod sealed;

mod clock;
mod game;

mod sgf;

// The fast board, and what is known about moves on it.
mod bits;
mod cpu;

mod board;
mod solver;

mod tactics;

mod features;

mod glossary;
mod model;

// The search.
mod playout;
mod tree;
mod window;

mod config;

mod search;

mod judge;

mod engine;

mod review;

// Making weights.
mod learning;

// The ways in.
mod gtp;
mod tools;

mod cli;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzz;

pub use cli::run_command_line;
pub use config::Config;
pub use engine::{Analysis, Candidate, Decision, Engine, Outlook, ScoreWindow};
pub use error::Error;
pub use game::Game;
pub use gtp::serve_gtp;
pub use judge::{Life, Status, Strength, Verdict};
pub use rules::Rules;
pub use solver::Proof;
pub use types::{Color, Move, Point, Score, Size};
