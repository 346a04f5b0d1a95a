//! The engine: threads, tree and weights, and the decisions made with them.

mod analysis;
mod choice;
mod limits;
mod pool;
mod thinking;

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

pub use analysis::{Analysis, Candidate, Outlook};
pub use choice::Decision;

use self::limits::Limits;
use self::pool::Pool;
use self::thinking::Memory;
use crate::config::Config;
use crate::error::Result;
use crate::game::Game;
use crate::judge::Verdict;
use crate::model::Model;
use crate::search::Results;
use crate::tree::Tree;
use crate::types::Color;

/// A player and analyst. It plays by the rules and komi of the [`Game`] that it is shown, and
/// keeps its tree for as long as each game continues the last.
pub struct Engine {
    config: Config,
    model: Arc<Model>,
    tree: Arc<Tree>,
    pool: Pool<Results>,
    memory: Option<Memory>,
    /// For each colour, how many of its last moves found the game hopeless.
    hopeless_moves: [u32; 2],
    entropy: u64,
}

impl Engine {
    /// Loads the weights, reserves the tree and starts the threads.
    pub fn new(config: Config) -> Result<Self> {
        Ok(Self {
            model: config.load_model()?,
            tree: Arc::new(Tree::new(config.memory)?),
            pool: Pool::new(config.thread_count())?,
            memory: None,
            hopeless_moves: [0; 2],
            entropy: RandomState::new().hash_one(0),
            config,
        })
    }

    /// The settings in force.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Changes one setting, and forgets the tree. After an error nothing has changed.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let mut config = self.config.clone();
        config.set(key, value)?;
        // Only one setting differs, so at most one of these runs.
        if config.weights != self.config.weights {
            self.model = config.load_model()?;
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
        self.decide(game, color, None)
    }

    /// Searches within the configured limits, with `color` to move.
    pub fn analyze(&mut self, game: &Game, color: Color) -> Result<Analysis> {
        self.think(game, color, &Limits::new(&self.config, None))
    }

    /// Finds the dead stones and counts the game as if it ended now.
    pub fn judge(&self, game: &Game) -> Verdict {
        Verdict::of(game, &self.model)
    }

    /// Forgets all that earlier searches found.
    pub fn forget(&mut self) {
        self.memory = None;
        self.hopeless_moves = [0; 2];
    }
}
