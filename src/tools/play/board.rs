//! The board as a person reads it.

use crate::game::{Game, fixed_handicap};
use crate::types::{Color, Point};

/// The stones and star points, with the last stone in brackets.
pub fn in_play(game: &Game) -> String {
    let most_stars = if game.size().width().min(game.size().height()) < 15 { 5 } else { 9 };
    let stars = [most_stars, 4].into_iter().find_map(|count| fixed_handicap(game.size(), count));
    let stars = stars.unwrap_or_default();
    draw(game, |point| match game.stone(point) {
        Some(color) => stone(color),
        None if stars.contains(&point) => '+',
        None => '.',
    })
}

/// Dead stones in lower case, and the rest of each territory marked with its owner's initial.
pub fn counted(game: &Game, dead: &[Point]) -> String {
    let territory = game.territory(dead);
    draw(game, |point| match game.stone(point) {
        Some(color) if dead.contains(&point) => stone(color).to_ascii_lowercase(),
        Some(color) => stone(color),
        None if territory.contains(&(point, Color::Black)) => 'b',
        None if territory.contains(&(point, Color::White)) => 'w',
        None => '.',
    })
}

pub fn stone(color: Color) -> char {
    if color == Color::Black { 'X' } else { 'O' }
}

fn draw(game: &Game, mark: impl Fn(Point) -> char) -> String {
    let last = game.moves().last().and_then(|(_, mv)| mv.point());
    let columns = 0..game.size().width();
    let letters: String =
        columns.clone().map(|x| format!(" {} ", Point::at(x, 0).column_letter())).collect();
    let letters = format!("   {}\n", letters.trim_end());
    let row = |y: usize| {
        let cell = |x| match Point::at(x, y) {
            point if Some(point) == last => format!("({})", mark(point)),
            point => format!(" {} ", mark(point)),
        };
        format!("{0:2} {1} {0}\n", y + 1, columns.clone().map(cell).collect::<String>())
    };
    let rows: String = (0..game.size().height()).rev().map(row).collect();
    format!("\n{letters}{rows}{letters}")
}
