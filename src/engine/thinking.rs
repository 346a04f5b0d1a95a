//! One search from start to end: keep what can be kept of the tree, then run rounds of
//! simulations, and between them fit the window and check the limits.

use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::time::{Duration, Instant};

use super::limits::Limits;
use super::{Analysis, Engine, Watch};
use crate::config::MOST_THREADS;
use crate::error::Result;
use crate::game::Game;
use crate::search::{self, Ban, Brief, Counting, Hints, Job, Kernel, MOST_RAVE_WEIGHT, Results};
use crate::solver::Proof;
use crate::tree::{Summary, Tally, Tree};
use crate::types::{Color, Move, scramble};
use crate::window::{Standing, Window};

/// Simulations in a round. Rounds start short, to fit the window soon, and grow.
const SHORTEST_ROUND: u64 = 128;
/// But each thread gets enough of them to be worth waking.
const SHORTEST_SHARE: u64 = 32;
/// A thread's longest round in simulations times points, which is a few hundredths of a second.
const LONGEST_ROUND: u64 = 50_000;
/// A round of several threads ends by then, in case they have fewer cores than they count on.
const ROUND_TIME: Duration = Duration::from_millis(100);
/// How fast a tree is compacted, on a slow machine.
const BYTES_KEPT_A_SECOND: f64 = 5e8;
/// All counts are halved when the root has this many visits, long before any could overflow.
const MOST_VISITS: u32 = 1 << 23;
// The longest round of the most threads, on the smallest board, has to fit on top of that.
const _: () = assert!(
    (MOST_VISITS as u64 + LONGEST_ROUND / 4 * MOST_THREADS as u64) * (MOST_RAVE_WEIGHT as u64)
        <= Tally::MOST_GAMES
);

/// One search.
#[derive(Clone)]
pub struct Task<'a> {
    pub game: &'a Game,
    pub to_move: Color,
    /// Whose side the engine is on. It ponders with the other to move.
    pub own: Color,
    pub brief: Brief,
    pub limits: Limits,
    pub threads: usize,
    /// What the solver has found, for the analysis to pass on.
    pub proof: Option<Proof>,
}

impl Task<'_> {
    fn round_length(&self, done: u64) -> u64 {
        let threads = self.threads as u64;
        let longest = (LONGEST_ROUND / self.game.size().area() as u64).max(SHORTEST_ROUND);
        (done / 8).clamp(SHORTEST_ROUND.max(SHORTEST_SHARE * threads), longest * threads)
    }

    fn round_deadline(&self) -> Option<Instant> {
        let end = (self.threads > 1).then(|| Instant::now() + ROUND_TIME);
        self.limits.deadline().into_iter().chain(end).min()
    }
}

/// The search that the tree holds.
pub struct Memory {
    game: Game,
    to_move: Color,
    counting: Counting,
    bans: Vec<Ban>,
    window: Window,
}

impl Memory {
    /// The moves from the tree's root to the position of `task`, if the tree can know that.
    fn path_to(&self, task: &Task<'_>) -> Option<Vec<Move>> {
        let Task { game, to_move, ref brief, .. } = *task;
        let terms =
            |game: &Game| (game.rules(), game.komi_with_compensation(), game.start().clone());
        let since = game.moves().strip_prefix(self.game.moves())?;
        let movers = since.iter().map(|&(mover, _)| mover).chain([to_move]);
        let alternates =
            movers.eq([self.to_move, !self.to_move].into_iter().cycle().take(since.len() + 1));
        let is_same_question = terms(game) == terms(&self.game)
            && (self.counting, &self.bans) == (brief.counting, &brief.bans);
        // Bans count their depth from the root. And after a pass, the tree took another one to end
        // the game, which the root may not.
        let can_move_root = self.bans.is_empty() && game.passes() == 0;
        (is_same_question && alternates && (since.is_empty() || can_move_root))
            .then(|| since.iter().map(|&(_, mv)| mv).collect())
    }
}

impl Engine {
    pub(super) fn think(&mut self, task: Task<'_>, watch: &mut Watch<'_>) -> Result<Analysis> {
        let Task { game, to_move, own, ref brief, ref limits, threads, .. } = task;
        let kernel = search::kernel(game, to_move, brief, self.config.tier());
        let (mut seed, config) = (self.seed_for(game), self.config.for_board(game.size()));
        let (design, side) = (self.config.window_design(), (game.size().area() as f32).sqrt());
        let mut window =
            self.replant(&task, &*kernel, seed).unwrap_or(Window::initial(design, side));

        let mut results = Results::new(game.size(), kernel.origin());
        let (mut done, mut hints) = (0, Hints::default());
        while !watch.stop.is_due() && !limits.are_met(done, self.tree.root()) {
            if done > 0 {
                watch.update(|| Analysis::of(&task, &self.tree, &*kernel, &results, window));
                let is_first_fit = done <= task.round_length(0);
                if self.config.prior {
                    // The root's priors follow what the playouts show.
                    hints = Hints::new(&results, game.size(), &config);
                    let sprouts = kernel.sprouts(Some(&self.model), &hints, seed);
                    self.tree_mut().replant(Some(&[]), to_move, &sprouts);
                }
                if is_first_fit || !window.suits(design, &results.leads) {
                    let unsettled = results.ownership.unsettled() as f32;
                    let standing = Standing {
                        leads: &results.leads,
                        side,
                        unsettled,
                        own_sign: own.sign(),
                        temper: self.config.style,
                    };
                    self.move_window(&mut window, Window::fit(design, standing), &*kernel);
                }
            }
            if self.tree.root().moments.count() >= MOST_VISITS {
                self.tree_mut().revise(kernel.origin(), |_| 0.0, 2);
            }
            let simulations = task.round_length(done).min(limits.playouts_left(done));
            let job = Job {
                tree: Arc::clone(&self.tree),
                model: Arc::clone(&self.model),
                config: config.clone(),
                window,
                hints: hints.clone(),
                simulations_left: AtomicI64::new(simulations as i64).into(),
                deadline: task.round_deadline(),
                stop: watch.stop.clone(),
            };
            seed = scramble(seed);
            let kernel = Arc::clone(&kernel);
            let round =
                self.pool.run(threads, move |thread| kernel.search(&job, seed ^ thread as u64))?;
            round.iter().for_each(|of_thread| results.merge(of_thread));
            done = results.leads.total();
        }
        log::debug!(
            "window centred on {:.1}, tree of {} kB",
            window.center(),
            self.tree.bytes_used() >> 10
        );
        let analysis = Analysis::of(&task, &self.tree, &*kernel, &results, window);
        let Brief { counting, bans, .. } = task.brief;
        self.memory = Some(Memory { game: game.clone(), to_move, counting, bans, window });
        Ok(analysis)
    }

    /// Roots the tree at the new position. Returns the window of the visits kept, if any are.
    fn replant(&mut self, task: &Task<'_>, kernel: &dyn Kernel, seed: u64) -> Option<Window> {
        // A tree that grew while the opponent thought can take longer to keep than a move may.
        let to_keep = Duration::from_secs_f64(self.tree.bytes_used() as f64 / BYTES_KEPT_A_SECOND);
        let has_time = to_keep.as_millis() < 20
            || task.limits.deadline().is_none_or(|deadline| Instant::now() + to_keep < deadline);
        let memory = self.memory.take().filter(|_| has_time);
        let path = memory.as_ref().and_then(|memory| memory.path_to(task));
        let codes: Option<Vec<_>> =
            path.map(|path| path.into_iter().map(|mv| kernel.code(mv)).collect());
        let sprouts =
            kernel.sprouts(self.config.prior.then_some(&self.model), &Hints::default(), seed);
        self.tree_mut().replant(codes.as_deref(), task.to_move, &sprouts);
        codes.and(memory).map(|memory| memory.window)
    }

    /// Changes the window, and corrects the rewards in the tree as if they had come through it.
    fn move_window(&mut self, window: &mut Window, fitted: Window, kernel: &dyn Kernel) {
        let old = *window;
        let rate =
            |window: Window, leads: Summary| window.expected_rate(leads.mean, leads.deviation);
        let shift = |leads| rate(fitted, leads) - rate(old, leads);
        let at_root = self.tree.root().moments.summary(kernel.origin()).map_or(0.0, shift);
        // A slight change is not worth a pass over the whole tree.
        if at_root.abs() > 0.01 {
            let divisor = if fitted.has_left(&old) { 2 } else { 1 };
            self.tree_mut().revise(kernel.origin(), shift, divisor);
        }
        *window = fitted;
    }

    /// With a seed set, a search depends on the game alone and not on those played before it.
    pub(super) fn seed_for(&mut self, game: &Game) -> u64 {
        self.entropy = scramble(self.entropy);
        let of_game =
            |seed| scramble(scramble(seed) ^ game.position().hash()) ^ game.moves().len() as u64;
        self.config.seed.map_or(self.entropy, of_game)
    }

    fn tree_mut(&mut self) -> &mut Tree {
        Arc::get_mut(&mut self.tree).expect("threads let go of the tree before a round ends")
    }
}
