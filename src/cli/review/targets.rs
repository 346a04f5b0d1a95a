//! Where the reviews go. All of it is checked before the long work starts.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::formats::{self, Format};
use crate::platform::fs as files;

#[derive(clap::Args)]
pub struct TargetFlags {
    /// A self-contained page [default without --sgf and --json: GAME.html beside the game]
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// The record with comments, marks, variations and Sabaki's graphs
    #[arg(long, value_name = "OUT")]
    sgf: Option<PathBuf>,
    /// Every figure for every move. For several games, each OUT is a folder
    #[arg(long, value_name = "OUT")]
    json: Option<PathBuf>,
}

pub struct Target {
    pub path: PathBuf,
    pub format: Format,
}

impl TargetFlags {
    /// The targets of each game.
    pub fn plan(&self, games: &[PathBuf]) -> Result<Vec<Vec<Target>>> {
        let inputs: HashSet<_> = games.iter().filter_map(|game| game.canonicalize().ok()).collect();
        let plans = games.iter().map(|game| self.targets(game, games.len() > 1));
        let plans = plans.collect::<Result<Vec<_>>>()?;
        let mut taken = HashSet::new();
        for Target { path, .. } in plans.iter().flatten() {
            let (shown, real) = (path.display(), files::check_writable(path)?);
            ensure!(!inputs.contains(&real), "{shown} is a game under review; name another file");

            ensure!(taken.insert(real), "two reviews would both be written to {shown}");
        }
        Ok(plans)
    }

    fn targets(&self, game: &Path, is_one_of_several: bool) -> Result<Vec<Target>> {
        let flags: [(_, _, Format); 3] = [
            (&self.html, "html", formats::page),
            (&self.sgf, "review.sgf", formats::annotated),
            (&self.json, "json", formats::json),
        ];
        let mut targets = Vec::new();
        for (out, extension, format) in flags {
            let Some(out) = out else { continue };
            ensure!(
                out.is_dir() || !is_one_of_several,
                "for several games, {} has to be a folder that exists",
                out.display()
            );
            let path = if out.is_dir() { out.join(renamed(game, extension)) } else { out.clone() };
            targets.push(Target { path, format });
        }
        // A game that is not there has its own error, which says more.
        if targets.is_empty() && game.exists() {
            let path = game.with_file_name(renamed(game, "html"));
            ensure!(
                !path.exists() || is_review_page(&path),
                "{} exists and is no review; name the page with --html",
                path.display()
            );
            targets.push(Target { path, format: formats::page });
        }
        Ok(targets)
    }
}

/// The game's file name with `extension` in the place of `sgf` or `sgf.gz`.
fn renamed(game: &Path, extension: &str) -> PathBuf {
    let mut name = PathBuf::from(game.file_name().unwrap_or_default());
    for known in ["gz", "sgf"] {
        if name.extension().is_some_and(|found| found.eq_ignore_ascii_case(known)) {
            name.set_extension("");
        }
    }
    name.with_added_extension(extension)
}

fn is_review_page(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(1024).read_to_end(&mut start));
    read.is_ok() && String::from_utf8_lossy(&start).contains(formats::PAGE_MARK)
}
