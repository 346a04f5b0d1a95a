//! `mokumado score`: the result of a finished game, with its board and dead stones.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::review::input::RecordFlags;
use crate::game::Game;
use crate::judge::{Status, Verdict, is_nearly_over};
use crate::model::Model;
use crate::review::name;
use crate::sgf;
use crate::types::{Color, Point};

const LEGEND: &str = "X O living stones   x o dead stones   + Black's territory   - White's";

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
    let stones = |status| verdict.chains(status).flatten().copied().collect::<Vec<_>>();
    let dead = stones(Status::Dead);

    writeln!(output, "{}\n\n{}\n{LEGEND}\n", record.header.introduction(), board(game, &dead))?;
    writeln!(output, "Dead stones: {}", listed(dead.clone()))?;
    if verdict.chains(Status::Seki).next().is_some() {
        writeln!(output, "In seki: {}", listed(stones(Status::Seki)))?;
    }
    for color in Color::BOTH {
        writeln!(output, "{}: {}", name(color), account(game, &dead, color))?;
    }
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

fn board(game: &Game, dead: &[Point]) -> String {
    let mut rows: Vec<Vec<char>> =
        game.position().to_string().lines().map(|line| line.chars().collect()).collect();
    // A row of letters lies above the board, and a number and a space before each row.
    let place = |point: Point| (game.size().height() - point.row(), 3 + 2 * point.column());
    let territory =
        game.territory(dead).into_iter().map(|(at, owner)| (at, ['+', '-'][owner as usize]));
    let fallen = dead.iter().filter_map(|&at| Some((at, ['x', 'o'][game.stone(at)? as usize])));
    for (point, mark) in territory.chain(fallen) {
        let (row, column) = place(point);
        rows[row][column] = mark;
    }
    rows.iter().map(String::from_iter).collect::<Vec<_>>().join("\n")
}

/// What one player's points are made of.
fn account(game: &Game, dead: &[Point], color: Color) -> String {
    let dead_of = |color| dead.iter().filter(|&&stone| game.stone(stone) == Some(color)).count();
    let territory = game.territory(dead).iter().filter(|it| it.1 == color).count();
    let on_board = game.position().stones().filter(|it| it.0 == color).count();
    let mut parts = vec![(territory as f32, "territory")];
    parts.push(match game.rules().counts_territory() {
        true => ((game.captures(color) + dead_of(!color)) as f32, "prisoners"),
        false => ((on_board - dead_of(color)) as f32, "stones"),
    });
    let compensation = game.rules().compensation(game.handicap()) as f32;
    let given = [(game.komi(), "komi"), (compensation, "handicap")];
    parts.extend(given.into_iter().filter(|part| color == Color::White && part.0 != 0.0));
    let terms: Vec<_> = parts.iter().map(|(points, kind)| format!("{kind} {points}")).collect();
    format!("{} = {}", terms.join(" + "), parts.iter().map(|part| part.0).sum::<f32>())
}

fn listed(mut stones: Vec<Point>) -> String {
    stones.sort_by_key(|stone| (stone.column(), stone.row()));
    let vertices: Vec<_> = stones.iter().map(Point::to_string).collect();
    if vertices.is_empty() { "none".into() } else { vertices.join(" ") }
}
