//! Seki in a finished game, from the shapes alone: a group that lives without two eyes.

use std::collections::BTreeSet;

use super::Position;
use crate::go::{Color, Point};

/// A space with this many points free of dead stones makes two eyes whatever its shape.
const ROOMY: usize = 6;

/// Chains and the regions that they enclose, as far as they hang together.
struct Group {
    color: Color,
    points: BTreeSet<Point>,
    /// The neutral points beside it.
    dame: BTreeSet<Point>,
    eyes: usize,
}

/// The enclosed points of the groups in seki. `cleared` is the board without the `dead` stones.
pub fn seki_eyes(cleared: &Position, dead: &[Point]) -> Vec<Point> {
    let size = cleared.size();
    let blocks = cleared.blocks();
    let mut owners = vec![None; size.area()];
    for block in &blocks {
        let owner = cleared.owner(block);
        block.iter().for_each(|&point| owners[size.index(point)] = owner);
    }

    let mut groups: Vec<Group> = Vec::new();
    for block in blocks {
        let Some(color) = owners[size.index(block[0])] else { continue };
        let border = cleared.border(&block);
        let mut group = Group {
            color,
            dame: border
                .iter()
                .copied()
                .filter(|&near| owners[size.index(near)].is_none())
                .collect(),
            eyes: if cleared.at(block[0]).is_none() {
                eyes(cleared, &block, color, dead)
            } else {
                0
            },
            points: block.into_iter().collect(),
        };
        // Two shared dame connect as surely as a stone, since the enemy can take only one.
        let is_joined = |group: &Group, other: &Group| {
            let touches = border.iter().any(|near| other.points.contains(near));
            other.color == color && (touches || group.dame.intersection(&other.dame).count() >= 2)
        };
        while let Some(index) = groups.iter().position(|other| is_joined(&group, other)) {
            let other = groups.swap_remove(index);
            group.points.extend(other.points);
            group.dame.extend(other.dame);
            group.eyes += other.eyes;
        }
        groups.push(group);
    }
    let in_seki = groups.into_iter().filter(|group| group.eyes < 2 && !group.dame.is_empty());
    in_seki.flat_map(|group| group.points).filter(|&point| cleared.at(point).is_none()).collect()
}

/// How many eyes, up to two, `color` can make in a region that it encloses.
fn eyes(cleared: &Position, region: &[Point], color: Color, dead: &[Point]) -> usize {
    let room: Vec<_> =
        region.iter().copied().filter(|&point| !is_false(cleared, point, color)).collect();
    let free: Vec<_> = room.iter().copied().filter(|point| !dead.contains(point)).collect();
    let divides = |&wall: &Point| {
        let mut divided = cleared.clone();
        divided.set(wall, Some(color));
        let mut rest = room.iter().filter(|&&point| point != wall);
        let first = rest.next().map(|&first| divided.block(first)).unwrap_or_default();
        rest.any(|point| !first.contains(point))
    };
    let is_double = free.len() >= ROOMY || room.len() > ROOMY + 1 || free.iter().any(divides);
    usize::from(!room.is_empty()) + usize::from(is_double)
}

/// Whether the enemy holds the diagonals of `point` and so parts the chains beside it.
fn is_false(cleared: &Position, point: Point, color: Color) -> bool {
    let size = cleared.size();
    let diagonal = |(right, up): (isize, isize)| {
        let corner = Point::new(
            point.column().checked_add_signed(right)?,
            point.row().checked_add_signed(up)?,
        );
        corner.filter(|&corner| size.contains(corner))
    };
    let corners: Vec<_> =
        [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().filter_map(diagonal).collect();
    let held = corners.iter().filter(|&&corner| cleared.at(corner) == Some(!color)).count();
    let mut walls = size.neighbors(point).filter(|&near| cleared.at(near).is_some());
    held + usize::from(corners.len() < 4) >= 2
        && walls
            .next()
            .map(|first| cleared.block(first))
            .is_some_and(|chain| walls.any(|wall| !chain.contains(&wall)))
}
