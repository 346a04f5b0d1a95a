//! Teaching games whose whole state the caller keeps, so that they outlive a page or a worker.

use mokumado::{Color, Config, Game, Lesson, Move, Phase, Point};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::Result;
use crate::results;
use crate::settings::Settings;

const VERSION: u32 = 1;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Play(Move),
    Reply,
    Warning,
    Why,
    Hint,
    Estimate,
    Undo,
    Resign,
    LoseOnTime,
    ToggleDead(Point),
    AcceptCount,
    PlayOn,
}

/// The part of a state from which the rest follows.
#[derive(PartialEq, Deserialize)]
struct Saved {
    person: Color,
    settings: Settings,
    sgf: String,
    phase: String,
    count: Option<SavedCount>,
    #[serde(default)]
    disputed: bool,
}

#[derive(PartialEq, Deserialize)]
struct SavedCount {
    dead: Vec<Point>,
    result: String,
    #[serde(default)]
    is_estimate: bool,
}

impl SavedCount {
    fn is_that_of(&self, lesson: &Lesson) -> bool {
        self.dead == lesson.dead_stones() && self.result == lesson.score().to_string()
    }
}

/// Keeps the lesson of the last call, whose tree serves the next if that continues it.
#[derive(Default)]
pub struct Lessons {
    latest: Option<(Saved, Lesson)>,
}

impl Lessons {
    pub fn start(&mut self, game: Game, person: Color, settings: Settings) -> Result<Value> {
        self.latest = None;
        self.keep(Lesson::new(game, person, settings.applied_to(Config::default())?)?, settings)
    }

    pub fn act(&mut self, state: Value, action: Action) -> Result<Value> {
        if state["version"] != VERSION {
            let version = &state["version"];
            return Err(
                format!("lesson version {version} is unknown (this reads {VERSION})").into()
            );
        }
        let saved: Saved = serde_json::from_value(state)?;
        let mut lesson = match self.latest.take().filter(|(latest, _)| *latest == saved) {
            Some((_, lesson)) => lesson,
            None => saved.resume()?,
        };
        // Another release may count the same board differently, and nobody accepts a result unseen.
        let is_unseen =
            saved.count.as_ref().is_some_and(|it| it.result != lesson.score().to_string());
        let step = match action {
            Action::AcceptCount if is_unseen => Ok(json!({})),
            action => action.apply(&mut lesson),
        };
        let state = self.keep(lesson, saved.settings)?;
        let mut step = step?;
        step["lesson"] = state;
        Ok(step)
    }

    /// Returns its state.
    fn keep(&mut self, lesson: Lesson, settings: Settings) -> Result<Value> {
        let phase = match lesson.phase() {
            Phase::Counting => "counting",
            Phase::Over => "over",
            _ => "playing",
        };
        let game = lesson.game();
        let state = json!({
            "version": VERSION,
            "person": lesson.person(),
            "settings": settings,
            "sgf": lesson.to_sgf(),
            "phase": phase,
            "position": results::position(game),
            "count": lesson.count().map(|count| results::count(game, count)),
            "disputed": lesson.is_disputed(),
            "result": lesson.result(),
        });
        self.latest = Some((Saved::deserialize(&state)?, lesson));
        Ok(state)
    }
}

impl Saved {
    fn resume(&self) -> Result<Lesson> {
        let config = self.settings.applied_to(Config::default())?;
        let mut lesson = Lesson::resume(self.sgf.as_bytes(), usize::MAX, self.person, config)?;
        lesson.set_disputed(self.disputed);
        if let (Phase::Counting, Some(count)) = (lesson.phase(), &self.count) {
            // The dead stones of an estimate are the engine's guess, and no marks of the person's.
            if !count.is_estimate && !count.is_that_of(&lesson) {
                lesson.set_dead(&count.dead)?;
            }
            if self.phase == "over" {
                lesson.accept_count()?;
            }
        }
        Ok(lesson)
    }
}

impl Action {
    /// Returns the advice that it asks for, as an object.
    fn apply(self, lesson: &mut Lesson) -> Result<Value> {
        match self {
            Self::Warning => return Ok(json!({ "review": lesson.warning()? })),
            Self::Why => return Ok(json!({ "review": lesson.why()? })),
            Self::Hint => {
                let hint = lesson.hint()?;
                return Ok(json!({ "hint": { "move": hint.mv, "reason": hint.reason } }));
            }
            Self::Estimate => {
                let (estimate, person) = (lesson.estimate()?, lesson.person());
                let lead = results::for_black(person, estimate.lead);
                let ownership = results::ownership(lesson.game(), person, &estimate.ownership);
                let estimate =
                    json!({ "lead": lead, "error": estimate.error, "ownership": ownership });
                return Ok(json!({ "estimate": estimate }));
            }
            Self::Play(mv) => lesson.play(mv)?,
            Self::Reply => _ = lesson.reply()?,
            Self::Undo => _ = lesson.undo(),
            Self::Resign => lesson.resign(),
            Self::LoseOnTime => lesson.lose_on_time(),
            Self::ToggleDead(stone) => {
                lesson.mark(stone, !lesson.dead_stones().contains(&stone))?
            }
            Self::AcceptCount => lesson.accept_count()?,
            Self::PlayOn => lesson.play_on()?,
        }
        Ok(json!({}))
    }
}
