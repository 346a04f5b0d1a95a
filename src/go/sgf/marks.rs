//! The territory marks, `TB` and `TW`, in which a record keeps the count that the players agreed.

use super::LoadedGame;
use super::coordinates::parse_rectangle;
use crate::go::{Color, Game, Point};

impl LoadedGame<'_> {
    /// The dead stones of `game`, the record's last position, if the players agreed on them. They
    /// are the chains on which the record puts the opponent's marks.
    ///
    /// Programs also save guesses and drawings with these marks. So they count only after two
    /// passes, or if they give the recorded result.
    pub fn agreed_dead_stones(&self, game: &Game) -> Option<Vec<Point>> {
        let nodes: Vec<_> = self.tree.main_line().collect();
        let last_move = nodes.iter().rposition(|node| node.iter().any(|it| it.mover().is_some()));
        let mut dead = None;
        for value in nodes[last_move.unwrap_or(0)..].iter().copied().flatten() {
            let is_mark = |color: &Color| value.is(["TB", "TW"][*color as usize]);
            let Some(owner) = Color::BOTH.into_iter().find(is_mark) else { continue };
            let dead: &mut Vec<Point> = dead.get_or_insert_default();
            if value.word().is_empty() {
                continue;
            }
            for point in parse_rectangle(value, game.size()).ok()? {
                if game.stone(point) == Some(!owner) && !dead.contains(&point) {
                    dead.extend(game.position().chain(point));
                }
            }
        }
        let gives_result = |dead: &[Point]| {
            let (winner, margin) = self.header.result.split_once('+')?;
            Some(game.score(dead).points_for(winner.parse().ok()?) == margin.parse::<f32>().ok()?)
        };
        let is_agreed = |dead: &Vec<Point>| game.passes() >= 2 || gives_result(dead) == Some(true);
        dead.filter(|dead| game.rules().removes_dead_stones() && is_agreed(dead))
    }
}
