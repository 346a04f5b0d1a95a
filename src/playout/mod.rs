//! Playouts: games played to the end at random, as fast as possible and without allocating.

mod lottery;
mod ownership;
#[cfg(test)]
mod tests;

pub use ownership::Ownership;
use rand::Rng;

use self::lottery::Lottery;
use crate::bits::{Cell, Geometry};
use crate::board::Board;
use crate::features::{FeatureId, LastMove, Origin, Replies, playout_features};
use crate::model::Model;
use crate::tactics::is_own_eye;

/// Only repeating kos make a playout longer than this many moves for each point.
const MOVES_PER_POINT: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    /// A softmax over the replies to the last move, or else over a few random points.
    Learned,
    /// Any legal move that fills no own eye.
    Uniform,
}

/// How playouts choose. The settings of the same names say what each field means.
#[derive(Clone, Copy)]
pub struct Style {
    pub policy: Policy,
    pub locality: f32,
    pub draws: usize,
    pub quota: f32,
}

/// Sees a playout's moves and, if it cares, the lotteries behind them.
pub trait Witness {
    fn played(&mut self, cell: Cell);

    /// A feature of the next option.
    #[inline(always)]
    fn feature(&mut self, _feature: FeatureId) {}

    /// An option of the next lottery, which concerns the board round `place`.
    #[inline(always)]
    fn option(&mut self, _cell: Cell, _place: Cell, _strength: f32) {}

    #[inline(always)]
    fn drawn(&mut self, _cell: Cell) {}
}

impl Witness for Vec<Cell> {
    #[inline(always)]
    fn played(&mut self, cell: Cell) {
        self.push(cell);
    }
}

/// A way of playing games out.
#[derive(Clone, Copy)]
pub struct Playout<'a> {
    pub model: &'a Model,
    pub style: Style,
}

impl Playout<'_> {
    /// The most moves that a playout makes.
    pub fn longest<G: Geometry>(board: &Board<G>) -> usize {
        MOVES_PER_POINT * board.size().area()
    }

    /// Plays until both sides pass. Not inlined, since each copy of it takes long to compile.
    #[inline(never)]
    pub fn finish<G: Geometry>(
        self,
        board: &mut Board<G>,
        rng: &mut impl Rng,
        witness: &mut impl Witness,
    ) {
        board.tier().run(
            #[inline(always)]
            || self.play_on(board, rng, witness),
        );
    }

    #[inline(always)]
    fn play_on<G: Geometry>(
        self,
        board: &mut Board<G>,
        rng: &mut impl Rng,
        witness: &mut impl Witness,
    ) {
        // As locals these cannot overlap the board, so writing to them forces no reloads from it.
        let (mut replies, mut lottery) = (Replies::new(), Lottery::new());
        for _ in 0..Self::longest(board) {
            if board.passes() >= 2 {
                break;
            }
            let cell = match self.style.policy {
                Policy::Uniform => uniform(board, rng),
                Policy::Learned => {
                    match self.reply(board, &mut replies, &mut lottery, rng, witness) {
                        Cell::NOWHERE => self.random_point(board, &mut lottery, rng, witness),
                        reply => reply,
                    }
                }
            };
            board.play(cell);
            witness.played(cell);
        }
    }

    /// An answer to the last move, or [`Cell::NOWHERE`] to play elsewhere.
    #[inline(always)]
    fn reply<G: Geometry>(
        self,
        board: &Board<G>,
        replies: &mut Replies<G>,
        lottery: &mut Lottery,
        rng: &mut impl Rng,
        witness: &mut impl Witness,
    ) -> Cell {
        // First, so that its cache miss overlaps the search for replies.
        let last = LastMove::of(board, self.model.vocabulary());
        replies.find(board);
        lottery.clear();
        for reply in replies.list() {
            let strength =
                strength(self.model, board, reply.cell, Origin::Reply(reply, &last), witness);
            witness.option(reply.cell, reply.cell, strength.unwrap_or(0.0));
            if let Some(strength) = strength {
                lottery.enter(reply.cell, strength);
            }
        }
        let mut strength = 1.0 / self.style.locality;
        for feature in last.ignored(board) {
            strength *= self.model.factor(feature);
            witness.feature(feature);
        }
        lottery.enter(Cell::NOWHERE, strength);
        witness.option(Cell::NOWHERE, board.recent(0), strength);
        let drawn = lottery.draw(rng);
        witness.drawn(drawn);
        drawn
    }

    /// One of a few random points, or a pass if no point may be played.
    #[inline(always)]
    fn random_point<G: Geometry>(
        self,
        board: &mut Board<G>,
        lottery: &mut Lottery,
        rng: &mut impl Rng,
        witness: &mut impl Witness,
    ) -> Cell {
        lottery.clear();
        for nth in 0..board.empty_count() {
            let cell = board.draw_empty(nth, rng.next_u32());
            let strength = strength(self.model, board, cell, Origin::Random, witness);
            witness.option(cell, cell, strength.unwrap_or(0.0));
            let Some(strength) = strength else { continue };
            lottery.enter(cell, strength);
            if (lottery.length == self.style.draws)
                | (lottery.length >= 2) & (lottery.total >= self.style.quota)
            {
                break;
            }
        }
        let drawn = if lottery.length == 0 { Cell::NOWHERE } else { lottery.draw(rng) };
        witness.drawn(drawn);
        drawn
    }
}

/// The product of a move's factors, unless it must not be played.
#[inline(always)]
fn strength<G: Geometry>(
    model: &Model,
    board: &Board<G>,
    cell: Cell,
    origin: Origin<'_>,
    witness: &mut impl Witness,
) -> Option<f32> {
    let mut strength = 1.0;
    let is_playable = playout_features(
        board,
        model.vocabulary(),
        cell,
        origin,
        #[inline(always)]
        |feature| {
            strength *= model.factor(feature);
            witness.feature(feature);
        },
    );
    is_playable.then_some(strength)
}

#[inline(always)]
fn uniform<G: Geometry>(board: &mut Board<G>, rng: &mut impl Rng) -> Cell {
    for nth in 0..board.empty_count() {
        let cell = board.draw_empty(nth, rng.next_u32());
        if board.is_legal(cell) && !is_own_eye(board, cell, board.shape(cell)) {
            return cell;
        }
    }
    Cell::NOWHERE
}
