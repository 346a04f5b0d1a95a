//! Cycles under simple ko, where a game that cannot leave one has no result.

use crate::go::{Color, Game, Ko, Move, Point};
use crate::search::AvoidMoves;

/// The stones that would start a cycle again after the opponent has offered to end the game.
///
/// The search prefers no result to a loss, so it would keep a finished game going for ever with a
/// double ko or by sending two and returning one. A capture that saves a group is still allowed.
pub fn stalling_moves(game: &Game, color: Color) -> Option<AvoidMoves> {
    if game.rules().ko() != Ko::Simple || !game.opponent_has_passed(color) {
        return None;
    }
    let stalls = |&at: &Point| game.repeats(color, Move::Play(at)) && !rescues(game, color, at);
    let moves: Vec<_> = game.size().points().filter(stalls).map(Move::Play).collect();
    (!moves.is_empty()).then_some(AvoidMoves { color, moves, depth: 1 })
}

/// Whether a stone on `point` gets a chain of several stones out of atari.
fn rescues(game: &Game, color: Color, point: Point) -> bool {
    let (before, mut after) = (game.position(), game.position().clone());
    after.place(color, point);
    before.chains().any(|chain| {
        let stone = chain[0];
        let is_own = [before, &after].iter().all(|board| board.at(stone) == Some(color));
        is_own && chain.len() > 1 && before.is_in_atari(stone) && after.liberties(stone).len() > 1
    })
}
