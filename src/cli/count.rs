//! A count or an estimate, laid out for a person.

use crate::go::{Color, Crop, Game, Point, diagram};
use crate::scoring::{Status, Tally, Verdict, is_wide_open};

const LEGEND: &str = "X O living stones   x o dead stones   + Black's territory   - White's";
const ESTIMATE_LEGEND: &str =
    "X O stones   x o stones that are likely to die   + likely Black's   - likely White's";
/// A remark names at most so many points.
const MAX_POINTS_NAMED: usize = 16;

/// The board with its territories, the dead stones, each player's points, and where the game is
/// not finished.
pub fn show(game: &Game, verdict: &Verdict) -> String {
    let (dead, in_seki) = (verdict.stones(Status::Dead), verdict.stones(Status::Seki));
    let owner = |point| verdict.territory().iter().find(|it| it.0 == point).map(|it| it.1);
    let board = diagram(Crop::whole(game.size()), None, |point| match game.stone(point) {
        Some(color) if dead.contains(&point) => color.mark().to_ascii_lowercase(),
        Some(color) => color.mark(),
        None => owner(point).map_or('.', |owner| ['+', '-'][owner as usize]),
    });
    let legend = if verdict.is_estimate() { ESTIMATE_LEGEND } else { LEGEND };
    let mut text = format!("{board}\n{legend}\n\nDead stones: {}", listed(&dead));
    if !in_seki.is_empty() {
        text += &format!("\nIn seki: {}", listed(&in_seki));
    }
    for color in Color::BOTH {
        if let Some(Tally { parts, total }) = verdict.tally(game, color) {
            let terms: Vec<_> = parts.iter().map(|(kind, it)| format!("{kind} {it}")).collect();
            text += &format!("\n{}: {} = {total}", color.name(), terms.join(" + "));
        }
    }
    let (unfinished, weak) = (verdict.unfinished(), verdict.weak_points());
    if !unfinished.is_empty() {
        text += match verdict.is_estimate() {
            true => "\nThe game does not look finished, so the result is an estimate.",
            false => "\nThe game does not look finished, and open areas count for nobody.",
        };
        text += &match is_wide_open(game.position()) {
            true => "\nStill to be settled: most of the board".into(),
            false => format!("\nStill to be settled: {}", first_few(&unfinished)),
        };
    } else if !weak.is_empty() {
        text += &format!("\nWeak points, counted as they stand: {}", first_few(&weak));
    }
    text
}

fn first_few(points: &[Point]) -> String {
    match points.split_at_checked(MAX_POINTS_NAMED) {
        Some((named, [_, ..])) => format!("{} and elsewhere", listed(named)),
        _ => listed(points),
    }
}

fn listed(stones: &[Point]) -> String {
    let mut stones = stones.to_vec();
    stones.sort_by_key(|stone| (stone.column(), stone.row()));
    let vertices: Vec<_> = stones.iter().map(Point::to_string).collect();
    if vertices.is_empty() { "none".into() } else { vertices.join(" ") }
}
