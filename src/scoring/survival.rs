//! How often each chain survives the playouts, which Matoh calls its strength.

use super::dead::seki_stones;
use super::evidence::chains;
use super::{Status, Verdict};
use crate::go::{Color, Point};
use crate::tactics::solver::certain_statuses;

/// Playouts kill and save more chains than good players do, so their odds are raised to this power.
const SHARPNESS: f32 = 1.3;
/// A chance stays this far from 0 and 1, unless no play at all can change the chain's fate.
const DOUBT: f32 = 0.01;
/// A chain is unsettled unless its chance is within this of 0 or 1.
const SETTLED: f32 = 0.2;

/// A chain, and its prospects if the game is played out.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct ChainSurvival {
    /// Whose stones they are.
    pub color: Color,
    /// The stones.
    pub stones: Vec<Point>,
    /// The chance that they survive. It is 0 or 1 only where that is proven.
    pub chance: f32,
    /// The same in a word.
    pub life: Status,
}

impl Verdict {
    /// The prospects of every chain.
    pub(crate) fn survival(&self) -> Vec<ChainSurvival> {
        let certain = certain_statuses(&self.position);
        let in_seki = seki_stones(&self.cleared, &self.evidence);
        let survival = |(color, mut stones): (Color, Vec<Point>)| {
            let by_first = Color::BOTH.map(|first| self.evidence.survival(&stones, color, first));
            let share = (by_first.iter().sum::<f32>() / 2.0).clamp(0.0, 1.0);
            let [lives, dies] = [share, 1.0 - share].map(|odds| libm::powf(odds, SHARPNESS));
            let chance = (lives / (lives + dies)).clamp(DOUBT, 1.0 - DOUBT);
            let (chance, life) = match certain.iter().find(|it| it.0 == stones[0]) {
                Some((_, true)) => (1.0, Status::Certain),
                Some((_, false)) => (0.0, Status::Dead),
                None if chance <= SETTLED => (chance, Status::Dead),
                None if chance < 1.0 - SETTLED => (chance, Status::Unsettled),
                None if in_seki.contains(&stones[0]) => (chance, Status::Seki),
                None => (chance, Status::Alive),
            };
            stones.sort();
            ChainSurvival { color, stones, chance, life }
        };
        chains(&self.position).into_iter().map(survival).collect()
    }
}
