//! From command-line flags to a [`Config`].

use std::path::PathBuf;

use crate::config::{Choices, Config};
use crate::error::{Error, Result};

/// The flags that reach any setting.
#[derive(clap::Args)]
pub struct Settings {
    /// Weights made by `train`, `balance` or `selfplay` [default: the built-in ones]
    #[arg(long, value_name = "FILE")]
    weights: Option<String>,
    /// A TOML file of settings, which flags override
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Any setting that `mokumado config` lists; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

impl Settings {
    /// The `defaults`, then the file, then the `named` flags that were given, then each `--set`.
    pub fn choices(&self, defaults: Config, named: &[(&str, Option<&str>)]) -> Result<Choices> {
        let mut choices = Choices::new(defaults);
        self.config.as_deref().map(|path| choices.read_file(path)).transpose()?;
        for &(key, value) in named.iter().chain(&[("weights", self.weights.as_deref())]) {
            value.map(|value| choices.set(key, value)).transpose()?;
        }
        for assignment in &self.set {
            let (key, value) = (assignment.split_once('=')).ok_or_else(|| {
                Error::Setting(format!("--set takes KEY=VALUE, not '{assignment}'"))
            })?;
            choices.set(key, value)?;
        }
        Ok(choices)
    }
}

/// The flags of a command that searches. Their values stay text until the table of settings checks
/// them. A command rewords the help of those that mean something else in it.
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct SearchFlags {
    /// Search threads [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// The most seconds for a move [default: 3, unless a clock or --playouts limits the search]
    #[arg(long, value_name = "S")]
    seconds: Option<String>,
    /// Exactly this many new playouts a move; 0 plays the prior's first choice
    #[arg(long, value_name = "N")]
    playouts: Option<String>,
    /// Makes the results repeat exactly, given --threads 1 and --playouts
    #[arg(long, value_name = "N")]
    seed: Option<String>,
    /// The cap on the tree's memory [default: 1024]
    #[arg(long, value_name = "MB")]
    memory: Option<String>,
    #[command(flatten)]
    settings: Settings,
}

impl SearchFlags {
    /// As [`Settings::choices`], with `more` named flags.
    pub fn choices(&self, defaults: Config, more: &[(&str, Option<&str>)]) -> Result<Choices> {
        let named = [
            ("threads", self.threads.as_deref()),
            ("seconds", self.seconds.as_deref()),
            ("playouts", self.playouts.as_deref()),
            ("seed", self.seed.as_deref()),
            ("memory", self.memory.as_deref()),
        ];
        self.settings.choices(defaults, &[&named, more].concat())
    }
}

/// The flags of a playing engine.
#[derive(clap::Args)]
pub struct PlayerFlags {
    /// From 0, for a first game, to 10, or a rank such as 12k [default: full strength]
    #[arg(long, value_name = "N")]
    level: Option<String>,
    /// balanced (the default), safe, tricky or points
    #[arg(long, value_name = "NAME")]
    style: Option<String>,
    /// chinese (the default), japanese, korean, aga, new-zealand, tromp-taylor, ing or cgos
    #[arg(long, value_name = "NAME")]
    rules: Option<String>,
    /// Play every game to its end
    #[arg(long)]
    no_resign: bool,
    /// Resign below this chance to win [default: 0.08]
    #[arg(long, value_name = "CHANCE")]
    resign_threshold: Option<String>,
    /// Save each game played as an SGF file in this folder
    #[arg(long, value_name = "FOLDER")]
    save_games: Option<String>,
    #[command(flatten)]
    search: SearchFlags,
}

impl PlayerFlags {
    /// As [`Settings::choices`], with `more` named flags.
    pub fn choices(&self, defaults: Config, more: &[(&str, Option<&str>)]) -> Result<Choices> {
        let named = [
            ("level", self.level.as_deref()),
            ("style", self.style.as_deref()),
            ("rules", self.rules.as_deref()),
            ("resign", self.no_resign.then_some("false")),
            ("resign_threshold", self.resign_threshold.as_deref()),
            ("save_games", self.save_games.as_deref()),
        ];
        self.search.choices(defaults, &[&named, more].concat())
    }
}

/// The flags of an engine that speaks GTP.
#[derive(clap::Args)]
pub struct EngineFlags {
    #[command(flatten)]
    player: PlayerFlags,
    /// Think on the opponent's time
    #[arg(long)]
    ponder: bool,
    /// Append every command and response to this file
    #[arg(long, value_name = "FILE")]
    transcript: Option<String>,
}

impl EngineFlags {
    pub fn choices(&self) -> Result<Choices> {
        self.player.choices(
            Config::default(),
            &[
                ("ponder", self.ponder.then_some("true")),
                ("transcript", self.transcript.as_deref()),
            ],
        )
    }
}
