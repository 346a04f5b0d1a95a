//! The games in a folder, and the player whom they are about.

use std::collections::{BTreeMap, HashSet};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::job::course;
use crate::cli::record;
use crate::error::ShowPath;
use crate::go::Color;
use crate::go::sgf::{self, RecordOptions};
use crate::platform::output::STAMP_PROPERTY;

/// How many of the folder's names a message offers.
const NAMES_OFFERED: usize = 5;

/// One game of the folder.
pub struct Entry {
    pub path: PathBuf,
    /// Its place in the file, if that is a collection.
    pub number: Option<NonZeroUsize>,
    /// Black's and White's.
    names: [String; 2],
}

impl Entry {
    /// The colour that `player` had. Servers ignore the case of a name, and so does this.
    pub fn side_of(&self, player: &str) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| key(&self.names[color as usize]) == key(player))
    }
}

fn key(name: &str) -> String {
    name.trim().to_lowercase()
}

/// Each game in and below `folder` that has moves, once, or the reason why it cannot be read.
pub fn entries(folder: &Path, reading: RecordOptions) -> Result<Vec<Result<Entry>>> {
    let (mut entries, mut seen) = (Vec::new(), HashSet::new());
    for path in sgf::files_in(folder)? {
        let text = match sgf::read(&path) {
            // Our own problems and annotated records are no games of the player's.
            Ok(text) if text.contains(&format!("{STAMP_PROPERTY}[")) => continue,
            Ok(text) => text,
            Err(error) => {
                entries.push(Err(error.into()));
                continue;
            }
        };
        let count = sgf::games(&text).count();
        for number in 1..=count.max(1) {
            let number = NonZeroUsize::new(number).filter(|_| count > 1);
            match record::read(&text, &RecordOptions { game: number, ..reading }) {
                Ok(game) if game.stretches.iter().all(|it| it.moves().is_empty()) => {}
                Ok(game) => {
                    let names = [game.header.black, game.header.white];
                    if seen.insert((names.clone(), game.header.date, course(&game.stretches))) {
                        entries.push(Ok(Entry { path: path.clone(), number, names }));
                    }
                }
                Err(error) => entries.push(Err(error).with_context(|| path.shown())),
            }
        }
    }
    Ok(entries)
}

/// The `wanted` player, or else the one who is in most games, as the records spell the name.
pub fn choose(entries: &[Entry], wanted: Option<&str>) -> Result<String> {
    let mut counts = BTreeMap::new();
    for name in entries.iter().flat_map(|entry| &entry.names).filter(|it| !key(it).is_empty()) {
        counts.entry(key(name)).or_insert((name.trim(), 0)).1 += 1;
    }
    let mut names: Vec<_> = counts.into_values().collect();
    names.sort_by_key(|&(_, games)| std::cmp::Reverse(games));
    let offered = names.iter().take(NAMES_OFFERED).map(|(name, games)| format!("{name} ({games})"));
    let offered = offered.collect::<Vec<_>>().join(", ");
    match (wanted, &names[..]) {
        _ if entries.is_empty() => bail!("it holds no game record with moves"),
        (_, []) => bail!("no record in it names a player; review its files one by one"),
        (Some(wanted), _) => match names.iter().find(|it| key(it.0) == key(wanted)) {
            Some(&(name, _)) => Ok(name.into()),
            None => {
                bail!("no game in it has the player {wanted}; the commonest names are {offered}")
            }
        },
        (None, [first, second, ..]) if first.1 == second.1 => {
            bail!("no name is in more games than all others, so give --player one of {offered}")
        }
        (None, [(name, _), ..]) => Ok((*name).into()),
    }
}
