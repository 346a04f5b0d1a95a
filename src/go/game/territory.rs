//! Which enclosed points are territory: false eyes and seki, from the shapes of a finished board.
//!
//! A seki is here a group that stays on the board without two eyes, as in the Japanese rules. That
//! needs nothing but the dead stones, which a person may have marked. It says nothing useful of an
//! unfinished board, so the status of a chain comes from playouts instead (`scoring`).

use std::collections::BTreeSet;

use crate::go::{Color, Point, Position, Size};

type Points = BTreeSet<Point>;

/// A space makes two eyes whatever its shape if it has this many points free of dead stones,
const TWO_EYES_FREE: usize = 6;
/// or this many in all.
const TWO_EYES_TOTAL: usize = 8;

/// Chains and the points that they enclose, as far as they hang together.
pub struct CountedGroup {
    pub color: Color,
    /// The empty points that it encloses.
    pub enclosed: Points,
    /// Those of them that it will have to fill once the dame are filled.
    pub to_fill: Points,
    pub is_seki: bool,
    points: Points,
}

/// The groups on the `cleared` board, which is without the `dead` stones.
pub fn groups(cleared: &Position, dead: &[Point]) -> Vec<CountedGroup> {
    let (size, owners) = (cleared.size(), cleared.owners());
    let of_color = |color| groups_of(&View { size, cleared, dead, color, owners: &owners });
    let mut groups: Vec<_> = Color::BOTH.into_iter().flat_map(of_color).collect();
    // A seki takes two. A group that living ones enclose without a dame has eyes that we missed.
    let eyeless = groups.iter().filter(|group| group.is_seki);
    let eyeless: Points = eyeless.flat_map(|group| &group.points).copied().collect();
    for group in &mut groups {
        let mut around = group.points.iter().flat_map(|&point| size.neighbors(point));
        group.is_seki &= around.any(|near| match owners[size.index(near)] {
            Some(owner) => owner != group.color && eyeless.contains(&near),
            None => true,
        });
    }
    groups
}

/// The groups of one colour, with every one that lacks two eyes marked as a seki.
fn groups_of(view: &View<'_>) -> Vec<CountedGroup> {
    let View { cleared, dead, color, .. } = *view;
    let enclosed: Points =
        view.size.points().filter(|&at| view.is_own(at) && cleared.at(at).is_none()).collect();
    let cuts: Vec<_> = enclosed.iter().filter_map(|&at| Some((at, view.sides(at)?))).collect();
    let false_eyes = view.with_throw_ins(cuts.iter().map(|cut| cut.0));
    // Each false point beside it takes a move to seal, and one more if a stone is there to capture.
    let is_real = |&point: &Point| {
        let leaks = view.size.neighbors(point).filter(|near| false_eyes.contains(near));
        leaks.map(|leak| 1 + usize::from(dead.contains(&leak))).sum::<usize>() <= 1
    };
    let real: Points = enclosed.difference(&false_eyes).copied().filter(is_real).collect();
    let has_eye = |side: &Points| side.iter().any(|&at| real.contains(&at) || view.is_deep(at));
    let needed = cuts.iter().filter(|(_, sides)| !sides.iter().all(has_eye));
    let to_fill = view.with_throw_ins(needed.map(|cut| cut.0));

    let group = |points: Points| {
        let enclosed = &points & &enclosed;
        let spaces = view.size.components(&enclosed);
        let eyes = spaces.iter().map(|space| view.eyes(space, &false_eyes, &real)).sum::<usize>()
            + usize::from(points.iter().any(|&point| view.is_deep(point)));
        CountedGroup { color, to_fill: &enclosed & &to_fill, enclosed, is_seki: eyes < 2, points }
    };
    view.connected().into_iter().map(group).collect()
}

/// The board as one colour sees it.
struct View<'a> {
    size: Size,
    cleared: &'a Position,
    dead: &'a [Point],
    color: Color,
    owners: &'a [Option<Color>],
}

impl View<'_> {
    fn owner(&self, point: Point) -> Option<Color> {
        self.owners[self.size.index(point)]
    }

    fn is_own(&self, point: Point) -> bool {
        self.owner(point) == Some(self.color)
    }

    /// Whether `point` is our own, or neutral with no enemy stone beside it.
    fn is_clear(&self, point: Point) -> bool {
        let mut around = self.size.neighbors(point).chain([point]);
        self.is_own(point) || around.all(|near| self.owner(near) != Some(!self.color))
    }

    /// Whether `point` lies in open space so far from the enemy that an eye can be made there.
    fn is_deep(&self, point: Point) -> bool {
        self.owner(point).is_none() && self.size.neighbors(point).all(|near| self.is_clear(near))
    }

    /// The parts that `point` alone connects, if it is a false eye. An eye whose sides meet some
    /// other way is real even if the enemy holds its diagonals, as in a two-headed dragon.
    /// Playouts have a cruder test of their own, `tactics::is_own_eye`, for the sake of speed.
    fn sides(&self, point: Point) -> Option<Vec<Points>> {
        let held = self.size.diagonals(point).filter(|&at| self.owner(at) == Some(!self.color));
        if held.count() + usize::from(self.size.lines(point)[0] == 0) < 2 {
            return None;
        }
        let connects = |at: Point| {
            let is_near = self.size.neighbors(at).chain([at]).any(|near| self.is_clear(near));
            at != point && self.owner(at) != Some(!self.color) && is_near
        };
        let mut sides: Vec<Points> = Vec::new();
        for start in self.size.neighbors(point) {
            if !sides.iter().any(|side| side.contains(&start)) {
                sides.push(self.size.flood(start, connects).collect());
            }
        }
        (sides.len() > 1).then_some(sides)
    }

    /// These false eyes, and the points that have to be filled to capture a stone on one of them.
    fn with_throw_ins(&self, false_eyes: impl Iterator<Item = Point>) -> Points {
        let with_liberties = |point: Point| {
            let is_liberty =
                move |&near: &Point| self.dead.contains(&point) && self.cleared.at(near).is_none();
            self.size.neighbors(point).filter(is_liberty).chain([point])
        };
        false_eyes.flat_map(with_liberties).collect()
    }

    /// How many eyes, up to two, an enclosed `space` makes.
    fn eyes(&self, space: &Points, false_eyes: &Points, real: &Points) -> usize {
        let room = space - false_eyes;
        let (stones, free): (Points, Points) = room.iter().partition(|at| self.dead.contains(at));
        let parts = |whole: &Points, wall| self.size.components(&(whole - &Points::from([wall])));
        let divides = |&wall: &Point| {
            parts(space, wall).iter().filter(|part| !part.is_disjoint(real)).count() > 1
        };
        // The shape that captured stones leave lives if it can be divided in two ways.
        let leaves_two_eyes =
            |chain: &Points| chain.iter().filter(|&&at| parts(chain, at).len() > 1).count() > 1;
        if space.is_disjoint(real) {
            return 0;
        }
        let is_double = free.len() >= TWO_EYES_FREE
            || room.len() >= TWO_EYES_TOTAL
            || free.iter().any(divides)
            || self.size.components(&stones).iter().any(leaves_two_eyes);
        1 + usize::from(is_double)
    }

    /// The points of each group. Two shared dame connect as surely as a stone, since the enemy can
    /// take only one.
    fn connected(&self) -> Vec<Points> {
        let clear = self.size.points().filter(|&point| self.is_clear(point)).collect();
        let mut groups: Vec<(Points, Points)> = Vec::new();
        for mut points in self.size.components(&clear) {
            let around = points.iter().flat_map(|&point| self.size.neighbors(point));
            let mut dame: Points =
                around.filter(|&at| self.owner(at).is_none() && !self.is_clear(at)).collect();
            while let Some(index) = groups.iter().position(|other| (&other.1 & &dame).len() >= 2) {
                let other = groups.swap_remove(index);
                points.extend(other.0);
                dame.extend(other.1);
            }
            groups.push((points, dame));
        }
        let groups = groups.into_iter().map(|group| group.0);
        groups.filter(|points| points.iter().any(|&point| self.is_own(point))).collect()
    }
}
