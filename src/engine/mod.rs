//! The engine: threads, tree and weights, and the decisions made with them.

mod analysis;
mod choice;
mod ending;
mod estimate;
mod level;
mod limits;
mod mirror;
mod pool;
mod proving;
mod resignation;
mod thinking;
mod watch;

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use parking_lot::Mutex;

pub use analysis::{Analysis, Candidate, Outlook, ScoreWindow};
pub use choice::Decision;
pub(crate) use choice::Turn;
pub(crate) use pool::STACK_BYTES;
pub(crate) use watch::Watch;

use self::limits::Limits;
use self::pool::Pool;
use self::resignation::Despair;
use self::thinking::{Memory, Task};
use crate::config::Config;
use crate::error::Result;
use crate::game::{Game, Position};
use crate::judge::{Fates, Strength, Verdict};
use crate::model::Model;
use crate::search::{Ban, Brief, Counting, Hints, Results, kernel};
use crate::tree::Tree;
use crate::types::{Color, Move};

/// An opponent who takes longer than this may be gone for days.
const MOST_SECONDS_PONDERING: f64 = 300.0;

/// A player and analyst. It plays by the rules and komi of the [`Game`] that it is shown, and
/// keeps its tree for as long as each game continues the last.
pub struct Engine {
    config: Config,
    model: Arc<Model>,
    tree: Arc<Tree>,
    pool: Pool<Results>,
    memory: Option<Memory>,
    /// The board judged last. A pass, the count and the dead stones all ask about the same one.
    judged: Mutex<Option<(Position, Fates)>>,
    /// The game as it stood at the last try for a proof, if that succeeded.
    proven: Option<Game>,
    despair: Despair,
    entropy: u64,
}

impl Engine {
    /// Loads the weights, reserves the tree and starts the threads.
    pub fn new(config: Config) -> Result<Self> {
        Self::with_model(config.load_model()?, config)
    }

    pub(crate) fn with_model(model: Arc<Model>, config: Config) -> Result<Self> {
        Ok(Self {
            model,
            tree: Arc::new(Tree::new(config.memory)?),
            pool: Pool::new(config.thread_count())?,
            memory: None,
            judged: Mutex::default(),
            proven: None,
            despair: Despair::default(),
            entropy: RandomState::new().hash_one(0),
            config,
        })
    }

    /// The settings in force.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Changes one setting, and forgets the tree if that is a change. After an error nothing has changed.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let mut config = self.config.clone();
        config.set(key, value)?;
        if config == self.config {
            return Ok(());
        }
        // Only one setting differs, so at most one of these runs.
        if config.weights != self.config.weights {
            self.model = config.load_model()?;
            self.judged = Mutex::default();
        }
        if config.memory != self.config.memory {
            self.tree = Arc::new(Tree::new(config.memory)?);
        }
        if config.threads != self.config.threads {
            self.pool = Pool::new(config.thread_count())?;
        }
        self.config = config;
        self.forget();
        Ok(())
    }

    /// Searches within the configured limits and decides what `color` does next.
    pub fn best_move(&mut self, game: &Game, color: Color) -> Result<Decision> {
        Ok(self.decide(Turn::plain(game, color), &mut Watch::default())?.0)
    }

    /// Searches within the configured limits, with `color` to move. A level does not weaken this.
    pub fn analyze(&mut self, game: &Game, color: Color) -> Result<Analysis> {
        self.analyze_watched(game, color, &mut Watch::default())
    }

    /// Finds the dead stones and counts the game as if it ended now.
    pub fn judge(&self, game: &Game) -> Verdict {
        let mut judged = self.judged.lock();
        judged.take_if(|(position, _)| position != game.position());
        let judge = || (game.position().clone(), Fates::of(game.position(), &self.model));
        Verdict::new(game, judged.get_or_insert_with(judge).1.clone())
    }

    /// Every string of stones with its chance to survive, by the playouts of [`Self::judge`].
    pub fn strings(&self, game: &Game) -> Vec<Strength> {
        self.judge(game).strengths(game.position())
    }

    /// Forgets the tree of the earlier searches.
    pub fn forget(&mut self) {
        self.memory = None;
    }

    pub(crate) fn model(&self) -> Arc<Model> {
        Arc::clone(&self.model)
    }

    pub(crate) fn analyze_watched(
        &mut self,
        game: &Game,
        color: Color,
        watch: &mut Watch<'_>,
    ) -> Result<Analysis> {
        self.prove_and_think(self.task(game, color, Limits::new(&self.config, None)), watch)
    }

    /// Searches until `watch` stops it.
    pub(crate) fn study(
        &mut self,
        game: &Game,
        color: Color,
        bans: Vec<Ban>,
        watch: &mut Watch<'_>,
    ) -> Result<Analysis> {
        let mut task = self.task(game, color, Limits::seconds(None));
        task.brief.bans = bans;
        self.prove_and_think(task, watch)
    }

    /// The prior's opinion of every move, which leaves the tree as it is.
    pub(crate) fn priors(&self, game: &Game, color: Color) -> Vec<(Move, f32)> {
        let kernel = kernel(game, color, &Brief::default(), self.config.tier());
        let sprouts = kernel.sprouts(Some(&self.model), &Hints::default(), 0).into_iter();
        sprouts.map(|sprout| (kernel.decode(sprout.code), sprout.prior)).collect()
    }

    /// Grows the tree while the player to move thinks.
    pub(crate) fn ponder(&mut self, game: &Game, watch: &mut Watch<'_>) -> Result<()> {
        let task = self.task(game, game.to_move(), Limits::seconds(Some(MOST_SECONDS_PONDERING)));
        self.think(Task { own: !task.to_move, ..task }, watch).map(drop)
    }

    fn prove_and_think(&mut self, task: Task<'_>, watch: &mut Watch<'_>) -> Result<Analysis> {
        let proof = self.quick_proof(&task, &watch.stop);
        self.think(Task { proof, ..task }, watch)
    }

    fn task<'a>(&self, game: &'a Game, to_move: Color, limits: Limits) -> Task<'a> {
        let brief = Brief { counting: self.counting(game), ..Brief::default() };
        Task {
            game,
            to_move,
            own: to_move,
            brief,
            limits,
            threads: self.pool.threads(),
            proof: None,
        }
    }

    fn counting(&self, game: &Game) -> Counting {
        match (game.rules().counts_territory(), self.config.unknown_rules) {
            (true, _) => Counting::Territory,
            (false, true) => Counting::Either,
            (false, false) => Counting::Area,
        }
    }
}
