//! The review of one move.

use std::mem;

use super::words::*;
use super::{Answer, Session, Usage};
use crate::review::{MoveStudy, before_stone};

pub const COMMANDS: &[Usage] = &[("mokumado-explain", "COLOR VERTEX")];

pub fn execute(session: &mut Session<'_>, words: &[&str], _: &str) -> Answer {
    let [_, color, vertex] = *words else { return mismatch() };
    let (color, mv) = (parse(color)?, parse(vertex)?);
    let game = before_stone(&session.game, color, mv).unwrap_or_else(|| session.game.clone());
    game.clone().accept(color, mv, session.engine.config().legality).map_err(plain)?;
    let model = session.engine.model();
    let study = MoveStudy::new(&game, color, model, |position, to_move| {
        let real = mem::replace(&mut session.game, position.clone());
        let analysis = session.examine(to_move);
        session.game = real;
        analysis
    });
    Ok(study.and_then(|mut study| study.judge(mv)).map_err(plain)?.account(true))
}
