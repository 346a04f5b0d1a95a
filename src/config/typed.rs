//! Typed setters for the settings that most programs change. They check the same ranges as
//! [`Config::set`].

use std::time::Duration;

use super::Config;
use crate::error::Result;
use crate::search::window::PlayStyle;

impl Config {
    /// Searches on so many threads. The default is one for each core.
    pub fn with_threads(self, threads: u32) -> Result<Self> {
        self.with("threads", threads)
    }

    /// Caps the tree at so many megabytes. The default is 1024.
    pub fn with_memory(self, megabytes: u32) -> Result<Self> {
        self.with("memory", megabytes)
    }

    /// Ends each search after this time at the latest.
    pub fn with_time(self, time: Duration) -> Result<Self> {
        self.with("seconds", time.as_secs_f64())
    }

    /// Ends each search after so many new playouts.
    pub fn with_playouts(self, playouts: u64) -> Result<Self> {
        self.with("playouts", playouts)
    }

    /// Plays at a level from 0, for a first game, to 10, or with `None` at full strength.
    pub fn with_level(self, level: Option<u32>) -> Result<Self> {
        match level {
            Some(level) => self.with("level", level),
            None => Ok(Self { level, ..self }),
        }
    }

    /// Says what the engine plays for.
    #[must_use]
    pub fn with_style(self, style: PlayStyle) -> Self {
        Self { style, ..self }
    }

    /// Makes games repeat exactly, given one thread and a number of playouts.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Says whether to resign hopeless games, as the engine does by default.
    #[must_use]
    pub fn with_resignation(self, resign: bool) -> Self {
        Self { resign, ..self }
    }

    fn with(mut self, key: &str, value: impl ToString) -> Result<Self> {
        self.set(key, &value.to_string())?;
        Ok(self)
    }
}
