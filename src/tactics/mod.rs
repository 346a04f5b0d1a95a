//! Reading without playouts: eyes, groups, ladders, self-atari, pass-alive areas and the exact solvers.

pub mod benson;
mod eyes;
pub mod fight;
pub mod groups;
mod ladder;
mod self_atari;
pub mod solver;
#[cfg(test)]
mod tests;

pub use eyes::{is_own_eye, vital_point};
pub use ladder::{atari_starts_ladder, is_laddered_after, lost_ladders};
pub use self_atari::{SelfAtari, connects_too_early};
