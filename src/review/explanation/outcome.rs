//! What the side that profits from a line does in it, and what that achieves.

use super::{Evidence, Line, Remark, tactics};
use crate::go::{Color, Point};
use crate::life::Outcome;
use crate::review::groups::{FEW_STONES, ReviewedGroup, Stake};
use crate::review::regions::{Region, distance, distance_to};
use crate::review::variation::{Step, position_after};

/// A move bears on stones or points that are at most this far away.
const REACH: usize = 3;
/// If the loss exceeds this many points for each stone at stake, the sentence names the area too.
const AREA_PER_STONE: f32 = 5.0;
/// A later move of a variation than this is too uncertain to be named.
const MAX_STEPS: usize = 6;
/// From a chance of `SURE` a sentence says "kills", and from `PROBABLE` "probably kills".
const SURE: f32 = 0.8;
const PROBABLE: f32 = 0.55;

/// What a line achieves, as the end of a sentence whose subject is the player.
struct Achievement<'a> {
    words: String,
    /// The group that it is about, if any.
    stones: &'a [Point],
}

impl Evidence<'_> {
    /// The opponent profits from the move played, and the mover from the other. `is_sequel` says
    /// that the sentence on the other line comes just before, and has named the group.
    pub(super) fn outcome(&self, line: Line, is_sequel: bool) -> Remark {
        let player = if line == Line::Played { !self.mover } else { self.mover };
        let steps = self.variations[line as usize];
        let Achievement { words, stones } = self.achievement(line, player, is_sequel);
        let subject = if stones.is_empty() { &self.swing.points } else { stones };
        let bears_on_it = |step: &Step| {
            step.color == player
                && step.mv.point().is_some_and(|it| distance_to(it, subject) <= REACH)
        };
        // Name the better move wherever it is, or the opponent's first move near the subject.
        let key = match line {
            Line::Other => Some(0),
            Line::Played => steps.iter().take(MAX_STEPS).position(bears_on_it),
        };
        let name = player.name();
        let text = match key.map(|key| (key, steps[key].mv.point())) {
            None => format!("{name} {words}."),
            Some((_, None)) => format!("{name} can simply pass."),
            Some((key, Some(point))) => {
                let action = self.action(&steps[..key], player, point);
                let soon = if key > 1 { " soon" } else { "" };
                let captures_neighbour =
                    steps[key].captures.iter().any(|&it| distance_to(it, subject) == 1);
                let is_taken = |stone| steps[key].captures.contains(stone);
                if !stones.is_empty() && stones.iter().all(is_taken) {
                    format!("{name}{soon} {action}.")
                } else if bears_on_it(&steps[key]) || captures_neighbour {
                    format!("{name}{soon} {action} and {words}.")
                } else {
                    let place = Region::of(self.position.size(), point).place();
                    format!("{name} {action} {place}, which is worth more.")
                }
            }
        };
        // A line is shown up to the capture that it speaks of, or else to the move that it names.
        let capture =
            steps.iter().position(|step| stones.iter().any(|it| step.captures.contains(it)));
        let steps = capture.max(key).map_or(1, |last| last + 1);
        Remark { text, line, steps, stones: stones.to_vec(), points: self.swing.points.clone() }
    }

    /// Such as `cuts at D4`, for the move of `player` that follows the `earlier` ones.
    fn action(&self, earlier: &[Step], player: Color, point: Point) -> String {
        let last = earlier.last().and_then(|step| step.mv.point());
        match tactics::action(&position_after(self.position, earlier), player, point) {
            Some(action) => action,
            None if last.is_some_and(|last| distance(last, point) < REACH) => {
                format!("answers at {point}")
            }
            None => format!("plays {point}"),
        }
    }

    fn achievement(&self, line: Line, player: Color, is_sequel: bool) -> Achievement<'_> {
        let chance = |stake: &Stake| if line == Line::Played { stake.played } else { stake.other };
        let named =
            |group: &ReviewedGroup| if is_sequel { brief_name(group) } else { group.name() };
        let (own, enemy) = (self.stake(player), self.stake(!player));
        if let Some((own, enemy)) = own.zip(enemy)
            && self.is_race(&own.group, &enemy.group)
        {
            let wins = hedged(chance(own).min(1.0 - chance(enemy)), "wins", "has a chance in");
            let words = match is_sequel {
                true => format!("{wins} that fight"),
                false => {
                    let [own, enemy] = [own, enemy].map(|stake| stake.group.name());
                    format!("{wins} the fight between {own} and {enemy}")
                }
            };
            return Achievement { words, stones: &enemy.group.stones };
        }
        let Some(stake) = self.subject() else {
            return Achievement { words: self.gain_of_area(line, player, is_sequel), stones: &[] };
        };
        let (stones, name) = (&stake.group.stones, named(&stake.group));
        let is_own = stake.group.color == player;
        let mut words = match stake.proven[line as usize] {
            Some(Outcome::Ko) => format!("makes a ko for the life of {name}"),
            Some(Outcome::Seki) if is_own => format!("saves {name} in a seki"),
            _ if is_own => format!("{} {name}", hedged(chance(stake), "saves", "helps")),
            _ if stones.len() <= FEW_STONES => {
                format!("{} {name}", hedged(1.0 - chance(stake), "wins", "threatens"))
            }
            _ => format!("{} {name}", hedged(1.0 - chance(stake), "kills", "attacks")),
        };
        // A few stones matter for the area that goes with them.
        let count = stones.len();
        if !is_sequel && count <= FEW_STONES && self.swing.loss > AREA_PER_STONE * count as f32 {
            words += &format!(", which gains ground {}", self.swing.region.place());
        }
        Achievement { words, stones }
    }

    /// Whether two groups of which only one can live are in contact, and neither is a mere stone.
    fn is_race(&self, a: &ReviewedGroup, b: &ReviewedGroup) -> bool {
        a.stones.len().min(b.stones.len()) > 1
            && a.stones.iter().any(|&stone| distance_to(stone, &b.stones) == 1)
    }

    /// Says that `player` takes, firms up or reduces the area, by who owns it after each line.
    fn gain_of_area(&self, line: Line, player: Color, is_sequel: bool) -> String {
        let rival = if line == Line::Played { Line::Other } else { Line::Played };
        let [with, without] = [line, rival].map(|it| self.share(it, player, &self.swing.points));
        let (place, enemy) = (self.swing.region.place(), (!player).name());
        if with <= -0.1 {
            format!("reduces {enemy}'s area {place}")
        } else if without >= 0.1 {
            format!("firms up the area {place}")
        } else if with >= 0.3 {
            format!("takes the area {place}")
        } else if without <= -0.3 {
            format!("keeps {enemy} from taking the area {place}")
        } else if is_sequel {
            "gets to that area first".into()
        } else {
            format!("gains ground {place}")
        }
    }
}

/// `verb` if its `chance` is high, and weaker words the lower that is.
fn hedged(chance: f32, verb: &str, weakest: &str) -> String {
    match chance {
        SURE.. => verb.into(),
        PROBABLE.. => format!("probably {verb}"),
        _ => weakest.into(),
    }
}

fn brief_name(group: &ReviewedGroup) -> String {
    match group.stones.len() {
        1 => "that stone",
        ..=FEW_STONES => "those stones",
        _ => "that group",
    }
    .into()
}
