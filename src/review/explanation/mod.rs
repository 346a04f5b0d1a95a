//! Why one move is worse than another, as a teacher would say it.
//!
//! Every sentence is computed from the board, the two variations and the ownership that each leads
//! to. The first names the cause, the second how the opponent profits, and the third what the
//! better move does. Without a cause, only the better move is named.

mod causes;
mod outcome;
mod tactics;

use serde::Serialize;

pub use self::causes::{Cause, Habit};
use super::futility::Futility;
use super::groups::{FEW_STONES, Stake};
use super::regions::{Swing, distance, distance_to};
use crate::go::variation::{Step, position_after};
use crate::go::{Color, Game, Point, Position};

/// A change in a group's chance to live explains a loss if it is this large, or if the group's own
/// points make up this share of the loss.
const DECISIVE: f32 = 0.3;
/// A group is in doubt if one move leaves it less likely to live than this, and the other less
/// likely to die.
const IN_DOUBT: f32 = 0.7;
/// From this chance, a sentence says without "probably" that a group lives or dies.
const SURE: f32 = 0.75;
/// Stones are lost if their ownership, from -1 to 1, is this far on the opponent's side.
const LOST: f32 = 0.3;
/// Two moves at most this far apart belong to one local exchange.
const SAME_EXCHANGE: usize = 4;

/// Which of the two compared moves a variation starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Line {
    Played,
    Other,
}

/// Whether the better move is near the mistake, or in another area.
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

/// What is known of two moves. Pairs are in the order of [`Line`].
pub struct Evidence<'a> {
    pub game: &'a Game,
    pub mover: Color,
    /// Neither is empty.
    pub variations: [&'a [Step]; 2],
    /// For each point, from -1 if it is White's to 1.
    pub ownerships: [&'a [f32]; 2],
    /// The gravest first.
    pub stakes: &'a [Stake],
    /// Where the move played loses most, if it clearly does anywhere.
    pub swing: Option<&'a Swing>,
    pub futility: Option<Futility>,
}

impl Evidence<'_> {
    /// The cause of a mistake, and the sentences that follow from it.
    pub fn explanation(&self) -> (Option<Cause>, Vec<Remark>) {
        let Some(diagnosis) = self.diagnosis() else { return (None, vec![self.better_move()]) };
        let named = diagnosis.remark.stones.clone();
        let refutation = self.refutation(&named).map(|it| it.prefixed("Then "));
        let cure =
            self.cure(&named).map_or_else(|| self.better_move(), |it| it.prefixed("Instead, "));
        let remarks = [Some(diagnosis.remark), refutation, Some(cure)];
        (Some(diagnosis.cause), remarks.into_iter().flatten().collect())
    }

    /// What the other move does and what it prevents, where the move played is a pass.
    pub fn purpose(&self) -> Vec<Remark> {
        let cure = self.cure(&[]);
        let threat = self.refutation(cure.as_ref().map_or(&[], |it| &it.stones));
        cure.into_iter().chain(threat.map(|it| it.prefixed("Otherwise "))).collect()
    }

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
            || Color::BOTH.into_iter().any(touch_one_group);
        if is_local { Kind::Local } else { Kind::Elsewhere }
    }

    /// The largest group whose life depends on the choice, if there is one.
    pub fn subject(&self) -> Option<&Stake> {
        let stakes = [!self.mover, self.mover].into_iter().filter_map(|color| self.stake(color));
        stakes.max_by_key(|stake| stake.group.stones.len())
    }

    /// That group, if the choice changes its chance by much.
    fn decided_stake(&self) -> Option<&Stake> {
        self.subject().filter(|stake| (stake.played - stake.other).abs() >= DECISIVE)
    }

    /// The gravest group of `color` whose life depends on the choice, where the loss lies.
    fn stake(&self, color: Color) -> Option<&Stake> {
        let swing = self.swing?;
        self.stakes.iter().find(|stake| {
            let (low, high) = (stake.played.min(stake.other), stake.played.max(stake.other));
            let points = 2.0 * (high - low) * stake.group.stones.len() as f32;
            stake.group.color == color
                && (high - low >= DECISIVE || points >= DECISIVE * swing.loss)
                && low.max(1.0 - high) <= IN_DOUBT
                && stake.group.stones.iter().any(|stone| swing.points.contains(stone))
        })
    }

    /// Whether the mover is clearly likelier to get these stones' points with the other move. A few
    /// stones do not count beside a group elsewhere whose life is decided.
    fn is_at_stake(&self, stones: &[Point]) -> bool {
        let [played, other] =
            [Line::Played, Line::Other].map(|it| self.share(it, self.mover, stones));
        let is_overshadowed = self.decided_stake().is_some_and(|Stake { group, .. }| {
            group.stones.len() > stones.len().max(FEW_STONES)
                && stones.iter().all(|&stone| distance_to(stone, &group.stones) > 1)
        });
        !stones.is_empty() && other - played >= 2.0 * DECISIVE && !is_overshadowed
    }

    /// Whether `color` is unlikely to get the `points` after a line.
    fn is_lost(&self, line: Line, color: Color, points: &[Point]) -> bool {
        self.share(line, color, points) <= -LOST
    }

    fn is_elsewhere(&self) -> bool {
        self.kind() == Kind::Elsewhere
    }

    fn position(&self) -> &Position {
        self.game.position()
    }

    /// The board after the first move of a line.
    fn after(&self, line: Line) -> Position {
        position_after(self.position(), &self.variations[line as usize][..1])
    }

    /// The first move of a line, unless it is a pass.
    fn point(&self, line: Line) -> Option<Point> {
        self.variations[line as usize][0].mv.point()
    }

    /// The opponent's answer to that, if the search has one.
    fn reply(&self, line: Line) -> Option<Point> {
        self.variations[line as usize].get(1)?.mv.point()
    }

    /// The mean ownership of `points` after a line, from -1 to 1 if they are all `color`'s.
    fn share(&self, line: Line, color: Color, points: &[Point]) -> f32 {
        let of_point = |&point| self.ownerships[line as usize][self.game.size().index(point)];
        color.sign() * points.iter().map(of_point).sum::<f32>() / points.len() as f32
    }
}

impl Remark {
    fn prefixed(self, start: &str) -> Self {
        Self { text: format!("{start}{}", self.text), ..self }
    }
}
