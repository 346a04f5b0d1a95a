//! What the playouts' ownership says of groups.

use serde::Serialize;

use crate::go::{Color, Point, Position, Size};
use crate::life::Outcome;

/// Chains whose chances differ by more than this do not live or die together.
const SAME_FATE: f32 = 0.12;
/// A group that survives less often than this is weak.
const WEAK: f32 = 0.6;
/// The least change in a group's chance that is reported.
const MIN_SWING: f32 = 0.15;
const MAX_GROUPS: usize = 3;
/// Sentences call so few stones "stones", and any more a "group".
pub const FEW_STONES: usize = 3;

/// Chains of one colour that share liberties and a fate.
#[derive(Clone, Debug, Serialize)]
pub struct ReviewedGroup {
    pub color: Color,
    /// The stone nearest to its middle comes first.
    pub stones: Vec<Point>,
}

#[derive(Clone, Debug, Serialize)]
pub struct WeakGroup {
    #[serde(flatten)]
    group: ReviewedGroup,
    survival: f32,
}

/// A group's chance to survive before a move, after it, and after the other move instead.
#[derive(Clone, Debug, Serialize)]
pub struct Stake {
    #[serde(flatten)]
    pub group: ReviewedGroup,
    pub before: f32,
    pub played: f32,
    pub other: f32,
    /// Its fate after each of the two moves, where the solver has proven one.
    #[serde(skip)]
    pub proven: [Option<Outcome>; 2],
}

pub fn weak_groups(position: &Position, ownership: &[f32]) -> Vec<WeakGroup> {
    let rated = |group: ReviewedGroup| WeakGroup {
        survival: group.survival(position.size(), ownership),
        group,
    };
    groups(position, &[ownership]).into_iter().map(rated).filter(|it| it.survival < WEAK).collect()
}

/// The groups that fare worse for `mover` after the move played than after the other, the gravest
/// case first. The ownerships are in the order of a [`Stake`].
pub fn stakes(position: &Position, mover: Color, ownerships: [&[f32]; 3]) -> Vec<Stake> {
    let stake = |group: ReviewedGroup| {
        let [before, played, other] = ownerships.map(|it| group.survival(position.size(), it));
        Stake { group, before, played, other, proven: [None; 2] }
    };
    let swing = |it: &Stake| (it.other - it.played) * it.group.color.sign() * mover.sign();
    let gravity = |it: &Stake| swing(it) * it.group.stones.len() as f32;
    let mut stakes: Vec<_> = groups(position, &ownerships[1..]).into_iter().map(stake).collect();
    stakes.retain(|it| swing(it) >= MIN_SWING);
    stakes.sort_by(|a, b| gravity(b).total_cmp(&gravity(a)));
    stakes.truncate(MAX_GROUPS);
    stakes
}

/// Such as `Black's 2 stones at C3`, by the first of them.
pub fn stones_name(color: Color, stones: &[Point]) -> String {
    format!("{}'s {}", color.name(), stones_at(stones))
}

/// Such as `2 stones at C3`.
pub fn stones_at(stones: &[Point]) -> String {
    match stones.len() {
        1 => format!("stone at {}", stones[0]),
        count => format!("{count} stones at {}", stones[0]),
    }
}

impl ReviewedGroup {
    /// Such as `Black's group at C3 (7 stones)`.
    pub fn name(&self) -> String {
        match self.stones.len() {
            ..=FEW_STONES => stones_name(self.color, &self.stones),
            stones => {
                format!("{}'s group at {} ({stones} stones)", self.color.name(), self.stones[0])
            }
        }
    }

    /// How often its colour ends up with its points, with a neutral point as a half.
    fn survival(&self, size: Size, ownership: &[f32]) -> f32 {
        let sum: f32 = self.stones.iter().map(|&stone| ownership[size.index(stone)]).sum();
        0.5 + 0.5 * self.color.sign() * sum / self.stones.len() as f32
    }
}

fn groups(position: &Position, ownerships: &[&[f32]]) -> Vec<ReviewedGroup> {
    let as_group = |stones: Vec<Point>| {
        let liberties = position.liberties(stones[0]);
        Some((ReviewedGroup { color: position.at(stones[0])?, stones }, liberties))
    };
    let mut groups: Vec<(ReviewedGroup, Vec<Point>)> = Vec::new();
    for (mut group, mut liberties) in position.chains().filter_map(as_group) {
        let joins = |(other, theirs): &mut (ReviewedGroup, Vec<Point>)| {
            let gap =
                |it| group.survival(position.size(), it) - other.survival(position.size(), it);
            other.color == group.color
                && theirs.iter().any(|liberty| liberties.contains(liberty))
                && ownerships.iter().all(|it| gap(it).abs() <= SAME_FATE)
        };
        for (other, theirs) in groups.extract_if(.., joins).collect::<Vec<_>>() {
            group.stones.extend(other.stones);
            liberties.extend(theirs);
        }
        groups.push((group, liberties));
    }
    let centred = |(mut group, _): (ReviewedGroup, _)| {
        let stones = group.stones.clone();
        let square = |a: Point, b: Point| {
            a.row().abs_diff(b.row()).pow(2) + a.column().abs_diff(b.column()).pow(2)
        };
        group.stones.sort_by_cached_key(|&a| stones.iter().map(|&b| square(a, b)).sum::<usize>());
        group
    };
    groups.into_iter().map(centred).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::Game;

    #[test]
    fn chains_that_die_together_are_one_group() {
        let game =
            Game::from_diagram(". . . . . X\n. . . . . .\nO O O . . .\nX . X O . .", Color::Black);
        let size = game.size();
        let lost = |point: Point| if point.row() == 0 && point.column() < 3 { -0.6 } else { 0.7 };
        let (played, other): (Vec<_>, _) =
            (size.points().map(lost).collect(), vec![0.7; size.area()]);
        let [stake] = &stakes(game.position(), Color::Black, [&other, &played, &other])[..] else {
            panic!("one group is at stake");
        };
        let percent = |chance: f32| (100.0 * chance).round();
        assert_eq!(
            (stake.group.stones.len(), percent(stake.other), percent(stake.played)),
            (2, 85.0, 20.0)
        );
    }
}
