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
//! `docs/reference/library.md` says which item does what, and `examples/` has whole programs.
//!
//! # Reading the source
//!
//! Each module below uses only those listed before it. Start with `search/simulation.rs` for one
//! simulation, `search/mod.rs` for one search, or `protocol/gtp/commands/` for what a client sees.

// A browser has no command line or protocols, which are the only users of much of the crate.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod error;

// What depends on the machine.
mod platform;

// The rules of Go, on a simple reference board.
mod go;

// The fast board.
mod board;

// Reading without playouts.
mod tactics;

// What is learned, and its two uses: the prior and the playouts.
mod policy;

// Who will own each point, by learned weights and without playouts.
mod evaluation;

// Monte-Carlo tree search.
mod search;

// The settings.
mod config;

// Life and death.
mod life;

// Dead stones and the count.
mod scoring;

// From searches to decisions.
mod engine;

// Which moves of a game lost points, and why.
mod review;

// A teaching game.
mod lesson;

// Games between two GTP engines.
#[cfg(not(target_family = "wasm"))]
mod matches;

// Making weights.
#[cfg(not(target_family = "wasm"))]
mod training;

// What other programs speak to.
#[cfg(not(target_family = "wasm"))]
mod protocol;

// The subcommands.
#[cfg(not(target_family = "wasm"))]
mod cli;

#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzz;

#[cfg(not(target_family = "wasm"))]
pub use cli::run_command_line;
pub use config::Config;
pub use engine::{Analysis, Candidate, Decision, Engine, Evaluation, Outlook, ScoreWindow};
pub use error::Error;
pub use go::clock::Clock;
pub use go::sgf::{AnswerMove, Assumption, Mark, Record, RecordOptions};
pub use go::variation::Step;
pub use go::{Color, Game, Move, Point, Rules, Score, Size};
pub use lesson::{Hint, Lesson, Phase, ScoreEstimate};
pub use life::{
    Difficulty, Exercise, Finding, GroupStatus, Outcome, Problem, Reading, Refutation, Solution,
};
#[cfg(not(target_family = "wasm"))]
pub use protocol::gtp::serve_gtp;
pub use review::{MoveReview, Review, ReviewSearch, Reviewer, practice_intervals};
pub use scoring::{ChainSurvival, Status, Tally, Verdict};
pub use search::window::PlayStyle;
pub use tactics::fight::{Race, RaceReading, RaceResult};
pub use tactics::solver::Proof;
