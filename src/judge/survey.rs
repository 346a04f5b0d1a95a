//! Who gets each point of a bare board. Each colour moves first half of the time. History, settings
//! and chance are kept out, so that asking twice cannot give two answers.

use std::sync::Arc;
use std::sync::atomic::AtomicI64;

use crate::config::Config;
use crate::error::Result;
use crate::game::{Game, Position};
use crate::model::Model;
use crate::playout::Ownership;
use crate::search::{Brief, Hints, Job, Kernel, Results, Stop, kernel};
use crate::tree::Tree;
use crate::types::Color;
use crate::window::{Histogram, Window};

/// A search's simulations times the empty points, which is about half a second's work.
const SEARCH_EFFORT: usize = 300_000;
const MOST_SIMULATIONS: usize = 6000;
const TREE_MB: u32 = 8;

/// By playouts.
pub fn survey(position: &Position, model: &Model, playouts: usize) -> Results {
    let style = Config::default().playout_style();
    let [mut results, more] = Color::BOTH
        .map(|first| bare(position, first).survey(model, style, playouts / 2, first as u64));
    results.merge(&more);
    results
}

/// By tree searches in which both colours play for points, in a game of such `leads`.
pub fn search(position: &Position, model: &Arc<Model>, leads: &Histogram) -> Result<Ownership> {
    let empty_points = position.size().area() - position.stones().count();
    let simulations = (SEARCH_EFFORT / empty_points.max(1)).min(MOST_SIMULATIONS);
    let mut ownership = Ownership::new(position.size());
    for first in Color::BOTH {
        let (kernel, mut tree) = (bare(position, first), Tree::new(TREE_MB)?);
        tree.replant(None, first, &kernel.sprouts(Some(model), &Hints::default(), 0));
        let tree = Arc::new(tree);
        let half = |seed| {
            let job = Job {
                tree: Arc::clone(&tree),
                model: Arc::clone(model),
                // No hints are made from its results.
                config: Config { prior_deviation: 0.0, prior_swing: 0.0, ..Config::default() },
                window: Window::for_points(leads),
                hints: Hints::default(),
                simulations_left: AtomicI64::new(simulations as i64 / 2).into(),
                deadline: None,
                stop: Stop::default(),
            };
            kernel.search(&job, seed).ownership
        };
        // The first half only finds the moves that matter.
        half(0);
        ownership.merge(&half(1));
    }
    Ok(ownership)
}

fn bare(position: &Position, first: Color) -> Arc<dyn Kernel> {
    kernel(&Game::starting_from(position), first, &Brief::default(), Config::default().tier())
}
