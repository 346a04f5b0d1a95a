//! Which move to try next: UCT with RAVE, biased by the prior.

use crate::config::Config;
use crate::tree::{Edge, Node, Tally};

/// Keeps a move without any games from dividing by zero, and makes UCB1 try it first.
const NO_GAMES: f32 = 1e-9;

/// The edge of highest value. docs/search.md gives the formula. `usual` is the mover's mean
/// reward here, which is what is expected of a move until more is known.
#[inline(always)]
pub fn select<'a>(node: Node<'a>, config: &Config, usual: f32) -> Edge<'a> {
    let parent_visits = (node.moments.count() + 1) as f32;
    let ucb =
        if config.ucb > 0.0 { config.ucb * libm::logf(parent_visits + 1.0).sqrt() } else { 0.0 };
    let puct = config.puct * parent_visits.sqrt();
    let rave_fade = if config.rave > 0.0 { 1.0 / config.rave } else { 0.0 };
    let moves = node.edges().len() as f32;
    let even_games = config.prior_games + NO_GAMES;

    let usual = 0.5 + config.prior_anchor * (usual - 0.5);
    let doubt = if config.rave > 0.0 { config.rave_doubt * parent_visits } else { 0.0 };

    let (mut best, mut best_value) = (0, f32::MIN);
    for (index, edge) in node.edges().enumerate() {
        let (own, rave, sqrt_prior) =
            (Tally::load(edge.tally), Tally::load(edge.rave), edge.sqrt_prior());
        let (visits, rave_games) = (own.count() as f32, rave.count() as f32 + doubt);
        let bonus = config.prior_wins * sqrt_prior;
        let (games, wins) =
            (visits + even_games + bonus, own.sum() + usual * even_games + (usual + 0.5) * bonus);
        let trust = 1.0 + rave_games * rave_fade;
        let mut value = (wins * trust + rave.sum() + doubt * usual) / (games * trust + rave_games);
        if ucb > 0.0 {
            // An unlikely move counts as nearly tried, so that it can wait.
            let favour = if config.ucb_by_prior { sqrt_prior * sqrt_prior * moves } else { 1.0 };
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
