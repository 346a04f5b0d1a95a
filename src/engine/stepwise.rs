//! Searches that the caller runs a round at a time, and may leave between any two rounds.

use super::run::SearchRequest;
use super::time::Limits;
use super::{Analysis, Engine};
use crate::error::Result;
use crate::go::{Color, Game};
use crate::search::{Search, SearchPosition, StepLimits, Stop};
use crate::tactics::solver::Proof;

/// The solver and the judge take a share of a search's time before it starts. Its playouts are
/// reckoned at this speed, and its time is capped to keep the first step short.
const NOMINAL_PLAYOUTS_A_SECOND: f64 = 8000.0;
const MAX_NOMINAL_SECONDS: f64 = 0.1;

/// A search that waits for its next step.
pub(crate) struct PausedSearch {
    pub(super) search: Search,
    proof: Option<Proof>,
}

impl PausedSearch {
    pub(super) fn analysis(&self) -> Analysis {
        Analysis { proof: self.proof, ..Analysis::of(&self.search) }
    }

    fn is_of(&self, game: &Game, color: Color) -> bool {
        let SearchPosition { game: own, to_move, .. } = self.search.position();
        let terms =
            |game: &Game| (game.rule_set(), game.komi_with_compensation(), game.stone_surplus());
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
                self.end_steps();
                self.start_steps(self.stepwise_request(game, color, u64::MAX))?
            }
        };
        self.step(&mut paused, u64::MAX)?;
        Ok(self.paused.insert(paused).analysis())
    }

    /// Takes the tree back from a paused search, so that the next search can use what is in it.
    pub(super) fn end_steps(&mut self) {
        if let Some(paused) = self.paused.take() {
            self.finish_search(paused.search);
        }
    }

    pub(super) fn stepwise_request<'a>(
        &self,
        game: &'a Game,
        color: Color,
        playouts: u64,
    ) -> SearchRequest<'a> {
        let seconds = (playouts as f64 / NOMINAL_PLAYOUTS_A_SECOND).min(MAX_NOMINAL_SECONDS);
        self.request(game, color, Limits::seconds(Some(seconds)))
    }

    pub(super) fn start_steps(&mut self, request: SearchRequest<'_>) -> Result<PausedSearch> {
        let proof = self.quick_proof(&request, &Stop::default());
        // The nominal time is no reason to give up a large tree.
        let request = SearchRequest { limits: Limits::seconds(None), ..request };
        Ok(PausedSearch { search: self.start_search(request)?, proof })
    }

    /// One round on all threads.
    pub(super) fn step(&self, paused: &mut PausedSearch, max_playouts: u64) -> Result<()> {
        let threads = self.pool.threads();
        paused.search.step(&self.pool, StepLimits { threads, max_playouts, ..Default::default() })
    }
}
