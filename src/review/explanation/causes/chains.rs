//! Causes that lie in the liberties and links of single chains.

use super::{Cause, Diagnosis};
use crate::go::{Color, Point, Position};
use crate::review::explanation::tactics::{
    can_be_laddered, chains_beside, is_cutting_point, is_failed_ladder, laddered_by, netted_by,
};
use crate::review::explanation::{Evidence, Line};
use crate::review::groups::stones_name;
use crate::review::regions::distance;

pub fn ignored_atari(it: &Evidence<'_>, point: Point) -> Option<Diagnosis> {
    let (before, after) = (it.position(), it.after(Line::Played));
    let is_ignored = |chain: &Vec<Point>| {
        before.at(chain[0]) == Some(it.mover)
            && [before, &after].iter().all(|position| position.is_in_atari(chain[0]))
            && !after.chain(chain[0]).contains(&point)
            && before.ko_mouth(chain[0]).is_none()
            && it.is_at_stake(chain)
    };
    let chain = before.chains().filter(is_ignored).max_by_key(Vec::len)?;
    let name = stones_name(it.mover, &chain);
    Cause::Atari.says(format!("{point} ignores the atari on {name}."), &chain)
}

pub fn own_liberties(it: &Evidence<'_>, point: Point) -> Option<Diagnosis> {
    let (before, after) = (it.position(), it.after(Line::Played));
    let chain = after.at(point).map(|_| after.chain(point))?;
    let friends = chains_beside(before, point, it.mover);
    let had = friends.iter().map(|&stone| before.liberties(stone).len()).max();
    let captured = it.variations[Line::Played as usize][0].captures.len();
    let (stones, owner) = (chain.len(), it.mover.name());
    let text = match after.liberties(point).len() {
        _ if !it.is_lost(Line::Played, it.mover, &chain) => return None,
        1 if captured == 1 && stones > 1 => {
            format!("{point} captures a stone, but leaves {stones} of {owner}'s in a snapback.")
        }
        _ if captured > 0 => return None,
        1 if stones == 1 => format!("{point} puts itself in atari."),
        1 if had == Some(1) => format!("{point} runs from atari, but still has only one liberty."),
        1 => format!("{point} puts {stones} of {owner}'s own stones in atari."),
        2 if had > Some(2) && it.is_at_stake(&chain[1..]) => {
            format!("{point} fills a liberty of {owner}'s own stones, and leaves them only two.")
        }
        _ => return None,
    };
    Cause::Liberties.says(text, &chain)
}

pub fn ladder(it: &Evidence<'_>, point: Point) -> Option<Diagnosis> {
    let (before, after) = (it.position(), it.after(Line::Played));
    if can_be_laddered(&after, point) && it.is_lost(Line::Played, it.mover, &after.chain(point)) {
        let friends = chains_beside(before, point, it.mover);
        let text = match friends.iter().any(|&stone| before.is_in_atari(stone)) {
            true => format!("{point} runs from atari, but the ladder catches it."),
            false => format!("{point} can be caught in a ladder."),
        };
        return Cause::Ladder.says(text, &after.chain(point));
    }
    let escapes = |&stone: &Point| {
        is_failed_ladder(before, it.mover, point, stone)
            && it.is_lost(Line::Played, it.mover, &before.chain(stone))
    };
    let trapped = trap(it, point, Cause::Ladder, "ladder", laddered_by);
    trapped.or_else(|| {
        let prey = before.chain(chains_beside(before, point, !it.mover).into_iter().find(escapes)?);
        let name = stones_name(!it.mover, &prey);
        Cause::Ladder.says(format!("{point} chases {name}, but the ladder does not work."), &prey)
    })
}

pub fn net(it: &Evidence<'_>, point: Point) -> Option<Diagnosis> {
    trap(it, point, Cause::Net, "net", netted_by)
}

/// A trap that the better move sets, or that the opponent's reply does. `caught_by` gives the chain
/// that a move catches in it.
fn trap(
    it: &Evidence<'_>,
    point: Point,
    cause: Cause,
    noun: &str,
    caught_by: fn(&Position, Color, Point) -> Option<Vec<Point>>,
) -> Option<Diagnosis> {
    let missed = it.point(Line::Other).and_then(|better| {
        let prey =
            caught_by(it.position(), it.mover, better).filter(|prey| it.is_at_stake(prey))?;
        let name = stones_name(!it.mover, &prey);
        cause.says(format!("{point} misses the {noun} that catches {name}."), &prey)
    });
    missed.or_else(|| {
        let prey = caught_by(&it.after(Line::Played), !it.mover, it.reply(Line::Played)?)?;
        let name = stones_name(it.mover, &prey);
        let text = format!("{point} leaves {name} to be caught in a {noun}.");
        cause.says(text, &prey).filter(|_| it.is_at_stake(&prey))
    })
}

pub fn missed_capture(it: &Evidence<'_>, point: Point) -> Option<Diagnosis> {
    let (better, prey) = (it.point(Line::Other)?, &it.variations[Line::Other as usize][0].captures);
    if !it.is_at_stake(prey) || is_ko(it.position(), better) {
        return None;
    }
    let name = stones_name(!it.mover, prey);
    Cause::MissedCapture.says(format!("{point} misses the capture of {name}."), prey)
}

pub fn ko(it: &Evidence<'_>, point: Point) -> Option<Diagnosis> {
    let better = it.point(Line::Other)?;
    let text = match [point, better].map(|mv| is_ko(it.position(), mv)) {
        [false, true] => format!("{point} leaves the ko at {better}, which is worth more."),
        [true, false] if it.is_elsewhere() => {
            format!("{point} spends a move on a ko that is worth less than {better}.")
        }
        [true, true] => format!("{point} plays the wrong ko: the one at {better} is worth more."),
        _ => return None,
    };
    Cause::Ko.says(text, &[])
}

/// Whether a stone on `point` would take a ko or connect one.
fn is_ko(position: &Position, point: Point) -> bool {
    position.size().neighbors(point).any(|stone| position.ko_mouth(stone) == Some(point))
}

pub fn cut(it: &Evidence<'_>, point: Point) -> Option<Diagnosis> {
    let (before, after, better) = (it.position(), it.after(Line::Played), it.point(Line::Other)?);
    let is_left = |&cut: &Point| {
        distance(cut, better) <= 1
            && is_cutting_point(&after, it.mover, cut)
            && !it.is_lost(Line::Played, !it.mover, &[cut])
    };
    if let Some(cut) = it.reply(Line::Played).filter(is_left) {
        let parted = chains_beside(&after, cut, it.mover);
        let text = format!("{point} leaves a cutting point at {cut}.");
        return Cause::Cut.says(text, &parted);
    }
    let is_missed = is_cutting_point(before, !it.mover, better)
        && !it.is_lost(Line::Other, it.mover, &[better]);
    let parted = chains_beside(before, better, !it.mover);
    Cause::Cut.says(format!("{point} misses the cut at {better}."), &parted).filter(|_| is_missed)
}
