//! Enclosed fights: capturing races, sekis, and groups that have to live on their own.
//!
//! [`Fight::all`] finds them. A [`Reader`] then says which chain is captured: by counting liberties
//! where that is exact (`count.rs`), and by reading the few moves that counting cannot judge, such
//! as approach moves, connections and the vital points of eyes. The stones round a fight are
//! assumed to be safe, so an answer is no proof. It is cheap enough for playouts to ask for.

mod advice;
mod count;
mod find;
mod moves;
mod node;
mod race;
mod reader;
mod table;

pub use advice::FightAdvice;
pub use find::Fight;
pub use race::{Race, RaceReading, RaceResult};
pub use reader::{Reader, Standing};
pub use table::FightTable;
