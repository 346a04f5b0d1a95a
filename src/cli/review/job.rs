//! The review of one game of a file, with the outputs that it is to have.

use std::path::Path;

use anyhow::{Context, Result};

use super::targets::{Format, TargetFlags};
use crate::cli::common::progress_bar;
use crate::cli::record;
use crate::config::Config;
use crate::error::ShowPath;
use crate::go::Game;
use crate::go::sgf::{self, Header, RecordOptions};
use crate::platform::output::Output;
use crate::review::{Review, ReviewedGame, Reviewer};

const BAR_LENGTH: u64 = 1000;

pub struct Job {
    /// The file's name, for messages.
    name: String,
    record: ReviewedGame,
    outputs: Vec<(Output, Format)>,
}

impl Job {
    /// Checks that the game can be read from `text`, which is that of the file `path`, and that its
    /// outputs can be written. `stem` names them in a folder.
    pub fn new(
        path: &Path,
        text: &str,
        reading: RecordOptions,
        stem: &Path,
        targets: &TargetFlags,
    ) -> Result<Self> {
        let name = path.shown();
        let loaded = record::read(text, &reading).with_context(|| name.clone())?;
        // A review with more time, or with another komi, is the same job, and replaces this one.
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let number = reading.game.map_or(1, usize::from);
        let job = format!("{file}, game {number}{}", course(&loaded.stretches));
        let record = ReviewedGame::new(text, reading, loaded).with_context(|| name.clone())?;
        Ok(Self { name, record, outputs: targets.outputs(path, stem, &job)? })
    }

    pub fn header(&self) -> &Header {
        &self.record.header
    }

    pub fn outputs(&self) -> impl Iterator<Item = &Output> {
        self.outputs.iter().map(|it| &it.0)
    }

    /// Reviews the game, and writes the outputs.
    pub fn run(self, config: &Config) -> Result<Review> {
        let bar = progress_bar(BAR_LENGTH, "").with_message(self.name.clone());
        let watch = |done: f32| bar.set_position((done * BAR_LENGTH as f32) as u64);
        let review =
            Reviewer::of_game(self.record, config)?.finish_watched(&watch).context(self.name)?;
        for (output, format) in self.outputs {
            output.write((format.write)(&review).as_bytes())?;
        }
        Ok(review)
    }
}

/// A text that is the same for two records only if they have the same stones and moves.
pub fn course(stretches: &[Game]) -> String {
    let mut text = String::new();
    for game in stretches {
        text += &game.start().to_string();
        text.extend(game.moves().iter().map(|&mv| sgf::move_node(mv, game.size())));
    }
    text
}
