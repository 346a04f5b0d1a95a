//! Who gets each point of a bare board. Each colour moves first half of the time. History, settings
//! and chance are kept out, so that asking twice cannot give two answers.

use std::sync::Arc;

use crate::config::Config;
use crate::error::Result;
use crate::go::{Color, Game, Position};
use crate::platform::threads::Pool;
use crate::policy::model::Model;
use crate::search::tree::Tree;
use crate::search::window::PlayStyle;
use crate::search::{
    Kernel, Ownership, Results, Search, SearchOptions, SearchParams, SearchPosition, StepLimits,
    kernel,
};

/// A search's simulations times the empty points, which is about half a second's work.
const SEARCH_EFFORT: usize = 300_000;
const MAX_SIMULATIONS: usize = 6000;
const TREE_MB: u32 = 8;

/// By playouts: those that Black begins, and those that White does.
pub fn run_playouts(position: &Position, model: &Model, playouts: usize) -> [Results; 2] {
    let params = Config::default().playout_params();
    Color::BOTH.map(|first| {
        kernel_without_history(position, first).run_playouts(
            model,
            params,
            playouts / 2,
            first as u64,
        )
    })
}

/// The same by tree searches in which both colours play for points.
pub fn search(position: &Position, model: &Arc<Model>) -> Result<[Ownership; 2]> {
    let empty_points = position.size().area() - position.stones().count();
    let half = (SEARCH_EFFORT / empty_points.max(1)).min(MAX_SIMULATIONS) as u64 / 2;
    let params = SearchParams { style: PlayStyle::Points, ..Config::default().search_params() };
    let mut ownership = Color::BOTH.map(|_| Ownership::new(position.size()));
    for first in Color::BOTH {
        let (game, options) = (Game::starting_from(position), SearchOptions::default());
        let root = SearchPosition { game, to_move: first, own: first, options };
        let (mut tree, mut previous) = (Tree::new(TREE_MB)?, None);
        // The first half only finds the moves that matter, so the second's ownership replaces it.
        for seed in 0..2 {
            let mut search =
                Search::new(root.clone(), params, Arc::clone(model), tree, previous, seed);
            while search.playouts() < half {
                let max_playouts = half - search.playouts();
                search.step(&Pool::SINGLE, StepLimits { max_playouts, ..StepLimits::default() })?;
            }
            ownership[first as usize] = search.results().ownership.clone();
            let finished = search.finish();
            (tree, previous) = (finished.0, Some(finished.1));
        }
    }
    Ok(ownership)
}

fn kernel_without_history(position: &Position, first: Color) -> Box<dyn Kernel> {
    kernel(
        &Game::starting_from(position),
        first,
        &SearchOptions::default(),
        Config::default().tier(),
    )
}
