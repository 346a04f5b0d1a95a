//! Counting a finished game.

use super::Game;
use crate::types::{Color, Point, Score};

impl Game {
    /// The count under the game's rules, once the `dead` stones are taken off. Under territory
    /// rules, points beside the stones in `seki` are nobody's.
    pub fn score(&self, dead: &[Point], seki: &[Point]) -> Score {
        let position = self.position().without(dead);
        let by_territory = self.rules.counts_territory();
        let mut lead = 0.0;
        for block in position.blocks() {
            let is_seki_eye = || position.border(&block).iter().any(|stone| seki.contains(stone));
            if !(by_territory && position.at(block[0]).is_none() && is_seki_eye()) {
                lead += position.owner(&block).map_or(0.0, Color::sign) * block.len() as f32;
            }
        }
        if by_territory {
            lead -= self.stone_surplus();
        }
        Score::black_by(lead - self.komi_with_compensation())
    }

    /// All that White is given: komi, and what the rules pay for the handicap.
    pub(crate) fn komi_with_compensation(&self) -> f32 {
        self.komi + self.rules.compensation(self.handicap) as f32
    }

    /// How many more stones Black has put on the board than White, captured ones included.
    /// A territory count is the area count less this.
    pub(crate) fn stone_surplus(&self) -> f32 {
        let on_board: f32 = self.position().stones().map(|(color, _)| color.sign()).sum();
        on_board + self.captures(Color::White) as f32 - self.captures(Color::Black) as f32
    }
}
