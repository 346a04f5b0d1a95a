//! One simulation: select, expand, play out, back up. Nothing here locks or waits.

use rand::rngs::Xoshiro256PlusPlus;

use super::evaluate::Leaf;
use super::expand::Expander;
use super::kernel::Root;
use super::rave::AmafMap;
use super::select::select;
use super::superko::SuperkoHistory;
use super::{Results, Round};
use crate::board::{Bitboard, Board, Cell, Geometry};
use crate::go::Lead;
use crate::platform::time::Instant;
use crate::policy::playout::Playout;
use crate::search::SearchParams;
use crate::search::tree::{Edge, EdgeStats, Node};

/// Ownership changes slowly, so only one playout in this many is counted for it.
const OWNERSHIP_INTERVAL: u64 = 4;
/// As the game ends, one simulation in this many begins with a pass, to learn what that would cost.
const PASS_INTERVAL: u64 = 3;

/// One thread's part in a job.
pub struct Worker<'a, G: Geometry> {
    root: &'a Root<G>,
    round: &'a Round,
    rng: Xoshiro256PlusPlus,
    board: Board<G>,
    history: SuperkoHistory<G>,
    playout: Playout<'a>,
    expander: Expander<'a, G>,
    path: Vec<(Node<'a>, Edge<'a>)>,
    /// The moves of the path, then those of the playout.
    moves: Vec<Cell>,
    simulations: u64,
    /// All that the root's mover has got.
    root_rewards: EdgeStats,
    root_deviation: f32,
    results: Results,
}

impl<'a, G: Geometry> Worker<'a, G> {
    pub fn new(root: &'a Root<G>, round: &'a Round, rng: Xoshiro256PlusPlus) -> Self {
        let size = root.board.size();
        let prior = round.params.prior.then_some(&*round.model);
        Self {
            root,
            round,
            rng,
            board: root.board,
            history: root.history.clone(),
            playout: Playout {
                weights: round.model.playout_weights(),
                params: round.params.playout,
            },
            expander: Expander::new(&root.filter, prior, &round.hints, round.params.width as usize),
            path: Vec::with_capacity(size.area()),
            moves: Vec::with_capacity(4 * size.area()),
            simulations: 0,
            root_rewards: EdgeStats(
                round.tree.root().edges().map(|edge| EdgeStats::load(edge.stats).0).sum(),
            ),
            root_deviation: round
                .tree
                .root()
                .scores
                .summary(root.scorer.origin)
                .map_or(0.0, |leads| leads.deviation),
            results: Results::new(size, root.scorer.origin),
        }
    }

    pub fn run(mut self) -> Results {
        self.root.board.tier().run(
            #[inline(always)]
            || {
                while self.round.claim_simulation() {
                    self.descend();
                    let (lead, areas) = self.play_out();
                    self.back_up(lead, areas);
                }
            },
        );
        self.results
    }

    /// Walks to a leaf, which gets children if it has been visited often enough.
    #[inline(always)]
    fn descend(&mut self) {
        let Round { tree, params, .. } = self.round;
        self.board = self.root.board;
        self.history.rewind(&self.root.history);
        self.path.clear();
        self.moves.clear();
        let mut next = Some(tree.root());
        let (mut forced, mut parent_value) = (None, self.root_rewards.mean().unwrap_or(0.5));
        if self.root.filter.is_ending && self.simulations.is_multiple_of(PASS_INTERVAL) {
            forced = tree.root().edges().find(|edge| Cell(edge.code()) == Cell::PASS);
        }
        while let Some(node) = next {
            let edge = match forced.take() {
                Some(edge) => edge,
                None => select(node, params, parent_value),
            };
            parent_value =
                EdgeStats::load(edge.stats).mean().map_or(parent_value, |mean| 1.0 - mean);
            EdgeStats::VISIT.add_to(edge.stats);
            let cell = Cell(edge.code());
            self.history.push(&self.board, cell);
            self.board.play(cell);
            self.path.push((node, edge));
            self.moves.push(cell);
            if self.board.passes() >= 2 {
                return;
            }
            if tree.child(edge).is_none() && self.should_expand(edge) {
                let start = Instant::now();
                tree.expand(edge, self.board.to_move(), || {
                    self.expander.move_priors(
                        &self.board,
                        &self.history,
                        self.moves.len(),
                        &mut self.rng,
                    )
                });
                self.results.time_on_priors += start.elapsed();
            }
            next = tree.child(edge);
        }
    }

    #[inline(always)]
    fn should_expand(&self, leaf: Edge<'_>) -> bool {
        let needed =
            visits_to_expand(&self.round.params, leaf.leaf_scores.deviation(), self.root_deviation);
        EdgeStats::load(leaf.stats).count() as f32 > needed
    }

    /// Finishes the game and counts it.
    #[inline(always)]
    fn play_out(&mut self) -> (Lead, [Bitboard<G>; 2]) {
        let (scorer, leaf) = (&self.root.scorer, Leaf::new(&self.board, &self.moves));
        if scorer.removes_dead_stones && self.board.passes() >= 2 {
            // The playout is needed all the same, to find the dead stones.
            self.board.resume();
        }
        self.moves.reserve(Playout::longest(&self.board));
        self.playout.finish(&mut self.board, &mut self.rng, &mut self.moves);
        let areas = self.board.areas();
        let lead = scorer.lead(&leaf, areas, self.simulations.is_multiple_of(2));
        self.results.leads.record(lead);
        if self.simulations.is_multiple_of(OWNERSHIP_INTERVAL) {
            self.results.ownership.record(areas);
        }
        self.simulations += 1;
        (lead, areas)
    }

    #[inline(always)]
    fn back_up(&mut self, lead: Lead, areas: [Bitboard<G>; 2]) {
        let for_black = self.round.window.reward(lead.points(), &mut self.rng);
        let mut amaf = AmafMap::<G>::new(&self.moves);
        for (depth, &(node, edge)) in self.path.iter().enumerate().rev() {
            let reward = EdgeStats::reward(node.mover().share(for_black));
            reward.add_to(edge.stats);
            node.scores.record(lead, self.root.scorer.origin);
            if self.round.params.rave > 0.0 {
                amaf.update_rave(node, depth, reward);
            }
        }
        if let Some((_, leaf)) = self.path.last() {
            leaf.leaf_scores.record(lead, self.root.scorer.origin);
        }
        if self.round.params.uses_local_scores() {
            amaf.rewind(0);
            let starter = self.root.board.to_move();
            self.results.local_scores.record(
                areas,
                #[inline(always)]
                |cell| amaf.first_player(cell, starter),
            );
        }
    }
}

/// A leaf needs fewer the more its score deviates, since there is more left to find out.
#[inline(always)]
pub fn visits_to_expand(params: &SearchParams, deviation: Option<f32>, at_root: f32) -> f32 {
    let calm = |deviation| f32::clamp((at_root + 1.0) / (deviation + 1.0), 0.5, 2.0);
    params.expand_after as f32 * deviation.filter(|_| params.expand_by_deviation).map_or(1.0, calm)
}
