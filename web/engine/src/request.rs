//! What JavaScript asks for.

use std::num::NonZeroUsize;

use mokumado::{Color, Config, Game, Move, Point, Record, Rules, Size};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Result;
use crate::lesson::Action;

/// For each search tree. A teaching game has two, and all of the module has 256 MiB.
const TREE_MEGABYTES: u32 = 32;
const DEFAULT_SECONDS: f64 = 1.0;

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
    Review {
        number: Option<NonZeroUsize>,
    },
    Problems,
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

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    level: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub playouts: Option<u64>,
    seed: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameSpec {
    /// A number or a text.
    size: Option<Value>,
    number: Option<NonZeroUsize>,
    record_moves: Option<usize>,
    rules: Option<Rules>,
    komi: Option<f32>,
    #[serde(default)]
    handicap: usize,
    #[serde(default)]
    black: Vec<Point>,
    #[serde(default)]
    white: Vec<Point>,
    first: Option<Color>,
    #[serde(default)]
    moves: Vec<MoveSpec>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a move must be a vertex, or an object with a color and a move")]
enum MoveSpec {
    Vertex(String),
    Colored { color: Color, r#move: String },
}

impl Request {
    /// It goes through a value, so that an error names no place in a text that nobody has seen.
    pub fn parse(json: &str) -> Result<Self> {
        Ok(serde_json::from_value(serde_json::from_str(json)?)?)
    }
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

impl GameSpec {
    pub fn build(&self, record: Option<&[u8]>) -> Result<Game> {
        let mut game = match record {
            Some(_) if self.size.is_some() || self.handicap > 0 => {
                return Err("a record has its own size and handicap".into());
            }
            Some(bytes) => {
                Record::from_bytes_at(bytes, self.number, self.record_moves.unwrap_or(usize::MAX))?
                    .game
            }
            None => self.empty_board()?,
        };
        if let Some(rules) = self.rules {
            game.set_rules(rules);
        }
        if let Some(komi) = self.komi {
            game.set_komi(komi)?;
        }
        let setup = [(&self.black, Color::Black), (&self.white, Color::White)].into_iter();
        let setup =
            setup.flat_map(|(stones, color)| stones.iter().map(move |&at| (at, Some(color))));
        let setup: Vec<_> = setup.collect();
        if !setup.is_empty() || self.first.is_some() {
            game.place_stones(&setup, self.first.unwrap_or(game.to_move()))?;
        }
        for mv in &self.moves {
            match mv {
                MoveSpec::Vertex(vertex) => game.play(game.to_move(), vertex.parse()?)?,
                MoveSpec::Colored { color, r#move } => game.play(*color, r#move.parse()?)?,
            }
        }
        Ok(game)
    }

    fn empty_board(&self) -> Result<Game> {
        let size: Size = match &self.size {
            None => Size::square(19)?,
            Some(Value::String(text)) => text.parse()?,
            Some(number) => number.to_string().parse()?,
        };
        let mut game = Game::new(size);
        if self.handicap > 0 {
            game.place_standard_handicap(self.handicap)?;
            game.set_komi(0.5)?;
        }
        Ok(game)
    }
}
