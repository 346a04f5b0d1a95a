//! Analysis for a client that also plays from it, by taking the first move or drawing from the
//! policy. So it has to pass when the engine would, and to agree with the count at the end.

use super::driver::RunningSearch;
use super::{Analysis, Engine};
use crate::error::Result;
use crate::go::{Color, Game, Move};
use crate::search::tree::Tree;
use crate::search::{AvoidMoves, Hints, SearchOptions, SearchPosition, kernel};

/// The policy's probability for a legal move that the search leaves out, such as filling an eye.
const MIN_PROBABILITY: f32 = 1e-6;
/// The share of the policy that goes to the engine's own choice as the game ends. The learned
/// features cannot tell whether a game is over.
const ENDING_SHARE: f32 = 0.6;

/// A search with a tree of its own, so that one engine can run several by turns.
pub(crate) struct QuerySearch {
    running: RunningSearch,
}

impl QuerySearch {
    pub fn playouts(&self) -> u64 {
        self.running.search.playouts()
    }

    pub fn position(&self) -> &SearchPosition {
        self.running.search.position()
    }

    /// What has been found, with the move to play first. Its outlooks are forecasts.
    pub fn analysis(&self) -> Analysis {
        let SearchPosition { ref game, to_move, .. } = *self.position();
        let mut analysis = self.running.analysis();
        analysis.candidates.retain(|candidate| game.is_legal(to_move, candidate.mv));
        if let Some(proof) = analysis.proof.filter(|_| !analysis.is_exact) {
            analysis.candidates.sort_by_key(|candidate| candidate.mv != proof.mv);
            analysis.settle(|_| proof.score.points_for(to_move));
        }
        analysis.into_forecast()
    }
}

impl Engine {
    /// Starts a search that will run at most so many `playouts`, in a tree of so many megabytes.
    pub(crate) fn start_query(
        &mut self,
        game: &Game,
        color: Color,
        bans: Vec<AvoidMoves>,
        playouts: u64,
        megabytes: u32,
    ) -> Result<QuerySearch> {
        let mut request = self.untimed_request(game, color, playouts);
        request.options.bans = bans;
        self.forget();
        self.tree = Some(Tree::new(megabytes)?);
        Ok(QuerySearch { running: self.start_untimed(request)? })
    }

    /// Runs one round of at most so many playouts.
    pub(crate) fn step_query(&self, search: &mut QuerySearch, max_playouts: u64) -> Result<()> {
        self.step(&mut search.running, max_playouts)
    }

    /// A probability for every legal move, whatever the search's bans. `analysis` is the search's.
    pub(crate) fn policy(&self, search: &QuerySearch, analysis: &Analysis) -> Vec<(Move, f32)> {
        let SearchPosition { ref game, to_move, ref options, .. } = *search.position();
        let kernel = kernel(game, to_move, &SearchOptions::default(), self.config.tier());
        let ownership = search.running.search.results().ownership.grades();
        let hints = Hints { ownership, ..Hints::default() };
        let priors = kernel.move_priors(Some(&self.model), &hints, 0);
        let prior = |mv| {
            let code = kernel.code(mv);
            priors.iter().find(|it| it.code == code).map_or(0.0, |it| it.prior).max(MIN_PROBABILITY)
        };
        let moves = game.size().points().map(Move::Play).chain([Move::Pass]);
        let legal = moves.filter(|&mv| game.is_legal(to_move, mv));
        let mut policy: Vec<_> = legal.map(|mv| (mv, prior(mv))).collect();

        let is_ending =
            options.bans.is_empty() && (search.running.ending.is_some() || analysis.is_exact);
        let choice = analysis.candidates.first().map(|best| best.mv).filter(|_| is_ending);
        let (total, share) =
            (policy.iter().map(|it| it.1).sum::<f32>(), choice.map_or(0.0, |_| ENDING_SHARE));
        for (mv, probability) in &mut policy {
            *probability *= (1.0 - share) / total;
            *probability += if Some(*mv) == choice { share } else { 0.0 };
        }
        policy
    }
}
