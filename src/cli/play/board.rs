//! The board as a person reads it.

use crate::go::{Game, Point, fixed_handicap};

/// The stones and star points, with the last stone in brackets.
pub fn draw(game: &Game) -> String {
    let most_stars = if game.size().width().min(game.size().height()) < 15 { 5 } else { 9 };
    let stars = [most_stars, 4].into_iter().find_map(|count| fixed_handicap(game.size(), count));
    let stars = stars.unwrap_or_default();
    let mark = |point| match game.stone(point) {
        Some(color) => color.mark(),
        None if stars.contains(&point) => '+',
        None => '.',
    };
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
