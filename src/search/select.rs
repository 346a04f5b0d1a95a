//! Which move to try next: UCT with RAVE, biased by the prior.

use crate::search::SearchParams;
use crate::search::tree::{Edge, EdgeStats, Node};

/// Keeps a move without any games from dividing by zero, and makes UCB1 try it first.
const NO_GAMES: f32 = 1e-9;
/// What a position is expected to be worth counts as so many games beside a move's own.
const EXPECTED_GAMES: f32 = 8.0;
/// So many edges are valued at once, which fills one vector register.
const LANES: usize = 8;

/// What selection reads of some edges, a lane for each.
#[derive(Default)]
struct Lanes {
    indices: [u32; LANES],
    own: [EdgeStats; LANES],
    rave: [EdgeStats; LANES],
    sqrt_priors: [f32; LANES],
}

impl Lanes {
    /// The edges from `first` on. Atomic words cannot be loaded as a vector, so they are copied. The
    /// node's last edge fills any lanes that are left over.
    #[inline(always)]
    fn load(node: Node<'_>, first: usize) -> Self {
        let mut lanes = Self::default();
        for lane in 0..LANES {
            let index = (first + lane).min(node.edges().len() - 1);
            let edge = node.edge(index);
            lanes.indices[lane] = index as u32;
            lanes.own[lane] = EdgeStats::load(edge.stats);
            lanes.rave[lane] = EdgeStats::load(edge.rave);
            lanes.sqrt_priors[lane] = edge.sqrt_prior();
        }
        lanes
    }
}

/// The edge of highest value. docs/internals/search.md gives the formula. `parent_value` is the
/// mover's mean reward here, which is what is expected of a move until more is known.
#[inline(always)]
pub fn select<'a>(
    node: Node<'a>,
    params: &SearchParams,
    parent_value: f32,
    is_root: bool,
) -> Edge<'a> {
    let parent_visits = (node.scores.count() + 1) as f32;
    let ucb =
        if params.ucb > 0.0 { params.ucb * libm::logf(parent_visits + 1.0).sqrt() } else { 0.0 };
    let puct = params.puct * parent_visits.sqrt();
    let rave_fade = if params.rave > 0.0 { 1.0 / params.rave } else { 0.0 };
    let moves = node.edges().len();
    let even_games = params.prior_games + NO_GAMES;

    let parent_value = 0.5 + params.prior_anchor * (parent_value - 0.5);
    let prior_wins = params.prior_wins * if is_root { params.prior_at_root } else { 1.0 };
    let doubt = if params.rave > 0.0 { params.rave_doubt * parent_visits } else { 0.0 };

    let (mut best, mut best_values) = ([0; LANES], [f32::MIN; LANES]);
    for first in (0..moves).step_by(LANES) {
        let Lanes { indices, own, rave, sqrt_priors } = Lanes::load(node, first);
        let mut values = [0.0; LANES];
        for lane in 0..LANES {
            let (own, rave, bonus) = (own[lane], rave[lane], prior_wins * sqrt_priors[lane]);
            let (games, rave_games) =
                (own.count() as f32 + even_games + bonus, rave.count() as f32 + doubt);
            let wins = own.sum() + parent_value * even_games + (parent_value + 0.5) * bonus;
            let trust = 1.0 + rave_games * rave_fade;
            values[lane] =
                (wins * trust + rave.sum() + doubt * parent_value) / (games * trust + rave_games);
        }
        if ucb + puct > 0.0 {
            for lane in 0..LANES {
                let (prior, visits) = (sqrt_priors[lane].powi(2), own[lane].count() as f32);
                // An unlikely move counts as nearly tried, so that it can wait.
                let favour = if params.ucb_by_prior { prior * moves as f32 } else { 1.0 };
                let tries = visits + even_games + (1.0 - favour).max(0.0);
                values[lane] += ucb * (favour / tries).sqrt() + puct * prior / (1.0 + visits);
            }
        }
        for lane in 0..LANES {
            let is_better = values[lane] > best_values[lane];
            best[lane] = if is_better { indices[lane] } else { best[lane] };
            best_values[lane] = if is_better { values[lane] } else { best_values[lane] };
        }
    }
    // Of equal moves the first is taken, which is the likeliest.
    let highest = best_values.into_iter().fold(f32::MIN, f32::max);
    let mut first = u32::MAX;
    for lane in 0..LANES {
        first = first.min(if best_values[lane] == highest { best[lane] } else { u32::MAX });
    }
    node.edge(first as usize)
}

/// An edge drawn by its prior, as a player chooses who does not read. `lot` lies between 0 and 1.
#[inline(always)]
pub fn draw_by_prior(node: Node<'_>, mut lot: f32) -> Edge<'_> {
    let is_drawn = |edge: &Edge<'_>| {
        lot -= edge.sqrt_prior() * edge.sqrt_prior();
        lot < 0.0
    };
    node.edges().find(is_drawn).unwrap_or(node.edge(0))
}

/// The mean reward of the player who answers `edge`, whose own player expected `parent_value`. A
/// few visits alone would make it swing from 0 to 1.
#[inline(always)]
pub fn value_after(edge: Edge<'_>, parent_value: f32) -> f32 {
    let stats = EdgeStats::load(edge.stats);
    1.0 - (stats.sum() + EXPECTED_GAMES * parent_value) / (stats.count() as f32 + EXPECTED_GAMES)
}
