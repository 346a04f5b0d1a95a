//! The file in which a game is saved after each move.

use std::path::{Path, PathBuf};

use crate::error::Result;
use crate::go::sgf;
use crate::platform::fs;

pub struct SavedGame {
    pub path: PathBuf,
    /// What was written last.
    text: String,
}

impl SavedGame {
    /// Chooses a new name in `folder`, and writes nothing yet.
    pub fn new(folder: &Path) -> Self {
        Self { path: folder.join(sgf::fresh_name()), text: String::new() }
    }

    /// If the person has edited the file meanwhile, it stays, and the game goes on in a new one.
    pub fn save(&mut self, text: String) -> Result<()> {
        if std::fs::read(&self.path).is_ok_and(|old| old != self.text.as_bytes()) {
            self.path.set_file_name(sgf::fresh_name());
        }
        fs::write(&self.path, text.as_bytes())?;
        self.text = text;
        Ok(())
    }
}
