//! Runs a search to its limits on the engine's threads and tree.

use std::sync::Arc;
use std::time::Duration;

use super::time::Limits;
use super::{Analysis, Engine, Watch};
use crate::error::Result;
use crate::go::{Color, Game, scramble};
use crate::platform::time::Instant;
use crate::search::tree::Tree;
use crate::search::{Search, SearchOptions, SearchPosition, StepLimits};
use crate::tactics::solver::Proof;

/// How fast a tree is compacted, on a slow machine.
const BYTES_KEPT_A_SECOND: f64 = 5e8;

/// A position to search, and for how long.
#[derive(Clone)]
pub struct SearchRequest<'a> {
    pub game: &'a Game,
    pub to_move: Color,
    /// Whose side the engine is on. It ponders with the other to move.
    pub own: Color,
    pub options: SearchOptions,
    pub limits: Limits,
    pub threads: usize,
    /// What the solver has found, for the analysis to pass on.
    pub proof: Option<Proof>,
}

impl Engine {
    pub(super) fn search(
        &mut self,
        request: SearchRequest<'_>,
        watch: &mut Watch<'_>,
    ) -> Result<Analysis> {
        let SearchRequest { limits, threads, proof, .. } = request;
        let analysis = |search: &Search| Analysis { proof, ..Analysis::of(search) };
        let mut search = self.start_search(request)?;
        while !watch.stop.is_due() && !limits.are_met(search.playouts(), search.tree().root()) {
            if search.playouts() > 0 {
                watch.update(|| analysis(&search));
            }
            let max_playouts = limits.playouts_left(search.playouts());
            let (deadline, stop) = (limits.deadline(), watch.stop.clone());
            search.step(&self.pool, StepLimits { threads, max_playouts, deadline, stop })?;
        }
        let analysis = analysis(&search);
        self.finish_search(search);
        Ok(analysis)
    }

    /// A search that has the engine's tree until [`Self::finish_search`].
    pub(super) fn start_search(&mut self, request: SearchRequest<'_>) -> Result<Search> {
        let SearchRequest { game, to_move, own, options, limits, .. } = request;
        let tree = self.tree.take().map_or_else(|| Tree::new(self.config.memory), Ok)?;
        // A tree that grew while the opponent thought can take longer to keep than a move may.
        let to_keep = Duration::from_secs_f64(tree.bytes_used() as f64 / BYTES_KEPT_A_SECOND);
        let has_time = to_keep.as_millis() < 20
            || limits.deadline().is_none_or(|deadline| Instant::now() + to_keep < deadline);
        let previous = self.previous.take().filter(|_| has_time);
        let position = SearchPosition { game: game.clone(), to_move, own, options };
        let (params, model) = (self.config.search_params(), Arc::clone(&self.model));
        Ok(Search::new(position, params, model, tree, previous, self.seed_for(game)))
    }

    pub(super) fn finish_search(&mut self, search: Search) {
        let (center, kilobytes) = (search.window().center(), search.tree().bytes_used() >> 10);
        log::debug!("window centred on {center:.1}, tree of {kilobytes} kB");
        let (tree, previous) = search.finish();
        (self.tree, self.previous) = (Some(tree), Some(previous));
    }

    /// With a seed set, a search depends on the game alone and not on those played before it.
    pub(super) fn seed_for(&mut self, game: &Game) -> u64 {
        self.entropy = scramble(self.entropy);
        let of_game =
            |seed| scramble(scramble(seed) ^ game.position().hash()) ^ game.moves().len() as u64;
        self.config.seed.map_or(self.entropy, of_game)
    }
}
