//! `mokumado selfplay`: games against itself, from which the prior learns and grows as it goes.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;
use rand::Rng;
use rayon::prelude::*;

use super::common::describe_weights;
use crate::cli::flags::Settings;
use crate::cli::{lock_folder, progress_bar};
use crate::engine::config::Config;
use crate::go::{Game, Size};
use crate::platform::fs;
use crate::policy::features::{Family, FeatureSet};
use crate::training::corpus::{self, TrainingGame};
use crate::training::selfplay::{GAMES_REMEMBERED, learn, play};
use crate::training::{Checkpoint, Trainer, generator};

/// AdaGrad's learning rate, for trained weights and from nothing.
const RATES: [f32; 2] = [0.01, 0.1];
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
    /// How many games are played between two lessons; as many cores can be used
    #[arg(long, value_name = "GAMES", default_value_t = 2, value_parser = value_parser!(u32).range(1..=100))]
    batch: u32,
    /// The same flags and seed give the same games and weights, on any number of cores
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    settings: Settings,
}

impl Options {
    fn game_file(&self, number: u32) -> PathBuf {
        self.out.join(format!("game-{number:04}.sgf"))
    }

    /// Settings at their defaults are left out, so that a later program's new ones do not count.
    fn terms(&self, config: &Config) -> Result<String> {
        let Self { size, komi, grow, batch, seed, .. } = self;
        let base = if self.from_nothing {
            "nothing".into()
        } else {
            describe_weights(config.weights.as_deref())?
        };
        let mut terms = format!(
            "selfplay from {base}, {size}, komi {komi}, grow {grow}, batch {batch}, seed {seed}"
        );
        let defaults = Config::default();
        for (entry, default) in config.entries().zip(defaults.entries()) {
            if entry != default && entry.0 != "weights" {
                terms += &format!(", {} {}", entry.0, entry.1);
            }
        }
        Ok(terms)
    }
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    let Options { out, games, from_nothing, .. } = options;
    let defaults = Config::from_toml(if *from_nothing {
        include_str!("../../../configs/puct.toml")
    } else {
        ""
    })?;
    let mut config =
        options.settings.config_or(defaults, &[("playouts", options.playouts.as_deref())])?;
    ensure!(
        *config.playouts.get_or_insert(DEFAULT_PLAYOUTS) > 0,
        "self-play needs at least one playout a move"
    );
    let mut empty = Game::new(options.size);
    empty.set_komi(options.komi)?;
    empty.set_rules(config.rules);
    let base = config.load_model()?;
    let inherits = |feature| !from_nothing || feature < Family::IN_PLAYOUTS;

    let _lock = lock_folder(out)?;
    let checkpoint =
        Checkpoint::new(out.join("selfplay.checkpoint"), options.terms(&config)?, Duration::ZERO);
    let (mut played, mut trainer) = match checkpoint.load()? {
        Some((played, table)) => {
            writeln!(output, "Resuming after {played} games")?;
            (played, Trainer::from_table(table)?)
        }
        None => {
            ensure!(
                !options.game_file(1).exists(),
                "{} already holds games, so choose another --out",
                out.display()
            );
            let feature_set = if *from_nothing {
                FeatureSet::of_single_points()
            } else {
                base.feature_set().clone()
            };
            let trainer = Trainer::new(feature_set, &base, inherits);
            checkpoint.save(&(0u32, trainer.table()))?;
            (0u32, trainer)
        }
    };
    let earlier = played.saturating_sub(GAMES_REMEMBERED as u32) + 1..=played;
    let mut remembered: Vec<_> =
        earlier.filter_map(|number| read(&options.game_file(number))).collect();

    let progress = progress_bar((*games).into(), "").with_position(played.into());
    while played < *games {
        let (model, numbers) =
            (Arc::new(trainer.model()), played + 1..=(played + options.batch).min(*games));
        let seed = |purpose: u64, number: u32| {
            generator(&[options.seed, purpose, number.into()]).next_u64()
        };
        numbers.clone().into_par_iter().try_for_each(|number| -> Result<()> {
            let sgf = play(&empty, &model, &config, seed(0, number))?;
            Ok(fs::write(&options.game_file(number), sgf.as_bytes())?)
        })?;
        let fresh: Vec<_> =
            numbers.clone().filter_map(|number| read(&options.game_file(number))).collect();
        let count = fresh.len();
        remembered.extend(fresh);
        remembered.drain(..remembered.len().saturating_sub(GAMES_REMEMBERED));
        played = *numbers.end();
        let rate = RATES[usize::from(*from_nothing)];
        learn(
            &mut trainer,
            &remembered,
            count,
            options.grow as usize * count,
            rate,
            seed(1, played),
        );
        checkpoint.save(&(played, trainer.table()))?;
        progress.set_position(played.into());
        progress.set_message(format!("{} conjunctions", trainer.feature_set.conjunctions().len()));
    }
    progress.finish_and_clear();

    let weights = out.join("selfplay.weights");
    fs::write(&weights, &trainer.to_model(&remembered, &base, inherits).encode())?;
    let conjunctions = trainer.feature_set.conjunctions().len();
    writeln!(output, "{played} games, {conjunctions} conjunctions, in {}", weights.display())?;
    Ok(())
}

/// Games are learned from as they were written, so that `train` sees just what this run saw.
fn read(path: &Path) -> Option<TrainingGame> {
    corpus::load(&[path.into()]).inspect_err(|cause| log::warn!("{cause}")).ok()?.pop()
}
