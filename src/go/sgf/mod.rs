//! Game records: bytes are decoded, parsed to trees, and replayed on the referee.

mod annotate;
mod decode;
mod labels;
mod parse;
mod replay;
mod terms;
#[cfg(test)]
mod tests;
mod tree;
mod write;

use std::path::{Path, PathBuf};

pub use annotate::Note;
pub use decode::decode;
pub use labels::Label;
pub use parse::games;
pub use tree::GameTree;
pub use write::{GameInfo, write};

use crate::error::{Error, Result};
use crate::go::Game;
use crate::platform::fs;

/// The largest file from which a single game is loaded.
const GAME_FILE_LIMIT_MB: u64 = 64;

/// The text of a file from which a single game is loaded.
pub fn read(path: &Path) -> Result<String> {
    fs::read(path, GAME_FILE_LIMIT_MB).map(decode)
}

/// The game of this number, counted from 1.
pub fn game(text: &str, number: usize) -> Result<GameTree<'_>> {
    games(text).nth(number - 1).unwrap_or_else(|| {
        Err(Error::Sgf(match games(text).count() {
            0 => "no SGF game found (one starts with '(;')".into(),
            last => format!("there is no game {number}: the last is number {last}"),
        }))
    })
}

/// The first game in a file, with at most `moves` of its moves. Komi and rules that the record
/// leaves out are those of `defaults`.
pub fn load(path: &Path, moves: usize, defaults: &Game) -> Result<Game> {
    let text = read(path)?;
    let game = game(&text, 1).and_then(|tree| tree.replay(moves, defaults));
    game.map_err(|cause| Error::in_file(path, cause))
}

/// A file name that no other game has, from the time and the process.
pub fn fresh_name() -> PathBuf {
    let time = jiff::Timestamp::now().strftime("%Y-%m-%d-%H%M%S-%6f");
    format!("{time}-{}.sgf", std::process::id()).into()
}
