//! The parts of the board by name, and how a loss divides among them.

use serde::Serialize;

use crate::go::{Point, Size};

/// A point changes hands if its ownership, which runs from -1 to 1, differs by this much.
const MIN_CHANGE: f32 = 0.14;
/// A smaller gain, in points, is not named.
const MIN_GAIN: f32 = 2.0;

/// A ninth of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    column: usize,
    row: usize,
}

/// Neighbouring points that all go the same way if one move is played instead of another.
#[derive(Clone, Debug)]
pub struct Swing {
    pub points: Vec<Point>,
    pub region: Region,
    /// What the mover loses there.
    pub loss: f32,
}

/// What the mover loses in one place. A gain is negative.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Part {
    pub name: &'static str,
    pub loss: f32,
}

/// The number of steps along the lines from one point to the other.
pub fn distance(a: Point, b: Point) -> usize {
    a.column().abs_diff(b.column()) + a.row().abs_diff(b.row())
}

/// The distance to the nearest of `points`.
pub fn distance_to(point: Point, points: &[Point]) -> usize {
    points.iter().map(|&other| distance(point, other)).min().unwrap_or(usize::MAX)
}

impl Region {
    /// The region that holds the weighted mean of some points.
    fn of_centre(size: Size, points: &[(Point, f32)]) -> Self {
        let total: f32 = points.iter().map(|it| it.1).sum();
        let third = |place: fn(Point) -> usize, length: usize| {
            let sum: f32 = points.iter().map(|&(point, weight)| weight * place(point) as f32).sum();
            (3.0 * (sum / total + 0.5) / length as f32) as usize
        };
        Self { column: third(Point::column, size.width()), row: third(Point::row, size.height()) }
    }

    /// Such as `in the lower left`.
    pub fn place(self) -> &'static str {
        [
            ["in the lower left", "on the lower side", "in the lower right"],
            ["on the left side", "in the centre", "on the right side"],
            ["in the upper left", "on the upper side", "in the upper right"],
        ][self.row][self.column]
    }
}

/// The places where `losses`, one for each point, are not noise. The costliest comes first.
pub fn swings(size: Size, losses: &[f32]) -> Vec<Swing> {
    let loss = |point| losses[size.index(point)];
    let mut is_free: Vec<_> = losses.iter().map(|loss| loss.abs() >= MIN_CHANGE).collect();
    let mut swings = Vec::new();
    for start in size.points() {
        let mut claim = |point: &Point| {
            loss(*point) * loss(start) > 0.0 && std::mem::take(&mut is_free[size.index(*point)])
        };
        let mut points = Vec::from_iter(Some(start).filter(&mut claim));
        let mut next = 0;
        while let Some(&point) = points.get(next) {
            points.extend(size.neighbors(point).filter(&mut claim));
            next += 1;
        }
        if !points.is_empty() {
            // Squaring the losses puts the centre where the change is sharpest.
            let weighted: Vec<_> = points.iter().map(|&it| (it, loss(it).powi(2))).collect();
            let region = Region::of_centre(size, &weighted);
            swings.push(Swing { region, loss: points.iter().map(|&it| loss(it)).sum(), points });
        }
    }
    swings.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    swings
}

/// `loss` as the costliest of the `swings`, the largest gain in another region, and the rest.
pub fn parts(swings: &[Swing], loss: f32) -> Vec<Part> {
    let Some(costliest) = swings.first().filter(|it| it.loss > 0.0) else { return Vec::new() };
    let gain = swings.iter().rfind(|it| it.loss <= -MIN_GAIN && it.region != costliest.region);
    // Round to tenths here, so that the printed parts add up to the printed loss.
    let part = |swing: &Swing| Part {
        name: swing.region.place(),
        loss: (10.0 * swing.loss).round() / 10.0,
    };
    let mut parts: Vec<_> = [costliest].into_iter().chain(gain).map(part).collect();
    let named: f32 = parts.iter().map(|part| part.loss).sum();
    parts.push(Part { name: "elsewhere", loss: loss - named });
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_name_the_loss_and_the_gain_and_add_up() {
        let size = Size::square(9).unwrap();
        let loss = |point: Point| match (point.column(), point.row()) {
            (0..4, 0..2) => 1.5,
            (3..6, 7..) => -1.0,
            _ => 0.05,
        };
        let swings = swings(size, &Vec::from_iter(size.points().map(loss)));
        let found: Vec<_> = parts(&swings, 5.0).iter().map(|it| (it.name, it.loss)).collect();
        let expected =
            [("in the lower left", 12.0), ("on the upper side", -6.0), ("elsewhere", -1.0)];
        assert_eq!(found, expected);
        assert!(parts(&swings[1..], 5.0).is_empty());
    }
}
