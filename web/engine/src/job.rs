//! Work that is done a little at a time, so that it can be watched and stopped.

use mokumado::{Analysis, Engine, Game, Reviewer};
use serde_json::{Value, json};
use web_time::Instant;

use crate::request::Settings;
use crate::{Result, results};

pub enum Job {
    Analysis(Box<Analyzer>),
    Review(Box<Reviewer>),
}

pub struct Analyzer {
    engine: Engine,
    game: Game,
    settings: Settings,
    start: Instant,
    latest: Option<Analysis>,
}

impl Job {
    pub fn analysis(engine: Engine, game: Game, settings: &Settings) -> Self {
        let (settings, start) = (*settings, Instant::now());
        Self::Analysis(Box::new(Analyzer { engine, game, settings, start, latest: None }))
    }

    /// Returns whether anything is left to do.
    pub fn step(&mut self) -> Result<bool> {
        match self {
            Self::Analysis(analyzer) => analyzer.step(),
            Self::Review(reviewer) => Ok(reviewer.step()?),
        }
    }

    pub fn progress(&self) -> Value {
        match self {
            Self::Analysis(it) => {
                json!(it.latest.as_ref().map(|so_far| results::analysis(&it.game, so_far)))
            }
            Self::Review(reviewer) => reviewer.progress().into(),
        }
    }

    pub fn finish(self) -> Result<Value> {
        let Self::Review(reviewer) = self else { return Ok(self.progress()) };
        let review = reviewer.finish()?;
        let json: Value = serde_json::from_str(&review.to_json())?;
        Ok(json!({ "review": json, "sgf": review.to_sgf(), "problems": review.to_problems() }))
    }
}

impl Analyzer {
    fn step(&mut self) -> Result<bool> {
        let analysis = self.engine.analyze_step(&self.game, self.game.to_move())?;
        let latest = self.latest.insert(analysis.into_forecast());
        let elapsed = self.start.elapsed().as_secs_f64();
        Ok(self.settings.seconds().is_none_or(|seconds| elapsed < seconds)
            && self.settings.playouts.is_none_or(|playouts| latest.playouts < playouts))
    }
}
