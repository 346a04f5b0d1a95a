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
use crate::cli::common::Force;
use crate::cli::flags::Settings;
use crate::cli::progress_bar;
use crate::config::{Config, Purpose};
use crate::error::ShowPath;
use crate::go::{Game, Size, sgf};
use crate::platform::fs;
use crate::platform::output::{Occupant, Output, Syntax, check_games, lock_folder};
use crate::policy::features::{Family, FeatureSet};
use crate::policy::model::Model;
use crate::training::corpus::{self, TrainingGame};
use crate::training::selfplay::{REPLAY_BUFFER_GAMES, learn, play};
use crate::training::{Checkpoint, Trainer, seeded_rng};

/// AdaGrad's learning rate, for trained weights and from nothing.
const RATES: [f32; 2] = [0.01, 0.1];
const DEFAULT_PLAYOUTS: u64 = 2000;
/// The settings of `--from-nothing` that version 1 of the checkpoint spells out. It must not grow.
const PRESET_KEYS_IN_TERMS: &[&str] = &[
    "window",
    "playout_policy",
    "prior",
    "prior_games",
    "prior_anchor",
    "prior_wins",
    "prior_deviation",
    "prior_swing",
    "prune",
    "puct",
    "rave",
    "expand_after",
    "width",
    "solver_nodes",
];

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

impl Options {
    fn game_file(&self, number: u32) -> PathBuf {
        self.out.join(format!("game-{number:04}.sgf"))
    }

    /// The checkpoint's terms. Settings at their defaults or as in the `preset` are left out, so
    /// that a later program's new ones do not make it refuse an older run.
    fn terms(&self, config: &Config, preset: &Config) -> Result<String> {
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
        for ((entry, default), preset) in
            config.entries().zip(defaults.entries()).zip(preset.entries())
        {
            let is_implied = entry == preset && !PRESET_KEYS_IN_TERMS.contains(&entry.0);
            if entry != default && !is_implied && entry.0 != "weights" {
                terms += &format!(", {} {}", entry.0, entry.1);
            }
        }
        Ok(terms)
    }
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    let Options { out, games, from_nothing, .. } = options;
    let preset = Config::from_toml(if *from_nothing {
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
    let base = config.load_model()?;
    let inherits = |feature| !from_nothing || feature < Family::IN_PLAYOUTS;

    let _lock = lock_folder(out)?;
    let (terms, path) = (options.terms(&config, &preset)?, out.join("selfplay.weights"));
    let checkpoint =
        Checkpoint::new(out.join("selfplay.checkpoint"), terms.clone(), Duration::ZERO);
    let saved = checkpoint.load::<(u32, _)>()?;
    // A stored run may be older than the stamps. Its checkpoint then vouches for its weights.
    let occupant = Output::new(&path, Syntax::Binary, &terms, false).occupant()?;
    let is_own = saved.is_some() && occupant == Occupant::Unstamped && Model::load(&path).is_ok();
    let force = Force { force: options.force.force || is_own };
    let weights = force.output(&path, Syntax::Binary, &terms)?;
    // A run that was killed may have written games that its checkpoint does not count yet.
    check_games(out, |number, path| {
        saved.as_ref().is_some_and(|&(played, _)| number <= played || is_selfplay_game(path))
    })?;
    let (mut played, mut trainer) = match saved {
        Some((played, table)) => {
            writeln!(output, "Resuming after {played} games")?;
            (played, Trainer::from_table(table)?)
        }
        None => {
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
    let earlier = played.saturating_sub(REPLAY_BUFFER_GAMES as u32) + 1..=played;
    let mut replay_buffer: Vec<_> =
        earlier.filter_map(|number| read(&options.game_file(number))).collect();

    let progress = progress_bar((*games).into(), "").with_position(played.into());
    while played < *games {
        let (model, numbers) =
            (Arc::new(trainer.model()), played + 1..=(played + options.batch).min(*games));
        let seed = |purpose: u64, number: u32| {
            seeded_rng(&[options.seed, purpose, number.into()]).next_u64()
        };
        numbers.clone().into_par_iter().try_for_each(|number| -> Result<()> {
            let sgf = play(&empty, &model, &config, seed(0, number))?;
            Ok(fs::write(&options.game_file(number), sgf.as_bytes())?)
        })?;
        let fresh: Vec<_> =
            numbers.clone().filter_map(|number| read(&options.game_file(number))).collect();
        let count = fresh.len();
        replay_buffer.extend(fresh);
        replay_buffer.drain(..replay_buffer.len().saturating_sub(REPLAY_BUFFER_GAMES));
        played = *numbers.end();
        let rate = RATES[usize::from(*from_nothing)];
        learn(
            &mut trainer,
            &replay_buffer,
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

    weights.write(&trainer.to_model(&replay_buffer, &base, inherits).encode())?;
    let conjunctions = trainer.feature_set.conjunctions().len();
    writeln!(output, "{played} games, {conjunctions} conjunctions, in {}", path.shown())?;
    Ok(())
}

fn is_selfplay_game(path: &Path) -> bool {
    sgf::read(path)
        .is_ok_and(|text| text.contains("PB[mokumado]PW[mokumado]") && text.contains("XP["))
}

/// Games are learned from as they were written, so that `train` sees just what this run saw.
fn read(path: &Path) -> Option<TrainingGame> {
    corpus::load(&[path.into()]).inspect_err(|cause| log::warn!("{cause}")).ok()?.pop()
}
