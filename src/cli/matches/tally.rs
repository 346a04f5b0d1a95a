//! `mokumado tally`: one report on a match that was split by seed.

use crate::error::ShowPath;
use std::collections::HashMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::results::{Terms, look_at};
use super::statistics::{Sprt, report};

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
    let (first, _) = look_at(&options.folders[0])?;
    let (mut seeds, mut games) = (HashMap::new(), Vec::new());
    for folder in &options.folders {
        let (terms, entries) = look_at(folder)?;
        if let Some(twin) = seeds.insert(terms.seed, folder) {
            bail!(
                "{} and {} have the same seed, and so the same openings",
                twin.shown(),
                folder.shown()
            );
        }
        ensure!(
            Terms { seed: first.seed, ..terms } == first,
            "the match in {} is on other terms than that in {}",
            folder.shown(),
            options.folders[0].shown()
        );
        games.extend(entries);
    }
    writeln!(output, "A: {}\nB: {}", first.engines[0], first.engines[1])?;
    writeln!(output, "{}", report(&games, options.sprt))?;
    Ok(())
}
