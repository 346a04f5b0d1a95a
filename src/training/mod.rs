//! Making weights: supervised learning from records, feature discovery, simulation balancing and
//! self-play. Nothing here touches the terminal: a long run reports to its caller's [`Monitor`].

mod accuracy;
mod adagrad;
pub mod balance;
pub mod book;
mod checkpoint;
pub mod corpus;
mod error_sample;
pub mod evaluation;
mod example;
mod extraction;
mod feature_discovery;
pub mod guide;
mod monitor;
mod pattern_selection;
pub mod playout_error;
mod position;
pub mod selfplay;
pub mod selfplay_run;
pub mod supervised;
mod trainer;

pub use accuracy::Accuracy;
pub use checkpoint::{Checkpoint, describe_weights};
pub use monitor::Monitor;
pub use position::TrainingPosition;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
pub use trainer::Trainer;

use crate::go::scramble;

/// A random generator for one piece of work, seeded by the numbers that identify it. No result then
/// depends on which thread does the work, or on where a run was resumed.
pub fn seeded_rng(work_id: &[u64]) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(
        work_id.iter().fold(0, |seed, &part| scramble(seed ^ scramble(part))),
    )
}
