//! `mokumado balance`: tunes the playout weights against labelled positions.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;

use super::common::{RunFlags, TerminalMonitor, labelled, load_each};
use super::playout_error::{PLAYOUTS, POSITIONS};
use crate::config::Config;
use crate::error::ShowPath;
use crate::platform::fs;
use crate::policy::model::Model;
use crate::training::balance::{POSITIONS_PER_STEP, Plan, balance};
use crate::training::corpus;
use crate::training::playout_error::{measure, total};

#[derive(clap::Args)]
pub struct Options {
    /// SGF files or folders whose nodes are labelled with XW, XS or XO
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Where to write the weights
    #[arg(short, long, visible_alias = "output", value_name = "FILE")]
    out: PathBuf,
    /// The weights to start from [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Labelled games on which to report the error before and after; may be repeated
    #[arg(long, value_name = "PATH")]
    valid: Vec<PathBuf>,
    /// How many positions to learn from, drawn at random
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u32).range(1..))]
    positions: u32,
    #[command(flatten)]
    run: RunFlags,
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    let Options { out, weights, run, .. } = options;
    fs::check_writable(out)?;
    let (base, params) =
        (Model::load_or_embedded(weights.as_deref())?, Config::default().playout_params());
    let valid = load_each(&options.valid)?;
    let errors = |model: &Model| -> Result<Vec<_>> {
        let of_file = |(path, records): (&PathBuf, &Vec<_>)| {
            Ok(total(&measure(
                labelled(path, records, POSITIONS as usize)?,
                model,
                params,
                PLAYOUTS,
            )))
        };
        options.valid.iter().zip(&valid).map(of_file).collect()
    };

    let mut monitor = TerminalMonitor::new();
    let records = corpus::load(&options.games)?;
    let plan =
        Plan { steps: (options.positions as usize).div_ceil(POSITIONS_PER_STEP), seed: run.seed };
    let terms = format!("balance, positions {}, seed {}", options.positions, run.seed);
    let (file, mut checkpoint) =
        monitor.bar.suspend(|| run.files(out, &terms, &records, weights.as_deref(), output))?;
    let positions = labelled(&options.games[0], &records, usize::MAX)?;
    let before = monitor.bar.suspend(|| errors(&base))?;
    let model =
        balance(&positions, Model::clone(&base), params, &plan, &mut checkpoint, &mut monitor)?;
    monitor.bar.finish_and_clear();
    file.write(&model.encode())?;
    checkpoint.discard();

    writeln!(output, "{} games, {} labelled positions", records.len(), positions.len())?;
    for ((path, before), after) in options.valid.iter().zip(before).zip(errors(&Model::load(out)?)?)
    {
        writeln!(output, "{}\n  before: {before}\n  after:  {after}", path.shown())?;
    }
    Ok(())
}
