//! The names of the rule sets, and how rules are printed and parsed.

use std::fmt;
use std::str::FromStr;

use super::{Ko, Rules, Tax};
use crate::error::Error;

const STONE_SCORING: Rules =
    Rules { ko: Ko::Simple, tax: Tax::All, friendly_pass: true, ..Rules::Cgos };

/// Each rule set's own name, then its other spellings without separators.
const NAMES: [(Rules, &str, &[&str]); 11] = [
    (Rules::Chinese, "chinese", &["cn", "zh", "china", "chineseogs", "chinesekgs"]),
    (Rules::Japanese, "japanese", &["jp", "jpn", "japan"]),
    (Rules::Korean, "korean", &["ko", "kr", "korea"]),
    (Rules::Aga, "aga", &["us", "bga", "french"]),
    (Rules::NewZealand, "new-zealand", &["nz"]),
    (Rules::TrompTaylor, "tromp-taylor", &["tt"]),
    (Rules::Ing, "ing", &["goe"]),
    (Rules::Cgos, "cgos", &[]),
    (Rules { has_button: true, ..Rules::Aga }, "aga-button", &[]),
    (STONE_SCORING, "stone-scoring", &["ancientarea"]),
    (Rules { tax: Tax::All, ..Rules::Japanese }, "ancient-territory", &[]),
];

/// What marks a rule set in a text that has none of their names.
const HINTS: [(&str, Rules); 15] = [
    ("日本", Rules::Japanese),
    ("日韩", Rules::Japanese),
    ("일본", Rules::Japanese),
    ("한국", Rules::Korean),
    ("韩国", Rules::Korean),
    ("韓国", Rules::Korean),
    ("中国", Rules::Chinese),
    ("中國", Rules::Chinese),
    ("중국", Rules::Chinese),
    ("应氏", Rules::Ing),
    ("應氏", Rules::Ing),
    ("数目", Rules::Japanese),
    ("数子", Rules::Chinese),
    ("territory", Rules::Japanese),
    ("area", Rules::Chinese),
];
/// How many of the first words of a text are searched for a name.
const MAX_WORDS: usize = 50;

impl Rules {
    /// The first rule set that a longer text names. Names of two letters do not count there, since
    /// "ko" and "us" are also words.
    pub(crate) fn within(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let words = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
        let words: Vec<_> = words.take(MAX_WORDS).collect();
        let names = (0..words.len()).flat_map(|at| [words.get(at..at + 2), words.get(at..=at)]);
        let mut names = names.flatten().map(<[_]>::concat).filter(|name| name.len() > 2);
        let hinted = || HINTS.iter().find(|(hint, _)| text.contains(hint)).map(|hint| hint.1);
        names.find_map(|name| name.parse().ok()).or_else(hinted)
    }

    /// Every rule set that has a name.
    #[cfg(test)]
    pub(crate) fn all() -> impl Iterator<Item = Self> + Clone {
        NAMES.into_iter().map(|(rules, ..)| rules)
    }

    /// Every rule set's name, for messages.
    pub(crate) fn names() -> String {
        NAMES.map(|(_, name, _)| name).join(", ")
    }
}

/// A rule set's `name` as a sentence has it, such as `Japanese` or `AGA`.
pub(crate) fn title(name: &str) -> String {
    let capitalized = |word: &str| match word {
        "aga" => word.to_uppercase(),
        _ => {
            word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
        }
    };
    match NAMES.iter().any(|it| it.1 == name) {
        true => Vec::from_iter(name.split('-').map(capitalized)).join("-"),
        false => name.into(),
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMES.iter().find(|(rules, ..)| rules == self) {
            Some((_, name, _)) => f.pad(name),
            None => f.pad(&self.to_compact()),
        }
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.trim_start().starts_with('{') {
            return Self::from_object(text);
        }
        let bare = without_separators(text);
        let named = NAMES
            .iter()
            .find(|(_, name, others)| without_separators(name) == bare || others.contains(&&*bare));
        named.map(|&(rules, ..)| rules).or_else(|| Self::from_compact(text)).ok_or_else(|| {
            Error::Invalid(format!("'{text}' is not a rule set (use one of {})", Self::names()))
        })
    }
}

fn without_separators(name: &str) -> String {
    name.to_lowercase().replace(['-', '_', ' '], "")
}
