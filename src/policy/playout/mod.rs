//! Playouts: games played to the end at random, as fast as possible and without allocating.

mod features;
mod fights;
mod gradient;
mod replies;
mod sampler;
#[cfg(test)]
mod tests;
mod weights;

pub use features::{LastMove, Origin, playout_features};
pub use fights::FightKeeper;
pub use gradient::Trace;
use rand::Rng;
pub use replies::{MAX_REPLIES, Replies};
pub use sampler::WeightedSampler;
pub use weights::PlayoutWeights;

use super::features::FeatureId;
use crate::board::{Bitboard, Board, Cell, Geometry};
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
pub struct PlayoutParams {
    pub policy: Policy,
    pub locality: f32,
    pub draws: usize,
    pub quota: f32,
    /// See [`Replies::outside_first`]. It comes with `playout_boost`.
    pub outside_first: bool,
    pub fight_nodes: u32,
}

/// Sees a playout's moves and, for learning, the options from which each was sampled.
pub trait PlayoutObserver {
    fn played(&mut self, cell: Cell);

    /// A feature of the next option.
    #[inline(always)]
    fn feature(&mut self, _feature: FeatureId) {}

    /// An option of the next sample, which concerns the board round `place`.
    #[inline(always)]
    fn option(&mut self, _cell: Cell, _place: Cell, _strength: f32) {}

    #[inline(always)]
    fn drawn(&mut self, _cell: Cell) {}
}

impl PlayoutObserver for Vec<Cell> {
    #[inline(always)]
    fn played(&mut self, cell: Cell) {
        self.push(cell);
    }
}

/// A way of playing games out.
#[derive(Clone, Copy)]
pub struct Playout<'a> {
    pub weights: &'a PlayoutWeights,
    pub params: PlayoutParams,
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
        fights: &mut FightKeeper<'_, G>,
        rng: &mut impl Rng,
        observer: &mut impl PlayoutObserver,
    ) {
        board.tier().run(
            #[inline(always)]
            || self.play_on(board, fights, rng, observer),
        );
    }

    #[inline(always)]
    fn play_on<G: Geometry>(
        self,
        board: &mut Board<G>,
        fights: &mut FightKeeper<'_, G>,
        rng: &mut impl Rng,
        observer: &mut impl PlayoutObserver,
    ) {
        // As locals these cannot overlap the board, so writing to them forces no reloads from it.
        let (mut replies, mut sampler) = (Replies::new(), WeightedSampler::new());
        replies.outside_first = self.params.outside_first;
        if self.params.policy == Policy::Learned {
            fights.start(board);
        }
        for _ in 0..Self::longest(board) {
            if board.passes() >= 2 {
                break;
            }
            let cell = if self.params.policy == Policy::Uniform {
                uniform(board, rng)
            } else if let Some(urgent) = fights.urgent_move(board) {
                urgent
            } else {
                let mut cell = self.reply(board, &mut replies, &mut sampler, rng, observer);
                while cell == Cell::NOWHERE || fights.forbids(board, cell) {
                    let barred = fights.barred(board);
                    cell = self.random_point(board, barred, &mut sampler, rng, observer);
                    if cell == Cell::PASS {
                        cell = fights.last_resort(board).unwrap_or(Cell::PASS);
                        break;
                    }
                }
                cell
            };
            board.play(cell);
            fights.played(board, cell);
            observer.played(cell);
        }
    }

    /// An answer to the last move, or [`Cell::NOWHERE`] to play elsewhere.
    #[inline(always)]
    fn reply<G: Geometry>(
        self,
        board: &Board<G>,
        replies: &mut Replies<G>,
        sampler: &mut WeightedSampler,
        rng: &mut impl Rng,
        observer: &mut impl PlayoutObserver,
    ) -> Cell {
        // First, so that its cache miss overlaps the search for replies.
        let last = LastMove::of(board, self.weights.tables());
        replies.find(board);
        replies.add_ko_recapture(board);
        sampler.clear();
        for reply in replies.list() {
            let gamma =
                gamma(self.weights, board, reply.cell, Origin::Reply(reply, &last), observer);
            observer.option(reply.cell, reply.cell, gamma.unwrap_or(0.0));
            if let Some(gamma) = gamma {
                sampler.push(reply.cell, gamma);
            }
        }
        let mut gamma = 1.0 / self.params.locality;
        for feature in last.ignored(board) {
            gamma *= self.weights.gamma(feature);
            observer.feature(feature);
        }
        sampler.push(Cell::NOWHERE, gamma);
        observer.option(Cell::NOWHERE, board.recent(0), gamma);
        let drawn = sampler.sample(rng);
        observer.drawn(drawn);
        drawn
    }

    /// One of a few random points that are not `barred`, or a pass if no point may be played.
    #[inline(always)]
    fn random_point<G: Geometry>(
        self,
        board: &mut Board<G>,
        barred: Bitboard<G>,
        sampler: &mut WeightedSampler,
        rng: &mut impl Rng,
        observer: &mut impl PlayoutObserver,
    ) -> Cell {
        sampler.clear();
        for nth in 0..board.empty_count() {
            let cell = board.draw_empty(nth, rng.next_u32());
            if barred.contains(cell) {
                continue;
            }
            let gamma = gamma(self.weights, board, cell, Origin::Random, observer);
            observer.option(cell, cell, gamma.unwrap_or(0.0));
            let Some(gamma) = gamma else { continue };
            sampler.push(cell, gamma);
            if (sampler.length == self.params.draws)
                | (sampler.length >= 2) & (sampler.total >= self.params.quota)
            {
                break;
            }
        }
        let drawn = if sampler.length == 0 { Cell::NOWHERE } else { sampler.sample(rng) };
        observer.drawn(drawn);
        drawn
    }
}

/// The product of the gammas of a move's features, unless it must not be played.
#[inline(always)]
fn gamma<G: Geometry>(
    weights: &PlayoutWeights,
    board: &Board<G>,
    cell: Cell,
    origin: Origin<'_>,
    observer: &mut impl PlayoutObserver,
) -> Option<f32> {
    let mut gamma = 1.0;
    let is_playable = playout_features(
        board,
        weights.tables(),
        cell,
        origin,
        #[inline(always)]
        |feature| {
            gamma *= weights.gamma(feature);
            observer.feature(feature);
        },
    );
    is_playable.then_some(gamma)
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
