//! Game records: bytes are decoded, parsed to main lines, and replayed on the referee.

mod decode;
mod labels;
mod parse;
mod replay;
#[cfg(test)]
mod tests;
mod write;

use std::path::Path;

pub use decode::decode;
pub use labels::Label;
pub use parse::{MainLine, games};
pub use write::{GameInfo, write};

use crate::error::{Error, Result};
use crate::files;
use crate::game::Game;

/// The largest file from which a single game is loaded.
const GAME_FILE_LIMIT_MB: u64 = 64;

/// The first game in a file, with at most `moves` of its moves. Komi and rules that the record
/// leaves out are those of `defaults`.
pub fn load(path: &Path, moves: usize, defaults: &Game) -> Result<Game> {
    let text = decode(files::read(path, GAME_FILE_LIMIT_MB)?);
    let first = games(&text).next().unwrap_or_else(|| Err(Error::Sgf("no SGF game found".into())));
    first.and_then(|line| line.replay(moves, defaults)).map_err(|cause| Error::in_file(path, cause))
}
