//! The answers to questions of life and death.

use serde::Serialize;

use crate::go::{Color, Move, Point};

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
    /// The group's surroundings and all that a proof touched, or else the points that were searched.
    pub region: Vec<Point>,
    /// The stones round the fight that are taken to be safe.
    pub wall: Vec<Point>,
    /// Whether the user confined the play to the region. Otherwise a proof holds on the whole board.
    #[serde(rename = "confined")]
    pub is_confined: bool,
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

/// An outcome, with who takes the ko first if it is one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Fate {
    pub outcome: Outcome,
    pub ko_taker: Option<Color>,
}

impl Fate {
    /// All of them, from the worst for a group of the `owner`'s to the best.
    pub fn ladder(owner: Color) -> [Self; 5] {
        use Outcome::*;
        [(Dies, None), (Ko, Some(!owner)), (Ko, Some(owner)), (Seki, None), (Lives, None)]
            .map(|(outcome, ko_taker)| Self { outcome, ko_taker })
    }

    /// All of them, from the best for `player` to the worst.
    pub fn best_first(player: Color, owner: Color) -> [Self; 5] {
        let mut fates = Self::ladder(owner);
        if player == owner {
            fates.reverse();
        }
        fates
    }

    /// Its place in [`Self::ladder`].
    pub fn rung(self, owner: Color) -> usize {
        Self::ladder(owner).iter().position(|&other| other == self).expect("only a ko has a taker")
    }

    pub fn best_for(player: Color, owner: Color) -> Self {
        let outcome = if player == owner { Outcome::Lives } else { Outcome::Dies };
        Self { outcome, ko_taker: None }
    }

    /// What it is worth to `player`, from 0 to 1.
    pub fn worth(self, player: Color, owner: Color) -> f32 {
        let to_owner = [0.0, 0.35, 0.65, 0.9, 1.0][self.rung(owner)];
        if player == owner { to_owner } else { 1.0 - to_owner }
    }

    pub fn is_better_than(self, other: Self, player: Color, owner: Color) -> bool {
        self != other && (self.rung(owner) > other.rung(owner)) == (player == owner)
    }
}

impl Reading {
    pub(super) fn fate(&self) -> Fate {
        Fate { outcome: self.result, ko_taker: self.ko_taker }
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
