//! The part of a board that a diagram shows.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::{Point, Size};

/// The lines that are shown round the points of interest, so that a wall has its outside liberties.
const MARGIN: usize = 2;

/// A rectangle, by its lower left and its upper right corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Crop(pub Point, pub Point);

impl Crop {
    pub fn whole(size: Size) -> Self {
        Self(Point::at(0, 0), Point::at(size.width() - 1, size.height() - 1))
    }

    /// These `points` with a margin. It goes on to an edge that it comes near, because the distance
    /// to the edge matters in a fight.
    pub fn round(size: Size, points: &[Point]) -> Self {
        let span = |line: fn(Point) -> usize, length: usize| {
            let lines = || points.iter().copied().map(line);
            let first = lines().min().unwrap_or(0).saturating_sub(MARGIN);
            let last = lines().max().unwrap_or(length) + MARGIN;
            let first = if first < MARGIN { 0 } else { first };
            (first, if last + MARGIN >= length { length - 1 } else { last })
        };
        let (columns, rows) = (span(Point::column, size.width()), span(Point::row, size.height()));
        Self(Point::at(columns.0, rows.0), Point::at(columns.1, rows.1))
    }

    pub fn columns(self) -> RangeInclusive<usize> {
        self.0.column()..=self.1.column()
    }

    pub fn rows(self) -> RangeInclusive<usize> {
        self.0.row()..=self.1.row()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crop_has_a_margin_and_reaches_an_edge_that_is_near() {
        for (vertices, expected) in
            [("K10", "H8 M12"), ("D4 E2", "A1 G6"), ("Q15 T19", "O13 T19"), ("", "A1 T19")]
        {
            let points: Vec<_> =
                vertices.split_whitespace().map(|it| it.parse().unwrap()).collect();
            let Crop(from, to) = Crop::round(Size::default(), &points);
            assert_eq!(format!("{from} {to}"), expected);
        }
    }
}
