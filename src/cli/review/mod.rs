//! `mokumado review`: the mistakes of games, as a summary, a page, a record, problems or JSON.

mod page;
mod targets;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use self::targets::TargetFlags;
use super::flags::SearchFlags;
use super::progress_bar;
use super::record::{self, RecordFlags};
use crate::config::{Config, Purpose};
use crate::error::ShowPath;
use crate::go::sgf::RecordOptions;
use crate::go::{Game, sgf};
use crate::review::{ReviewedGame, Reviewer};

const BAR_LENGTH: u64 = 1000;
/// A weak opponent's few playouts would make a useless review.
const MIN_PLAYOUTS_AFTER_PLAY: u64 = 500;

#[derive(clap::Args)]
#[command(mut_arg("seconds", |it| it.help("Seconds a move on average [default: 0.23]")))]
#[command(mut_arg("playouts", |it| it.help("Playouts a move on average, instead of a time")))]
#[command(mut_arg("memory", |it| it.help("The cap on the trees' memory [default: 256]")))]
pub struct Options {
    /// SGF files, plain or gzipped
    #[arg(required = true, value_name = "GAME")]
    games: Vec<PathBuf>,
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
    let (text, name) = (sgf::read(path)?, || path.shown());
    let loaded = record::read(&text, &reading).with_context(name)?;
    let job = job(path, reading, &loaded.stretches);
    let record = ReviewedGame::new(&text, reading, loaded).with_context(name)?;
    let outputs = targets.outputs(path, &job)?;
    let bar = progress_bar(BAR_LENGTH, "").with_message(name());
    let watch = |done: f32| bar.set_position((done * BAR_LENGTH as f32) as u64);
    let review = Reviewer::of_game(record, config)?.finish_watched(&watch).with_context(name)?;
    let mut summary = review.summary();
    for (output, format) in outputs {
        output.write((format.write)(&review).as_bytes())?;
        summary += &format!("Wrote {}\n", output.path().shown());
    }
    Ok(summary)
}

/// What makes two reviews the same job: the file's name, and the game's place in it and its moves.
/// A review with more time, or with another komi, may replace the earlier one.
fn job(path: &Path, reading: RecordOptions, stretches: &[Game]) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut job = format!("{name}, game {}", reading.game.map_or(1, usize::from));
    for game in stretches {
        job += &game.start().to_string();
        job.extend(game.moves().iter().map(|&mv| sgf::move_node(mv, game.size())));
    }
    job
}
