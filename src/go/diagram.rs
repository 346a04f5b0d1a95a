//! The board as text, with coordinates.

use super::{Color, Point, Position, Size};

/// A board on which `mark` gives each point's character. The `last` stone is put in brackets.
pub fn diagram(size: Size, last: Option<Point>, mark: impl Fn(Point) -> char) -> String {
    let columns = 0..size.width();
    let letters: String =
        columns.clone().flat_map(|x| [' ', Point::at(x, 0).column_letter()]).collect();
    let mut text = format!("  {letters}\n");
    for row in (0..size.height()).rev() {
        let gap_before = |column| match last.filter(|last| last.row() == row) {
            Some(last) if last.column() == column => '(',
            Some(last) if last.column() + 1 == column => ')',
            _ => ' ',
        };
        let points: String =
            columns.clone().flat_map(|x| [gap_before(x), mark(Point::at(x, row))]).collect();
        text += &format!("{0:2}{points}{1}{0}\n", row + 1, gap_before(size.width()));
    }
    text + "  " + &letters
}

/// Black is `X` and White is `O`.
impl std::fmt::Display for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&diagram(self.size(), None, |point| self.at(point).map_or('.', Color::mark)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_stone_is_bracketed_without_moving_the_columns() {
        let drawn = |last: &str| diagram(Size::new(3, 2).unwrap(), last.parse().ok(), |_| '.');
        assert_eq!(drawn("none"), "   A B C\n 2 . . . 2\n 1 . . . 1\n   A B C");
        assert_eq!(drawn("A2"), "   A B C\n 2(.). . 2\n 1 . . . 1\n   A B C");
        assert_eq!(drawn("C1"), "   A B C\n 2 . . . 2\n 1 . .(.)1\n   A B C");
    }
}
