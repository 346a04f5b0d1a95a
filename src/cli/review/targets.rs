//! Where the reviews go. All of it is checked before the long work starts.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::page::{self, PAGE_MARK};
use crate::platform::fs::Output;
use crate::review::{PROBLEMS_MARK, Review};

type Format = fn(&Review) -> String;

const REVIEW_PAGE: Output = Output {
    name: "review page",
    recognizes: |head| head.lines().take(20).any(|line| line.contains(PAGE_MARK)),
};
const REVIEW_JSON: Output = Output {
    name: "review in JSON",
    recognizes: |head| {
        head.starts_with(r#"{"version":"#) && head.contains(r#""reviewer":"mokumado "#)
    },
};
const REVIEW_RECORD: Output = Output {
    name: "reviewed record",
    recognizes: |head| {
        head.starts_with("(;GM[1]FF[4]CA[UTF-8]")
            && ["SBKV[", "mokumado: ", "This reviewer has no neural network"]
                .iter()
                .all(|mark| head.contains(mark))
    },
};
const PROBLEMS: Output = Output {
    name: "file of a review's problems",
    recognizes: |head| {
        head.starts_with("(;GM[1]FF[4]CA[UTF-8]AP[mokumado") && head.contains(PROBLEMS_MARK)
    },
};

#[derive(clap::Args)]
pub struct TargetFlags {
    /// A self-contained page [default without any other output: GAME.html beside the game]
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// The record with comments, marks, variations and Sabaki's graphs
    #[arg(long, value_name = "OUT")]
    sgf: Option<PathBuf>,
    /// The position before each mistake as a problem, for any app that reads SGF
    #[arg(long, value_name = "OUT")]
    problems: Option<PathBuf>,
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
        let mut taken = HashSet::new();
        let mut check = |(target, kind): (Target, Output)| {
            let shown = target.path.display();
            let is_input = target.path.canonicalize().is_ok_and(|real| inputs.contains(&real));
            ensure!(!is_input, "{shown} is a game under review; name another file");
            let real = kind.check(&target.path)?;
            ensure!(taken.insert(real), "two reviews would both be written to {shown}");
            Ok(target)
        };
        let plan = |game: &PathBuf| {
            self.targets(game, games.len() > 1)?.into_iter().map(&mut check).collect()
        };
        games.iter().map(plan).collect()
    }

    fn targets(&self, game: &Path, is_one_of_several: bool) -> Result<Vec<(Target, Output)>> {
        let flags: [(_, _, Format, _); 4] = [
            (&self.html, "html", as_page, REVIEW_PAGE),
            (&self.sgf, "review.sgf", Review::to_sgf, REVIEW_RECORD),
            (&self.problems, "problems.sgf", Review::to_problems, PROBLEMS),
            (&self.json, "json", Review::to_json, REVIEW_JSON),
        ];
        let mut targets = Vec::new();
        for (out, extension, format, kind) in flags {
            let Some(out) = out else { continue };
            ensure!(
                out.is_dir() || !is_one_of_several,
                "for several games, {} has to be a folder that exists",
                out.display()
            );
            let path = if out.is_dir() { out.join(renamed(game, extension)) } else { out.clone() };
            targets.push((Target { path, format }, kind));
        }
        // A game that is not there has its own error, which says more.
        if targets.is_empty() && game.exists() {
            let path = game.with_file_name(renamed(game, "html"));
            targets.push((Target { path, format: as_page }, REVIEW_PAGE));
        }
        Ok(targets)
    }
}

pub fn as_page(review: &Review) -> String {
    page::html(&review.to_json())
}

/// The game's file name with `extension` in the place of its own, such as `sgf` or `sgf.gz`.
fn renamed(game: &Path, extension: &str) -> PathBuf {
    let mut name = PathBuf::from(game.file_name().unwrap_or_default());
    for known in ["gz", "sgf", "gib", "ngf", "ugf", "ugi"] {
        if name.extension().is_some_and(|found| found.eq_ignore_ascii_case(known)) {
            name.set_extension("");
        }
    }
    name.with_added_extension(extension)
}
