//! Counting a finished game.

use super::Game;
use super::territory::groups;
use crate::go::{Color, Point, Score, Tax};

/// What a group pays under [`Tax::All`]: the two eyes that it can never fill.
const GROUP_TAX: f32 = 2.0;

impl Game {
    /// The count under the game's rules, once the `dead` stones are taken off.
    pub fn score(&self, dead: &[Point]) -> Score {
        let territory: f32 = self.territory(dead).iter().map(|(_, owner)| owner.sign()).sum();
        let stones: f32 =
            self.position().without(dead).stones().map(|(color, _)| color.sign()).sum();
        let button = if self.has_button_left() { self.to_move().sign() / 2.0 } else { 0.0 };
        let tax: f32 = Color::BOTH.map(|it| it.sign() * self.group_tax(dead, it)).iter().sum();
        self.score_of_area(territory + stones + button - tax)
    }

    /// The count if Black has so many more points of area than White.
    pub(crate) fn score_of_area(&self, lead: f32) -> Score {
        let cost = if self.rules.counts_territory() { self.stone_surplus() } else { 0.0 };
        Score::black_by(lead - cost - self.komi_with_compensation())
    }

    /// The points that each colour encloses once the `dead` stones are taken off. Territory rules
    /// leave out false eyes that will have to be filled, such as the mouth of a ko, and Japanese
    /// rules the eyes of groups in seki.
    pub fn territory(&self, dead: &[Point]) -> Vec<(Point, Color)> {
        let cleared = self.position().without(dead);
        let mut void = self.seki_eyes(dead);
        if self.rules.counts_territory() {
            void.extend(groups(&cleared, dead).into_iter().flat_map(|group| group.to_fill));
        }
        let owned = self.size().points().zip(cleared.owners());
        let owned = owned.filter_map(|(point, owner)| Some((point, owner?)));
        owned.filter(|(point, _)| cleared.at(*point).is_none() && !void.contains(point)).collect()
    }

    /// The enclosed points that the rules do not count because their group is in seki.
    pub(crate) fn seki_eyes(&self, dead: &[Point]) -> Vec<Point> {
        if self.rules.tax() == Tax::None {
            return Vec::new();
        }
        let groups = groups(&self.position().without(dead), dead).into_iter();
        groups.filter(|group| group.is_seki).flat_map(|group| group.enclosed).collect()
    }

    /// The points that `color` pays for its groups.
    pub(crate) fn group_tax(&self, dead: &[Point], color: Color) -> f32 {
        if self.rules.tax() != Tax::All {
            return 0.0;
        }
        let groups = groups(&self.position().without(dead), dead);
        GROUP_TAX
            * groups.iter().filter(|group| group.color == color && !group.is_seki).count() as f32
    }

    /// All that White has been given: komi, what the rules pay for the handicap, and the button
    /// once it is taken. Black's button counts against it.
    pub(crate) fn komi_with_compensation(&self) -> f32 {
        let button = self.button_move().map_or(0.0, |index| self.moves[index].0.sign() / 2.0);
        self.komi + self.rules.compensation(self.handicap()) as f32 - button
    }

    /// Who has the button. If it is still there, the player to move would take it.
    pub(crate) fn button_owner(&self) -> Option<Color> {
        let taker = self.button_move().map_or(self.to_move(), |index| self.moves[index].0);
        self.rules.has_button().then_some(taker)
    }

    /// How many more stones Black has put on the board than White, captured ones included.
    /// A territory count is the area count less this.
    pub(crate) fn stone_surplus(&self) -> f32 {
        let on_board: f32 = self.position().stones().map(|(color, _)| color.sign()).sum();
        on_board + self.captures(Color::White) as f32 - self.captures(Color::Black) as f32
    }
}
