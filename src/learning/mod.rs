//! Making weights: imitation, the discovery of features, and the balancing of playouts.

mod accuracy;
pub mod balance;
mod cases;
mod checkpoint;
mod choice;
pub mod corpus;
mod examples;
mod growth;
mod harvest;
pub mod imitation;
mod learner;
mod playout_error;
mod probe;
mod pupil;
pub mod selfplay;
mod trace;

pub use accuracy::Accuracy;
pub use checkpoint::Checkpoint;
pub use playout_error::PlayoutError;
pub use probe::Probe;
pub use pupil::Pupil;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::types::scramble;

/// A generator for one piece of work, named by some numbers. No result then depends on which
/// thread does the work, or on where a run was resumed.
pub fn generator(name: &[u64]) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(
        name.iter().fold(0, |seed, &part| scramble(seed ^ scramble(part))),
    )
}
