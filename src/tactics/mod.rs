//! The local reading that keeps life, death and seki intact.

mod eyes;
mod ladder;
mod self_atari;
#[cfg(test)]
mod tests;

pub use eyes::{is_own_eye, vital_point};
pub use ladder::{atari_starts_ladder, is_laddered_after, lost_ladders};
pub use self_atari::{SelfAtari, connects_too_early};
