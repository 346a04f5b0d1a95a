//! A line of play, with what each of its moves captures.

use serde::Serialize;

use super::{Color, Game, Legality, Move, Point, Position};

/// One move of a variation.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// Who plays it.
    pub color: Color,
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// The stones that it takes off the board.
    pub captures: Vec<Point>,
}

impl Game {
    /// The moves of `line` with what each captures, for a program that draws a variation without
    /// knowing the rules. The side to move starts, and passes after the last stone are left out.
    pub fn variation(&self, line: &[Move]) -> Vec<Step> {
        if line.is_empty() { Vec::new() } else { steps(self, self.to_move(), line) }
    }

    /// A sentence to add to a problem's task if `player` may not retake a ko, which the stones alone
    /// do not show. It starts with a space, or is empty.
    pub(crate) fn ko_ban(&self, player: Color) -> String {
        let ban = |ko| format!(" {} may not retake the ko at {ko}.", player.name());
        self.ko_point(player).map(ban).unwrap_or_default()
    }
}

/// The players' alternate moves, as far as they can be played and without passes at the end.
pub fn steps(game: &Game, first: Color, line: &[Move]) -> Vec<Step> {
    let mut game = game.clone();
    let step = |(color, &mv): (Color, &Move)| {
        let stones = game.position().stones().map(|(_, stone)| stone);
        let mut captures: Vec<_> = stones.chain(mv.point()).collect();
        game.accept(color, mv, Legality::Lenient).ok()?;
        captures.retain(|&stone| game.stone(stone).is_none());
        Some(Step { color, mv, captures })
    };
    let length = line.iter().rposition(|&mv| mv != Move::Pass).map_or(1, |last| last + 1);
    [first, !first].into_iter().cycle().zip(&line[..length]).map_while(step).collect()
}

/// The board that `steps` lead to from `start`.
pub fn position_after(start: &Position, steps: &[Step]) -> Position {
    let mut position = start.clone();
    for (color, point) in steps.iter().filter_map(|step| Some((step.color, step.mv.point()?))) {
        position.place(color, point);
    }
    position
}
