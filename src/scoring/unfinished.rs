//! Whether a game is finished, and the estimate that takes the place of a count if it is not.

use super::dead::{lost_stones, weak_stones};
use super::evidence::Evidence;
use crate::evaluation::Evaluator;
use crate::go::{Game, Point, Position};
use crate::policy::model::Model;

/// The static evaluation's share in the estimate of a point that playouts find even. It errs more
/// than they do there, but in other places.
const STATIC_SHARE: f32 = 0.35;
/// Playouts make too little of the first move, so such a point leans this much more to the mover.
const INITIATIVE: f32 = 0.012;
/// Playouts blunder away points that a player would hold, so their leanings are multiplied by this.
const SHARPENING: f32 = 1.1;

/// Where `position` is still to be played, if these are its `dead` stones. That is everywhere on a
/// wide open board, and otherwise at the gaps in borders, and in enclosed groups whose life depends
/// on the next move.
pub fn unfinished_points(position: &Position, evidence: &Evidence, dead: &[Point]) -> Vec<Point> {
    let (size, cleared) = (position.size(), position.without(dead));
    if is_wide_open(position) {
        return size.points().filter(|&point| position.at(point).is_none()).collect();
    }
    let at_stake: Vec<_> = size.points().filter(|&point| evidence.is_at_stake(point)).collect();
    let owners = cleared.without(&at_stake).owners();
    // Stones that would leave a gap are no enclosed group, but a weak spot in a border.
    let is_enclosed =
        |&stone: &Point| owners[size.index(stone)] == position.at(stone).map(|it| !it);
    let mut points: Vec<_> = at_stake.into_iter().filter(is_enclosed).collect();
    // A dead stone and its mouth are an open ko, and no gap.
    let is_ko = |region: &[Point]| {
        region.len() == 2 && region.iter().any(|&stone| position.ko_mouth(stone).is_some())
    };
    for region in open_regions(&cleared, evidence).into_iter().filter(|region| !is_ko(region)) {
        let gaps: Vec<_> = region.iter().copied().filter(|&at| is_between(&cleared, at)).collect();
        points.extend(if gaps.is_empty() { region } else { gaps });
    }
    points.sort();
    points
}

/// Whether one empty region covers over two thirds of the board. That is nobody's territory yet,
/// even if all the stones on it that live are of one colour.
pub fn is_wide_open(position: &Position) -> bool {
    let is_wide = |block: &Vec<Point>| 3 * block.len() > 2 * position.size().area();
    position.blocks().iter().any(|block| position.at(block[0]).is_none() && is_wide(block))
}

/// The points of the `cleared` board that no colour encloses, but for those of a seki.
pub fn neutral_points(cleared: &Position, evidence: &Evidence) -> Vec<Point> {
    let owners = cleared.size().points().zip(cleared.owners());
    let neutral = owners.filter(|(_, owner)| owner.is_none()).map(|(point, _)| point);
    neutral.filter(|&point| !evidence.is_shared(point)).collect()
}

/// The neutral regions that are more than dame, since one stone could still enclose a point.
pub fn open_regions(cleared: &Position, evidence: &Evidence) -> Vec<Vec<Point>> {
    let neutral = neutral_points(cleared, evidence);
    let is_enclosable = |&point: &Point| {
        let exits = cleared.size().neighbors(point).filter(|&near| is_between(cleared, near));
        neutral.contains(&point) && !is_between(cleared, point) && exits.count() < 2
    };
    let mut regions = cleared.blocks();
    regions.retain(|region| region.iter().any(is_enclosable));
    regions
}

/// For each point, from -1 if White is expected to get it to 1 if Black is.
pub fn expected_ownership(game: &Game, evidence: &Evidence) -> Vec<(Point, f32)> {
    let mover = game.to_move();
    let expected = |(point, by_features): (Point, f32)| {
        let balance = evidence.balance_after(point, mover);
        let doubt = if evidence.is_shared(point) { 0.0 } else { 1.0 - balance * balance };
        let correction = STATIC_SHARE * (mover.sign() * by_features - balance);
        let blend = balance + doubt * (correction + INITIATIVE * mover.sign());
        (point, (SHARPENING * blend).clamp(-1.0, 1.0))
    };
    Evaluator::embedded().ownership(game, mover).into_iter().map(expected).collect()
}

/// Whether a few playouts find the game so nearly over that a verdict is worth its time before a
/// move: hardly any point is in doubt, or the borders are closed. On a wide open board one colour
/// must hold over three quarters of it, as at a high handicap.
pub fn is_nearly_over(position: &Position, model: &Model) -> bool {
    let (size, evidence) = (position.size(), Evidence::rough(position, model, 0.0));
    let balances = || size.points().map(|point| evidence.balance(point));
    if is_wide_open(position) {
        return balances().sum::<f32>().abs() > size.area() as f32 / 2.0;
    }
    let few = size.area() / 32;
    let is_closed =
        |dead: Vec<Point>| open_regions(&position.without(&dead), &evidence).concat().len() <= few;
    let in_doubt = size.points().zip(balances());
    in_doubt.filter(|&(point, it)| it.abs() < 0.6 && !evidence.is_shared(point)).count() <= 2 + few
        || is_closed(lost_stones(position, &evidence))
        || is_closed(weak_stones(position, &evidence))
}

/// Whether `point` is empty and touches stones of both colours.
fn is_between(cleared: &Position, point: Point) -> bool {
    let mut colors = cleared.size().neighbors(point).filter_map(|near| cleared.at(near));
    cleared.at(point).is_none() && colors.next().is_some_and(|one| colors.any(|it| it != one))
}
