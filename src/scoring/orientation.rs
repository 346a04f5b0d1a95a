//! The sixteen ways to show one board: turned, mirrored, and with the colours swapped.

use crate::go::{Color, Point, Position, Size};

#[derive(Clone, Copy)]
pub struct Orientation {
    size: Size,
    flips_columns: bool,
    flips_rows: bool,
    transposes: bool,
    swaps_colors: bool,
}

impl Orientation {
    /// The one form of `position` that all sixteen share, and the ways that lead to it. A symmetric
    /// board has several.
    pub fn canonical(position: &Position) -> (Position, Vec<Self>) {
        let orientation = |bits: u8| {
            let [flips_columns, flips_rows, transposes, swaps_colors] =
                [1, 2, 4, 8].map(|bit| bits & bit != 0);
            Self { size: position.size(), flips_columns, flips_rows, transposes, swaps_colors }
        };
        let mut forms: Vec<_> =
            (0..16).map(orientation).map(|way| (way.position(position), way)).collect();
        forms.sort_by_key(|(form, _)| (form.size().width(), form.hash()));
        let first = forms[0].0.clone();
        let ways = forms.iter().filter(|(form, _)| *form == first).map(|&(_, way)| way).collect();
        (first, ways)
    }

    pub fn point(self, point: Point) -> Point {
        let flip = |flips, at, side: usize| if flips { side - 1 - at } else { at };
        let column = flip(self.flips_columns, point.column(), self.size.width());
        let row = flip(self.flips_rows, point.row(), self.size.height());
        if self.transposes { Point::at(row, column) } else { Point::at(column, row) }
    }

    pub fn color(self, color: Color) -> Color {
        if self.swaps_colors { !color } else { color }
    }

    fn position(self, position: &Position) -> Position {
        let transposed = Size::new(self.size.height(), self.size.width());
        let size = transposed.ok().filter(|_| self.transposes).unwrap_or(self.size);
        let mut shown = Position::empty(size);
        for (color, stone) in position.stones() {
            shown.set(self.point(stone), Some(self.color(color)));
        }
        shown
    }
}
