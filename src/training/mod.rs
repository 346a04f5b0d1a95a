//! Making weights: imitation, the discovery of features, and the balancing of playouts.

mod accuracy;
mod adagrad;
pub mod balance;
mod cases;
mod checkpoint;
pub mod corpus;
mod example;
mod extraction;
mod feature_discovery;
mod pattern_selection;
mod playout_error;
mod probe;
pub mod selfplay;
pub mod supervised;
mod trainer;

pub use accuracy::Accuracy;
pub use checkpoint::Checkpoint;
pub use playout_error::PlayoutError;
pub use probe::Probe;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
pub use trainer::Trainer;

use crate::go::scramble;

/// A generator for one piece of work, named by some numbers. No result then depends on which
/// thread does the work, or on where a run was resumed.
pub fn generator(name: &[u64]) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(
        name.iter().fold(0, |seed, &part| scramble(seed ^ scramble(part))),
    )
}
