//! Playouts: games played to the end at random, as fast as possible and without allocating.

mod ownership;
#[cfg(test)]
mod tests;

pub use ownership::Ownership;
use rand::Rng;

use crate::bits::{Cell, Geometry};
use crate::board::Board;
use crate::features::{FeatureId, LastMove, MOST_REPLIES, Origin, Replies, playout_features};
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

/// One thread's means of playing games out.
pub struct Playout<'a, G: Geometry> {
    model: &'a Model,
    style: Style,
    replies: Replies<G>,
    lottery: Lottery,
}

impl<'a, G: Geometry> Playout<'a, G> {
    pub fn new(model: &'a Model, style: Style) -> Self {
        let lottery = Lottery {
            cells: [Cell::NOWHERE; TICKETS],
            totals: [0.0; TICKETS],
            length: 0,
            total: 0.0,
        };
        Self { model, style, replies: Replies::new(), lottery }
    }

    /// The most moves that a playout makes.
    pub fn longest(board: &Board<G>) -> usize {
        MOVES_PER_POINT * board.size().area()
    }

    /// Plays until both sides pass. Not inlined, since each copy of it takes long to compile.
    #[inline(never)]
    pub fn finish(&mut self, board: &mut Board<G>, rng: &mut impl Rng, witness: &mut impl Witness) {
        board.tier().run(
            #[inline(always)]
            || self.play_on(board, rng, witness),
        );
    }

    #[inline(always)]
    fn play_on(&mut self, board: &mut Board<G>, rng: &mut impl Rng, witness: &mut impl Witness) {
        for _ in 0..Self::longest(board) {
            if board.passes() >= 2 {
                break;
            }
            let cell = match self.style.policy {
                Policy::Uniform => uniform(board, rng),
                Policy::Learned => match self.reply(board, rng, witness) {
                    Cell::NOWHERE => self.random_point(board, rng, witness),
                    reply => reply,
                },
            };
            board.play(cell);
            witness.played(cell);
        }
    }

    /// An answer to the last move, or [`Cell::NOWHERE`] to play elsewhere.
    #[inline(always)]
    fn reply(&mut self, board: &Board<G>, rng: &mut impl Rng, witness: &mut impl Witness) -> Cell {
        // First, so that its cache miss overlaps the search for replies.
        let last = LastMove::of(board, self.model.vocabulary());
        self.replies.find(board);
        self.lottery.clear();
        for &reply in self.replies.list() {
            let strength =
                strength(self.model, board, reply.cell, Origin::Reply(reply, &last), witness);
            self.lottery.enter(reply.cell, strength);
            witness.option(reply.cell, reply.cell, strength);
        }
        let mut strength = 1.0 / self.style.locality;
        for feature in last.ignored(board) {
            strength *= self.model.factor(feature);
            witness.feature(feature);
        }
        self.lottery.enter(Cell::NOWHERE, strength);
        witness.option(Cell::NOWHERE, board.recent(0), strength);
        let drawn = self.lottery.draw(rng);
        witness.drawn(drawn);
        drawn
    }

    /// One of a few random points, or a pass if no point may be played.
    #[inline(always)]
    fn random_point(
        &mut self,
        board: &mut Board<G>,
        rng: &mut impl Rng,
        witness: &mut impl Witness,
    ) -> Cell {
        self.lottery.clear();
        for nth in 0..board.empty_count() {
            let cell = board.draw_empty(nth, rng.next_u32());
            let strength = strength(self.model, board, cell, Origin::Random, witness);
            self.lottery.enter(cell, strength);
            witness.option(cell, cell, strength);
            if self.lottery.length == self.style.draws
                || self.lottery.length >= 2 && self.lottery.total >= self.style.quota
            {
                break;
            }
        }
        let drawn = if self.lottery.length == 0 { Cell::NOWHERE } else { self.lottery.draw(rng) };
        witness.drawn(drawn);
        drawn
    }
}

/// The product of a move's factors, or zero if it must not be played.
#[inline(always)]
fn strength<G: Geometry>(
    model: &Model,
    board: &Board<G>,
    cell: Cell,
    origin: Origin<'_>,
    witness: &mut impl Witness,
) -> f32 {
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
    if is_playable { strength } else { 0.0 }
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

/// Room for every reply and one more, as a power of two so that indices need no check.
const TICKETS: usize = (MOST_REPLIES + 1).next_power_of_two();

/// Draws a cell with a chance in proportion to its strength.
struct Lottery {
    cells: [Cell; TICKETS],
    /// The running sum of the strengths.
    totals: [f32; TICKETS],
    length: usize,
    total: f32,
}

impl Lottery {
    #[inline(always)]
    fn clear(&mut self) {
        (self.length, self.total) = (0, 0.0);
    }

    #[inline(always)]
    fn enter(&mut self, cell: Cell, strength: f32) {
        self.total += strength;
        self.cells[self.length % TICKETS] = cell;
        self.totals[self.length % TICKETS] = self.total;
        self.length += usize::from(strength > 0.0);
    }

    /// Counts the totals below a random threshold eight at a time, which needs no branch.
    #[inline(always)]
    fn draw(&self, rng: &mut impl Rng) -> Cell {
        let threshold = self.total * ((rng.next_u32() >> 8) as f32 / (1 << 24) as f32);
        let mut below = 0;
        for totals in self.totals.as_chunks::<8>().0 {
            let lanes = (0..8)
                .fold(0u32, |lanes, lane| lanes | u32::from(totals[lane] < threshold) << lane);
            // Stale totals lie beyond the last entry, which is never below the threshold.
            below += lanes.trailing_ones() as usize;
            if lanes != 0xff {
                break;
            }
        }
        self.cells[below % TICKETS]
    }
}
