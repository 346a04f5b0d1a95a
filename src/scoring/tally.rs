//! What each player's points are made of.

use super::{Status, Verdict};
use crate::go::{Color, Game};

/// One player's points in a count.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// Each kind of points with its amount: `territory`, then `stones` or `prisoners`, then those
    /// of `komi`, `handicap`, `button` and `group tax` that are not zero.
    pub parts: Vec<(&'static str, f32)>,
    /// Their sum.
    pub total: f32,
}

impl Verdict {
    /// The points of `color`. An [estimate](Self::is_estimate) has no such sum. `game` is the one
    /// that was judged.
    pub fn tally(&self, game: &Game, color: Color) -> Option<Tally> {
        let dead = self.stones(Status::Dead);
        let dead_of = |color| dead.iter().filter(|&&it| game.stone(it) == Some(color)).count();
        let on_board = game.position().stones().filter(|it| it.0 == color).count();
        let territory = self.territory.iter().filter(|it| it.1 == color).count();
        let mut parts = vec![("territory", territory as f32)];
        parts.push(match game.rules().counts_territory() {
            true => ("prisoners", (game.captures(color) + dead_of(!color)) as f32),
            false => ("stones", (on_board - dead_of(color)) as f32),
        });
        let for_white = |points| if color == Color::White { points } else { 0.0 };
        let extras = [
            ("komi", for_white(game.komi())),
            ("handicap", for_white(game.rules().compensation(game.handicap()) as f32)),
            ("button", if game.button_owner() == Some(color) { 0.5 } else { 0.0 }),
            ("group tax", -game.group_tax(&dead, color)),
        ];
        parts.extend(extras.into_iter().filter(|part| part.1 != 0.0));
        let total = parts.iter().map(|part| part.1).sum();
        (!self.is_estimate).then_some(Tally { parts, total })
    }
}
