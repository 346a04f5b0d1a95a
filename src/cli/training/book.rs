//! `mokumado book`: makes or extends an opening book from another engine's analysis.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use crossbeam::channel::never;

use crate::cli::progress_bar;
use crate::engine::book::Book;
use crate::go::Game;
use crate::matches::GtpClient;
use crate::platform::fs;
use crate::training::book::{ask_judge, grow};

const TIMEOUT: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub struct Options {
    /// The command of a GTP engine that knows kata-genmove_analyze, with its own limit of visits
    judge: String,
    /// Where to write the book. One that is already there is extended, so a run can be stopped at
    /// any time
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    /// How many positions the book should have. Each takes about 40 bytes
    #[arg(long, value_name = "N", default_value_t = 5000)]
    positions: usize,
}

pub fn run(Options { judge, out, positions }: &Options, output: &mut impl Write) -> Result<()> {
    fs::check_writable(out)?;
    let has_contents = out.metadata().is_ok_and(|old| old.len() > 0);
    let load = || Book::load(out).context("this would overwrite a file that cannot be extended");
    let mut book = if has_contents { load()? } else { Book::default() };
    let mut player = GtpClient::start(judge, TIMEOUT, never())?;
    let bar = progress_bar(*positions as u64, "judging");
    while book.positions() < *positions {
        let missing = positions - book.positions();
        let analyze = |game: &Game| ask_judge(&mut player, game).context("the judge failed");
        if grow(&mut book, missing, analyze)? == 0 {
            break;
        }
        fs::write(out, &book.encode())?;
        bar.set_position(book.positions() as u64);
    }
    bar.finish_and_clear();
    Ok(writeln!(output, "{} positions, {} bytes", book.positions(), book.encode().len())?)
}
