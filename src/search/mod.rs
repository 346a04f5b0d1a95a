//! Monte-Carlo tree search from one position.

mod expand;
mod history;
mod job;
mod rave;
mod select;
mod simulation;

use std::sync::Arc;

pub use job::{Job, Results};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use self::expand::Nursery;
use self::history::History;
use self::simulation::Worker;
use crate::bits::{Bits, Cell, Geometry, with_geometry};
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
    fn sprouts(&self, model: Option<&Model>, seed: u64) -> Vec<Sprout>;
    /// Runs simulations on this thread until the job is done.
    fn search(&self, job: &Job, seed: u64) -> Results;
    /// Runs playouts without a tree.
    fn survey(&self, model: &Model, style: Style, playouts: usize, seed: u64) -> Results;
}

/// The kernel for `to_move` playing next in `game`.
pub fn kernel(game: &Game, to_move: Color, tier: Tier) -> Arc<dyn Kernel> {
    with_geometry!(game.size(), G => Arc::new(Root::<G>::new(game, to_move, tier)))
}

struct Root<G: Geometry> {
    board: Board<G>,
    history: History<G>,
    origin: Lead,
    /// Under territory rules, how many more stones Black has played than White.
    stone_surplus: Option<i32>,
}

impl<G: Geometry> Root<G> {
    fn new(game: &Game, to_move: Color, tier: Tier) -> Self {
        let mut board = Board::of_game(game, to_move, tier);
        if game.rules().removes_dead_stones() {
            // A pass here would be counted without the dead stones, not as the board stands.
            board.resume();
        }
        Self {
            board,
            history: History::of_game(game, to_move),
            origin: Lead::near(-game.komi_with_compensation()),
            stone_surplus: game.rules().counts_territory().then(|| game.stone_surplus() as i32),
        }
    }

    #[inline(always)]
    fn count(&self, [black, white]: &[Bits<G>; 2]) -> Lead {
        Lead(self.origin.0 + 2 * (black.len() as i32 - white.len() as i32))
    }

    /// What territory rules take off Black's area lead, in half points, once `moves` have led to
    /// `leaf`. Each stone costs its player a point. A playout only confirms the position, so its
    /// stones are free, but for the even chance that its first player also plays last.
    #[inline(always)]
    fn cost_of_stones(&self, moves: &[Cell], leaf: &Board<G>) -> i32 {
        let Some(mut surplus) = self.stone_surplus else { return 0 };
        let mut sign = self.board.to_move().sign() as i32;
        for &cell in moves {
            surplus += if cell == Cell::NOWHERE { 0 } else { sign };
            sign = -sign;
        }
        2 * surplus + if leaf.passes() < 2 { sign } else { 0 }
    }
}

impl<G: Geometry> Kernel for Root<G> {
    fn origin(&self) -> Lead {
        self.origin
    }

    fn code(&self, mv: Move) -> u16 {
        Cell::of_move::<G>(mv).0
    }

    fn decode(&self, code: u16) -> Move {
        Cell(code).to_move::<G>()
    }

    fn sprouts(&self, model: Option<&Model>, seed: u64) -> Vec<Sprout> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Nursery::default().sprouts(&self.board, &self.history, model, usize::MAX, &mut rng).to_vec()
    }

    fn search(&self, job: &Job, seed: u64) -> Results {
        Worker::new(self, job, Xoshiro256PlusPlus::seed_from_u64(seed)).run()
    }

    fn survey(&self, model: &Model, style: Style, playouts: usize, seed: u64) -> Results {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut results = Results::new(self.board.size(), self.origin);
        let mut playout = Playout::new(model, style);
        self.board.tier().run(
            #[inline(always)]
            || {
                for _ in 0..playouts {
                    let mut board = self.board;
                    playout.finish(&mut board, &mut rng, |_| {});
                    let areas = board.areas();
                    results.leads.record(self.count(&areas));
                    results.ownership.record(areas);
                }
            },
        );
        results
    }
}
