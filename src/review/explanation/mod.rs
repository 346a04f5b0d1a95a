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

/// The least change in a group's chance to live that can explain a loss.
const DECISIVE: f32 = 0.3;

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

    /// The gravest group of `color` whose life depends on the choice, where the loss lies.
    fn stake(&self, color: Color) -> Option<&Stake> {
        self.stakes.iter().find(|stake| {
            let (low, high) = (stake.played.min(stake.other), stake.played.max(stake.other));
            stake.group.color == color
                && high - low >= DECISIVE
                && (0.0..=0.6).contains(&low)
                && high >= 0.45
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
