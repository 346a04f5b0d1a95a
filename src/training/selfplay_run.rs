//! A run of self-play in its folder: the games, the checkpoint from which it resumes, and the weights.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use rand::Rng;
use rayon::prelude::*;

use super::corpus::{self, TrainingGame};
use super::selfplay::{REPLAY_BUFFER_GAMES, learn, play};
use super::{Checkpoint, Trainer, describe_weights, seeded_rng};
use crate::config::Config;
use crate::go::{Game, sgf};
use crate::platform::fs;
use crate::platform::output::{Occupant, Output, Syntax, check_games, lock_folder};
use crate::policy::features::{Family, FeatureSet};
use crate::policy::model::Model;

pub const WEIGHTS_FILE: &str = "selfplay.weights";
/// AdaGrad's learning rate, for trained weights and from nothing.
const RATES: [f32; 2] = [0.01, 0.1];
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

/// All that must stay the same when a run resumes.
pub struct Plan {
    pub folder: PathBuf,
    pub empty: Game,
    pub config: Config,
    /// The settings that `from_nothing` implies.
    pub preset: Config,
    pub from_nothing: bool,
    pub grow: u32,
    pub batch: u32,
    pub seed: u64,
}

impl Plan {
    fn game_file(&self, number: u32) -> PathBuf {
        self.folder.join(format!("game-{number:04}.sgf"))
    }

    /// Games are learned from as they were written, so that `train` sees just what this run saw.
    fn read_game(&self, number: u32) -> Option<TrainingGame> {
        corpus::load(&[self.game_file(number)]).inspect_err(|it| log::warn!("{it}")).ok()?.pop()
    }

    /// The checkpoint's terms. Settings at their defaults or as in the `preset` are left out, so
    /// that a later program's new ones do not make it refuse an older run.
    fn terms(&self) -> Result<String> {
        let Self { config, preset, grow, batch, seed, .. } = self;
        let (size, komi) = (self.empty.size(), self.empty.komi());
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

/// Resumes the run in the plan's folder, or begins it, and goes on until it has so many `games`.
/// It calls `report` with its numbers of games and of conjunctions, at the start and after each batch.
pub fn run(plan: &Plan, games: u32, force: bool, mut report: impl FnMut(u32, usize)) -> Result<()> {
    let inherits = |feature| !plan.from_nothing || feature < Family::IN_PLAYOUTS;
    let (base, _lock) = (plan.config.load_model()?, lock_folder(&plan.folder)?);
    let (terms, path) = (plan.terms()?, plan.folder.join(WEIGHTS_FILE));
    let checkpoint =
        Checkpoint::new(plan.folder.join("selfplay.checkpoint"), terms.clone(), Duration::ZERO);
    let saved = checkpoint.load::<(u32, _)>()?;
    // A stored run may be older than the stamps. Its checkpoint then vouches for its weights.
    let output = |force| Output::new(&path, Syntax::Binary, &terms, force);
    let is_old = saved.is_some() && output(false).occupant()? == Occupant::Unstamped;
    let weights = output(force || is_old && Model::load(&path).is_ok());
    weights.check()?;
    // A run that was killed may have written games that its checkpoint does not count yet.
    check_games(&plan.folder, |number, path| {
        saved.as_ref().is_some_and(|&(played, _)| number <= played || is_selfplay_game(path))
    })?;
    let (mut played, mut trainer) = match saved {
        Some((played, table)) => (played, Trainer::from_table(table)?),
        None => {
            let features = plan.from_nothing.then(FeatureSet::of_single_points);
            let features = features.unwrap_or_else(|| base.feature_set().clone());
            let trainer = Trainer::new(features, &base, inherits);
            checkpoint.save(&(0u32, trainer.table()))?;
            (0, trainer)
        }
    };
    let earlier = played.saturating_sub(REPLAY_BUFFER_GAMES as u32) + 1..=played;
    let mut replay_buffer: Vec<_> = earlier.filter_map(|number| plan.read_game(number)).collect();
    let seed = |purpose, number: u32| seeded_rng(&[plan.seed, purpose, number.into()]).next_u64();
    report(played, trainer.feature_set.conjunctions().len());
    while played < games {
        let (model, numbers) =
            (Arc::new(trainer.model()), played + 1..=games.min(played + plan.batch));
        numbers.clone().into_par_iter().try_for_each(|number| -> Result<()> {
            let sgf = play(&plan.empty, &model, &plan.config, seed(0, number))?;
            Ok(fs::write(&plan.game_file(number), sgf.as_bytes())?)
        })?;
        let before = replay_buffer.len();
        played = *numbers.end();
        replay_buffer.extend(numbers.filter_map(|number| plan.read_game(number)));
        let (fresh, rate) = (replay_buffer.len() - before, RATES[usize::from(plan.from_nothing)]);
        replay_buffer.drain(..replay_buffer.len().saturating_sub(REPLAY_BUFFER_GAMES));
        let growth = plan.grow as usize * fresh;
        learn(&mut trainer, &replay_buffer, fresh, growth, rate, seed(1, played));
        checkpoint.save(&(played, trainer.table()))?;
        report(played, trainer.feature_set.conjunctions().len());
    }
    Ok(weights.write(&trainer.to_model(&replay_buffer, &base, inherits).encode())?)
}

fn is_selfplay_game(path: &Path) -> bool {
    sgf::read(path)
        .is_ok_and(|text| text.contains("PB[mokumado]PW[mokumado]") && text.contains("XP["))
}
