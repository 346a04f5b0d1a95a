//! Why one move is worse than another, as a teacher would say it.
//!
//! Every sentence is computed from the two variations and from the ownership that each leads to.
//! The first says what is wrong with the move, the second how the opponent profits, and the third
//! what the better move does.

mod diagnosis;
mod outcome;
mod tactics;

use serde::Serialize;

use super::groups::Stake;
use super::regions::{Swing, distance_to};
use super::variation::Step;
use crate::go::{Color, Point, Position};

/// A change in a group's chance to live explains a loss if it is this large, or if the group's own
/// points make up this share of the loss.
const DECISIVE: f32 = 0.3;
/// A group is in doubt if one move leaves it less likely to live than this, and the other less
/// likely to die.
const IN_DOUBT: f32 = 0.7;

/// Which of the two compared moves a variation starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Line {
    Played,
    Other,
}

/// Whether a mistake is the wrong point of the right area, or is in the wrong area.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Local,
    Elsewhere,
}

/// One sentence, and how to show it on the board.
#[derive(Clone, Debug, Serialize)]
pub struct Remark {
    pub text: String,
    pub line: Line,
    /// How many moves of the line lead to what it speaks of.
    pub steps: usize,
    pub stones: Vec<Point>,
    pub points: Vec<Point>,
}

/// What the searches found out about two moves. Pairs are in the order of [`Line`].
pub struct Evidence<'a> {
    pub position: &'a Position,
    pub mover: Color,
    /// Neither is empty.
    pub variations: [&'a [Step]; 2],
    /// For each point, from -1 if it is White's to 1.
    pub ownerships: [&'a [f32]; 2],
    /// The gravest first.
    pub stakes: &'a [Stake],
    /// Where the move played loses most.
    pub swing: &'a Swing,
}

impl Evidence<'_> {
    /// The three sentences on a mistake.
    pub fn explanation(&self) -> Vec<Remark> {
        let refutation = self.outcome(Line::Played, false).prefixed("Then ");
        vec![self.diagnosis(), refutation, self.outcome(Line::Other, true).prefixed("Instead, ")]
    }

    /// What the other move is good for, where the move played is a pass.
    pub fn purpose(&self) -> Vec<Remark> {
        let threat = self.outcome(Line::Played, true).prefixed("Otherwise ");
        vec![self.outcome(Line::Other, false), threat]
    }

    /// The group that the sentences speak of, if there is one.
    pub fn subject(&self) -> Option<&Stake> {
        let stakes = [!self.mover, self.mover].into_iter().filter_map(|color| self.stake(color));
        stakes.max_by_key(|stake| stake.group.stones.len())
    }

    /// The gravest group of `color` whose life depends on the choice, where the loss lies.
    fn stake(&self, color: Color) -> Option<&Stake> {
        self.stakes.iter().find(|stake| {
            let (low, high) = (stake.played.min(stake.other), stake.played.max(stake.other));
            let points = 2.0 * (high - low) * stake.group.stones.len() as f32;
            stake.group.color == color
                && (high - low >= DECISIVE || points >= DECISIVE * self.swing.loss)
                && low.max(1.0 - high) <= IN_DOUBT
                && stake.group.stones.iter().any(|&it| distance_to(it, &self.swing.points) == 0)
        })
    }

    /// The first move of a line, unless it is a pass.
    fn point(&self, line: Line) -> Option<Point> {
        self.variations[line as usize][0].mv.point()
    }

    /// The mean ownership of `points` after a line, from -1 to 1 if they are all `color`'s.
    fn share(&self, line: Line, color: Color, points: &[Point]) -> f32 {
        let of_point = |&point| self.ownerships[line as usize][self.position.size().index(point)];
        color.sign() * points.iter().map(of_point).sum::<f32>() / points.len() as f32
    }
}

impl Remark {
    fn prefixed(self, start: &str) -> Self {
        Self { text: format!("{start}{}", self.text), ..self }
    }
}
