//! `mokumado score`: the result of a finished game, with its board and dead stones.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::count;
use super::record::RecordFlags;
use crate::engine::status::{Verdict, is_nearly_over};
use crate::go::{Game, sgf};
use crate::policy::model::Model;

#[derive(clap::Args)]
pub struct Options {
    /// An SGF file, plain or gzipped
    #[arg(value_name = "GAME")]
    file: PathBuf,
    #[command(flatten)]
    record: RecordFlags,
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    let text = sgf::read(&options.file)?;
    let record = options.record.read(&text).with_context(|| options.file.display().to_string())?;
    let (game, model) = (as_played(&record.stretches), Model::embedded());
    let verdict = Verdict::of(game, &model);
    writeln!(output, "{}\n\n{}", record.header.introduction(), count::show(game, &verdict))?;
    if !is_nearly_over(game, &model) {
        writeln!(output, "The game does not look finished, and open areas count for nobody.")?;
    }
    if !record.header.result.is_empty() {
        writeln!(output, "The record says: {}", record.header.result)?;
    }
    Ok(writeln!(output, "Result: {}", verdict.score())?)
}

/// The last position. Some programs end a record by erasing the dead stones, which would lose
/// them as prisoners, so that is undone.
fn as_played(stretches: &[Game]) -> &Game {
    let only_erases = |played: &Game, last: &Game| {
        last.moves().is_empty()
            && last.position().stones().all(|(color, stone)| played.stone(stone) == Some(color))
    };
    match stretches {
        [.., played, last] if only_erases(played, last) => played,
        _ => stretches.last().expect("a record has a stretch"),
    }
}
