//! The named rule sets, and the four things in which they differ.

use std::fmt;
use std::str::FromStr;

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

/// Which repetitions are forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ko {
    /// Only retaking a ko at once.
    Simple,
    /// Any earlier board.
    Positional,
    /// Any earlier board with the same player to move.
    Situational,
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

    pub(crate) fn ko(self) -> Ko {
        match self {
            Self::Japanese | Self::Korean => Ko::Simple,
            Self::Aga | Self::NewZealand => Ko::Situational,
            Self::Chinese | Self::TrompTaylor | Self::Ing | Self::Cgos => Ko::Positional,
        }
    }

    pub(crate) fn counts_territory(self) -> bool {
        matches!(self, Self::Japanese | Self::Korean)
    }

    /// Whether dead stones come off by agreement, or have to be captured.
    pub(crate) fn removes_dead_stones(self) -> bool {
        !matches!(self, Self::TrompTaylor | Self::Cgos)
    }

    pub(crate) fn allows_suicide(self) -> bool {
        matches!(self, Self::NewZealand | Self::TrompTaylor | Self::Ing)
    }

    /// The points that White gets on top of komi for a handicap.
    pub(crate) fn compensation(self, handicap: usize) -> usize {
        match self {
            Self::Chinese | Self::Ing => handicap,
            Self::Aga => handicap.saturating_sub(1),
            _ => 0,
        }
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
        let bare = text.to_lowercase().replace(['-', '_', ' '], "");
        let found =
            NAMES.iter().find(|(_, name, others)| *name == bare || others.contains(&&*bare));
        found.map(|&(rules, ..)| rules).ok_or_else(|| {
            Error::Invalid(format!("'{text}' is not a rule set (use one of {})", Self::names()))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_round_trip_and_other_spellings_are_understood() {
        for (rules, ..) in NAMES {
            assert_eq!(rules.to_string().parse::<Rules>().unwrap(), rules);
        }
        assert_eq!("New_Zealand".parse::<Rules>().unwrap(), Rules::NewZealand);
        assert_eq!("Tromp Taylor".parse::<Rules>().unwrap(), Rules::TrompTaylor);
        assert!("chess".parse::<Rules>().unwrap_err().to_string().contains("chinese"));
    }
}
