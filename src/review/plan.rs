//! How a review spends its budget: some on every position, and the rest on ever fewer suspects.

use serde::{Deserialize, Serialize};

use crate::config::Config;

/// No search is shorter than this, however small the budget.
pub const MIN_PLAYOUTS: u64 = 16;
/// The time for a move, which makes a minute of 250 moves.
const DEFAULT_SECONDS: f32 = 0.23;
const MEMORY_MB: u32 = 256;
/// After the stages, this much more of the budget goes to finding problems of life and death.
const PROBLEMS_SHARE: f32 = 0.08;
/// A proof takes as long in a short record as in a whole game, so it gets the share of so many moves.
const FEWEST_MOVES: f32 = 50.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// A short search of every position.
    Survey,
    /// Each suspect move against the best other one.
    FirstTrial,
    /// The same again, for those that may be mistakes.
    SecondTrial,
    /// Further answers to each question of the quiz.
    Quiz,
    /// The same again, for the answers that are too close to call.
    SecondQuiz,
    Done,
}

/// Each stage with its share of the budget.
const STAGES: [(Stage, f32); 6] = [
    (Stage::Survey, 0.52),
    (Stage::FirstTrial, 0.21),
    (Stage::SecondTrial, 0.19),
    (Stage::Quiz, 0.05),
    (Stage::SecondQuiz, 0.03),
    (Stage::Done, 0.0),
];

/// The average budget for a move.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effort {
    Seconds(f32),
    Playouts(u64),
}

impl Effort {
    /// Playouts count if `config` has seconds too.
    pub fn of(config: &Config) -> Self {
        let seconds = Self::Seconds(config.seconds.unwrap_or(DEFAULT_SECONDS));
        config.playouts.map_or(seconds, Self::Playouts)
    }
}

/// What a whole review may spend.
pub struct Budget {
    config: Config,
    moves: usize,
}

/// The settings for a review's searches, which value points more than a game's searches do.
pub fn for_points(config: Config) -> Config {
    Config { window_score_share: 0.5, memory: MEMORY_MB, solver_nodes: 0, ..config }
}

impl Stage {
    pub fn next(self) -> Self {
        STAGES.get(self as usize + 1).map_or(Self::Done, |it| it.0)
    }

    /// How many of a game's `moves` a trial takes up.
    pub fn max_suspects(self, moves: usize) -> usize {
        let percent = if self == Self::FirstTrial { 26 } else { 16 };
        (percent * moves).div_ceil(100).max(4)
    }

    /// The share of the whole review that is done after `done` of this stage's `searches`.
    pub fn progress(self, done: usize, searches: usize) -> f32 {
        let earlier: f32 = STAGES[..self as usize].iter().map(|it| it.1).sum();
        let progress = earlier + self.share() * (done as f32 / searches.max(1) as f32);
        if self == Self::Done { 1.0 } else { progress.min(1.0) }
    }

    fn share(self) -> f32 {
        STAGES[self as usize].1
    }
}

impl Budget {
    /// `config` has the [`Effort`].
    pub fn new(config: &Config, moves: usize) -> Self {
        Self { config: config.clone(), moves }
    }

    pub fn threads(&self) -> usize {
        self.config.thread_count()
    }

    pub fn effort(&self) -> Effort {
        Effort::of(&self.config)
    }

    /// The settings for one of a stage's `searches`, of which so many run at a time.
    pub fn config(&self, stage: Stage, searches: usize, at_a_time: usize) -> Config {
        Config {
            // Another search of the same position has to be independent of the last.
            seed: self.config.seed.map(|seed| seed.wrapping_add((stage as u64) << 32)),
            ..self.share(stage.share() * self.moves as f32, searches, at_a_time)
        }
    }

    /// The settings for finding the problems in so many of the game's `moves`.
    pub fn for_problems(&self, moves: usize) -> Config {
        let part = moves as f32 / self.moves as f32;
        self.share(PROBLEMS_SHARE * part * FEWEST_MOVES.max(self.moves as f32), 1, 1)
    }

    /// The settings for one of the `searches` that share the effort of so many `moves`.
    fn share(&self, moves: f32, searches: usize, at_a_time: usize) -> Config {
        let (seconds, playouts) = match self.effort() {
            Effort::Seconds(each) => {
                (Some(each * moves / searches.div_ceil(at_a_time) as f32), None)
            }
            Effort::Playouts(each) => {
                let playouts = each as f64 * f64::from(moves) / searches as f64;
                (None, Some((playouts as u64).max(MIN_PLAYOUTS)))
            }
        };
        let memory = (self.config.memory / at_a_time as u32).max(1);
        Config { seconds, playouts, threads: Some(1), memory, ..self.config.clone() }
    }
}
