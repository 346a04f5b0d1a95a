//! The board as text, with coordinates.

use super::{Color, Crop, Point, Position};

/// A part of a board, on which `mark` gives each point's character. The `last` stone is put in
/// brackets.
pub fn diagram(crop: Crop, last: Option<Point>, mark: impl Fn(Point) -> char) -> String {
    let columns = crop.columns();
    let letters: String =
        columns.clone().flat_map(|x| [' ', Point::at(x, 0).column_letter()]).collect();
    let mut text = format!("  {letters}\n");
    for row in crop.rows().rev() {
        let gap_before = |column| match last.filter(|last| last.row() == row) {
            Some(last) if last.column() == column => '(',
            Some(last) if last.column() + 1 == column => ')',
            _ => ' ',
        };
        let points: String =
            columns.clone().flat_map(|x| [gap_before(x), mark(Point::at(x, row))]).collect();
        text += &format!("{0:2}{points}{1}{0}\n", row + 1, gap_before(columns.end() + 1));
    }
    text + "  " + &letters
}

impl Position {
    /// A string for each row from the top, with `X` for Black, `O` for White and `.` for no stone.
    pub fn rows(&self) -> Vec<String> {
        let marks: Vec<_> = self.size().points().map(|point| self.mark(point)).collect();
        marks.rchunks(self.size().width()).map(String::from_iter).collect()
    }

    fn mark(&self, point: Point) -> char {
        self.at(point).map_or('.', Color::mark)
    }
}

impl std::fmt::Display for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&diagram(Crop::whole(self.size()), None, |point| self.mark(point)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_stone_is_bracketed_without_moving_the_columns() {
        let drawn = |last: &str| {
            diagram(Crop(Point::at(0, 0), Point::at(2, 1)), last.parse().ok(), |_| '.')
        };
        assert_eq!(drawn("none"), "   A B C\n 2 . . . 2\n 1 . . . 1\n   A B C");
        assert_eq!(drawn("A2"), "   A B C\n 2(.). . 2\n 1 . . . 1\n   A B C");
        assert_eq!(drawn("C1"), "   A B C\n 2 . . . 2\n 1 . .(.)1\n   A B C");
    }
}
