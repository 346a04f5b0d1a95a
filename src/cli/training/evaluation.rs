//! `mokumado train-evaluation`: fits the static evaluation, or measures the built-in one.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::common::load_each;
use crate::cli::common::Force;
use crate::cli::progress_bar;
use crate::error::ShowPath;
use crate::evaluation::Evaluator;
use crate::platform::output::Syntax;
use crate::training::TrainingPosition;
use crate::training::corpus::{self, TrainingGame};
use crate::training::evaluation::{EvaluationError, fit};

#[derive(clap::Args)]
pub struct Options {
    /// SGF files or folders whose nodes are labelled with XO. Without any, the built-in evaluation
    /// is measured
    #[arg(requires = "out", required_unless_present = "valid")]
    games: Vec<PathBuf>,
    /// Where to write the evaluation's weights
    #[arg(short, long, value_name = "FILE", requires = "games")]
    out: Option<PathBuf>,
    /// Other labelled games, on which to report the errors; may be repeated
    #[arg(long, value_name = "PATH")]
    valid: Vec<PathBuf>,
    /// How often to go through the positions
    #[arg(long, value_name = "N", default_value_t = 4, requires = "games", value_parser = clap::value_parser!(u32).range(1..=1000))]
    rounds: u32,
    #[command(flatten)]
    force: Force,
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    let Options { games, out, valid, rounds, force } = options;
    let held_out = load_each(valid)?;
    let of_path =
        |(path, records)| with_ownership(std::slice::from_ref(path), Vec::as_slice(records));
    let samples: Vec<_> = valid.iter().zip(&held_out).map(of_path).collect::<Result<_>>()?;
    let mut fitted = None;
    if let Some(out) = out {
        let records = corpus::load(games)?;
        let positions = with_ownership(games, &records)?;
        let job = format!("evaluation, {rounds} rounds on {:016x}", corpus::fingerprint(&records));
        let file = force.output(out, Syntax::Binary, &job)?;
        let bar = progress_bar(positions.len() as u64 * u64::from(*rounds), "fitting");
        let bytes = fit(&positions, *rounds, || bar.inc(1)).encode();
        bar.finish_and_clear();
        file.write(&bytes)?;
        writeln!(output, "{} games, {} labelled positions", records.len(), positions.len())?;
        fitted = Some(Evaluator::decode(&bytes)?);
    }
    let evaluator = fitted.as_ref().unwrap_or_else(|| Evaluator::embedded());
    for (path, sample) in valid.iter().zip(samples) {
        writeln!(output, "{}: {}", path.shown(), EvaluationError::measure(evaluator, &sample))?;
    }
    Ok(())
}

fn with_ownership<'a>(
    paths: &[PathBuf],
    records: &'a [TrainingGame],
) -> Result<Vec<TrainingPosition<'a>>> {
    let mut positions = TrainingPosition::labelled(records);
    positions.retain(|position| !position.label().ownership.is_empty());
    let names: Vec<_> = paths.iter().map(|path| path.shown()).collect();
    let names = names.join(", ");
    ensure!(!positions.is_empty(), "no position in {names} has a label of ownership (XP with XO)");
    Ok(positions)
}
