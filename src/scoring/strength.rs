//! Matoh's strength of a string: how often it survives the playouts.

use super::{Status, Verdict};
use crate::go::{Color, Point, Position};
use crate::tactics::solver::certain_statuses;

/// Playouts kill and save more strings than good players do, so their odds are raised to this power.
const SHARPNESS: f32 = 1.3;
/// Only a proof gets nearer than this to a chance of 0 or 1.
const DOUBT: f32 = 0.01;
/// A string is unsettled unless its chance is within this of 0 or 1.
const SETTLED: f32 = 0.2;

/// A string of stones, and its prospects if the game is played out.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Strength {
    /// Whose stones they are.
    pub color: Color,
    /// The stones.
    pub stones: Vec<Point>,
    /// The chance that they survive. It is 0 or 1 only where that is proven.
    pub chance: f32,
    /// The same in a word.
    pub life: Life,
}

/// How safe a string is. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Life {
    /// Proven to live, even if its owner always passes.
    Certain,
    /// It lives in most playouts.
    Alive,
    /// It may go either way.
    Unsettled,
    /// It lives because neither side can fill the liberties that they share.
    Seki,
    /// It dies in most playouts, or is proven to.
    Dead,
}

impl std::fmt::Display for Life {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

impl Verdict {
    /// Every string of `position`, which must be the one that was judged.
    pub(crate) fn strengths(&self, position: &Position) -> Vec<Strength> {
        let certain = certain_statuses(position);
        let strength = |(status, chain): &(Status, Vec<Point>)| {
            let color = position.at(chain[0])?;
            let share = self.statuses.ownership.mean_share(chain, Some(color));
            let [lives, dies] = [share, 1.0 - share].map(|odds| libm::powf(odds, SHARPNESS));
            let chance = (lives / (lives + dies)).clamp(DOUBT, 1.0 - DOUBT);
            let (chance, life) = match certain.iter().find(|it| it.0 == chain[0]) {
                Some((_, true)) => (1.0, Life::Certain),
                Some((_, false)) => (0.0, Life::Dead),
                None if chance <= SETTLED && *status == Status::Dead => (chance, Life::Dead),
                None if chance < 1.0 - SETTLED => (chance, Life::Unsettled),
                None if *status == Status::Seki => (chance, Life::Seki),
                None => (chance, Life::Alive),
            };
            let mut stones = chain.clone();
            stones.sort();
            Some(Strength { color, stones, chance, life })
        };
        self.statuses.chains.iter().filter_map(strength).collect()
    }
}
