//! Which settings act in which command. One that would have no effect is refused, unless it comes
//! from a config file. A stored file has to go on loading, so there it is left out with a warning.

use std::collections::BTreeMap;
use std::path::Path;

use super::{Config, find, is_tunable};
use crate::error::{Error, Result};

/// A command that takes settings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Gtp,
    Play,
    Analysis,
    Review,
    Tsumego,
    Bench,
    Selfplay,
    PlayoutError,
}

/// Where a setting was given. The later source overrides the earlier.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    File,
    CommandLine,
}

/// The keys that every search reads, beside the tunables.
const SEARCH: &str = "threads memory weights simd style unknown_rules";
/// The keys by which a player chooses a move, or resigns.
const PLAYER: &str = "level variety resign resign_threshold";

/// A key, another that can take away its effect, and whether it does so in these settings.
type Conflict = (&'static str, &'static str, fn(&Config, Purpose) -> bool);

const CONFLICTS: [Conflict; 9] = [
    // In `play` the playouts are also those of the hints and the review, whatever the level.
    ("playouts", "level", |it, purpose| {
        it.level.is_some() && it.playouts.is_some() && purpose != Purpose::Play
    }),
    ("ponder", "level", |it, _| it.level.is_some() && it.ponder),
    ("book", "level", |it, _| it.level.is_some() && it.book == Some(true)),
    ("book_file", "level", |it, _| it.level.is_some() && it.book_file.is_some()),
    ("solver_nodes", "level", |it, _| {
        it.level.is_some() && ![0, Config::default().solver_nodes].contains(&it.solver_nodes)
    }),
    ("book_file", "book", |it, _| it.book == Some(false) && it.book_file.is_some()),
    ("book_file", "playouts", |it, _| {
        it.book.is_none() && it.playouts.is_some() && it.book_file.is_some()
    }),
    ("resign_threshold", "resign", |it, _| {
        !it.resign && it.resign_threshold != Config::default().resign_threshold
    }),
    ("seconds", "playouts", |it, purpose| {
        purpose == Purpose::Review && it.playouts.is_some() && it.seconds.is_some()
    }),
];

impl Purpose {
    /// The command's name, whether it runs the ordinary search, and the further keys that act in it.
    fn row(self) -> (&'static str, bool, &'static [&'static str]) {
        const LIMITS: &str = "seconds playouts seed";
        const GAME: &str = "rules book book_file save_games name";
        const SERVER: &str = "legality ponder lag transcript chat live_graphics version";
        const PLAYOUTS: &str =
            "playout_policy playout_locality playout_draws playout_quota fight_nodes";
        match self {
            Self::Gtp => ("gtp", true, &[LIMITS, PLAYER, GAME, SERVER]),
            Self::Play => ("play", true, &[LIMITS, PLAYER, GAME]),
            Self::Analysis => ("analysis", true, &[LIMITS, "rules"]),
            Self::Review => ("review", true, &[LIMITS, "rules"]),
            Self::Tsumego => ("tsumego", false, &[LIMITS, "threads memory weights simd"]),
            Self::Bench => ("bench", true, &["seconds seed"]),
            Self::Selfplay => ("selfplay", true, &[PLAYER, "playouts rules"]),
            Self::PlayoutError => ("playout-error", false, &[PLAYOUTS, "weights"]),
        }
    }

    fn uses(self, key: &str) -> bool {
        let (_, searches, lists) = self.row();
        let is_in = |list: &&str| list.split(' ').any(|listed| listed == key);
        lists.iter().any(is_in) || searches && (is_in(&SEARCH) || is_tunable(key))
    }
}

/// Settings as they are being put together, with the source of each that was given.
pub struct Choices {
    pub config: Config,
    sources: BTreeMap<&'static str, Source>,
}

impl Choices {
    pub fn new(defaults: Config) -> Self {
        Self { config: defaults, sources: BTreeMap::new() }
    }

    pub fn read_file(&mut self, path: &Path) -> Result<()> {
        let keys = self.config.apply_file(path)?;
        self.sources.extend(keys.into_iter().map(|key| (key, Source::File)));
        Ok(())
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        self.config.set(key, value)?;
        self.sources.insert(find(key)?.key, Source::CommandLine);
        Ok(())
    }

    pub fn source(&self, key: &str) -> Option<Source> {
        self.sources.get(key).copied()
    }

    /// The settings, unless one that a flag gave would have no effect.
    pub fn finish(self, purpose: Purpose) -> Result<Config> {
        let (config, defaults) = (&self.config, Config::default());
        for (&key, &source) in &self.sources {
            // `mokumado config` writes every key, so in a file only a changed value asks for
            // anything. To ask for no book is to ask for what these commands do anyway.
            let is_wish = (source == Source::CommandLine
                || config.get(key)? != defaults.get(key)?)
                && (key, config.book) != ("book", Some(false));
            if is_wish && !purpose.uses(key) {
                self.refuse(key, format!("in `{}`", purpose.row().0))?;
            }
        }
        for (key, other, takes_effect_away) in CONFLICTS {
            // If the other comes from a later source, it overrides this one as it is meant to.
            let is_overridden = self.source(key).is_none() || self.source(key) < self.source(other);
            if !is_overridden && takes_effect_away(config, purpose) {
                self.refuse(key, format!("with {other} = {}", config.get(other)?))?;
            }
        }
        Ok(self.config)
    }

    fn refuse(&self, key: &str, circumstance: String) -> Result<()> {
        let message = format!("the setting {key} has no effect {circumstance}, so leave it out");
        if self.source(key) == Some(Source::CommandLine) {
            return Err(Error::Setting(message));
        }
        log::warn!("{message}");
        Ok(())
    }
}
