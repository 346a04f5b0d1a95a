//! Monte-Carlo tree search from one position, run a round at a time.
//!
//! A [`Search`] is made, stepped and asked for its tree and statistics. It owns all that it needs,
//! so the caller may leave it between any two steps and come back later, or never.

mod evaluate;
mod expand;
mod hints;
mod kernel;
mod local_reward;
mod narrow;
mod options;
mod params;
mod rave;
mod reuse;
mod root;
mod round;
mod select;
mod simulation;
mod stats;
mod superko;
#[cfg(test)]
mod tests;
pub mod tree;
pub mod window;

use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::time::Duration;

pub use evaluate::Scoring;
pub use hints::Hints;
pub use kernel::{Kernel, kernel};
pub use options::{AvoidMoves, SearchOptions, SearchPosition};
pub use params::SearchParams;
pub use reuse::PreviousSearch;
pub use round::Stop;
pub use stats::{Histogram, Ownership, Results};

use self::rave::MAX_RAVE_WEIGHT;
use self::round::Round;
use self::stats::FarOwnership;
use self::tree::{EdgeStats, ScoreSummary, Tree};
use self::window::{FitInput, Window};
use crate::error::Result;
use crate::evaluation::Evaluator;
use crate::go::scramble;
use crate::platform::threads::{MAX_THREADS, Pool};
use crate::platform::time::Instant;
use crate::policy::model::Model;

/// Simulations in a round. Rounds start short, to fit the window soon, and grow.
const SHORTEST_ROUND: u64 = 128;
/// But each thread gets enough of them to be worth waking.
const SHORTEST_SHARE: u64 = 32;
/// A thread's longest round in simulations times points, which is a few hundredths of a second.
const LONGEST_ROUND: u64 = 50_000;
/// A round of several threads ends by then, in case they have fewer cores than they count on.
const ROUND_TIME: Duration = Duration::from_millis(100);
/// All counts are halved when the root has this many visits, long before any could overflow.
const MAX_VISITS: u32 = 1 << 23;
// The longest round of the most threads, on the smallest board, has to fit on top of that.
const _: () = assert!(
    (MAX_VISITS as u64 + LONGEST_ROUND / 4 * MAX_THREADS as u64) * (MAX_RAVE_WEIGHT as u64)
        <= EdgeStats::MAX_GAMES
);

/// What may end a round before its usual length.
#[derive(Clone)]
pub struct StepLimits {
    /// How many of the pool's threads take part.
    pub threads: usize,
    pub max_playouts: u64,
    pub deadline: Option<Instant>,
    pub stop: Stop,
}

impl Default for StepLimits {
    /// A whole round on the caller's thread.
    fn default() -> Self {
        Self { threads: 1, max_playouts: u64::MAX, deadline: None, stop: Stop::default() }
    }
}

/// One search, with all that it keeps from round to round.
pub struct Search {
    position: SearchPosition,
    params: SearchParams,
    model: Arc<Model>,
    kernel: Box<dyn Kernel>,
    tree: Tree,
    window: Window,
    hints: Hints,
    results: Results,
    seed: u64,
}

impl Search {
    /// Roots `tree` at `position`. If the tree holds the `previous` search, and the game has gone
    /// on along one of its lines, that subtree is kept.
    pub fn new(
        position: SearchPosition,
        params: SearchParams,
        model: Arc<Model>,
        mut tree: Tree,
        previous: Option<PreviousSearch>,
        seed: u64,
    ) -> Self {
        let SearchPosition { ref game, to_move, ref options, .. } = position;
        let params = params.for_board(game.size());
        let kernel = kernel(game, to_move, options, params.tier);
        let path = previous.as_ref().and_then(|previous| previous.path_to(&position));
        let (window, mut hints) = match previous.zip(path.as_ref()) {
            Some((previous, path)) => (previous.window, previous.hints.after(path, game.size())),
            None => (Window::initial(params.window, position.side()), Hints::default()),
        };
        let codes: Option<Vec<_>> =
            path.map(|path| path.into_iter().map(|mv| kernel.code(mv)).collect());
        let priors = kernel.root_priors(
            params.prior.then_some(&model),
            &hints,
            params.playout.fight_nodes,
            seed,
        );
        tree.reroot(codes.as_deref(), to_move, &priors);
        let kept = hints.far_ownership.take();
        hints.far_ownership = params.local_rewards.then(|| {
            let mut far_ownership = kept.unwrap_or_else(|| FarOwnership::new(game.size()));
            for (point, owner) in Evaluator::embedded().ownership(game, to_move) {
                far_ownership.top_up(point, to_move.sign() * owner, params.local_start as f32);
            }
            far_ownership
        });
        let mut results = Results::new(game.size(), kernel.origin());
        results.far_ownership = hints.far_ownership.clone();
        Self { position, params, model, kernel, tree, window, hints, results, seed }
    }

    /// Runs one round of simulations, which takes a few hundredths of a second at most.
    pub fn step(&mut self, pool: &Pool, limits: StepLimits) -> Result<()> {
        let StepLimits { threads, max_playouts, deadline, stop } = limits;
        if self.playouts() > 0 {
            self.renew_hints();
            let is_first_fit = self.playouts() <= self.round_length(0, threads);
            if is_first_fit || !self.window.suits(self.params.window, &self.results.leads) {
                self.fit_window();
            }
        }
        if self.tree.root().scores.count() >= MAX_VISITS {
            let origin = self.kernel.origin();
            self.tree.revise(origin, |_| 0.0, 2);
        }
        let simulations = self.round_length(self.playouts(), threads).min(max_playouts);
        let round_end = (threads > 1).then(|| Instant::now() + ROUND_TIME);
        self.seed = scramble(self.seed);
        let round = self.round(simulations, deadline.into_iter().chain(round_end).min(), stop);
        let search = |thread| self.kernel.search(&round, self.seed ^ thread);
        let results = pool.run(0..threads as u64, search)?;
        results.iter().for_each(|of_thread| self.results.merge(of_thread));
        Ok(())
    }

    /// Gives the tree back, with what a later search needs in order to keep part of it.
    pub fn finish(self) -> (Tree, PreviousSearch) {
        let Self { tree, position, window, hints, .. } = self;
        (tree, PreviousSearch { position, window, hints })
    }

    /// The simulations of this search, without those kept from an earlier one.
    pub fn playouts(&self) -> u64 {
        self.results.leads.total()
    }

    pub fn position(&self) -> &SearchPosition {
        &self.position
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    pub fn kernel(&self) -> &dyn Kernel {
        &*self.kernel
    }

    pub fn results(&self) -> &Results {
        &self.results
    }

    pub fn window(&self) -> Window {
        self.window
    }

    fn round(&self, simulations: u64, deadline: Option<Instant>, stop: Stop) -> Round<'_> {
        Round {
            tree: &self.tree,
            model: &self.model,
            params: self.params.for_memory(self.tree.share_used()),
            window: self.window,
            hints: &self.hints,
            simulations_left: AtomicI64::new(simulations as i64).into(),
            deadline,
            stop,
        }
    }

    fn round_length(&self, done: u64, threads: usize) -> u64 {
        let (threads, area) = (threads as u64, self.position.game.size().area() as u64);
        let longest = (LONGEST_ROUND / area).max(SHORTEST_ROUND);
        (done / 8).clamp(SHORTEST_ROUND.max(SHORTEST_SHARE * threads), longest * threads)
    }

    /// Lets the hints, and with them the root's priors, follow what the playouts have shown so far.
    fn renew_hints(&mut self) {
        self.hints = Hints::new(&self.results, self.position.game.size(), &self.params);
        if !self.params.prior {
            return;
        }
        let priors = self.kernel.root_priors(
            Some(&self.model),
            &self.hints,
            self.params.playout.fight_nodes,
            self.seed,
        );
        let to_move = self.position.to_move;
        self.tree.reroot(Some(&[]), to_move, &priors);
    }

    /// Fits the window anew, and corrects the rewards in the tree as if they had come through it.
    fn fit_window(&mut self) {
        let input = FitInput {
            leads: &self.results.leads,
            side: self.position.side(),
            unsettled: self.results.ownership.unsettled() as f32,
            own_sign: self.position.own.sign(),
            style: self.params.style,
        };
        let (old, fitted) = (self.window, Window::fit(self.params.window, input));
        let rate =
            |window: Window, leads: ScoreSummary| window.expected_rate(leads.mean, leads.deviation);
        let (shift, origin) =
            (|leads| rate(fitted, leads) - rate(old, leads), self.kernel.origin());
        // A slight change is not worth a pass over the whole tree.
        if self.tree.root().scores.summary(origin).map_or(0.0, shift).abs() > 0.01 {
            let divisor = if fitted.has_left(&old) { 2 } else { 1 };
            self.tree.revise(origin, shift, divisor);
        }
        self.window = fitted;
    }
}
