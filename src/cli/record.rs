//! Which game of a file is meant, and under which terms: the flags of every command that reads one.

use std::num::NonZeroUsize;

use anyhow::Result;

use crate::go::Rules;
use crate::go::sgf::LoadedGame;

#[derive(Default, clap::Args)]
pub struct RecordFlags {
    /// Which game of a collection [default: the first]
    #[arg(long, value_name = "N")]
    pub game: Option<NonZeroUsize>,
    /// Instead of the record's komi [default: the record's, or 0]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    komi: Option<f32>,
    /// Instead of the record's rules [default: the record's, or else by the komi]
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,
}

impl RecordFlags {
    pub fn read<'a>(&self, text: &'a str) -> Result<LoadedGame<'a>> {
        Ok(LoadedGame::read(text, self.game, self.komi, self.rules)?)
    }
}
