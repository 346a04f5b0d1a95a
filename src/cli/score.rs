//! `mokumado score`: the count of a finished game or the estimate of an unfinished one, with its
//! board and dead stones.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::count;
use super::record::RecordFlags;
use crate::error::ShowPath;
use crate::go::{Game, Point, sgf};
use crate::policy::model::Model;
use crate::scoring::{Status, Verdict};

#[derive(clap::Args)]
pub struct Options {
    /// An SGF file, plain or gzipped
    #[arg(value_name = "GAME")]
    file: PathBuf,
    #[command(flatten)]
    record: RecordFlags,
    /// Count the chains of these stones as dead, such as C3,D7
    #[arg(long, value_name = "POINTS", value_parser = parse_points)]
    dead: Vec<Points>,
    /// Count the chains of these stones as alive
    #[arg(long, value_name = "POINTS", value_parser = parse_points)]
    alive: Vec<Points>,
}

/// The value of one flag. Clap would take a `Vec` for the flag's repetitions.
type Points = Vec<Point>;

fn parse_points(text: &str) -> Result<Points> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|it| !it.is_empty());
    Ok(words.map(str::parse).collect::<Result<_, _>>()?)
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    let text = sgf::read(&options.file)?;
    let record = options.record.read(&text).with_context(|| options.file.shown())?;
    let (game, model) = (as_played(&record.stretches), Model::embedded());
    let (mut verdict, agreed) = (Verdict::of(game, &model), record.agreed_dead_stones(game));
    if let Some(dead) = &agreed {
        verdict = verdict.with_dead(game, dead);
    }
    let verdict = corrected(verdict, game, options)?;
    writeln!(output, "{}\n\n{}", record.header.introduction(), count::show(game, &verdict))?;
    if agreed.is_some() {
        writeln!(output, "The record marks the dead stones; --dead and --alive change them.")?;
    }
    if !record.header.result.is_empty() {
        writeln!(output, "The record says: {}", record.header.result)?;
    }
    Ok(writeln!(output, "Result: {}", verdict.score())?)
}

/// The verdict with the user's word on which stones are dead.
fn corrected(verdict: Verdict, game: &Game, options: &Options) -> Result<Verdict> {
    let chains_of = |flag: &str, points: &[Points]| -> Result<Vec<Point>> {
        let points = points.concat();
        if let Some(point) = points.iter().find(|&&point| game.stone(point).is_none()) {
            bail!("--{flag}: there is no stone on {point} at the end of the game");
        }
        Ok(points.into_iter().flat_map(|stone| game.position().chain(stone)).collect())
    };
    let (dead, alive) = (chains_of("dead", &options.dead)?, chains_of("alive", &options.alive)?);
    if let Some(stone) = dead.iter().find(|stone| alive.contains(stone)) {
        bail!("the chain of {stone} is given both as dead and as alive");
    }
    let rules = game.rules();
    ensure!(
        dead.is_empty() || rules.removes_dead_stones(),
        "--dead: every stone lives under {rules} rules; --rules sets others"
    );
    if dead.is_empty() && alive.is_empty() {
        return Ok(verdict);
    }
    let mut stones = [verdict.stones(Status::Dead), dead].concat();
    stones.retain(|stone| !alive.contains(stone));
    Ok(verdict.with_dead(game, &stones))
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
