//! A game, as JavaScript describes it.

use std::num::NonZeroUsize;

use mokumado::{Color, Game, Point, Record, RecordOptions, Rules, Size};
use serde::Deserialize;
use serde_json::Value;

use crate::error::Result;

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

impl GameSpec {
    pub fn build(&self, record: Option<&[u8]>) -> Result<Game> {
        let mut game = match record {
            Some(_) if self.size.is_some() || self.handicap > 0 => {
                return Err("a record has its own size and handicap".into());
            }
            Some(bytes) => {
                let mut options = RecordOptions::default();
                (options.game, options.komi, options.rules) = (self.number, self.komi, self.rules);
                Record::from_bytes_with(bytes, &options, self.record_moves.unwrap_or(usize::MAX))?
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
