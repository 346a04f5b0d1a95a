//! Positions as sets of points, for the work that is done once for a problem.

use crate::board::{Bitboard, Cell, Geometry, UpTo25};
use crate::go::{Color, Point, Position};

/// A set of points of any board.
pub type PointSet = Bitboard<UpTo25>;

pub fn points_of(set: PointSet) -> Vec<Point> {
    set.cells().map(Cell::point::<UpTo25>).collect()
}

pub fn set_of(points: &[Point]) -> PointSet {
    PointSet::of_points(points.iter().copied())
}

/// The same points in another geometry.
pub fn convert<From: Geometry, To: Geometry>(set: Bitboard<From>) -> Bitboard<To> {
    Bitboard::of_points(set.cells().map(Cell::point::<From>))
}

/// `start`, and what lies up to so many steps from it by way of `through`.
pub fn reach(start: PointSet, steps: usize, through: PointSet) -> PointSet {
    (0..steps).fold(start, |reached, _| reached | (reached.dilate() & through))
}

/// `set` with the points beside it and on its diagonals, some of which may be off the board.
pub fn with_eight_neighbors(set: PointSet) -> PointSet {
    (0..8).fold(set, |all, way| all | set.seen_toward(way))
}

pub fn union(sets: impl Iterator<Item = PointSet>) -> PointSet {
    sets.fold(PointSet::EMPTY, |all, set| all | set)
}

pub fn overlap(a: PointSet, b: PointSet) -> bool {
    !(a & b).is_empty()
}

/// Some stones of one colour, whose fate is in question. They live if any of them does.
#[derive(Clone, Copy, PartialEq)]
pub struct Target {
    pub color: Color,
    pub stones: PointSet,
}

#[derive(Clone, Copy)]
pub struct StoneSets {
    pub board: PointSet,
    /// The first two lines.
    pub by_edge: PointSet,
    stones: [PointSet; 2],
}

impl StoneSets {
    pub fn new(position: &Position) -> Self {
        let size = position.size();
        let of = |color| position.stones().filter(move |stone| stone.0 == color);
        Self {
            board: PointSet::of_points(size.points()),
            by_edge: PointSet::of_points(size.points().filter(|&point| size.lines(point)[0] < 2)),
            stones: Color::BOTH.map(|color| PointSet::of_points(of(color).map(|stone| stone.1))),
        }
    }

    pub fn of(&self, color: Color) -> PointSet {
        self.stones[color as usize]
    }

    pub fn empty(&self) -> PointSet {
        self.board - self.stones[0] - self.stones[1]
    }

    pub fn liberties(&self, stones: PointSet) -> PointSet {
        stones.dilate() & self.empty()
    }

    /// The whole chains that have a stone among `points`.
    pub fn chains(&self, points: PointSet) -> PointSet {
        let [black, white] = self.stones.map(|stones| (points & stones).flood(stones));
        black | white
    }

    /// The same chains one by one.
    pub fn each_chain(&self, points: PointSet) -> impl Iterator<Item = Target> + use<> {
        let (chains, stones) = (self.chains(points), self.stones);
        Color::BOTH.into_iter().flat_map(move |color| {
            (chains & stones[color as usize])
                .components()
                .map(move |stones| Target { color, stones })
        })
    }
}
