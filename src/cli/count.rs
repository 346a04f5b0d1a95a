//! The count of a finished game, laid out for a person.

use crate::engine::status::{Status, Verdict};
use crate::go::{Color, Game, Point, diagram};

const LEGEND: &str = "X O living stones   x o dead stones   + Black's territory   - White's";

/// The board with its territories, the dead stones, and each player's points.
pub fn show(game: &Game, verdict: &Verdict) -> String {
    let stones = |status| verdict.chains(status).flatten().copied().collect::<Vec<_>>();
    show_stones(game, &stones(Status::Dead), &stones(Status::Seki))
}

/// The same for any choice of dead stones.
pub fn show_stones(game: &Game, dead: &[Point], in_seki: &[Point]) -> String {
    let mut text = format!("{}\n{LEGEND}\n\n", board(game, dead));
    text += &format!("Dead stones: {}", listed(dead));
    if !in_seki.is_empty() {
        text += &format!("\nIn seki: {}", listed(in_seki));
    }
    for color in Color::BOTH {
        text += &format!("\n{}: {}", color.name(), account(game, dead, color));
    }
    text
}

fn board(game: &Game, dead: &[Point]) -> String {
    let territory = game.territory(dead);
    diagram(game.size(), None, |point| match game.stone(point) {
        Some(color) if dead.contains(&point) => color.mark().to_ascii_lowercase(),
        Some(color) => color.mark(),
        None => {
            territory.iter().find(|it| it.0 == point).map_or('.', |it| ['+', '-'][it.1 as usize])
        }
    })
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

fn listed(stones: &[Point]) -> String {
    let mut stones = stones.to_vec();
    stones.sort_by_key(|stone| (stone.column(), stone.row()));
    let vertices: Vec<_> = stones.iter().map(Point::to_string).collect();
    if vertices.is_empty() { "none".into() } else { vertices.join(" ") }
}
