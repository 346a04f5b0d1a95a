//! `mokumado tally`: one report on a match that was split by seed.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use crate::matches::join;
use crate::matches::statistics::{Sprt, report};

#[derive(clap::Args)]
pub struct Options {
    /// The --out folders of matches that differ in nothing but --seed
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// Also test whether A leads by the first or the second Elo difference
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    let (terms, games) = join(&options.folders)?;
    writeln!(output, "A: {}\nB: {}", terms.engines[0], terms.engines[1])?;
    writeln!(output, "{}", report(&games, options.sprt))?;
    Ok(())
}
