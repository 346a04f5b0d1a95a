//! The review of one move.

use std::mem;

use super::words::*;
use super::{Answer, Session, Usage};
use crate::go::{Color, Game, Move};
use crate::review;

pub const COMMANDS: &[Usage] = &[("mokumado-explain", "COLOR VERTEX")];

pub fn execute(session: &mut Session<'_>, words: &[&str], _: &str) -> Answer {
    let [_, color, vertex] = *words else { return mismatch() };
    let (color, mv) = (parse(color)?, parse(vertex)?);
    let game = before(&session.game, color, mv);
    game.clone().accept(color, mv, session.engine.config().legality).map_err(plain)?;
    let model = session.engine.model();
    let turn = review::explain(&game, (color, mv), &model, |position, to_move| {
        let real = mem::replace(&mut session.game, position.clone());
        let analysis = session.examine(to_move);
        session.game = real;
        analysis
    });
    Ok(turn.map_err(plain)?.account(true))
}

/// The game as it stands, or as it stood before the move if its stone is already on the board.
fn before(game: &Game, color: Color, mv: Move) -> Game {
    let mut game = game.clone();
    let is_there = mv.point().is_some_and(|point| game.stone(point) == Some(color));
    if is_there && game.moves().contains(&(color, mv)) {
        while game.undo() != Some((color, mv)) {}
    }
    game
}
