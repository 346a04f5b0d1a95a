//! Where a game's review goes. All of it is checked before the long work on that game starts.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::cli::common::Force;
use crate::cli::page;
use crate::error::ShowPath;
use crate::go::sgf;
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

const PAGE: Format =
    Format { extension: "html", syntax: Syntax::Html, write: |it| page::review(&it.to_json()) };
const SHEET: Format = Format {
    extension: "sheet.html",
    syntax: Syntax::Html,
    write: |it| page::sheet(&it.title(), &it.cards()),
};
const RECORD: Format =
    Format { extension: "review.sgf", syntax: Syntax::Sgf, write: Review::to_sgf };
const PROBLEMS: Format =
    Format { extension: "problems.sgf", syntax: Syntax::Sgf, write: Review::to_problems };
const JSON: Format = Format { extension: "json", syntax: Syntax::Json, write: Review::to_json };

/// The folder, beside a player's report, that has the page of each game.
pub const GAME_PAGES: &str = "reviews/";
/// The most letters of a player's name that a file is named after.
const MAX_NAME: usize = 40;

#[derive(Clone, Default, clap::Args)]
pub struct TargetFlags {
    /// A self-contained page [default without any other output: GAME.html beside the game, or
    /// FOLDER/PLAYER.html]
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    /// The record with comments, marks, variations and Sabaki's graphs
    #[arg(long, value_name = "OUT")]
    sgf: Option<PathBuf>,
    /// The clear mistakes and the missed life and death as problems, for any app that reads SGF
    #[arg(long, value_name = "OUT")]
    problems: Option<PathBuf>,
    /// The same problems as a page to print, with the answers after them
    #[arg(long, value_name = "OUT")]
    sheet: Option<PathBuf>,
    /// Every figure for every move. Any OUT may be a folder, such as reviews/
    #[arg(long, value_name = "OUT")]
    json: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

/// What is written once for a whole folder of games.
pub struct FolderOutputs {
    pub page: Output,
    pub problems: Option<Output>,
    pub sheet: Option<Output>,
    /// Where each game goes. Its page is the first of its outputs.
    pub games: TargetFlags,
}

impl TargetFlags {
    /// The outputs for the games of `player` in `folder`.
    pub fn of_folder(&self, folder: &Path, player: &str) -> Result<FolderOutputs> {
        let is_plain = |letter: char| letter.is_alphanumeric() || letter == '_';
        let name: String =
            player.chars().take(MAX_NAME).map(|it| if is_plain(it) { it } else { '-' }).collect();
        let (job, mut files) = (format!("the games of {}", player.to_lowercase()), Vec::new());
        let mut output =
            |out: &Path, format| self.output(out, Path::new(&name), format, &job, &mut files);
        let page = output(self.html.as_deref().unwrap_or(folder), PAGE)?;
        let problems = self.problems.as_deref().map(|out| output(out, PROBLEMS)).transpose()?;
        let sheet = self.sheet.as_deref().map(|out| output(out, SHEET)).transpose()?;
        let html = Some(fs::folder_of(page.path()).join(GAME_PAGES));
        let games = Self { html, problems: None, sheet: None, ..self.clone() };
        for (out, _) in games.named() {
            check_folder(out)?;
        }
        Ok(FolderOutputs { page, problems, sheet, games })
    }

    /// Refuses what is wrong whatever the `games` hold.
    pub fn check(&self, games: &[PathBuf]) -> Result<()> {
        for (out, _) in self.named() {
            let is_input = games.iter().any(|game| fs::is_same_file(game, out));
            ensure!(!is_input, "{} is a game under review; name another file", out.shown());
            if games.len() > 1 {
                check_folder(out)?;
            }
        }
        Ok(())
    }

    /// The outputs for a game in the file `game`, which are named after `stem` unless the user has
    /// named them. `job` tells the game from all others.
    pub fn outputs(&self, game: &Path, stem: &Path, job: &str) -> Result<Vec<(Output, Format)>> {
        let mut named: Vec<_> = self.named().collect();
        if named.is_empty() {
            named.push((game.parent().unwrap_or(game), PAGE));
        }
        let mut files = Vec::new();
        let output = |(out, format)| Ok((self.output(out, stem, format, job, &mut files)?, format));
        named.into_iter().map(output).collect()
    }

    /// The file `out`, or one in that folder. `files` are those that other outputs have taken.
    fn output(
        &self,
        out: &Path,
        stem: &Path,
        format: Format,
        job: &str,
        files: &mut Vec<PathBuf>,
    ) -> Result<Output> {
        let job = format!("review as {} of {job}", format.extension);
        let path = if fs::names_folder(out) {
            fs::prepare_folder(&Path::new(".").join(out))?;
            free_name(&out.join(stem), format, &job)?
        } else {
            out.into()
        };
        let file = fs::check_writable(&path)?;
        ensure!(!files.contains(&file), "two reviews would both be written to {}", path.shown());
        files.push(file);
        self.force.output(&path, format.syntax, &job)
    }

    fn named(&self) -> impl Iterator<Item = (&Path, Format)> {
        let Self { html, sgf, problems, sheet, json, .. } = self;
        [(html, PAGE), (sgf, RECORD), (problems, PROBLEMS), (sheet, SHEET), (json, JSON)]
            .into_iter()
            .filter_map(|(out, format)| Some((out.as_deref()?, format)))
    }
}

fn check_folder(out: &Path) -> Result<()> {
    let advice = "end it with / to make a new one";
    ensure!(
        fs::names_folder(out),
        "for several games, {} has to be a folder ({advice})",
        out.shown()
    );
    Ok(())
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
pub fn stem(game: &Path) -> PathBuf {
    let mut name = PathBuf::from(game.file_name().unwrap_or_default());
    for known in ["gz"].iter().chain(&sgf::EXTENSIONS) {
        if name.extension().is_some_and(|found| found.eq_ignore_ascii_case(known)) {
            name.set_extension("");
        }
    }
    name
}
