//! The cause of a mistake, from a fixed list.
//!
//! A detector names a cause only if its fact is on the board, and if the searches agree that the
//! fact matters: the stones that it speaks of must fare differently after the two moves.

mod chains;
mod life;
#[cfg(test)]
mod tests;
mod value;

use serde::Serialize;

use super::{Evidence, Line, Remark};
use crate::go::Point;

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// It leaves the player's stones in atari.
    Atari,
    /// It takes a liberty that the player's own stones need.
    Liberties,
    Ladder,
    Net,
    /// It loses a capturing race.
    Race,
    /// It lets the player's group die.
    Life,
    /// It lets the opponent's group live.
    Kill,
    /// It gives up a few stones.
    LostStones,
    /// It lets a few of the opponent's stones get away.
    MissedCapture,
    Ko,
    /// It leaves a cut, or misses one.
    Cut,
    /// It adds to dead stones, or captures stones that are dead already.
    DeadStones,
    /// It is played inside settled territory.
    Territory,
    FirstLine,
    /// It is gote, where a sente move could have come first.
    Gote,
    /// It makes an empty triangle.
    Shape,
    /// It is small, and the opponent takes the urgent point.
    Small,
    /// It passes too early.
    Pass,
}

/// A cause as a teacher names it to a player who keeps making such mistakes.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Habit {
    pub name: &'static str,
    /// It is part of a sentence.
    pub advice: &'static str,
}

/// A cause, and the sentence that says it.
pub struct Diagnosis {
    pub cause: Cause,
    pub remark: Remark,
}

/// Looks for one cause of a mistake on the given point.
type Detector = fn(&Evidence<'_>, Point) -> Option<Diagnosis>;

/// The first that fits is the cause, so the concrete come before the general.
const DETECTORS: [Detector; 18] = [
    chains::ignored_atari,
    chains::own_liberties,
    life::race,
    chains::ladder,
    chains::net,
    life::group,
    chains::missed_capture,
    value::futile,
    chains::ko,
    chains::cut,
    life::stones,
    life::large_group,
    value::dead_stones,
    value::territory,
    value::first_line,
    value::gote,
    value::empty_triangle,
    value::small,
];

impl Cause {
    /// Whether the opponent can profit from it at once, by a move that takes reading to find.
    pub fn can_be_punished(self) -> bool {
        use Cause::*;
        matches!(self, Atari | Liberties | Race | Life | LostStones)
    }

    pub fn habit(self) -> Habit {
        #[rustfmt::skip]
        let (name, advice) = match self {
            Self::Atari => ("Ignoring an atari", "before each move, look for your stones in atari"),
            Self::Liberties => ("Shortage of liberties", "count the liberties that a move leaves your own stones"),
            Self::Ladder => ("Misreading a ladder", "read each ladder to its end"),
            Self::Net => ("Overlooking a net", "look for a net round stones with two liberties"),
            Self::Race => ("Losing a capturing race", "in a capturing race, count both sides' liberties"),
            Self::Life => ("Leaving a group in danger", "make sure that your weak groups can live"),
            Self::Kill => ("Missing a kill", "look for the move that kills a weak group"),
            Self::LostStones => ("Losing stones", "check which of your stones can be caught"),
            Self::MissedCapture => ("Missing a capture", "check which of the opponent's stones can be caught"),
            Self::Ko => ("Misjudging a ko", "weigh what a ko is worth against the other moves"),
            Self::Cut => ("Overlooking a cut", "look for the cutting points of both sides"),
            Self::DeadStones => ("Playing on dead stones", "spend no moves on stones that are dead already"),
            Self::Territory => ("Playing in settled territory", "spend no moves inside settled territory"),
            Self::FirstLine => ("The first line too early", "leave the first line for the endgame"),
            Self::Gote => ("Gote before sente", "play your sente moves before a gote one"),
            Self::Shape => ("Bad shape", "avoid the empty triangle"),
            Self::Small => ("Missing the urgent point", "look over the whole board for the urgent point"),
            Self::Pass => ("Passing too early", "before you pass, check every border"),
        };
        Habit { name, advice }
    }

    /// `text` speaks of the `stones` as they stand after the move played.
    fn says(self, text: String, stones: &[Point]) -> Option<Diagnosis> {
        let (stones, points) = (stones.to_vec(), Vec::new());
        let remark = Remark { text, line: Line::Played, steps: 1, stones, points };
        Some(Diagnosis { cause: self, remark })
    }
}

impl Evidence<'_> {
    pub(super) fn diagnosis(&self) -> Option<Diagnosis> {
        match self.point(Line::Played) {
            Some(point) => DETECTORS.iter().find_map(|detect| detect(self, point)),
            None => Cause::Pass.says("It is too early to pass.".into(), &[]),
        }
    }
}
