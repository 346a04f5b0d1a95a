//! The one way in which the engine drives a search: start it, step it a round at a time, finish it.
//!
//! A move or an analysis steps until its limits are met. An app, or the JSON protocol, may instead
//! leave a search between any two steps.

use std::sync::Arc;
use std::time::Duration;

use super::ending::Ending;
use super::time::{Limits, Progress};
use super::{Analysis, Engine, Watch};
use crate::error::Result;
use crate::go::{Color, Game, scramble};
use crate::platform::time::Instant;
use crate::search::tree::Tree;
use crate::search::{Search, SearchOptions, SearchPosition, StepLimits, Stop};
use crate::tactics::solver::Proof;

/// How fast a tree is compacted, on a slow machine.
const BYTES_KEPT_A_SECOND: f64 = 5e8;
/// The solver and the count take a share of a search's time before it starts. A search that the
/// caller steps has no time limit, so one is worked out from its playouts at this speed, and is
/// capped to keep the first step short.
const NOMINAL_PLAYOUTS_A_SECOND: f64 = 8000.0;
const MAX_NOMINAL_SECONDS: f64 = 0.1;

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
    /// The rules for the end of the game, if the analysis has to follow them.
    pub ending: Option<Ending>,
}

/// A search that has been started and not finished. It holds the engine's tree until then.
pub(crate) struct RunningSearch {
    pub(super) search: Search,
    proof: Option<Proof>,
    pub(super) ending: Option<Ending>,
}

impl RunningSearch {
    pub(super) fn analysis(&self) -> Analysis {
        let mut analysis = Analysis { proof: self.proof, ..Analysis::of(&self.search) };
        if let Some(ending) = &self.ending {
            ending.conclude(&self.search.position().game, &mut analysis, None);
        }
        analysis
    }

    fn is_of(&self, game: &Game, color: Color) -> bool {
        let SearchPosition { game: own, to_move, .. } = self.search.position();
        let terms =
            |game: &Game| (game.rules(), game.komi_with_compensation(), game.stone_surplus());
        (*to_move, own.moves(), own.start(), terms(own))
            == (color, game.moves(), game.start(), terms(game))
    }
}

impl Engine {
    /// Searches for a few hundredths of a second with `color` to move, and returns all that has
    /// been found so far.
    ///
    /// The next call goes on with the same search if the position is the same. So an app shows each
    /// result, and cancels by not calling again. The configured time and playouts do not apply.
    ///
    /// ```
    /// # use mokumado::{Color, Config, Engine, Game, Size};
    /// # let (mut engine, game) = (Engine::new(Config::default())?, Game::new(Size::square(9)?));
    /// loop {
    ///     let analysis = engine.analyze_step(&game, Color::Black)?;
    ///     println!("{} looks best", analysis.candidates[0].mv);
    ///     if analysis.playouts >= 500 {
    ///         break;
    ///     }
    /// }
    /// # Ok::<(), mokumado::Error>(())
    /// ```
    pub fn analyze_step(&mut self, game: &Game, color: Color) -> Result<Analysis> {
        let mut paused = match self.paused.take_if(|paused| paused.is_of(game, color)) {
            Some(paused) => paused,
            None => {
                self.finish_paused();
                self.start_untimed(self.untimed_request(game, color, u64::MAX))?
            }
        };
        self.step(&mut paused, u64::MAX)?;
        Ok(self.paused.insert(paused).analysis())
    }

    /// Runs a search until its limits are met, or `watch` stops it.
    pub(super) fn search(
        &mut self,
        request: SearchRequest<'_>,
        watch: &mut Watch<'_>,
    ) -> Result<Analysis> {
        let SearchRequest { limits, threads, .. } = request;
        let (mut running, since) = (self.start(request)?, Instant::now());
        loop {
            let playouts = running.search.playouts();
            if watch.stop.is_due() || limits.are_met(&Progress::of(&running.search, since)) {
                let analysis = running.analysis();
                self.finish(running);
                return Ok(analysis);
            }
            if playouts > 0 {
                watch.update(|| running.analysis());
            }
            let max_playouts = limits.playouts_left(playouts);
            let (deadline, stop) = (limits.deadline(), watch.stop.clone());
            running
                .search
                .step(&self.pool, StepLimits { threads, max_playouts, deadline, stop })?;
        }
    }

    /// Takes the tree back from a paused search, so that the next search can use what is in it.
    pub(super) fn finish_paused(&mut self) {
        if let Some(paused) = self.paused.take() {
            self.finish(paused);
        }
    }

    /// The request for a search that its caller will step for at most so many `playouts`.
    pub(super) fn untimed_request<'a>(
        &self,
        game: &'a Game,
        color: Color,
        playouts: u64,
    ) -> SearchRequest<'a> {
        let seconds = (playouts as f64 / NOMINAL_PLAYOUTS_A_SECOND).min(MAX_NOMINAL_SECONDS);
        self.request(game, color, Limits::seconds(Some(seconds)))
    }

    /// Starts such a search, after a quick try for a proof and a look at the game's end.
    pub(super) fn start_untimed(&mut self, request: SearchRequest<'_>) -> Result<RunningSearch> {
        let request = self.prepare_analysis(request, &Stop::default());
        // The nominal time is no reason to give up a large tree.
        let request = SearchRequest { limits: Limits::seconds(None), ..request };
        self.start(request)
    }

    /// One round on all threads.
    pub(super) fn step(&self, running: &mut RunningSearch, max_playouts: u64) -> Result<()> {
        let threads = self.pool.threads();
        running.search.step(&self.pool, StepLimits { threads, max_playouts, ..Default::default() })
    }

    fn start(&mut self, request: SearchRequest<'_>) -> Result<RunningSearch> {
        let SearchRequest { game, to_move, own, options, limits, proof, ending, .. } = request;
        let tree = self.tree.take().map_or_else(|| Tree::new(self.config.memory), Ok)?;
        // A tree that grew while the opponent thought can take longer to keep than a move may.
        let to_keep = Duration::from_secs_f64(tree.bytes_used() as f64 / BYTES_KEPT_A_SECOND);
        let has_time = to_keep.as_millis() < 20
            || limits.deadline().is_none_or(|deadline| Instant::now() + to_keep < deadline);
        let previous = self.previous.take().filter(|_| has_time);
        let position = SearchPosition { game: game.clone(), to_move, own, options };
        let (params, model) = (self.config.search_params(), Arc::clone(&self.model));
        let search = Search::new(position, params, model, tree, previous, self.seed_for(game));
        Ok(RunningSearch { search, proof, ending })
    }

    fn finish(&mut self, RunningSearch { search, .. }: RunningSearch) {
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
