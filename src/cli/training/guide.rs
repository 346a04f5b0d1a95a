//! `mokumado train-guide`: trains the guide of the life-and-death solver.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use crate::cli::common::Force;
use crate::cli::progress_bar;
use crate::platform::output::Syntax;
use crate::training::{corpus, guide};

#[derive(clap::Args)]
pub struct Options {
    /// SGF files or folders, from whose games some of the fights are taken
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Where to write the guide's weights
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    /// How often to read some fights and learn from them
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    rounds: u32,
    #[command(flatten)]
    force: Force,
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    let Options { games, out, rounds, force } = options;
    let records = corpus::load(games)?;
    let job = format!("guide, {rounds} rounds on {:016x}", corpus::fingerprint(&records));
    let file = force.output(out, Syntax::Binary, &job)?;
    let (bar, mut losses) = (progress_bar(u64::from(*rounds), "practising"), Vec::new());
    let guide = guide::fit(&records, *rounds, |of_round| {
        losses.push(of_round);
        bar.inc(1);
    });
    bar.finish_and_clear();
    file.write(&guide.encode())?;
    for (round, losses) in (1..).zip(losses) {
        writeln!(output, "round {round}: {losses}")?;
    }
    Ok(())
}
