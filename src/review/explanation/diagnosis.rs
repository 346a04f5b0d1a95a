//! The first sentence of an explanation: what is wrong with the move itself.

use super::tactics::{can_be_laddered, chains_beside};
use super::{Evidence, Kind, Line, Remark};
use crate::go::Point;
use crate::review::regions::{Region, distance, distance_to};
use crate::review::variation::position_after;

/// Two moves at most this far apart belong to one local exchange.
const SAME_EXCHANGE: usize = 4;
/// Two moves nearer than this are never said to be in different areas of the board.
const OTHER_REGION: usize = 6;
/// Points with this ownership, from -1 to 1, are as good as settled.
const SETTLED: f32 = 0.6;

impl Evidence<'_> {
    pub fn kind(&self) -> Kind {
        let (Some(played), Some(other)) = (self.point(Line::Played), self.point(Line::Other))
        else {
            return if self.point(Line::Played).is_some() { Kind::Local } else { Kind::Elsewhere };
        };
        let touch_one_group = |color| {
            let stones = self.stake(color).map_or(&[][..], |stake| &stake.group.stones);
            distance_to(played, stones) <= 2 && distance_to(other, stones) <= 2
        };
        let is_local = distance(played, other) <= SAME_EXCHANGE
            || touch_one_group(self.mover)
            || touch_one_group(!self.mover);
        if is_local { Kind::Local } else { Kind::Elsewhere }
    }

    pub(super) fn diagnosis(&self) -> Remark {
        let (text, stones) = match self.point(Line::Played) {
            Some(point) => self.flaw(point).unwrap_or_else(|| (self.misplacement(point), vec![])),
            None => {
                let place = self.swing.region.place();
                (
                    format!("It is too early to pass: there is still something to play {place}."),
                    vec![],
                )
            }
        };
        Remark { text, line: Line::Played, steps: 1, stones, points: Vec::new() }
    }

    /// A fault of the move itself, such as a self-atari, with the stones that show it.
    fn flaw(&self, point: Point) -> Option<(String, Vec<Point>)> {
        let (mover, steps) = (self.mover, self.variations[Line::Played as usize]);
        let after = position_after(self.position, &steps[..1]);
        let chain = after.at(point).map(|_| after.chain(point))?;
        let is_lost = self.share(Line::Played, mover, &chain) <= -0.3;
        let joined: Vec<_> = chain.iter().copied().filter(|&stone| stone != point).collect();
        let mut prey = chains_beside(self.position, point, !mover);
        prey = prey.into_iter().flat_map(|stone| self.position.chain(stone)).collect();
        let is_settled = |color, points: &[Point]| {
            let holds = |line| self.share(line, color, points) >= SETTLED;
            !points.is_empty() && holds(Line::Played) && holds(Line::Other)
        };
        let is_elsewhere = self.kind() == Kind::Elsewhere;

        let is_left_in_atari = |stone: &&Point| {
            [self.position, &after].iter().all(|position| position.is_in_atari(**stone))
                && !chain.contains(stone)
                && steps.get(1).is_some_and(|reply| reply.captures.contains(stone))
        };
        let own_stones = self.stake(mover).map_or(&[][..], |stake| &stake.group.stones);
        if let Some(&stone) = own_stones.iter().find(is_left_in_atari) {
            let stones = after.chain(stone);
            let what = if stones.len() == 1 { "stone" } else { "stones" };
            return Some((format!("{point} ignores the atari on the {what} at {stone}."), stones));
        }
        let text = if is_lost && after.is_in_atari(point) && steps[0].captures.is_empty() {
            match chain.len() {
                1 => format!("{point} puts itself in atari."),
                stones => format!("{point} leaves {stones} of {}'s stones in atari.", mover.name()),
            }
        } else if is_lost && can_be_laddered(&after, point) {
            format!("{point} can be caught in a ladder.")
        } else if is_lost && is_settled(!mover, &joined) {
            format!("{point} adds to stones that are as good as lost.")
        } else if is_elsewhere && is_settled(mover, &prey) {
            return Some((
                format!("{point} spends a move on stones that are caught already."),
                prey,
            ));
        } else if is_elsewhere && is_settled(mover, &[point]) {
            let name = mover.name();
            format!("{point} gains little, since {name} is likely to keep that spot anyway.")
        } else if is_elsewhere && is_settled(!mover, &[point]) {
            format!("The stone at {point} is unlikely to survive there.")
        } else {
            return None;
        };
        Some((text, chain))
    }

    /// Whether the move is in the right area.
    fn misplacement(&self, point: Point) -> String {
        let Some(other) = self.point(Line::Other) else {
            return format!("{point} does more harm than a pass.");
        };
        let [here, there] = [point, other].map(|it| Region::of(self.position.size(), it));
        let [from_played, from_other] =
            [point, other].map(|it| distance_to(it, &self.swing.points));
        match self.kind() {
            Kind::Local => format!("{point} is in the right area, but on the wrong point."),
            _ if from_played <= 1 && from_other > 2 => {
                format!("{point} makes matters worse in an area that is better left alone for now.")
            }
            _ if here == there || distance(point, other) < OTHER_REGION => {
                format!("{point} is too far from the urgent point.")
            }
            _ => format!(
                "{point} is in the wrong area: it is more urgent to play {}.",
                there.place()
            ),
        }
    }
}
