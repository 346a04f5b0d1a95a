//! One simulation: select, expand, play out, back up. Nothing here locks or waits.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::evaluate::Leaf;
use super::expand::Expander;
use super::local_reward::LocalRewards;
use super::narrow::obvious_moves;
use super::rave::{AmafMap, inherit_rave};
use super::root::Root;
use super::select::{draw_by_prior, select, value_after};
use super::superko::SuperkoHistory;
use super::tree::{Edge, EdgeStats, Node};
use super::{Results, Round, SearchParams};
use crate::board::{Bitboard, Board, Cell, Geometry};
use crate::go::Lead;
use crate::platform::time::Instant;
use crate::policy::playout::{FightKeeper, Playout};

/// Ownership changes slowly, so only one playout in this many is counted for it.
const OWNERSHIP_INTERVAL: u64 = 4;
/// As the game ends, one simulation in this many begins with a pass, to learn what that would cost.
const PASS_INTERVAL: u64 = 3;
/// Only the opponent's next two moves may be careless. A plan that needs more slips is no trick.
const CARELESS_DEPTHS: [usize; 2] = [1, 3];
/// A leaf needs half the usual visits from this prior up.
const LIKELY_PRIOR: f32 = 0.2;
/// Below this prior it needs half as many again.
const UNLIKELY_PRIOR: f32 = 0.03;

/// A simulation from its descent to its backup.
struct Simulation<'a, G: Geometry> {
    path: Vec<(Node<'a>, Edge<'a>)>,
    /// The moves of the path, then those of the playout.
    moves: Vec<Cell>,
    /// The points that the path's moves are taken not to affect.
    far: Bitboard<G>,
    /// Each colour's area at the end of the playout.
    areas: [Bitboard<G>; 2],
    lead: Lead,
}

/// One thread's part in a round.
pub struct Worker<'a, G: Geometry> {
    root: &'a Root<G>,
    round: &'a Round<'a>,
    rng: Xoshiro256PlusPlus,
    board: Board<G>,
    history: SuperkoHistory<G>,
    playout: Playout<'a>,
    fights: FightKeeper<'a, G>,
    expander: Expander<'a, G>,
    local_rewards: Option<LocalRewards<G>>,
    simulations: u64,
    /// The mean reward of the root's edges at the start of the round.
    root_value: f32,
    results: Results,
}

impl<'a, G: Geometry> Worker<'a, G> {
    pub fn new(root: &'a Root<G>, round: &'a Round<'a>, rng: Xoshiro256PlusPlus) -> Self {
        let Round { tree, model, params, hints, .. } = *round;
        let root_stats = tree.root().edges().map(|edge| EdgeStats::load(edge.stats).0).sum();
        let weights = match params.playout_boost {
            true => model.boosted_playout_weights(),
            false => model.playout_weights(),
        };
        Self {
            root,
            round,
            rng,
            board: root.board,
            history: root.history.clone(),
            playout: Playout { weights, params: params.playout },
            fights: FightKeeper::new(&root.fight_table, &root.board, params.playout.fight_nodes),
            expander: Expander::new(
                &root.filter,
                params.prior.then_some(model),
                hints,
                params.width as usize,
            ),
            local_rewards: LocalRewards::new(&root.board, round),
            simulations: 0,
            root_value: EdgeStats(root_stats).mean().unwrap_or(0.5),
            results: Results::new(root.board.size(), root.scorer.origin),
        }
    }

    pub fn run(mut self) -> Results {
        self.root.board.tier().run(
            #[inline(always)]
            || {
                let mut simulation = Simulation::new();
                while self.round.claim_simulation() {
                    let is_no_result = self.descend(&mut simulation);
                    self.play_out(&mut simulation, is_no_result);
                    self.back_up(&simulation);
                }
            },
        );
        self.results.far_ownership = self.local_rewards.map(LocalRewards::into_new_samples);
        self.results
    }

    /// Walks to a leaf, which gets children if it has been visited often enough. Says whether the
    /// walk ended in a cycle that leaves the game without a result.
    #[inline(always)]
    fn descend(&mut self, Simulation { path, moves, .. }: &mut Simulation<'a, G>) -> bool {
        let Round { tree, ref params, .. } = *self.round;
        self.board = self.root.board;
        self.history.rewind(&self.root.history);
        path.clear();
        moves.clear();
        let mut next = Some(tree.root());
        let (mut forced, mut parent_value) = (None, self.root_value);
        if self.must_try_pass() {
            forced = tree.root().edges().find(|edge| Cell(edge.code()) == Cell::PASS);
        }
        while let Some(node) = next {
            let edge = match forced.take() {
                Some(edge) => edge,
                None if self.is_answered_by_shape(path.len()) => {
                    draw_by_prior(node, self.rng.random())
                }
                None => select(node, params, parent_value, path.is_empty()),
            };
            parent_value = value_after(edge, parent_value);
            EdgeStats::losses(params.virtual_loss).add_to(edge.stats);
            let cell = Cell(edge.code());
            let is_no_result = self.history.push(&self.board, cell);
            self.board.play(cell);
            path.push((node, edge));
            moves.push(cell);
            if is_no_result || self.board.passes() >= 2 {
                return is_no_result;
            }
            next = tree.child(edge);
            let is_due = match next {
                None => self.should_expand(edge),
                Some(child) => child.is_narrow() && child.scores.count() >= params.widen_after,
            };
            if is_due {
                self.grow(path, next.is_none(), parent_value);
                next = tree.child(edge);
            }
        }
        false
    }

    /// Gives the last edge of `path` a child if it `is_leaf`, and otherwise widens its child. `value`
    /// is what the child's mover expects.
    #[inline(always)]
    fn grow(&mut self, path: &[(Node<'a>, Edge<'a>)], is_leaf: bool, value: f32) {
        let (Round { tree, params, .. }, start) = (self.round, Instant::now());
        let Self { board, history, fights, expander, rng, .. } = self;
        let is_narrow =
            is_leaf && params.widen_after > 0 && !self.root.filter.needs_every_move(path.len());
        let (among, room) = match is_narrow {
            true => (obvious_moves(board, path), params.width.min(board.empty_count().into()) + 1),
            false => (board.points(), 0),
        };
        let edge = path[path.len() - 1].1;
        let list_moves =
            || { expander }.move_priors(board, history, fights, among, path.len(), rng);
        let child = match is_leaf {
            true => tree.expand(edge, board.to_move(), room as usize, list_moves),
            false => tree.widen(edge, list_moves),
        };
        if params.rave > 0.0
            && params.rave_inherited > 0
            && let (Some(child), &[.., (grandparent, _), _]) = (child, path)
        {
            inherit_rave::<G>(child, grandparent, value, params.rave_inherited);
        }
        self.results.time_on_priors += start.elapsed();
    }

    /// Whether the opponent plays the move at this `depth` without reading.
    #[inline(always)]
    fn is_answered_by_shape(&mut self, depth: usize) -> bool {
        let chance = self.root.carelessness;
        chance > 0.0 && CARELESS_DEPTHS.contains(&depth) && self.rng.random::<f32>() < chance
    }

    #[inline(always)]
    fn must_try_pass(&self) -> bool {
        self.root.filter.is_ending && self.simulations.is_multiple_of(PASS_INTERVAL)
    }

    #[inline(always)]
    fn should_expand(&self, leaf: Edge<'_>) -> bool {
        let params = &self.round.params;
        let visits = EdgeStats::load(leaf.stats).count() - params.virtual_loss;
        visits >= visits_to_expand(params, leaf.sqrt_prior())
    }

    /// Finishes the game and scores it. No result scores as a draw.
    #[inline(always)]
    fn play_out(&mut self, simulation: &mut Simulation<'a, G>, is_no_result: bool) {
        let Simulation { moves, far, areas, lead, .. } = simulation;
        let (scorer, leaf) = (&self.root.scorer, Leaf::new(&self.board, moves));
        *far = match &self.local_rewards {
            Some(local) if !is_no_result && self.board.passes() < 2 => {
                local.far(&self.board, moves)
            }
            _ => Bitboard::EMPTY,
        };
        if scorer.removes_dead_stones && self.board.passes() >= 2 {
            // The playout is needed all the same, to find the dead stones.
            self.board.resume();
        }
        moves.reserve(Playout::longest(&self.board));
        self.playout.finish(&mut self.board, &mut self.fights, &mut self.rng, moves);
        *areas = self.board.areas();
        *lead = match is_no_result {
            true => Lead(0),
            false => scorer.lead(&leaf, *areas, self.simulations.is_multiple_of(2)),
        };
        self.results.leads.record(*lead);
        // A pass that is only being tried says nothing of who will own what.
        if self.simulations.is_multiple_of(OWNERSHIP_INTERVAL) && !self.must_try_pass() {
            self.results.ownership.record(*areas);
        }
        if self.root.ownership_by_move {
            self.results.ownership_after(moves[0].to_move::<G>()).record(*areas);
        }
        self.simulations += 1;
    }

    #[inline(always)]
    fn back_up(&mut self, simulation: &Simulation<'a, G>) {
        let Simulation { ref path, ref moves, far, areas, lead } = *simulation;
        let (Round { params, window, .. }, origin) = (self.round, self.root.scorer.origin);
        let mut local = self.local_rewards.as_mut().filter(|_| !far.is_empty());
        let (local_lead, for_black) = match &mut local {
            Some(local) => local.score(lead.points(), areas, far),
            None => (lead.points(), window.reward(lead.points(), &mut self.rng)),
        };
        let mut amaf = AmafMap::<G>::new(moves, self.root.filter.is_ending);
        for (depth, &(node, edge)) in path.iter().enumerate().rev() {
            let mover = node.mover();
            let plain = EdgeStats::reward(mover.share(for_black));
            plain.replace_losses(params.virtual_loss, edge.stats);
            node.scores.record(lead, local_lead, origin);
            if params.rave > 0.0 {
                amaf.update_rave(
                    node,
                    depth,
                    #[inline(always)]
                    |cell| {
                        let of_move = local.as_ref().and_then(|local| local.reward_with(cell));
                        of_move.map_or(plain, |reward| EdgeStats::reward(mover.share(reward)))
                    },
                );
            }
        }
        if params.uses_local_scores() {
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

impl<G: Geometry> Simulation<'_, G> {
    fn new() -> Self {
        let (path, moves, empty) = (Vec::new(), Vec::new(), Bitboard::EMPTY);
        Self { path, moves, far: empty, areas: [empty; 2], lead: Lead(0) }
    }
}

/// A likely move needs fewer, since the search will probably return to it and use its children.
#[inline(always)]
pub fn visits_to_expand(params: &SearchParams, sqrt_prior: f32) -> u32 {
    let halves = match sqrt_prior * sqrt_prior {
        _ if !params.prior => 2,
        LIKELY_PRIOR.. => 1,
        UNLIKELY_PRIOR.. => 2,
        _ => 3,
    };
    (params.expand_after * halves / 2).max(1)
}
