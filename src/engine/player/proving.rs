//! When the solver is asked, and what becomes of its answer.

use crate::engine::driver::SearchRequest;
use crate::engine::ending::Ending;
use crate::engine::{Engine, MoveRequest};
use crate::go::{Color, Game, Move};
use crate::platform::time::Instant;
use crate::search::{Scoring, Stop};
use crate::tactics::solver::{self, Effort, Proof};

/// With more open points than this, a proof is too rare to try for before every search.
const OPEN_POINTS: usize = 12;
/// The limits when a proof is asked for, or has been promised. The nodes take about half a second.
const MAX_OPEN_POINTS: usize = 24;
const AMPLE_NODES: u64 = 1_000_000;

impl Engine {
    /// The result of perfect play with `color` to move, if the solver can prove it.
    pub fn solve(&mut self, game: &Game, color: Color) -> Option<Proof> {
        self.solve_until(game, color, &Stop::default())
    }

    pub(crate) fn solve_until(&mut self, game: &Game, color: Color, stop: &Stop) -> Option<Proof> {
        let proof = self.try_proof(game, color, true, &|| stop.is_due())?;
        Some(self.without_needless_stone(proof, MoveRequest::plain(game, color), f64::INFINITY))
    }

    /// A proof for the position of `request`, if one comes cheaply.
    pub(in crate::engine) fn quick_proof(
        &mut self,
        request: &SearchRequest<'_>,
        stop: &Stop,
    ) -> Option<Proof> {
        let SearchRequest { game, to_move, ref options, ref limits, .. } = *request;
        let is_off = self.config.solver_nodes == 0 || self.config.playouts == Some(0);
        if is_off || !options.bans.is_empty() || options.scoring == Scoring::Either {
            return None;
        }
        // What has been proven once must not be left to chance a move later.
        let is_promised = self.proven.as_ref().is_some_and(|proven| {
            proven.start() == game.start() && game.moves().starts_with(proven.moves())
        });
        let (start, share) = (Instant::now(), if is_promised { 0.5 } else { 0.1 });
        let is_late = |most| start.elapsed().as_secs_f64() > share * most;
        let is_interrupted = || stop.is_due() || limits.most().is_some_and(is_late);
        let proof = self.try_proof(game, to_move, is_promised, &is_interrupted)?;
        let seconds = limits.most().unwrap_or(f64::INFINITY);
        Some(self.without_needless_stone(proof, MoveRequest::plain(game, to_move), share * seconds))
    }

    fn try_proof(
        &mut self,
        game: &Game,
        color: Color,
        is_wanted: bool,
        is_interrupted: &dyn Fn() -> bool,
    ) -> Option<Proof> {
        let nodes = u64::from(self.config.solver_nodes);
        let (open_points, nodes) = match is_wanted {
            true => (MAX_OPEN_POINTS, nodes.max(AMPLE_NODES)),
            false => (OPEN_POINTS, nodes),
        };
        let proof = solver::solve(game, color, Effort { open_points, nodes, is_interrupted });
        self.proven = proof.map(|_| game.clone());
        proof
    }

    /// The solver plays on until nothing is left to dispute. Where a pass is proven to be as good,
    /// and the count already gives that score, people pass.
    fn without_needless_stone(&self, proof: Proof, turn: MoveRequest<'_>, seconds: f64) -> Proof {
        let is_finished = || {
            let ending =
                Ending::new(turn, &self.judge_roughly(turn.game, seconds), self.scoring(turn.game));
            ending.is_finished_with(proof.score.points_for(turn.color))
        };
        let passes = proof.mv != Move::Pass && proof.is_settled && is_finished();
        if passes { Proof { mv: Move::Pass, ..proof } } else { proof }
    }
}
