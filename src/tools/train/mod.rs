//! `mokumado train`: learns the prior and the playout policy by imitating recorded games.

mod corpus;
mod examples;
mod harvest;
mod learner;
mod validate;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rayon::prelude::*;

use self::corpus::Record;
use self::examples::Choice;
use self::learner::Learner;
use self::validate::Accuracy;
use super::progress_bar;
use crate::features::{Family, Reason, Vocabulary};
use crate::files;
use crate::model::{self, Model};

/// Neighbouring positions are much alike, so a round takes only this many from each game.
const POSITIONS_PER_ROUND: usize = 16;
/// How many games' choices are shuffled together.
const GAMES_PER_BATCH: usize = 64;
const FIRST_LEARNING_RATE: f32 = 0.25;
/// Added to the learned playout weights. People play a vital point only when it decides something,
/// which playouts cannot see; they have to play it every time, or dead shapes come to life.
const EMPHASIS: [(Reason, f32); 2] = [(Reason::KillsEye, 2.0), (Reason::KillsEyeAfterCapture, 5.0)];

#[derive(clap::Args)]
pub struct Options {
    /// SGF files (plain or gzipped) or folders of them to learn from. With none, --valid measures
    /// existing weights
    #[arg(required_unless_present = "valid", requires = "out")]
    games: Vec<PathBuf>,
    /// Where to write the weights
    #[arg(short, long, visible_alias = "output", value_name = "FILE", requires = "games")]
    out: Option<PathBuf>,
    /// Games on which to report the prior's accuracy; may be repeated
    #[arg(long, value_name = "PATH")]
    valid: Vec<PathBuf>,
    /// The weights to measure instead of training [default: the built-in ones]
    #[arg(long, value_name = "FILE", conflicts_with = "games")]
    weights: Option<PathBuf>,
    /// Passes over the games, each taking about 16 positions from every game
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// The most large patterns to keep
    #[arg(long, default_value_t = 400_000, value_parser = clap::value_parser!(u32).range(..=10_000_000))]
    patterns: u32,
    /// The same games and seed give the same weights, on any number of cores
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    // Read first, so that a wrong path shows before the long work and not after it.
    let load = |path| corpus::load(std::slice::from_ref(path));
    let valid = options.valid.iter().map(load).collect::<Result<Vec<_>>>()?;
    if let Some(out) = &options.out {
        let real = |path: &PathBuf| path.canonicalize().ok();
        let mut inputs = options.games.iter().chain(&options.valid);
        let is_input = real(out).is_some() && inputs.any(|input| real(input) == real(out));
        ensure!(!is_input, "--out {} would overwrite the games", out.display());
        ensure!(!out.is_dir(), "--out {} is a folder; name a file", out.display());
        tempfile::tempfile_in(files::folder_of(out))
            .with_context(|| format!("cannot write {}", out.display()))?;
        files::write(out, &train(options, output)?)?;
    }
    let model = match options.out.as_ref().or(options.weights.as_ref()) {
        Some(path) => Model::load(path)?.into(),
        None => Model::embedded(),
    };
    for (path, records) in options.valid.iter().zip(&valid) {
        writeln!(output, "{}: {}", path.display(), Accuracy::measure(&model, records))?;
    }
    Ok(())
}

/// The contents of the weights file.
fn train(options: &Options, output: &mut impl Write) -> Result<Vec<u8>> {
    let progress = progress_bar(0, "reading games");
    let records = corpus::load(&options.games)?;
    progress.set_message("collecting patterns");
    let patterns = harvest::harvest(&records, options.patterns as usize);
    let vocabulary = Vocabulary::new(patterns.iter().copied());

    let mut rng = Xoshiro256PlusPlus::seed_from_u64(options.seed);
    let mut order: Vec<&Record> = records.iter().collect();
    let mut learner = Learner::new(vocabulary.features());
    let visits = records.len() as u64 * u64::from(options.rounds);
    progress.set_length(visits);
    progress.reset_eta();
    progress.set_message("learning");
    for _ in 0..options.rounds {
        order.shuffle(&mut rng);
        // One thread learns from a batch while the others prepare the next, which keeps the
        // order of the updates, and so the result, fixed.
        let mut ready: Vec<Choice> = Vec::new();
        for games in order.chunks(GAMES_PER_BATCH).chain([&[][..]]) {
            let rate = FIRST_LEARNING_RATE * (1.02 - progress.position() as f32 / visits as f32);
            let learn = || ready.iter().for_each(|choice| learner.learn(choice, rate));
            let seed = rng.next_u64();
            ready = rayon::join(learn, || batch(games, &vocabulary, seed)).1;
            progress.inc(games.len() as u64);
        }
    }
    progress.finish_and_clear();
    let moves: usize = records.iter().map(|record| record.turns.len()).sum();
    writeln!(output, "{} games, {moves} moves, {} patterns", records.len(), patterns.len())?;
    let mut weights = learner.weights();
    for (reason, emphasis) in EMPHASIS {
        weights[Family::ReplyReason.at([reason as usize]).0 as usize] += emphasis;
    }
    Ok(model::encode(&patterns, &weights))
}

fn batch(games: &[&Record], vocabulary: &Vocabulary, seed: u64) -> Vec<Choice> {
    let of_game = |(index, record): (usize, &&Record)| {
        examples::choices(record, vocabulary, POSITIONS_PER_ROUND, seed ^ index as u64)
    };
    let mut choices: Vec<_> = games.par_iter().enumerate().flat_map_iter(of_game).collect();
    choices.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    choices
}
