//! Monte-Carlo tree search from one position.

mod brief;
mod count;
mod expand;
mod hints;
mod history;
mod job;
mod rave;
mod select;
mod simulation;
mod stakes;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use brief::{Ban, Brief};
pub use count::Counting;
pub use hints::Hints;
pub use job::{Job, Results, Stop};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
pub use rave::MOST_RAVE_WEIGHT;

use self::count::Counter;
use self::expand::{Nursery, Steering};
use self::history::History;
use self::simulation::Worker;
use crate::bits::{Cell, Geometry, with_geometry};
use crate::board::Board;
use crate::cpu::Tier;
use crate::game::Game;
use crate::model::Model;
use crate::playout::{Playout, Style};
use crate::tree::Sprout;
use crate::types::{Color, Lead, Move};

/// A position to search, whichever geometry holds it. Its methods are coarse, so that the virtual
/// call costs nothing that matters.
pub trait Kernel: Send + Sync {
    /// The lead when both colours have the same area.
    fn origin(&self) -> Lead;
    /// The number by which the tree knows a move.
    fn code(&self, mv: Move) -> u16;
    fn decode(&self, code: u16) -> Move;
    /// All of the root's moves, the likeliest first.
    fn sprouts(&self, model: Option<&Model>, hints: &Hints, seed: u64) -> Vec<Sprout>;
    /// Runs simulations on this thread until the job is done.
    fn search(&self, job: &Job, seed: u64) -> Results;
    /// Runs playouts without a tree.
    fn survey(&self, model: &Model, style: Style, playouts: usize, seed: u64) -> Results;
}

/// The kernel for `to_move` playing next in `game`.
pub fn kernel(game: &Game, to_move: Color, brief: &Brief, tier: Tier) -> Arc<dyn Kernel> {
    with_geometry!(game.size(), G => Arc::new(Root::<G>::new(game, to_move, brief, tier)))
}

struct Root<G: Geometry> {
    board: Board<G>,
    history: History<G>,
    counter: Counter,
    steering: Steering<G>,
}

impl<G: Geometry> Root<G> {
    fn new(game: &Game, to_move: Color, brief: &Brief, tier: Tier) -> Self {
        let mut board = Board::of_game(game, to_move, tier);
        if game.rules().removes_dead_stones() {
            // The opponent can dispute the count, so a pass has to stand up to a further move.
            board.resume();
        }
        Self {
            board,
            history: History::of_game(game, to_move),
            counter: Counter::new(game, brief.counting),
            steering: Steering::new(brief),
        }
    }
}

impl<G: Geometry> Kernel for Root<G> {
    fn origin(&self) -> Lead {
        self.counter.origin
    }

    fn code(&self, mv: Move) -> u16 {
        Cell::of_move::<G>(mv).0
    }

    fn decode(&self, code: u16) -> Move {
        Cell(code).to_move::<G>()
    }

    fn sprouts(&self, model: Option<&Model>, hints: &Hints, seed: u64) -> Vec<Sprout> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Nursery::new(&self.steering, model, hints, usize::MAX)
            .sprouts(&self.board, &self.history, 0, &mut rng)
            .to_vec()
    }

    fn search(&self, job: &Job, seed: u64) -> Results {
        Worker::new(self, job, Xoshiro256PlusPlus::seed_from_u64(seed)).run()
    }

    fn survey(&self, model: &Model, style: Style, playouts: usize, seed: u64) -> Results {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut results = Results::new(self.board.size(), self.origin());
        let (playout, mut moves) = (Playout { model, style }, Vec::new());
        self.board.tier().run(
            #[inline(always)]
            || {
                for _ in 0..playouts {
                    let mut board = self.board;
                    moves.clear();
                    playout.finish(&mut board, &mut rng, &mut moves);
                    let areas = board.areas();
                    results.leads.record(self.counter.by_area(areas));
                    results.ownership.record(areas);
                }
            },
        );
        results
    }
}
