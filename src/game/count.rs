//! Counting a finished game.

use super::Game;
use crate::types::{Color, Point, Score};

impl Game {
    /// The count under the game's rules, once the `dead` stones are taken off. Under territory
    /// rules, points beside the stones in `seki` are nobody's.
    pub fn score(&self, dead: &[Point], seki: &[Point]) -> Score {
        let by_territory = self.rules.counts_territory();
        let mut position = self.position().clone();
        let mut points =
            Color::BOTH.map(|color| if by_territory { self.captures(color) } else { 0 });
        for (color, stone) in self.position().stones().filter(|(_, stone)| dead.contains(stone)) {
            position.set(stone, None);
            points[!color as usize] += usize::from(by_territory);
        }
        for block in position.blocks() {
            let border = position.border(&block);
            let owner = match position.at(block[0]) {
                Some(_) if by_territory => None,
                Some(color) => Some(color),
                None if by_territory && border.iter().any(|stone| seki.contains(stone)) => None,
                None => (border.first().and_then(|&stone| position.at(stone)))
                    .filter(|&color| border.iter().all(|&stone| position.at(stone) == Some(color))),
            };
            if let Some(owner) = owner {
                points[owner as usize] += block.len();
            }
        }
        Score::black_by(points[0] as f32 - points[1] as f32 - self.komi_with_compensation())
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
