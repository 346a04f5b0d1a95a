//! `mokumado selfplay`: games against itself, from which the prior learns and grows as it goes.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::value_parser;

use crate::cli::common::{Force, progress_bar};
use crate::cli::flags::Settings;
use crate::config::{Config, Purpose};
use crate::error::ShowPath;
use crate::go::{Game, Size};
use crate::training::selfplay_run::{self, Plan, WEIGHTS_FILE};

const DEFAULT_PLAYOUTS: u64 = 2000;

#[derive(clap::Args)]
pub struct Options {
    /// The folder for the games and for selfplay.weights; a rerun resumes from it
    #[arg(short, long, value_name = "FOLDER")]
    out: PathBuf,
    /// How many games to play in all
    #[arg(long, default_value_t = 200, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The board, such as 19 or 9x13
    #[arg(long, default_value = "9")]
    size: Size,
    /// The points that White is given
    #[arg(long, default_value_t = 7.5, allow_negative_numbers = true)]
    komi: f32,
    /// Playouts a move [default: 2000]
    #[arg(long, value_name = "N")]
    playouts: Option<String>,
    /// Start with a prior that has only tests of single points, and weights of zero. Unless
    /// --config names another, the search is then that of configs/puct.toml
    #[arg(long, conflicts_with = "weights")]
    from_nothing: bool,
    /// The most features to discover after each game; 0 switches growth off
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(..=100))]
    grow: u32,
    /// How many games are played before each step of learning; as many cores can be used
    #[arg(long, value_name = "GAMES", default_value_t = 2, value_parser = value_parser!(u32).range(1..=100))]
    batch: u32,
    /// The same flags and seed give the same games and weights, on any number of cores
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    let Options { ref out, games, from_nothing, grow, batch, seed, force, .. } = *options;
    let preset = Config::from_toml(if from_nothing {
        include_str!("../../../configs/puct.toml")
    } else {
        ""
    })?;
    let defaults =
        if options.settings.config.is_some() { Config::default() } else { preset.clone() };
    let choices =
        options.settings.choices(defaults, &[("playouts", options.playouts.as_deref())])?;
    let mut config = choices.finish(Purpose::Selfplay)?;
    if config.threads.is_some() {
        rayon::ThreadPoolBuilder::new().num_threads(config.thread_count()).build_global()?;
    }
    ensure!(
        *config.playouts.get_or_insert(DEFAULT_PLAYOUTS) > 0,
        "self-play needs at least one playout a move"
    );
    let mut empty = Game::new(options.size);
    empty.set_komi(options.komi)?;
    empty.set_rules(config.rules);
    let plan = Plan { folder: out.clone(), empty, config, preset, from_nothing, grow, batch, seed };
    let (progress, mut last) = (progress_bar(games.into(), ""), None);
    selfplay_run::run(&plan, games, force.force, |played, conjunctions| {
        if last.replace((played, conjunctions)).is_none() && played > 0 {
            _ = progress.suspend(|| writeln!(output, "Resuming after {played} games"));
        }
        progress.set_position(played.into());
        progress.set_message(format!("{conjunctions} conjunctions"));
    })?;
    progress.finish_and_clear();
    let ((played, conjunctions), path) = (last.unwrap_or_default(), out.join(WEIGHTS_FILE).shown());
    Ok(writeln!(output, "{played} games, {conjunctions} conjunctions, in {path}")?)
}
