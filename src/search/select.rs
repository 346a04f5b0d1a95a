//! Which move to try next: UCT with RAVE, biased by the prior.

use crate::search::SearchParams;
use crate::search::tree::{Edge, EdgeStats, Node};

/// Keeps a move without any games from dividing by zero, and makes UCB1 try it first.
const NO_GAMES: f32 = 1e-9;
/// What a position is expected to be worth counts as so many games beside a move's own.
const EXPECTED_GAMES: f32 = 8.0;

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
    let moves = node.edges().len() as f32;
    let even_games = params.prior_games + NO_GAMES;

    let parent_value = 0.5 + params.prior_anchor * (parent_value - 0.5);
    let prior_wins = params.prior_wins * if is_root { params.prior_at_root } else { 1.0 };
    let doubt = if params.rave > 0.0 { params.rave_doubt * parent_visits } else { 0.0 };

    let (mut best, mut best_value) = (0, f32::MIN);
    for (index, edge) in node.edges().enumerate() {
        let (own, rave, sqrt_prior) =
            (EdgeStats::load(edge.stats), EdgeStats::load(edge.rave), edge.sqrt_prior());
        let (visits, rave_games) = (own.count() as f32, rave.count() as f32 + doubt);
        let bonus = prior_wins * sqrt_prior;
        let (games, wins) = (
            visits + even_games + bonus,
            own.sum() + parent_value * even_games + (parent_value + 0.5) * bonus,
        );
        let trust = 1.0 + rave_games * rave_fade;
        let mut value =
            (wins * trust + rave.sum() + doubt * parent_value) / (games * trust + rave_games);
        if ucb > 0.0 {
            // An unlikely move counts as nearly tried, so that it can wait.
            let favour = if params.ucb_by_prior { sqrt_prior * sqrt_prior * moves } else { 1.0 };
            value += ucb * (favour / (visits + even_games + (1.0 - favour).max(0.0))).sqrt();
        }
        if puct > 0.0 {
            value += puct * sqrt_prior * sqrt_prior / (1.0 + visits);
        }
        if value > best_value {
            (best, best_value) = (index, value);
        }
    }
    node.edge(best)
}

/// The mean reward of the player who answers `edge`, whose own player expected `parent_value`. A
/// few visits alone would make it swing from 0 to 1.
#[inline(always)]
pub fn value_after(edge: Edge<'_>, parent_value: f32) -> f32 {
    let stats = EdgeStats::load(edge.stats);
    1.0 - (stats.sum() + EXPECTED_GAMES * parent_value) / (stats.count() as f32 + EXPECTED_GAMES)
}
