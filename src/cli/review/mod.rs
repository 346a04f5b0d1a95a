//! `mokumado review`: the mistakes of games, as a summary, a page, a record or JSON.

mod formats;
mod page;
mod targets;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use self::targets::{Target, TargetFlags};
use super::flags::Settings;
use super::progress_bar;
use super::record::RecordFlags;
use crate::engine::config::Config;
use crate::go::sgf;
use crate::platform::fs;
use crate::review::{self, Budget};

/// The time for a move, which makes a minute of 250 moves.
const DEFAULT_SECONDS: f32 = 0.23;
/// A review asks how many points a move is worth, where a player asks only whether it wins.
const DEFAULTS: &str = "window_score_share = 0.5\nmemory = 256\nsolver_nodes = 0";
const BAR_LENGTH: u64 = 1000;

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
    let config = options.settings.config_or(Config::from_toml(DEFAULTS)?, &named)?;
    let targets = options.targets.plan(&options.games)?;
    let mut failures = 0;
    // A reader that has gone away is no reason to leave the other games unreviewed.
    let mut printed = Ok(());
    for (game, targets) in options.games.iter().zip(targets) {
        match review_file(game, &targets, &config, options) {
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

/// Writes the targets, and returns the summary.
fn review_file(
    path: &Path,
    targets: &[Target],
    config: &Config,
    options: &Options,
) -> Result<String> {
    let name = || path.display().to_string();
    let text = sgf::read(path)?;
    let record = options.record.read(&text).with_context(name)?;
    let budget = match config.playouts.filter(|_| options.seconds.is_none()) {
        Some(playouts) => Budget::Playouts(playouts),
        None => Budget::Seconds(config.seconds.unwrap_or(DEFAULT_SECONDS).into()),
    };
    let (bar, done) =
        (progress_bar(BAR_LENGTH, "").with_message(name()), parking_lot::Mutex::new(0.0));
    let progress = |share: f64| {
        let mut done = done.lock();
        *done += share;
        bar.set_position((*done * BAR_LENGTH as f64) as u64);
    };
    let review = review::review(&record.stretches, config, budget, &progress).with_context(name)?;
    let mut summary = formats::summary(&record, &review);
    for Target { path, format } in targets {
        fs::write(path, format(&record, &review).as_bytes())?;
        summary += &format!("Wrote {}\n", path.display());
    }
    Ok(summary)
}
