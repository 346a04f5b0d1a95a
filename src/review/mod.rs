//! Game review and teaching: which moves lost points, how sure that is, and why.
//!
//! `reviewer.rs` searches every position briefly, which finds the suspects. `comparison.rs` sets
//! each against the best other move, by searching the positions that the two lead to, and
//! `explanation/` puts the difference into words, and `story.rs` sums the game up.
//! `lesson/` does the same during a game.

mod affected;
mod comparison;
mod course;
mod explanation;
mod findings;
mod formats;
mod futility;
pub mod glossary;
mod groups;
pub mod plan;
pub mod position_eval;
mod proofs;
mod quiz;
mod reasons;
mod record;
mod regions;
mod repetition;
pub mod report;
mod reviewer;
pub mod single_move;
mod smoothed_leads;
mod story;
mod unclear;
mod words;

pub(crate) use formats::collection;
pub(crate) use record::ReviewedGame;
pub use repetition::practice_intervals;
pub use report::{MoveReview, Review};
pub use reviewer::{ReviewSearch, Reviewer};
pub(crate) use single_move::{MoveStudy, before_stone};
