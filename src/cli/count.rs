//! The count of a finished game, laid out for a person.

use crate::go::{Color, Game, Point, diagram};
use crate::scoring::{Status, Verdict};

const LEGEND: &str = "X O living stones   x o dead stones   + Black's territory   - White's";
/// The remark on an unfinished game names at most so many points.
const MAX_POINTS_NAMED: usize = 16;

/// The board with its territories, the dead stones, each player's points, and where the game is
/// not finished.
pub fn show(game: &Game, verdict: &Verdict) -> String {
    let mut text = lay_out(game, verdict);
    let unfinished = verdict.unfinished();
    if !unfinished.is_empty() {
        let named = &unfinished[..unfinished.len().min(MAX_POINTS_NAMED)];
        let more = if named.len() < unfinished.len() { " and elsewhere" } else { "" };
        text += "\nThe game does not look finished, and open areas count for nobody.";
        text += &format!("\nStill to be settled: {}{more}", listed(named));
    }
    text
}

fn lay_out(game: &Game, verdict: &Verdict) -> String {
    let (dead, in_seki) = (&verdict.stones(Status::Dead), &verdict.stones(Status::Seki));
    let territory = verdict.territory();
    let owner = |point| territory.iter().find(|it| it.0 == point).map(|it| it.1);
    let board = diagram(game.size(), None, |point| match game.stone(point) {
        Some(color) if dead.contains(&point) => color.mark().to_ascii_lowercase(),
        Some(color) => color.mark(),
        None => owner(point).map_or('.', |owner| ['+', '-'][owner as usize]),
    });
    let mut text = format!("{board}\n{LEGEND}\n\nDead stones: {}", listed(dead));
    if !in_seki.is_empty() {
        text += &format!("\nIn seki: {}", listed(in_seki));
    }
    for color in Color::BOTH {
        let territory = territory.iter().filter(|it| it.1 == color).count();
        text += &format!("\n{}: {}", color.name(), account(game, dead, territory, color));
    }
    text
}

/// What one player's points are made of.
fn account(game: &Game, dead: &[Point], territory: usize, color: Color) -> String {
    let dead_of = |color| dead.iter().filter(|&&stone| game.stone(stone) == Some(color)).count();
    let on_board = game.position().stones().filter(|it| it.0 == color).count();
    let mut parts = vec![(territory as f32, "territory")];
    parts.push(match game.rules().counts_territory() {
        true => ((game.captures(color) + dead_of(!color)) as f32, "prisoners"),
        false => ((on_board - dead_of(color)) as f32, "stones"),
    });
    let for_white = |points| if color == Color::White { points } else { 0.0 };
    let extras = [
        (for_white(game.komi()), "komi"),
        (for_white(game.rules().compensation(game.handicap()) as f32), "handicap"),
        (if game.button_owner() == Some(color) { 0.5 } else { 0.0 }, "button"),
        (-game.group_tax(dead, color), "group tax"),
    ];
    parts.extend(extras.into_iter().filter(|part| part.0 != 0.0));
    let terms: Vec<_> = parts.iter().map(|(points, kind)| format!("{kind} {points}")).collect();
    format!("{} = {}", terms.join(" + "), parts.iter().map(|part| part.0).sum::<f32>())
}

fn listed(stones: &[Point]) -> String {
    let mut stones = stones.to_vec();
    stones.sort_by_key(|stone| (stone.column(), stone.row()));
    let vertices: Vec<_> = stones.iter().map(Point::to_string).collect();
    if vertices.is_empty() { "none".into() } else { vertices.join(" ") }
}
