//! What JavaScript asks for.

use mokumado::{Color, Move, Point};
use serde::Deserialize;
use serde_json::Value;

use crate::error::Result;
use crate::game::GameSpec;
use crate::lesson::Action;
use crate::review::ReviewSpec;
use crate::settings::Settings;

#[derive(Deserialize)]
pub struct Request {
    pub settings: Settings,
    pub game: GameSpec,
    pub call: Call,
}

#[derive(Deserialize)]
#[serde(tag = "method", rename_all = "snake_case")]
pub enum Call {
    Position,
    Move,
    Analyze,
    Count {
        dead: Option<Vec<Point>>,
    },
    Explain {
        r#move: Move,
    },
    Games,
    Outline {
        review: ReviewSpec,
    },
    Review {
        review: ReviewSpec,
    },
    ReviewSearches {
        review: ReviewSpec,
        numbers: Vec<usize>,
    },
    Problems,
    PracticeIntervals,
    Solve {
        #[serde(default)]
        target: Vec<Point>,
        #[serde(default)]
        region: Vec<Point>,
    },
    StartLesson {
        person: Color,
    },
    ContinueLesson {
        lesson: Value,
        action: Action,
    },
    Signature,
}

impl Request {
    /// It goes through a value, so that an error names no place in a text that nobody has seen.
    pub fn parse(json: &str) -> Result<Self> {
        Ok(serde_json::from_value(serde_json::from_str(json)?)?)
    }
}
