//! The board as a person reads it.

use crate::go::{Color, Crop, Game, Point, diagram, fixed_handicap};

/// From this ownership on, where 1 is certain, a point is drawn as somebody's.
const LIKELY: f32 = 0.5;

pub const TERRITORY_LEGEND: &str =
    "+ likely Black's   - likely White's   . open   x o stones that are likely to die";

/// The stones and star points, with the last stone in brackets.
pub fn draw(game: &Game) -> String {
    let most_stars = if game.size().width().min(game.size().height()) < 15 { 5 } else { 9 };
    let stars = [most_stars, 4].into_iter().find_map(|count| fixed_handicap(game.size(), count));
    let stars = stars.unwrap_or_default();
    grid(game, |point| match game.stone(point) {
        Some(color) => color.mark(),
        None if stars.contains(&point) => '+',
        None => '.',
    })
}

/// Who is likely to get each point, by the `ownership` of `color`.
pub fn draw_territory(game: &Game, color: Color, ownership: &[(Point, f32)]) -> String {
    grid(game, |point| {
        let share = ownership[game.size().index(point)].1;
        let owner = (share.abs() >= LIKELY).then_some(if share > 0.0 { color } else { !color });
        match (game.stone(point), owner) {
            (Some(stone), Some(owner)) if stone != owner => stone.mark().to_ascii_lowercase(),
            (Some(stone), _) => stone.mark(),
            (None, Some(owner)) => ['+', '-'][owner as usize],
            (None, None) => '.',
        }
    })
}

fn grid(game: &Game, mark: impl Fn(Point) -> char) -> String {
    let last = game.moves().last().and_then(|(_, mv)| mv.point());
    format!("\n{}\n", diagram(Crop::whole(game.size()), last, mark))
}
