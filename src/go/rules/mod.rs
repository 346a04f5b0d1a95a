//! The named rule sets. [`RuleSet`] has their fields, and any other combination of them.

mod katago;
mod set;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

pub use self::set::{Ko, RuleSet, Tax};
use crate::error::Error;

/// A rule set. It parses from its usual names, in any case and with any separator.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rules {
    /// Area counting and positional superko; White gets a point for each handicap stone.
    #[default]
    Chinese,
    /// Territory counting and simple ko.
    Japanese,
    /// The same as Japanese.
    Korean,
    /// Area counting and situational superko; White gets a point for each handicap stone but one.
    Aga,
    /// Area counting, situational superko and suicide.
    NewZealand,
    /// Area counting with every stone alive, positional superko and suicide.
    TrompTaylor,
    /// Chinese rules with suicide.
    Ing,
    /// Tromp-Taylor without suicide.
    Cgos,
}

/// Which of a controller's moves are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Legality {
    /// Those that the rules in force allow.
    Strict,
    /// Those that some rule set allows, since the controller's may not be ours.
    Tolerant,
    /// Any on an empty point.
    Lenient,
}

/// Each rule set's own name, then its other spellings without separators.
const NAMES: [(Rules, &str, &[&str]); 8] = [
    (Rules::Chinese, "chinese", &["cn", "zh", "china", "chineseogs", "chinesekgs"]),
    (Rules::Japanese, "japanese", &["jp", "jpn", "japan"]),
    (Rules::Korean, "korean", &["ko", "kr", "korea"]),
    (Rules::Aga, "aga", &["us", "bga", "french"]),
    (Rules::NewZealand, "new-zealand", &["newzealand", "nz"]),
    (Rules::TrompTaylor, "tromp-taylor", &["tromptaylor", "tt"]),
    (Rules::Ing, "ing", &["goe"]),
    (Rules::Cgos, "cgos", &[]),
];

impl Rules {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        NAMES.into_iter().map(|(rules, ..)| rules)
    }

    /// Every rule set's name, for messages.
    pub(crate) fn names() -> String {
        NAMES.map(|(_, name, _)| name).join(", ")
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bare = without_separators(text);
        let found =
            NAMES.iter().find(|(_, name, others)| *name == bare || others.contains(&&*bare));
        found.map(|&(rules, ..)| rules).ok_or_else(|| {
            Error::Invalid(format!("'{text}' is not a rule set (use one of {})", Self::names()))
        })
    }
}

fn without_separators(name: &str) -> String {
    name.to_lowercase().replace(['-', '_', ' '], "")
}
