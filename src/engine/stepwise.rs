//! An analysis that the caller runs a round at a time, on its own thread.

use super::time::Limits;
use super::{Analysis, Engine};
use crate::error::Result;
use crate::go::{Color, Game};
use crate::search::{Search, SearchPosition, StepLimits, Stop};
use crate::tactics::solver::Proof;

/// A search that waits for its next step. It has the engine's tree.
pub(super) struct PausedSearch {
    search: Search,
    proof: Option<Proof>,
}

impl PausedSearch {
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
            None => self.start_steps(game, color)?,
        };
        let limits = StepLimits { threads: self.pool.threads(), ..StepLimits::default() };
        paused.search.step(&self.pool, limits)?;
        let analysis = Analysis { proof: paused.proof, ..Analysis::of(&paused.search) };
        self.paused = Some(paused);
        Ok(analysis)
    }

    /// Takes the tree back from a paused search, so that the next search can use what is in it.
    pub(super) fn end_steps(&mut self) {
        if let Some(paused) = self.paused.take() {
            let (tree, previous) = paused.search.finish();
            (self.tree, self.previous) = (Some(tree), Some(previous));
        }
    }

    fn start_steps(&mut self, game: &Game, color: Color) -> Result<PausedSearch> {
        self.end_steps();
        // The solver takes a tenth of a search's time, which keeps the first step short too.
        let request = self.request(game, color, Limits::seconds(Some(0.5)));
        let proof = self.quick_proof(&request, &Stop::default());
        let position = SearchPosition {
            game: game.clone(),
            to_move: color,
            own: color,
            options: request.options,
        };
        let tree = self.tree.take().map_or_else(|| super::Tree::new(self.config.memory), Ok)?;
        let (params, seed) = (self.config.search_params(), self.seed_for(game));
        let search = Search::new(position, params, self.model(), tree, self.previous.take(), seed);
        Ok(PausedSearch { search, proof })
    }
}
