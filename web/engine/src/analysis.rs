//! An analysis that runs until its limits are met.

use mokumado::{Analysis, Engine, Game};
use serde_json::{Value, json};
use web_time::Instant;

use crate::error::Result;
use crate::job::Job;
use crate::results;
use crate::settings::Settings;

pub struct Analyzer {
    engine: Engine,
    game: Game,
    settings: Settings,
    start: Instant,
    latest: Option<Analysis>,
}

impl Analyzer {
    pub fn new(engine: Engine, game: Game, settings: Settings) -> Self {
        Self { engine, game, settings, start: Instant::now(), latest: None }
    }
}

impl Job for Analyzer {
    fn step(&mut self) -> Result<bool> {
        let analysis = self.engine.analyze_step(&self.game, self.game.to_move())?;
        let latest = self.latest.insert(analysis.into_forecast());
        let elapsed = self.start.elapsed().as_secs_f64();
        Ok(self.settings.seconds().is_none_or(|seconds| elapsed < seconds)
            && self.settings.playouts.is_none_or(|playouts| latest.playouts < playouts))
    }

    fn report(&mut self) -> Value {
        json!(self.latest.as_ref().map(|so_far| results::analysis(&self.game, so_far)))
    }
}
