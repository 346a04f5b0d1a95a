//! Against mirror Go. A player who copies each move keeps the game level, and wins by komi. The
//! copying fails in a fight at the centre, where the first player is a liberty ahead.

use crate::engine::{Analysis, Candidate, Engine, MoveRequest};
use crate::go::{Color, Move, Point};

/// The opponent is copying if it has copied the last move, and so many of the last twelve.
const COPIES: usize = 10;
const MOVES_WATCHED: usize = 12;
/// The centre is all that lies within so many lines of the middle.
const REACH: usize = 2;
const TRIES: usize = 4;
/// What a move there may seem to cost. More than this, and something elsewhere is urgent.
const PRICE: f32 = 8.0;
/// With this chance to win, the copying may go on.
const CONTENT: f32 = 0.7;
/// A point that leans further than this to one colour is no place for a fight.
const CONTESTED: f32 = 0.7;

impl Engine {
    /// The likeliest moves at the centre, if the opponent is copying and komi is no defence.
    pub(super) fn mirror_breakers(
        &self,
        MoveRequest { game, color, .. }: MoveRequest<'_>,
    ) -> Vec<Move> {
        let (right, top) = (game.size().width() - 1, game.size().height() - 1);
        let opposite = |point: Point| Point::at(right - point.column(), top - point.row());
        let is_copy = |pair: &[(Color, Move)]| {
            pair[1].0 != color
                && pair[0].1.point().is_some_and(|own| pair[1].1 == Move::Play(opposite(own)))
        };
        let mut pairs = game.moves().rchunks_exact(2).take(MOVES_WATCHED);
        let is_copying = pairs.next().is_some_and(is_copy)
            && 1 + pairs.filter(|pair| is_copy(pair)).count() >= COPIES;
        if !is_copying || color.sign() * game.komi_with_compensation() < -1.0 {
            return Vec::new();
        }
        let is_central = |point: Point| {
            let across = opposite(point);
            point.column().abs_diff(across.column()).max(point.row().abs_diff(across.row()))
                <= 2 * REACH
        };
        let moves = self.priors(game, color).into_iter().map(|(mv, _)| mv);
        moves.filter(|mv| mv.point().is_some_and(is_central)).take(TRIES).collect()
    }
}

/// The best of the `breakers`, unless it is needless or too costly beside `best`.
pub(super) fn break_mirror(
    breakers: &[Move],
    analysis: &Analysis,
    best: &Candidate,
) -> Option<Move> {
    let usual = best.outlook.filter(|outlook| outlook.win_rate < CONTENT)?;
    let serves = |stone: &&Candidate| {
        let is_contested = |&(point, owner): &(Point, f32)| {
            stone.mv == Move::Play(point) && owner.abs() < CONTESTED
        };
        breakers.contains(&stone.mv)
            && analysis.ownership.iter().any(is_contested)
            && stone.outlook.is_some_and(|outlook| outlook.lead > usual.lead - PRICE)
    };
    analysis.candidates.iter().find(serves).map(|stone| stone.mv)
}
