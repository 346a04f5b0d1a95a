//! The exact solver of life and death, which plays a [`Fight`](super::fight::Fight) on the whole
//! board.
//!
//! It answers four questions of yes and no, the [`Test`]s, from which a group's outcome follows.
//! `node.rs` has the rules of those games. Either answer comes with the zone of points that its
//! proof touched (`zone.rs`), and that is how every move on the board is refuted without being tried.
//! `search.rs` is one thread of the search, `team.rs` runs several, and `reader.rs` chooses the part
//! of the board that they see.

mod allowance;
mod belief;
mod branch;
#[cfg(test)]
mod brute_force;
mod eyes;
pub mod guide;
mod lesson;
mod lines;
mod node;
mod question;
mod rating;
mod reader;
mod recent;
mod search;
mod table;
mod team;
#[cfg(test)]
mod tests;
mod window;
mod zone;

pub use allowance::{Allowance, Hint};
pub use lesson::Lesson;
pub use lines::Prover;
pub use node::{KO_THREATS, Test};
pub use question::Question;
pub use reader::reader;
pub use table::KeyMap;
