//! How a review spends its budget: some on every position, and the rest on ever fewer suspects.

use crate::config::Config;

/// No search is shorter than this, however small the budget.
pub const MIN_PLAYOUTS: u64 = 16;
/// The time for a move, which makes a minute of 250 moves.
const DEFAULT_SECONDS: f32 = 0.23;
const MEMORY_MB: u32 = 256;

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
        let left: f32 = STAGES[self as usize..].iter().map(|it| it.1).sum();
        (1.0 - left + self.share() * done as f32 / searches.max(1) as f32).clamp(0.0, 1.0)
    }

    fn share(self) -> f32 {
        STAGES[self as usize].1
    }
}

impl Budget {
    /// `config` has the budget for a move. Its playouts count if it has seconds too.
    pub fn new(config: &Config, moves: usize) -> Self {
        Self { config: config.clone(), moves }
    }

    pub fn threads(&self) -> usize {
        self.config.thread_count()
    }

    /// The settings for one of a stage's `searches`, of which so many run at a time.
    pub fn config(&self, stage: Stage, searches: usize, at_a_time: usize) -> Config {
        let Config { seconds, playouts, memory, seed, .. } = self.config;
        let moves = f64::from(stage.share()) * self.moves as f64;
        let time = f64::from(seconds.unwrap_or(DEFAULT_SECONDS)) * moves;
        let share = |each: u64| ((each as f64 * moves / searches as f64) as u64).max(MIN_PLAYOUTS);
        Config {
            seconds: playouts
                .is_none()
                .then(|| (time / searches.div_ceil(at_a_time) as f64) as f32),
            playouts: playouts.map(share),
            threads: Some(1),
            memory: (memory / at_a_time as u32).max(1),
            // Another search of the same position has to be independent of the last.
            seed: seed.map(|seed| seed.wrapping_add((stage as u64) << 32)),
            ..self.config.clone()
        }
    }
}
