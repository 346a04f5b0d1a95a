//! From the playouts' mean score to the score that good players would reach.
//!
//! Playouts blunder, so they blur what a good player would hold. The weights were fitted to
//! model-labelled games; docs/performance.md has the errors that remain.

use crate::game::Position;
use crate::playout::Ownership;
use crate::types::Color;

/// A point that leans to one colour is that colour's more often than playouts find.
const LEANING: f32 = 0.42;
/// So is a point where it has a stone.
const STONE: f32 = 0.4;
/// And the move is worth more, by the root of the doubt on the whole board.
const INITIATIVE: f32 = 0.15;

/// The points to add to the mean lead of `mover`, who is to play. On a settled board, none.
pub fn correction(position: &Position, mover: Color, ownership: &Ownership) -> f32 {
    let (mut blurred, mut total_doubt) = (0.0, 0.0);
    for point in position.size().points() {
        let [own, enemy] = [mover, !mover].map(|owner| ownership.share(point, Some(owner)));
        // The variance of the point's worth.
        let doubt = own + enemy - (own - enemy).powi(2);
        let stone = position.at(point).map_or(0.0, |color| color.sign() * mover.sign());
        blurred += doubt * (LEANING * (own - enemy) + STONE * stone);
        total_doubt += doubt;
    }
    blurred + INITIATIVE * total_doubt.max(0.0).sqrt()
}
