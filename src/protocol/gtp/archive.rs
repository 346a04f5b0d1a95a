//! Saving the games that the engine plays.

use std::path::{Path, PathBuf};

use crate::engine::Engine;
use crate::error::Result;
use crate::go::sgf::{self, GameInfo};
use crate::go::{Color, Game};
use crate::platform::fs;

/// What is known of the present game beside its moves.
#[derive(Default)]
pub struct Archive {
    /// The colours that the engine has moved for.
    played: [bool; 2],
    /// Who has resigned, and after how many moves.
    resignation: Option<(Color, usize)>,
    /// Whether there has been a move since the last save.
    is_stale: bool,
    /// A game that goes on after a count keeps its file.
    name: Option<PathBuf>,
}

impl Archive {
    pub fn note_move(&mut self) {
        self.is_stale = true;
    }

    pub fn note_own_turn(&mut self, game: &Game, color: Color, resigns: bool) {
        self.played[color as usize] = true;
        self.resignation = resigns.then_some((color, game.moves().len()));
        self.is_stale = true;
    }

    pub fn is_over(&self, game: &Game) -> bool {
        game.passes() >= 2 || self.resigner(game).is_some()
    }

    /// Writes the game, if the engine has played in it and it has changed.
    pub fn save(&mut self, folder: &Path, game: &Game, engine: &Engine) -> Result<()> {
        if !std::mem::take(&mut self.is_stale) || self.played == [false; 2] {
            return Ok(());
        }
        let result = match self.resigner(game) {
            Some(loser) => format!("{}+R", !loser),
            // A server does not send the pass that answers ours.
            None if game.passes() >= 1 => engine.judge(game).score().to_string(),
            // GTP does not tell of the opponent's resignation, or of a loss on time.
            None => "?".into(),
        };
        let [black, white] = self
            .played
            .map(|is_ours| if is_ours { engine.config().name.clone() } else { String::new() });
        let record = sgf::write(game, &GameInfo { black, white, result, ..GameInfo::default() });
        let name = self.name.get_or_insert_with(sgf::fresh_name);
        fs::write(&folder.join(name), record.as_bytes())
    }

    fn resigner(&self, game: &Game) -> Option<Color> {
        self.resignation.filter(|&(_, moves)| moves == game.moves().len()).map(|(color, _)| color)
    }
}
