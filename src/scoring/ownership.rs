//! Who gets each point of a bare board. Each colour moves first half of the time. History, settings
//! and chance are kept out, so that asking twice cannot give two answers.

use std::sync::Arc;
use std::sync::atomic::AtomicI64;

use crate::config::Config;
use crate::error::Result;
use crate::go::{Color, Game, Position};
use crate::policy::model::Model;
use crate::search::tree::Tree;
use crate::search::window::Window;
use crate::search::{
    Hints, Histogram, Kernel, Ownership, Results, Round, SearchOptions, SearchParams, Stop, kernel,
};

/// A search's simulations times the empty points, which is about half a second's work.
const SEARCH_EFFORT: usize = 300_000;
const MAX_SIMULATIONS: usize = 6000;
const TREE_MB: u32 = 8;

/// By playouts: those that Black begins, and those that White does.
pub fn run_playouts(position: &Position, model: &Model, playouts: usize) -> [Results; 2] {
    let params = Config::default().playout_params();
    Color::BOTH
        .map(|first| bare(position, first).run_playouts(model, params, playouts / 2, first as u64))
}

/// The same by tree searches in which both colours play for points, in a game of such `leads`.
pub fn search(
    position: &Position,
    model: &Arc<Model>,
    leads: &Histogram,
) -> Result<[Ownership; 2]> {
    let empty_points = position.size().area() - position.stones().count();
    let simulations = (SEARCH_EFFORT / empty_points.max(1)).min(MAX_SIMULATIONS);
    let mut ownership = Color::BOTH.map(|_| Ownership::new(position.size()));
    for first in Color::BOTH {
        let (kernel, mut tree) = (bare(position, first), Tree::new(TREE_MB)?);
        tree.reroot(None, first, &kernel.move_priors(Some(model), &Hints::default(), 0));
        let tree = Arc::new(tree);
        let half = |seed| {
            let round = Round {
                tree: Arc::clone(&tree),
                model: Arc::clone(model),
                // No hints are made from its results.
                params: SearchParams {
                    prior_deviation: 0.0,
                    prior_swing: 0.0,
                    ..Config::default().search_params()
                },
                window: Window::for_points(leads),
                hints: Hints::default(),
                simulations_left: AtomicI64::new(simulations as i64 / 2).into(),
                deadline: None,
                stop: Stop::default(),
            };
            kernel.search(&round, seed).ownership
        };
        // The first half only finds the moves that matter.
        half(0);
        ownership[first as usize] = half(1);
    }
    Ok(ownership)
}

fn bare(position: &Position, first: Color) -> Arc<dyn Kernel> {
    kernel(
        &Game::starting_from(position),
        first,
        &SearchOptions::default(),
        Config::default().tier(),
    )
}
