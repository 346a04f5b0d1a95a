//! The mokumado library for JavaScript: calls and results as JSON, whose shapes
//! `web/package/types.d.ts` describes. It uses the library's public items alone.

#![cfg(target_family = "wasm")]

mod analysis;
mod error;
mod game;
mod job;
mod lesson;
mod problem;
mod request;
mod results;
mod review;
mod settings;

use mokumado::{Config, Engine, Record, Reviewer};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use self::analysis::Analyzer;
use self::error::Result;
use self::job::Job;
use self::lesson::Lessons;
use self::request::{Call, Request};
use self::review::Searches;

/// What a worker keeps between two calls.
#[wasm_bindgen]
#[derive(Default)]
pub struct Session {
    job: Option<Box<dyn Job>>,
    lessons: Lessons,
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers a request, or starts a job whose answer [`Self::step`] gives. A job that was
    /// running is dropped.
    pub fn call(&mut self, request: &str, record: Option<Vec<u8>>) -> Reply {
        self.job = None;
        reply(self.answer(request, record.as_deref()))
    }

    /// Does a little of the job, and gives its answer if that was all.
    pub fn step(&mut self) -> Reply {
        reply(self.advance())
    }

    /// What the job has found so far.
    pub fn progress(&mut self) -> String {
        json!(self.job.as_mut().map(|job| job.report())).to_string()
    }
}

/// JSON, or nothing yet, or the message of an error.
type Reply = std::result::Result<Option<String>, String>;

fn reply(answer: Result<Option<Value>>) -> Reply {
    answer.map(|value| value.as_ref().map(Value::to_string)).map_err(|cause| cause.to_string())
}

impl Session {
    fn advance(&mut self) -> Result<Option<Value>> {
        if self.job.as_mut().ok_or("no job is running")?.step()? {
            return Ok(None);
        }
        Ok(self.job.take().map(|mut job| job.report()))
    }

    fn answer(&mut self, request: &str, record: Option<&[u8]>) -> Result<Option<Value>> {
        let Request { settings, game, call } = Request::parse(request)?;
        let game = || game.build(record);
        let engine = || -> Result<_> { Ok(Engine::new(settings.applied_to(Config::default())?)?) };
        let record = || record.ok_or("no record was given");
        Ok(Some(match call {
            Call::Position => results::position(&game()?),
            Call::Move => {
                let game = game()?;
                engine()?.best_move(&game, game.to_move())?.to_string().into()
            }
            Call::Analyze => {
                self.job = Some(Box::new(Analyzer::new(engine()?, game()?, settings)));
                return Ok(None);
            }
            Call::Count { dead } => {
                let game = game()?;
                if let Some(point) = dead.iter().flatten().find(|&&at| game.stone(at).is_none()) {
                    return Err(format!("there is no stone at {point}").into());
                }
                let verdict = engine()?.judge(&game);
                let verdict = dead.map(|dead| verdict.with_dead(&game, &dead)).unwrap_or(verdict);
                results::count(&game, &verdict)
            }
            Call::Explain { r#move } => {
                let game = game()?;
                let mut engine = Engine::new(settings.applied_to(Reviewer::default_config())?)?;
                json!(engine.explain(&game, game.to_move(), r#move)?)
            }
            Call::Games => results::each(Record::all_from_bytes(record()?), results::entry)?,
            Call::Outline { review } => {
                serde_json::from_str(&review.reviewer(record()?, &settings)?.outline())?
            }
            Call::Review { review } => review.advance(record()?, &settings)?,
            Call::ReviewSearches { review, numbers } => {
                self.job = Some(Box::new(Searches::new(&review, record()?, &settings, numbers)?));
                return Ok(None);
            }
            Call::Problems => problem::all(record()?)?,
            Call::PracticeIntervals => json!(mokumado::practice_intervals()),
            Call::Solve { target, region } => {
                problem::solve(&engine()?, &game()?, &target, &region)?
            }
            Call::StartLesson { person } => self.lessons.start(game()?, person, settings)?,
            Call::ContinueLesson { lesson, action } => self.lessons.act(lesson, action)?,
            Call::Signature => {
                format!("{:016x}", settings.applied_to(Config::default())?.signature()?).into()
            }
        }))
    }
}
