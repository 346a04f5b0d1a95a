//! Openings that no engine has chosen, so that they favour neither.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::go::{Game, Move, Point, scramble};

/// `empty` after up to `moves` random moves, on the third line or higher where the board has one.
pub fn opening(empty: &Game, moves: usize, seed: u64, number: u32) -> Game {
    let size = empty.size();
    let is_inside = |place: usize, side: usize| side < 6 || (2..side - 2).contains(&place);
    let mut points: Vec<Point> = (size.points())
        .filter(|point| {
            is_inside(point.column(), size.width()) && is_inside(point.row(), size.height())
        })
        .collect();
    points.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(scramble(seed) ^ u64::from(number)));
    let mut game = empty.clone();
    for point in points {
        if game.moves().len() < moves {
            // A point that is illegal by now is passed over.
            _ = game.play(game.to_move(), Move::Play(point));
        }
    }
    game
}
