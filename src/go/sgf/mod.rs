//! Game records: bytes are decoded, parsed to trees, and replayed on the referee.

mod annotate;
mod branch;
mod card;
mod coordinates;
mod decode;
mod exercise;
mod import;
mod komi;
mod labels;
mod loaded;
mod marks;
mod parse;
mod problem;
mod record;
mod replay;
mod terms;
#[cfg(test)]
mod tests;
mod tree;
mod write;

use std::path::Path;

pub use annotate::Note;
pub use card::{Answer, Card};
pub use decode::decode;
pub use exercise::{AnswerMove, Mark, TRIANGLE};
pub use labels::Label;
pub use loaded::{Assumption, Header, LoadedGame, RecordOptions};
pub use parse::games;
pub use problem::visit_problems;
pub use record::Record;
pub use tree::GameTree;
pub use write::{GameInfo, move_node, write};

use crate::error::{Error, Result, ShowPath};
use crate::go::Game;
use crate::platform::fs;

/// The largest file from which a single game is loaded.
const GAME_FILE_LIMIT_MB: u64 = 64;
/// Those of the formats that can be read.
pub const EXTENSIONS: [&str; 5] = ["sgf", "gib", "ngf", "ugf", "ugi"];

/// The text of a file from which a single game is loaded.
pub fn read(path: &Path) -> Result<String> {
    fs::read(path, GAME_FILE_LIMIT_MB).map(decode)
}

/// The game records, plain or gzipped, in and below `folder`, in the order of their names.
#[cfg(not(target_family = "wasm"))]
pub fn files_in(folder: &Path) -> Result<Vec<std::path::PathBuf>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let entry =
            entry.map_err(|cause| Error::in_file(folder, format!("cannot list it: {cause}")))?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let extension = name.trim_end_matches(".gz").rsplit_once('.').map(|it| it.1);
        if entry.file_type().is_file() && extension.is_some_and(|it| EXTENSIONS.contains(&it)) {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

/// The same as [`read`], from a file's bytes, which may be gzipped.
pub fn from_bytes(bytes: &[u8]) -> Result<String> {
    let inflated = fs::inflate(bytes.to_vec(), GAME_FILE_LIMIT_MB);
    inflated.map(decode).map_err(|cause| Error::Sgf(cause.to_string()))
}

/// The game of this number, counted from 1.
pub fn game(text: &str, number: usize) -> Result<GameTree<'_>> {
    games(text).nth(number - 1).unwrap_or_else(|| {
        Err(Error::Sgf(match games(text).count() {
            0 => "no SGF game found (one starts with '(;'), and no GIB, NGF or UGF record".into(),
            last => format!("there is no game {number}: the last is number {last}"),
        }))
    })
}

/// The first game in a file, with at most `moves` of its moves. Komi and rules that the record
/// leaves out are those of `defaults`.
pub fn load(path: &Path, moves: usize, defaults: &Game) -> Result<Game> {
    let text = read(path)?;
    let in_file = |cause| Error::in_file(path, cause);
    let tree = game(&text, 1).map_err(in_file)?;
    for remark in tree.remarks() {
        let is_warning = tree.warning().as_ref() == Some(&remark);
        let level = if is_warning { log::Level::Warn } else { log::Level::Info };
        log::log!(level, "{}: {remark}", path.shown());
    }
    tree.replay(moves, defaults).map_err(in_file)
}

/// A file name that no other game has, from the time and the process.
#[cfg(not(target_family = "wasm"))]
pub fn fresh_name() -> std::path::PathBuf {
    let time = jiff::Timestamp::now().strftime("%Y-%m-%d-%H%M%S-%6f");
    format!("{time}-{}.sgf", std::process::id()).into()
}

/// Whether `path` is named as [`fresh_name`] names files.
#[cfg(not(target_family = "wasm"))]
pub fn is_fresh_name(path: &Path) -> bool {
    let stem = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".sgf"));
    stem.is_some_and(|stem| stem.split('-').filter(|part| part.parse::<u32>().is_ok()).count() == 6)
}
