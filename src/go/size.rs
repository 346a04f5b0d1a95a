use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use super::Point;
use crate::error::{Error, Result};

/// The width and height of a board, each from 2 to 25. It parses from `9` or `9x13`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

impl Size {
    pub(crate) const MAX_SIDE: usize = 25;

    /// A board of any shape.
    pub fn new(width: usize, height: usize) -> Result<Self> {
        match [width, height].into_iter().find(|side| !(2..=Self::MAX_SIDE).contains(side)) {
            None => Ok(Self { width: width as u8, height: height as u8 }),
            Some(side) => {
                Err(Error::Invalid(format!("board size {side} is not supported (use 2 to 25)")))
            }
        }
    }

    /// A square board.
    pub fn square(side: usize) -> Result<Self> {
        Self::new(side, side)
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width.into()
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height.into()
    }

    /// The number of points.
    pub fn area(self) -> usize {
        self.width() * self.height()
    }

    /// Whether `point` lies on this board.
    pub fn contains(self, point: Point) -> bool {
        point.column() < self.width() && point.row() < self.height()
    }

    /// Every point, row by row from the lower left.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height()).flat_map(move |row| (0..self.width()).map(move |x| Point::at(x, row)))
    }

    /// Where `point` comes in [`Self::points`].
    pub(crate) fn index(self, point: Point) -> usize {
        point.row() * self.width() + point.column()
    }

    /// How far `point` is from the nearest edge, and from the nearest one at right angles to that.
    #[inline(always)]
    pub(crate) fn lines(self, point: Point) -> [usize; 2] {
        let across = point.column().min(self.width() - 1 - point.column());
        let up = point.row().min(self.height() - 1 - point.row());
        [across.min(up), across.max(up)]
    }

    pub(crate) fn neighbors(self, point: Point) -> impl Iterator<Item = Point> {
        let (x, y) = (point.column(), point.row());
        [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)]
            .into_iter()
            .filter(move |&(x, y)| x < self.width() && y < self.height())
            .map(|(x, y)| Point::at(x, y))
    }

    pub(crate) fn diagonals(self, point: Point) -> impl Iterator<Item = Point> {
        let [columns, rows] = [point.column(), point.row()].map(|at| [at.wrapping_sub(1), at + 1]);
        let corners = columns.into_iter().flat_map(move |x| rows.map(|y| Point::new(x, y)));
        corners.flatten().filter(move |&corner| self.contains(corner))
    }

    /// `start`, and all that can be reached from it through points that are `within`.
    pub(crate) fn flood(
        self,
        start: Point,
        within: impl Fn(Point) -> bool,
    ) -> impl Iterator<Item = Point> {
        let mut seen = [false; Self::MAX_SIDE * Self::MAX_SIDE];
        seen[self.index(start)] = true;
        let mut pending = vec![start];
        std::iter::from_fn(move || {
            let point = pending.pop()?;
            for near in self.neighbors(point) {
                if !std::mem::replace(&mut seen[self.index(near)], true) && within(near) {
                    pending.push(near);
                }
            }
            Some(point)
        })
    }

    /// The connected parts of a set of points.
    pub(crate) fn components(self, points: &BTreeSet<Point>) -> Vec<BTreeSet<Point>> {
        let mut components: Vec<BTreeSet<Point>> = Vec::new();
        for &start in points {
            if !components.iter().any(|component| component.contains(&start)) {
                components.push(self.flood(start, |point| points.contains(&point)).collect());
            }
        }
        components
    }
}

/// 19x19.
impl Default for Size {
    fn default() -> Self {
        Self { width: 19, height: 19 }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}x{}", self.width, self.height))
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (width, height) = text.split_once(['x', 'X', ':']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Self::new(width, height),
            _ => Err(Error::Invalid(format!("'{text}' is not a board size (use 9 or 9x13)"))),
        }
    }
}
