//! `mokumado train`: learns the prior and the playout policy from recorded games.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;

use super::common::{RunFlags, TerminalMonitor, load_each, thin};
use crate::error::ShowPath;
use crate::platform::fs;
use crate::policy::model::Model;
use crate::training::supervised::{self, Half, Plan};
use crate::training::{Accuracy, corpus};

/// AdaGrad's first learning rate, from zero and from trained weights.
const RATES: [f32; 2] = [0.25, 0.03];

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
    /// The weights to measure, refine or copy from [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Go on from --weights in small steps, instead of starting from zero
    #[arg(long, requires = "games")]
    refine: bool,
    /// Learn one half of the model, and copy the other from --weights
    #[arg(long, value_name = "HALF", requires = "games", value_parser = half_parser())]
    only: Option<Half>,
    /// Each round takes every twelfth position, so twelve see them all once
    #[arg(long, default_value_t = 12, requires = "games", value_parser = value_parser!(u32).range(1..=100_000))]
    rounds: u32,
    /// The most large patterns to keep
    #[arg(long, default_value_t = 1_000_000, requires = "games", value_parser = value_parser!(u32).range(..=3_000_000))]
    patterns: u32,
    /// The most features to discover by joining two others
    #[arg(long, value_name = "N", default_value_t = 0, requires = "games", value_parser = value_parser!(u32).range(..=5000))]
    grow: u32,
    /// For a quick trial: use only this many of the games, evenly spread
    #[arg(long, value_name = "GAMES", requires = "games", value_parser = value_parser!(u32).range(1..))]
    slice: Option<u32>,
    #[command(flatten)]
    run: RunFlags,
}

fn half_parser() -> impl TypedValueParser<Value = Half> {
    let half = |name: String| if name == "prior" { Half::Prior } else { Half::Playouts };
    PossibleValuesParser::new(["prior", "playouts"]).map(half)
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    // Read first, so that a wrong path shows before the long work and not after it.
    let valid = load_each(&options.valid)?;
    let mut model = Model::load_or_embedded(options.weights.as_deref())?;
    if let Some(out) = &options.out {
        fs::check_writable(out)?;
        train(options, &model, out, output)?;
        model = Model::load(out)?.into();
    }
    for (path, records) in options.valid.iter().zip(&valid) {
        writeln!(output, "{}: {}", path.shown(), Accuracy::measure(&model, records))?;
        let [with, without] = Accuracy::measure_with_ownership(&model, records);
        writeln!(
            output,
            "  a sample with ownership: {with}\n  the same sample without: {without}"
        )?;
    }
    Ok(())
}

fn train(options: &Options, base: &Model, out: &Path, output: &mut impl Write) -> Result<()> {
    let Options { only, refine, grow, .. } = *options;
    ensure!(
        grow == 0 || only != Some(Half::Playouts),
        "--grow adds to the prior, which --only playouts copies"
    );
    ensure!(
        options.weights.is_none() || refine || only.is_some(),
        "--weights would not be used: add --refine to go on from them, or --only to keep half of them"
    );
    let plan = Plan {
        only,
        refines: refine,
        epochs: options.rounds as usize,
        patterns: options.patterns as usize,
        conjunctions: grow as usize,
        rate: RATES[usize::from(refine)],
        seed: options.run.seed,
    };
    let mut monitor = TerminalMonitor::new();
    let mut records = corpus::load(&options.games)?;
    thin(&mut records, options.slice.map_or(usize::MAX, |games| games as usize));
    let (file, mut checkpoint) = monitor.bar.suspend(|| {
        options.run.files(out, &plan.to_string(), &records, options.weights.as_deref(), output)
    })?;
    let model = supervised::train(&records, base, &plan, &mut checkpoint, &mut monitor)?;
    monitor.bar.finish_and_clear();
    file.write(&model.encode())?;
    checkpoint.discard();
    let moves: usize = records.iter().map(|record| record.turns.len()).sum();
    let (patterns, conjunctions) =
        (model.feature_set().deltas().len(), model.feature_set().conjunctions().len());
    writeln!(
        output,
        "{} games, {moves} moves, {patterns} patterns, {conjunctions} conjunctions",
        records.len()
    )?;
    Ok(())
}
