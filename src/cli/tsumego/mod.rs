//! `mokumado tsumego`: life-and-death problems.

use std::io::Write;

use anyhow::{Result, bail};

#[derive(clap::Args)]
pub struct Options {}

pub fn run(_: &Options, _: &mut impl Write) -> Result<()> {
    bail!("this subcommand is not built yet")
}
