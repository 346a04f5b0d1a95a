//! The limits of a search, as JavaScript gives them.

use mokumado::Config;
use serde::{Deserialize, Serialize};

use crate::error::Result;

/// For each search tree. A teaching game has two, and all of the module has 256 MiB.
const TREE_MEGABYTES: u32 = 32;
const DEFAULT_SECONDS: f64 = 1.0;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    level: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub playouts: Option<u64>,
    seed: u64,
}

impl Settings {
    pub fn seconds(&self) -> Option<f64> {
        self.seconds.or(self.playouts.is_none().then_some(DEFAULT_SECONDS))
    }

    pub fn applied_to(&self, config: Config) -> Result<Config> {
        let config = config.with_threads(1)?.with_memory(TREE_MEGABYTES)?.with_seed(self.seed);
        let mut config = config.with_level(self.level)?;
        if let Some(seconds) = self.seconds() {
            config.set("seconds", &seconds.to_string())?;
        }
        Ok(match self.playouts {
            Some(playouts) => config.with_playouts(playouts)?,
            None => config,
        })
    }
}
