//! `mokumado review`: the mistakes of games, as a summary, a page, a record, problems or JSON.

mod page;
mod targets;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use self::targets::{Target, TargetFlags, as_page};
use super::flags::Settings;
use super::progress_bar;
use super::record::RecordFlags;
use crate::config::Config;
use crate::error::printable;
use crate::go::sgf::{self, LoadedGame};
use crate::platform::fs;
use crate::review::{ReviewedGame, Reviewer};

const BAR_LENGTH: u64 = 1000;
/// A weak opponent's few playouts would make a useless review.
const MIN_PLAYOUTS_AFTER_PLAY: u64 = 500;

#[derive(clap::Args)]
pub struct Options {
    /// SGF files, plain or gzipped
    #[arg(required = true, value_name = "GAME")]
    games: Vec<PathBuf>,
    #[command(flatten)]
    targets: TargetFlags,
    /// Seconds a move on average; suspect moves get most of the time [default: 0.23]
    #[arg(long, value_name = "S", conflicts_with = "playouts", allow_negative_numbers = true)]
    seconds: Option<String>,
    /// Playouts a move on average, instead of a time
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    playouts: Option<String>,
    /// Search threads [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// Makes a review with --playouts repeat exactly, on any number of threads
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    #[command(flatten)]
    record: RecordFlags,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    let named = [
        ("seconds", options.seconds.as_deref()),
        ("playouts", options.playouts.as_deref()),
        ("threads", options.threads.as_deref()),
        ("seed", options.seed.as_deref()),
    ];
    let mut config = options.settings.config_or(Reviewer::default_config(), &named)?;
    // The flag overrules the playouts of a config file.
    config.playouts.take_if(|_| options.seconds.is_some());
    let targets = options.targets.plan(&options.games)?;
    let mut failures = 0;
    // A reader that has gone away is no reason to leave the other games unreviewed.
    let mut printed = Ok(());
    for (game, targets) in options.games.iter().zip(targets) {
        let read = |text: &str| {
            Ok(ReviewedGame::new(text, options.record.game, options.record.read(text)?)?)
        };
        match review_file(game, read, &targets, &config) {
            Ok(summary) => printed = printed.and_then(|()| writeln!(output, "{summary}")),
            Err(error) if options.games.len() == 1 => return Err(error),
            Err(error) => {
                log::error!("{error:#}");
                failures += 1;
            }
        }
    }
    if failures > 0 {
        bail!("{failures} of {} games could not be reviewed", options.games.len());
    }
    Ok(printed?)
}

/// Reviews a game that `play` has just saved, and writes the page beside it. `player` holds the
/// settings of that game.
pub fn review_played_game(path: &Path, player: &Config, output: &mut impl Write) -> Result<()> {
    let Config { threads, playouts, seed, weights, .. } = player.clone();
    let playouts = playouts.map(|playouts| playouts.max(MIN_PLAYOUTS_AFTER_PLAY));
    let config = Config { threads, playouts, seed, weights, ..Reviewer::default_config() };
    let read =
        |text: &str| Ok(ReviewedGame::new(text, None, LoadedGame::read(text, None, None, None)?)?);
    let page = Target { path: path.with_extension("html"), format: as_page };
    Ok(write!(output, "\n{}", review_file(path, read, &[page], &config)?)?)
}

/// Writes the targets, and returns the summary.
fn review_file(
    path: &Path,
    read: impl FnOnce(&str) -> Result<ReviewedGame>,
    targets: &[Target],
    config: &Config,
) -> Result<String> {
    let name = || path.display().to_string();
    let record = read(&sgf::read(path)?).with_context(name)?;
    let bar = progress_bar(BAR_LENGTH, "").with_message(printable(&name()).to_string());
    let watch = |done: f32| bar.set_position((done * BAR_LENGTH as f32) as u64);
    let review = Reviewer::of_game(record, config)?.finish_watched(&watch).with_context(name)?;
    let mut summary = review.summary();
    for Target { path, format } in targets {
        fs::write(path, format(&review).as_bytes())?;
        summary += &format!("Wrote {}\n", path.display());
    }
    Ok(summary)
}
