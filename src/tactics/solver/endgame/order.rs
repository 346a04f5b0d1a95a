//! Which moves the solver reads first. This decides how soon it finds a proof, never what it proves.

use super::state::EndgameState;
use crate::board::{Bitboard, Geometry};
use crate::go::Color;

const SAFE_POINT: i32 = 5;
const EYE: i32 = 6;
/// Each chain costs this, so that connecting pays.
const CHAIN: i32 = 3;

/// How good `next` looks to the player who has just moved.
pub fn move_value<G: Geometry>(next: &EndgameState<G>) -> i32 {
    area_value(next, !next.position.mover) - area_value(next, next.position.mover)
}

fn area_value<G: Geometry>(state: &EndgameState<G>, color: Color) -> i32 {
    let (own, safe) =
        (state.position.stones[color as usize], state.pass_alive[color as usize].area);
    let (open, others) = (state.open_points(), state.position.points() - own);
    let eyes = (0..4).fold(open, |eyes, side| eyes - others.seen_toward(side));
    let of_chain = |chain: Bitboard<G>| {
        let each_stone = match (chain.dilate() & open).len() {
            1 if color == state.position.mover => 0,
            1 => -2,
            2 => 1,
            _ => 2,
        };
        each_stone * chain.len() as i32 - CHAIN
    };
    let chains: i32 =
        (own - safe - state.pass_alive[!color as usize].area).components().map(of_chain).sum();
    let liberties = (own.dilate() & open).len() as i32;
    chains + liberties + EYE * eyes.len() as i32 + SAFE_POINT * safe.len() as i32
}
