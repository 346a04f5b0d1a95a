//! One simulation: select, expand, play out, back up. Nothing here locks or waits.

use std::time::Instant;

use rand::rngs::Xoshiro256PlusPlus;

use super::Root;
use super::count::Leaf;
use super::expand::Nursery;
use super::history::History;
use super::job::{Job, Results};
use super::rave::FirstPlays;
use super::select::select;
use crate::bits::{Bits, Cell, Geometry};
use crate::board::Board;
use crate::config::Config;
use crate::playout::Playout;
use crate::tree::{Edge, Node, Tally};
use crate::types::Lead;

/// Ownership changes slowly, so only one playout in this many is counted for it.
const OWNERSHIP_INTERVAL: u64 = 4;
/// As the game ends, one simulation in this many begins with a pass, to learn what that would cost.
const PASS_INTERVAL: u64 = 3;

/// One thread's part in a job.
pub struct Worker<'a, G: Geometry> {
    root: &'a Root<G>,
    job: &'a Job,
    rng: Xoshiro256PlusPlus,
    board: Board<G>,
    history: History<G>,
    playout: Playout<'a>,
    nursery: Nursery<'a, G>,
    path: Vec<(Node<'a>, Edge<'a>)>,
    /// The moves of the path, then those of the playout.
    moves: Vec<Cell>,
    simulations: u64,
    /// All that the root's mover has got.
    root_rewards: Tally,
    root_deviation: f32,
    results: Results,
}

impl<'a, G: Geometry> Worker<'a, G> {
    pub fn new(root: &'a Root<G>, job: &'a Job, rng: Xoshiro256PlusPlus) -> Self {
        let size = root.board.size();
        let prior = job.config.prior.then_some(&*job.model);
        Self {
            root,
            job,
            rng,
            board: root.board,
            history: root.history.clone(),
            playout: Playout { model: &job.model, style: job.config.playout_style() },
            nursery: Nursery::new(&root.steering, prior, &job.hints, job.config.width as usize),
            path: Vec::with_capacity(size.area()),
            moves: Vec::with_capacity(4 * size.area()),
            simulations: 0,
            root_rewards: Tally(
                job.tree.root().edges().map(|edge| Tally::load(edge.tally).0).sum(),
            ),
            root_deviation: job
                .tree
                .root()
                .moments
                .summary(root.counter.origin)
                .map_or(0.0, |leads| leads.deviation),
            results: Results::new(size, root.counter.origin),
        }
    }

    pub fn run(mut self) -> Results {
        self.root.board.tier().run(
            #[inline(always)]
            || {
                while self.job.take_turn() {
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
        let Job { tree, config, .. } = self.job;
        self.board = self.root.board;
        self.history.rewind(&self.root.history);
        self.path.clear();
        self.moves.clear();
        let mut next = Some(tree.root());
        let (mut forced, mut usual) = (None, self.root_rewards.mean().unwrap_or(0.5));
        if self.root.steering.is_ending && self.simulations.is_multiple_of(PASS_INTERVAL) {
            forced = tree.root().edges().find(|edge| Cell(edge.code()) == Cell::NOWHERE);
        }
        while let Some(node) = next {
            let edge = match forced.take() {
                Some(edge) => edge,
                None => select(node, config, usual),
            };
            usual = Tally::load(edge.tally).mean().map_or(usual, |mean| 1.0 - mean);
            Tally::VISIT.add_to(edge.tally);
            let cell = Cell(edge.code());
            self.history.push(&self.board, cell);
            self.board.play(cell);
            self.path.push((node, edge));
            self.moves.push(cell);
            if self.board.passes() >= 2 {
                return;
            }
            if tree.child(edge).is_none() && self.is_ripe(edge) {
                let start = Instant::now();
                tree.expand(edge, self.board.to_move(), || {
                    self.nursery.sprouts(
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
    fn is_ripe(&self, leaf: Edge<'_>) -> bool {
        let needed =
            visits_to_expand(&self.job.config, leaf.spread.deviation(), self.root_deviation);
        Tally::load(leaf.tally).count() as f32 > needed
    }

    /// Finishes the game and counts it.
    #[inline(always)]
    fn play_out(&mut self) -> (Lead, [Bits<G>; 2]) {
        let (counter, leaf) = (&self.root.counter, Leaf::new(&self.board, &self.moves));
        if counter.removes_dead_stones && self.board.passes() >= 2 {
            // The playout is needed all the same, to find the dead stones.
            self.board.resume();
        }
        self.moves.reserve(Playout::longest(&self.board));
        self.playout.finish(&mut self.board, &mut self.rng, &mut self.moves);
        let areas = self.board.areas();
        let lead = counter.lead(&leaf, areas, self.simulations.is_multiple_of(2));
        self.results.leads.record(lead);
        if self.simulations.is_multiple_of(OWNERSHIP_INTERVAL) {
            self.results.ownership.record(areas);
        }
        self.simulations += 1;
        (lead, areas)
    }

    #[inline(always)]
    fn back_up(&mut self, lead: Lead, areas: [Bits<G>; 2]) {
        let for_black = self.job.window.reward(lead.points(), &mut self.rng);
        let mut first_plays = FirstPlays::<G>::new(&self.moves);
        for (depth, &(node, edge)) in self.path.iter().enumerate().rev() {
            let reward = Tally::reward(node.mover().share(for_black));
            reward.add_to(edge.tally);
            node.moments.record(lead, self.root.counter.origin);
            if self.job.config.rave > 0.0 {
                first_plays.credit(node, depth, reward);
            }
        }
        if let Some((_, leaf)) = self.path.last() {
            leaf.spread.record(lead, self.root.counter.origin);
        }
        if self.job.config.weighs_stakes() {
            first_plays.rewind(0);
            let starter = self.root.board.to_move();
            self.results.stakes.record(
                areas,
                #[inline(always)]
                |cell| first_plays.taker(cell, starter),
            );
        }
    }
}

/// A leaf needs fewer the more its score deviates, since there is more left to find out.
#[inline(always)]
pub fn visits_to_expand(config: &Config, deviation: Option<f32>, at_root: f32) -> f32 {
    let calm = |deviation| f32::clamp((at_root + 1.0) / (deviation + 1.0), 0.5, 2.0);
    config.expand_after as f32 * deviation.filter(|_| config.expand_by_deviation).map_or(1.0, calm)
}
