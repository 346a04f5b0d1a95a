//! Reading game records into a form small enough to keep them all in memory.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;

use crate::files;
use crate::game::{Game, Position};
use crate::sgf::{self, MainLine};
use crate::types::{Color, Move, Size};

const FILE_LIMIT_MB: u64 = 2048;
/// How many games are parsed before they are replayed in parallel.
const GAMES_PER_CHUNK: usize = 1024;

/// One game to learn from.
pub struct Record {
    pub start: Position,
    pub turns: Vec<Turn>,
}

#[derive(Clone, Copy)]
pub struct Turn {
    pub color: Color,
    pub mv: Move,
    /// False if the record marks the move as bad.
    pub is_exemplary: bool,
}

/// Every usable game in these files and folders. The others are skipped with a warning.
pub fn load(paths: &[PathBuf]) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for path in paths {
        if path.is_dir() {
            for file in sgf_files(path)? {
                load_file(&file, &mut records)
                    .unwrap_or_else(|cause| log::warn!("skipped {cause}"));
            }
        } else {
            load_file(path, &mut records)?;
        }
    }
    let names: Vec<_> = paths.iter().map(|path| path.display().to_string()).collect();
    ensure!(!records.is_empty(), "no usable game in {}", names.join(", "));
    Ok(records)
}

/// The `.sgf` and `.sgf.gz` files in and below `folder`, in the order of their names.
fn sgf_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let entry = entry.with_context(|| format!("cannot list {}", folder.display()))?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if entry.file_type().is_file() && (name.ends_with(".sgf") || name.ends_with(".sgf.gz")) {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

fn load_file(path: &Path, records: &mut Vec<Record>) -> Result<()> {
    let text = sgf::decode(files::read(path, FILE_LIMIT_MB)?);
    let mut games = sgf::games(&text).zip(1..).peekable();
    if games.peek().is_none() {
        bail!("{}: no SGF game found", path.display());
    }
    while games.peek().is_some() {
        let chunk: Vec<_> = games.by_ref().take(GAMES_PER_CHUNK).collect();
        records.par_extend(chunk.into_par_iter().filter_map(|(line, number): (_, usize)| {
            let skip =
                |cause: &_| log::warn!("skipped game {number} of {}: {cause}", path.display());
            line.map_err(anyhow::Error::from).and_then(|line| record(&line)).inspect_err(skip).ok()
        }));
    }
    Ok(())
}

fn record(line: &MainLine<'_>) -> Result<Record> {
    let game = line.replay(usize::MAX, &Game::new(Size::default()))?;
    ensure!(!game.moves().is_empty(), "it has no moves");
    // Setup in mid-game drops the moves before it, so the marks are matched from the end.
    let marks: Vec<bool> = line.bad_moves().collect();
    let marks = &marks[marks.len() - game.moves().len()..];
    let turn = |(&(color, mv), &bad): (_, &bool)| Turn { color, mv, is_exemplary: !bad };
    Ok(Record {
        start: game.start().clone(),
        turns: game.moves().iter().zip(marks).map(turn).collect(),
    })
}
