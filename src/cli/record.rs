//! Which game of a file is meant, and under which terms: the flags of every command that reads one.

use std::num::NonZeroUsize;

use anyhow::{Result, anyhow};

use crate::config::{Choices, Source};
use crate::go::Rules;
use crate::go::sgf::{Assumption, LoadedGame, RecordOptions};

#[derive(clap::Args)]
pub struct RecordFlags {
    /// Which game of a collection [default: the first]
    #[arg(long, value_name = "N")]
    game: Option<NonZeroUsize>,
    /// Which branch of the game, counted in the file's order [default: 1, the main line]
    #[arg(long, value_name = "N")]
    branch: Option<NonZeroUsize>,
    /// Instead of the record's komi [default: the record's, or 0]
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true)]
    komi: Option<f32>,
    /// Instead of the record's rules [default: the record's, or else by the komi]
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,
}

impl RecordFlags {
    pub fn options(&self) -> RecordOptions {
        let Self { game, branch, komi, rules } = *self;
        RecordOptions { game, branch, komi, rules, default_rules: None }
    }

    pub fn read<'a>(&self, text: &'a str) -> Result<LoadedGame<'a>> {
        read(text, &self.options())
    }
}

/// `options` with the setting `rules`. On the command line it overrules a record's rules, as
/// `--rules` does. In a config file, which serves many games, it holds for records that name none.
pub fn with_rules(options: RecordOptions, choices: &Choices) -> RecordOptions {
    let rules = Some(choices.config.rules);
    match choices.source("rules") {
        Some(Source::CommandLine) => RecordOptions { rules, ..options },
        Some(Source::File) => RecordOptions { default_rules: rules, ..options },
        None => options,
    }
}

/// Reads a game, and names in its remarks the flag that changes each assumption.
pub fn read<'a>(text: &'a str, options: &RecordOptions) -> Result<LoadedGame<'a>> {
    let mut game = LoadedGame::read(text, options).map_err(|cause| {
        match LoadedGame::read(text, &RecordOptions { komi: Some(0.0), ..*options }) {
            Ok(_) => anyhow!("{cause}; --komi sets one"),
            Err(_) => cause.into(),
        }
    })?;
    let remarks = game.header.remarks.iter_mut().rev();
    for (remark, assumption) in remarks.zip(game.header.assumptions.iter().rev()) {
        let advice = match assumption {
            Assumption::FirstGame => "--game picks another".into(),
            Assumption::MainLine { branch, .. } => format!("--branch {branch} follows it"),
            Assumption::Komi => "--komi sets another".into(),
            Assumption::Rules { .. } => "--rules sets others".into(),
        };
        *remark = format!("{}; {advice}.", remark.trim_end_matches('.'));
    }
    Ok(game)
}
