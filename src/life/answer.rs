//! The answers to questions of life and death.

use serde::Serialize;

use crate::go::{Color, Move, Point};
use crate::life::prover::Fate;

/// What becomes of a group, from the worst for its owner to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Outcome {
    /// It can be captured, whoever has the ko threats.
    Dies,
    /// The winner of a ko decides.
    Ko,
    /// It cannot be captured, but has no two eyes.
    Seki,
    /// It makes two eyes, or connects to living stones.
    Lives,
}

/// How a fight goes if one player starts it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// Who starts.
    pub first: Color,
    /// What becomes of the group.
    pub result: Outcome,
    /// In a ko, who takes it first, so that the other needs the first threat.
    pub ko_taker: Option<Color>,
    /// Whether the result and the moves are proven. Otherwise they are estimates.
    pub proven: bool,
    /// The first moves that get the result, the best first. Empty if a pass gets it too.
    pub moves: Vec<Move>,
    /// Whether it is proven that no other first move gets it.
    pub has_all_moves: bool,
    /// The main line. The moves alternate.
    pub line: Vec<Move>,
}

/// What becomes of a group with either side moving first.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct GroupStatus {
    /// Its owner.
    pub color: Color,
    /// The group survives if any of these stones does.
    pub stones: Vec<Point>,
    /// With the attacker moving first.
    pub attack: Reading,
    /// With the owner moving first.
    pub defense: Reading,
    /// The points that were read. A proof takes the empty points outside to be the attacker's.
    pub region: Vec<Point>,
    /// The stones round the region, which are taken to be alive.
    pub wall: Vec<Point>,
}

/// A tempting first move that does not work.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Refutation {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// What becomes of the group after it.
    pub result: Outcome,
    /// In a ko, who takes it first.
    pub ko_taker: Option<Color>,
    /// Whether that is proven.
    pub proven: bool,
    /// The move, the answer that refutes it, and what follows.
    pub line: Vec<Move>,
}

/// The answer to a [`Problem`](super::Problem). It prints as a few sentences.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// Whose move was asked for.
    pub to_play: Color,
    /// The best first move. If no move changes the result, it is the best try.
    #[serde(rename = "move")]
    pub best: Move,
    /// What becomes of the group after it.
    pub result: Outcome,
    /// In a ko, who takes it first.
    pub ko_taker: Option<Color>,
    /// Whether that is proven.
    pub proven: bool,
    /// The group at stake.
    pub group: GroupStatus,
    /// The most tempting first.
    pub refutations: Vec<Refutation>,
}

impl Outcome {
    /// `fate` as an outcome, with who takes the ko first if it is one.
    pub(super) fn of(fate: Fate, defender: Color) -> (Self, Option<Color>) {
        match fate {
            Fate::Dies => (Self::Dies, None),
            Fate::KoAttackerFirst => (Self::Ko, Some(!defender)),
            Fate::KoDefenderFirst => (Self::Ko, Some(defender)),
            Fate::Seki => (Self::Seki, None),
            Fate::Lives => (Self::Lives, None),
        }
    }
}

impl GroupStatus {
    /// The fight if `first` starts it.
    pub fn reading(&self, first: Color) -> &Reading {
        if first == self.color { &self.defense } else { &self.attack }
    }
}

impl Solution {
    /// The fight if the player whose move was asked for starts it.
    pub fn reading(&self) -> &Reading {
        self.group.reading(self.to_play)
    }
}
