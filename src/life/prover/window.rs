//! The part of the board that a search sees.
//!
//! Most fights fit into two machine words, where a node takes half the time that it does on the
//! whole board. Where the window cuts the board, the search takes its rim for an edge. So a proof
//! counts only if its zone stays clear of the rim, and then it holds whatever lies beyond.

use crate::board::{Bitboard, Cell, Geometry, Layout};
use crate::go::{Move, Point, Position, Size};
use crate::life::sets::{PointSet, points_of};

/// The geometry of a small window, with its width and its height.
pub type Small = Layout<13, 2, 128, 156>;
const SMALL_SIDES: [usize; 2] = [12, 9];
/// A small window has at least so many lines beyond the group's home, counting the rim.
const LEAST_MARGIN: usize = 1;

#[derive(Clone, Copy)]
pub struct Window {
    /// The columns and the rows that it takes in.
    spans: [Span; 2],
    /// Whether the board's rows are its columns.
    is_transposed: bool,
}

/// Some neighbouring lines of a board that has `side` of them.
#[derive(Clone, Copy)]
struct Span {
    start: usize,
    length: usize,
    side: usize,
}

impl Span {
    /// So many lines round the `needed` ones, and the fewest that it has to spare where it cuts the
    /// board. It reaches an edge if it can, since fights run towards the edge.
    fn around([low, high]: [usize; 2], length: usize, side: usize) -> (usize, Self) {
        let length = length.min(side);
        let placed = |start: usize| {
            let below = if start == 0 { side } else { low.saturating_sub(start) };
            let end = start + length;
            let above = if end == side { side } else { end.saturating_sub(high + 1) };
            (below.min(above), Self { start, length, side })
        };
        (0..=side - length)
            .map(placed)
            .max_by_key(|it| it.0)
            .expect("it is not longer than the side")
    }

    fn is_cut_at(self, line: usize) -> bool {
        let is_end = line == self.start || line == self.start + self.length - 1;
        is_end && line != 0 && line != self.side - 1
    }
}

impl Window {
    pub fn whole(size: Size) -> Self {
        let spans = [size.width(), size.height()].map(|side| Span { start: 0, length: side, side });
        Self { spans, is_transposed: false }
    }

    /// The small window that leaves the most room round `home`, if that is enough.
    pub fn small(size: Size, home: PointSet) -> Option<Self> {
        let (points, sides) = (points_of(home), [size.width(), size.height()]);
        let extent = |axis: usize| {
            let lines = || points.iter().map(|&point| lines_of(point)[axis]);
            Some([lines().min()?, lines().max()?])
        };
        let extents = [extent(0)?, extent(1)?];
        let placed = |is_transposed: bool| {
            let length = |axis: usize| SMALL_SIDES[axis ^ usize::from(is_transposed)];
            let [across, up] = [0, 1].map(|it| Span::around(extents[it], length(it), sides[it]));
            (across.0.min(up.0), Self { spans: [across.1, up.1], is_transposed })
        };
        let (margin, window) = [true, false].map(placed).into_iter().max_by_key(|it| it.0)?;
        (margin >= LEAST_MARGIN).then_some(window)
    }

    pub fn size(&self) -> Size {
        let [width, height] = self.turned(self.spans.map(|span| span.length));
        Size::new(width, height).expect("it is part of a board")
    }

    /// The stones of `position` that it shows.
    pub fn crop(&self, position: &Position) -> Position {
        let mut cropped = Position::empty(self.size());
        for point in self.size().points() {
            cropped.set(point, position.at(self.outer(point)));
        }
        cropped
    }

    /// The lines along which it cuts the board.
    pub fn rim<G: Geometry>(&self) -> Bitboard<G> {
        Bitboard::of_points(self.size().points().filter(|&point| {
            let [column, row] = lines_of(self.outer(point));
            self.spans[0].is_cut_at(column) || self.spans[1].is_cut_at(row)
        }))
    }

    /// `None` for a stone outside.
    pub fn cell<G: Geometry>(&self, mv: Move) -> Option<Cell> {
        mv.point().map_or(Some(Cell::PASS), |point| self.inner(point).map(Cell::of::<G>))
    }

    /// Those of the `points` that are inside.
    pub fn cells<G: Geometry>(&self, points: PointSet) -> Bitboard<G> {
        Bitboard::of_points(points_of(points).into_iter().filter_map(|point| self.inner(point)))
    }

    #[inline(always)]
    pub fn point<G: Geometry>(&self, cell: Cell) -> Point {
        self.outer(cell.point::<G>())
    }

    pub fn points<G: Geometry>(&self, cells: Bitboard<G>) -> PointSet {
        PointSet::of_points(cells.cells().map(|cell| self.point::<G>(cell)))
    }

    fn inner(&self, point: Point) -> Option<Point> {
        let within = |axis: usize| {
            let Span { start, length, .. } = self.spans[axis];
            lines_of(point)[axis].checked_sub(start).filter(|&line| line < length)
        };
        let [column, row] = self.turned([within(0)?, within(1)?]);
        Some(Point::at(column, row))
    }

    #[inline(always)]
    fn outer(&self, point: Point) -> Point {
        let [column, row] = self.turned(lines_of(point));
        Point::at(self.spans[0].start + column, self.spans[1].start + row)
    }

    #[inline(always)]
    fn turned(&self, [first, second]: [usize; 2]) -> [usize; 2] {
        if self.is_transposed { [second, first] } else { [first, second] }
    }
}

#[inline(always)]
fn lines_of(point: Point) -> [usize; 2] {
    [point.column(), point.row()]
}
