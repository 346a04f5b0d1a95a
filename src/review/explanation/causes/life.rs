//! Causes that lie in the life of a group: capturing races, eye shapes, and stones that are lost.

use super::{Cause, Diagnosis};
use crate::board::{Board, Cell, UpTo25};
use crate::go::{Color, Legality, Point, Position};
use crate::life::Outcome;
use crate::platform::cpu::Tier;
use crate::review::explanation::{Evidence, Line, SURE};
use crate::review::groups::{FEW_STONES, Stake, stones_name};
use crate::tactics::fight::{Race, RaceResult};
use crate::tactics::vital_point;

/// A race that the mover does not lose by moving first, and that goes worse after the move.
pub fn race(it: &Evidence<'_>, point: Point) -> Option<Diagnosis> {
    let mover = it.mover;
    // The mover's chain first, and likewise the results by who moves first.
    let sides = |race: Race| {
        let mut sides =
            [(race.black, race.black_first.result), (race.white, race.white_first.result)];
        sides.rotate_left(mover as usize);
        sides
    };
    let mut after = it.game.clone();
    after.accept(mover, it.variations[Line::Played as usize][0].mv, Legality::Lenient).ok()?;
    Race::all(it.game).into_iter().map(sides).find_map(|[(own, result), (enemy, _)]| {
        if !it.is_at_stake(&own) && !it.is_at_stake(&enemy) {
            return None;
        }
        let [_, (_, later)] = (Race::all(&after).into_iter().map(sides))
            .find(|[ours, theirs]| ours.0.contains(&own[0]) && theirs.0.contains(&enemy[0]))?;
        let is_won_by = |result, color| matches!(result, RaceResult::Won { winner, .. } if winner == color);
        let could_live = is_won_by(result, mover) || result == RaceResult::BothLive;
        let deed = match later {
            _ if could_live && is_won_by(later, !mover) => "loses",
            RaceResult::BothLive if is_won_by(result, mover) => "lets both sides live in",
            _ => return None,
        };
        let [ours, theirs] = [&own, &enemy].map(|chain| it.position().liberties(chain[0]).len());
        let text = format!(
            "{point} {deed} the capturing race between {} and {}, whose liberties stood at {ours} to {theirs}.",
            stones_name(mover, &own),
            stones_name(!mover, &enemy),
        );
        Cause::Race.says(text, &[own, enemy].concat())
    })
}

/// A group that lives after one move and dies after the other.
pub fn group(it: &Evidence<'_>, point: Point) -> Option<Diagnosis> {
    fate_of(it, point, it.decided_stake()?)
}

/// A group whose chance changes less, but which is so large that this makes up much of the loss.
pub fn large_group(it: &Evidence<'_>, point: Point) -> Option<Diagnosis> {
    fate_of(it, point, it.subject()?)
}

fn fate_of(it: &Evidence<'_>, point: Point, stake: &Stake) -> Option<Diagnosis> {
    if stake.group.stones.len() <= FEW_STONES {
        return None;
    }
    let (name, is_own) = (stake.group.name(), stake.group.color == it.mover);
    let (cause, mut text) = match (is_own, stake.proven[Line::Played as usize]) {
        (true, Some(Outcome::Ko)) => {
            (Cause::Life, format!("{point} leaves {name} with only a ko."))
        }
        (false, Some(Outcome::Ko)) => (Cause::Kill, format!("{point} gives {name} a ko for life.")),
        (true, _) if is_sure(stake) => (Cause::Life, format!("{point} lets {name} die.")),
        (true, _) => (Cause::Life, format!("{point} leaves {name} in danger.")),
        (false, _) if is_sure(stake) => (Cause::Kill, format!("{point} lets {name} live.")),
        (false, _) => (Cause::Kill, format!("{point} misses a chance to attack {name}.")),
    };
    let vital = it.point(Line::Other).and_then(|better| {
        let shape = eye_shape(it.position(), stake.group.color, better)?;
        let walls = it.position().border(&it.position().block(better));
        walls.iter().any(|wall| stake.group.stones.contains(wall)).then_some((shape, better))
    });
    if let Some((shape, vital)) = vital {
        text += &format!(" Its eye space is a {shape}, whose vital point is {vital}.");
    }
    cause.says(text, &stake.group.stones)
}

/// A few stones that are caught after one move and safe after the other. A lone stone is often left
/// to its fate on purpose, so it counts only if that is sure.
pub fn stones(it: &Evidence<'_>, point: Point) -> Option<Diagnosis> {
    let stake = it.decided_stake().filter(|it| is_sure(it) || it.group.stones.len() > 1)?;
    let name = stake.group.name();
    let (cause, text) = match (stake.group.color == it.mover, is_sure(stake)) {
        (true, true) => (Cause::LostStones, format!("{point} gives up {name}.")),
        (true, false) => (Cause::LostStones, format!("{point} leaves {name} in danger.")),
        (false, true) => (Cause::MissedCapture, format!("{point} lets {name} get away.")),
        (false, false) => {
            (Cause::MissedCapture, format!("{point} misses a chance to attack {name}."))
        }
    };
    cause.says(text, &stake.group.stones)
}

/// Whether the group very likely lives after one move, and very likely dies after the other.
fn is_sure(stake: &Stake) -> bool {
    stake.played.max(stake.other) >= SURE && stake.played.min(stake.other) <= 1.0 - SURE
}

/// The name of `owner`'s eye space, if `point` is its vital point.
fn eye_shape(position: &Position, owner: Color, point: Point) -> Option<&'static str> {
    let (board, cell) =
        (Board::<UpTo25>::new(position, owner, Tier::detect()), Cell::of::<UpTo25>(point));
    vital_point(&board, cell, owner).filter(|&vital| vital == cell)?;
    let space = position.block(point);
    let arms = position.size().neighbors(point).filter(|near| space.contains(near)).count();
    let is_straight = space.iter().all(|it| it.row() == point.row())
        || space.iter().all(|it| it.column() == point.column());
    Some(match (space.len(), arms) {
        (3, _) if is_straight => "straight three",
        (3, _) => "bent three",
        (4, 3) => "pyramid four",
        (4, _) => "bent four in the corner",
        (5, 4) => "crossed five",
        (5, _) => "bulky five",
        _ => "rabbity six",
    })
}
