//! The part of a search that is compiled once for each geometry, behind one trait object.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::expand::Expander;
use super::root::Root;
use super::simulation::Worker;
use super::{Hints, Results, Round, SearchOptions};
use crate::board::{Cell, Geometry, with_geometry};
use crate::go::{Color, Game, Lead, Move};
use crate::platform::cpu::Tier;
use crate::policy::model::Model;
use crate::policy::playout::{FightKeeper, Playout, PlayoutParams};
use crate::search::tree::MovePrior;

/// A position to search, whichever geometry holds it. Its methods are coarse, so that the virtual
/// call costs nothing that matters.
pub trait Kernel: Send + Sync {
    /// The lead when both colours have the same area.
    fn origin(&self) -> Lead;
    /// The number by which the tree knows a move.
    fn code(&self, mv: Move) -> u16;
    fn decode(&self, code: u16) -> Move;
    /// All of the root's moves, the likeliest first, by the learned features alone.
    fn move_priors(&self, model: Option<&Model>, hints: &Hints, seed: u64) -> Vec<MovePrior> {
        self.root_priors(model, hints, 0, seed)
    }
    /// The same for a search, which also reads the fights unless `fight_nodes` is 0.
    fn root_priors(
        &self,
        model: Option<&Model>,
        hints: &Hints,
        fight_nodes: u32,
        seed: u64,
    ) -> Vec<MovePrior>;
    /// Runs simulations on this thread until the round is over.
    fn search(&self, round: &Round<'_>, seed: u64) -> Results;
    /// Runs playouts without a tree.
    fn run_playouts(
        &self,
        model: &Model,
        params: PlayoutParams,
        playouts: usize,
        seed: u64,
    ) -> Results;
}

/// The kernel for `to_move` playing next in `game`.
pub fn kernel(game: &Game, to_move: Color, options: &SearchOptions, tier: Tier) -> Box<dyn Kernel> {
    with_geometry!(game.size(), G => Box::new(Root::<G>::new(game, to_move, options, tier)))
}

impl<G: Geometry> Kernel for Root<G> {
    fn origin(&self) -> Lead {
        self.scorer.origin
    }

    fn code(&self, mv: Move) -> u16 {
        Cell::of_move::<G>(mv).0
    }

    fn decode(&self, code: u16) -> Move {
        Cell(code).to_move::<G>()
    }

    fn root_priors(
        &self,
        model: Option<&Model>,
        hints: &Hints,
        fight_nodes: u32,
        seed: u64,
    ) -> Vec<MovePrior> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut fights = FightKeeper::new(&self.fight_table, &self.board, fight_nodes);
        Expander::new(&self.filter, model, hints, usize::MAX)
            .move_priors(&self.board, &self.history, &mut fights, self.board.points(), 0, &mut rng)
            .to_vec()
    }

    fn search(&self, round: &Round<'_>, seed: u64) -> Results {
        Worker::new(self, round, Xoshiro256PlusPlus::seed_from_u64(seed)).run()
    }

    fn run_playouts(
        &self,
        model: &Model,
        params: PlayoutParams,
        playouts: usize,
        seed: u64,
    ) -> Results {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut results = Results::new(self.board.size(), self.origin());
        let (playout, mut moves) =
            (Playout { weights: model.playout_weights(), params }, Vec::new());
        let mut fights = FightKeeper::new(&self.fight_table, &self.board, params.fight_nodes);
        self.board.tier().run(
            #[inline(always)]
            || {
                for _ in 0..playouts {
                    let mut board = self.board;
                    moves.clear();
                    playout.finish(&mut board, &mut fights, &mut rng, &mut moves);
                    let areas = board.areas();
                    results.leads.record(self.scorer.by_area(areas));
                    results.ownership.record(areas);
                }
            },
        );
        results
    }
}
