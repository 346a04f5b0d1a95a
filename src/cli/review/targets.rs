//! Where a game's review goes. All of it is checked before the long work on that game starts.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::page;
use crate::cli::common::Force;
use crate::error::ShowPath;
use crate::platform::fs;
use crate::platform::output::{Occupant, Output, Syntax};
use crate::review::Review;

/// One of the forms in which a review is written.
#[derive(Clone, Copy)]
pub struct Format {
    extension: &'static str,
    syntax: Syntax,
    pub write: fn(&Review) -> String,
}

const PAGE: Format = Format { extension: "html", syntax: Syntax::Html, write: page::html };
const RECORD: Format =
    Format { extension: "review.sgf", syntax: Syntax::Sgf, write: Review::to_sgf };
const PROBLEMS: Format =
    Format { extension: "problems.sgf", syntax: Syntax::Sgf, write: Review::to_problems };
const JSON: Format = Format { extension: "json", syntax: Syntax::Json, write: Review::to_json };

#[derive(Default, clap::Args)]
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
    /// Every figure for every move. Any OUT may be a folder, such as reviews/
    #[arg(long, value_name = "OUT")]
    json: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl TargetFlags {
    /// Refuses what is wrong whatever the `games` hold.
    pub fn check(&self, games: &[PathBuf]) -> Result<()> {
        for (out, _) in self.named() {
            let shown = out.shown();
            let is_input = games.iter().any(|game| fs::is_same_file(game, out));
            ensure!(!is_input, "{shown} is a game under review; name another file");
            ensure!(
                games.len() == 1 || fs::names_folder(out),
                "for several games, {shown} has to be a folder (end it with / to make a new one)"
            );
        }
        Ok(())
    }

    /// The outputs for the file `game`. `job` tells the game in it from all others.
    pub fn outputs(&self, game: &Path, job: &str) -> Result<Vec<(Output, Format)>> {
        let mut named: Vec<_> = self.named().collect();
        if named.is_empty() {
            named.push((game.parent().unwrap_or(game), PAGE));
        }
        let (mut outputs, mut files) = (Vec::new(), Vec::new());
        for (out, format) in named {
            let job = format!("review as {} of {job}", format.extension);
            let path = if fs::names_folder(out) {
                fs::prepare_folder(&Path::new(".").join(out))?;
                free_name(&out.join(stem(game)), format, &job)?
            } else {
                out.into()
            };
            let file = fs::check_writable(&path)?;
            ensure!(
                !files.contains(&file),
                "two reviews would both be written to {}",
                path.shown()
            );
            files.push(file);
            outputs.push((self.force.output(&path, format.syntax, &job)?, format));
        }
        Ok(outputs)
    }

    fn named(&self) -> impl Iterator<Item = (&Path, Format)> {
        [(&self.html, PAGE), (&self.sgf, RECORD), (&self.problems, PROBLEMS), (&self.json, JSON)]
            .into_iter()
            .filter_map(|(out, format)| Some((out.as_deref()?, format)))
    }
}

/// The first of `game.html`, `game-2.html` and so on that does not hold the review of another game.
fn free_name(stem: &Path, format: Format, job: &str) -> Result<PathBuf> {
    let (mut path, mut number) = (stem.with_added_extension(format.extension), 1);
    while Output::new(&path, format.syntax, job, false).occupant()? == Occupant::OtherJob {
        number += 1;
        path = stem.into();
        path.as_mut_os_string().push(format!("-{number}.{}", format.extension));
    }
    Ok(path)
}

/// The game's file name without an extension such as `sgf` or `sgf.gz`.
fn stem(game: &Path) -> PathBuf {
    let mut name = PathBuf::from(game.file_name().unwrap_or_default());
    for known in ["gz", "sgf", "gib", "ngf", "ugf", "ugi"] {
        if name.extension().is_some_and(|found| found.eq_ignore_ascii_case(known)) {
            name.set_extension("");
        }
    }
    name
}
