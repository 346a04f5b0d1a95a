//! `mokumado review`: the mistakes of games, as a summary, a page, a record, problems or JSON.

mod folder;
mod job;
mod player;
mod targets;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use self::job::Job;
use self::targets::TargetFlags;
use super::flags::SearchFlags;
use super::record::{self, RecordFlags};
use crate::config::{Config, Purpose};
use crate::error::ShowPath;
use crate::go::sgf::{self, RecordOptions};
use crate::review::Reviewer;

/// A weak opponent's few playouts would make a useless review.
const MIN_PLAYOUTS_AFTER_PLAY: u64 = 500;

#[derive(clap::Args)]
#[command(mut_arg("seconds", |it| it.help("Seconds a move on average [default: 0.23]")))]
#[command(mut_arg("playouts", |it| it.help("Playouts a move on average, instead of a time")))]
#[command(mut_arg("memory", |it| it.help("The cap on the trees' memory [default: 256]")))]
pub struct Options {
    /// SGF files, plain or gzipped, or one folder of them for a report on one player
    #[arg(required = true, value_name = "GAME")]
    games: Vec<PathBuf>,
    /// Whose games of the folder to review [default: the name that is in most records]
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    targets: TargetFlags,
    #[command(flatten)]
    record: RecordFlags,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    let mut choices = options.search.choices(Reviewer::default_config(), &[])?;
    // Playouts would count instead of seconds, so a later time overrides those of a config file.
    if choices.source("seconds") > choices.source("playouts") {
        choices.config.playouts = None;
    }
    let reading = record::with_rules(options.record.options(), &choices);
    let config = choices.finish(Purpose::Review)?;
    if let [folder] = &options.games[..]
        && folder.is_dir()
    {
        ensure!(
            reading.game.is_none() && reading.branch.is_none(),
            "--game and --branch are for one file; of a folder, every game's main line is reviewed"
        );
        let player = options.player.as_deref();
        return folder::run(folder, player, reading, &options.targets, &config, output);
    }
    ensure!(options.player.is_none(), "--player is for a report on one folder of games");
    options.targets.check(&options.games)?;
    let mut failures = 0;
    // A reader that has gone away is no reason to leave the other games unreviewed.
    let mut printed = Ok(());
    for game in &options.games {
        match review_file(game, reading, &options.targets, &config) {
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
    let summary = review_file(path, RecordOptions::default(), &TargetFlags::default(), &config)?;
    Ok(write!(output, "\n{summary}")?)
}

/// Writes the outputs, and returns the summary.
fn review_file(
    path: &Path,
    reading: RecordOptions,
    targets: &TargetFlags,
    config: &Config,
) -> Result<String> {
    let job = Job::new(path, &sgf::read(path)?, reading, &targets::stem(path), targets)?;
    let written: String =
        job.outputs().map(|it| format!("Wrote {}\n", it.path().shown())).collect();
    Ok(job.run(config)?.summary() + &written)
}
