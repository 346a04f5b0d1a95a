//! What a record says of the board, the handicap and the rules.

use super::import;
use super::tree::{GameTree, Value};
use super::write::{EXACT_RULES, rules_value};
use crate::error::{Error, Result};
use crate::go::{Color, Game, Rules, Size, fixed_handicap};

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
/// How many of the first words of `RU` are searched for a name.
const MAX_WORDS: usize = 50;

impl GameTree<'_> {
    /// The rules, if the record names known ones.
    pub fn rules(&self) -> Option<Rules> {
        let text = self.info("RU");
        let named = text.parse().ok().or_else(|| rules_within(&text.to_lowercase()))?;
        // Once an editor has changed `RU`, our own property is out of date.
        let exact = self.info(EXACT_RULES).parse().ok();
        Some(exact.filter(|&exact| rules_value(exact) == rules_value(named)).unwrap_or(named))
    }

    /// The game before the first node.
    pub(super) fn empty_game(&self, defaults: &Game) -> Result<Game> {
        if self.find(import::FAULT).is_some() {
            return Err(Error::Sgf(self.info(import::FAULT)));
        }
        if let Some(kind) = self.find("GM").filter(|kind| kind.word() != "1") {
            return Err(kind.is_not("a game of Go"));
        }
        let size = match self.find("SZ") {
            Some(size) => size.word().parse().map_err(|cause| size.fault(cause))?,
            None => Size::default(),
        };
        let mut game = defaults.cleared(size);
        game.set_komi(self.komi()?.unwrap_or(defaults.komi()))?;
        game.set_rules(self.rules.or_else(|| self.rules()).unwrap_or(defaults.rules()));
        let handicap = self.find("HA").and_then(|count| count.word().parse().ok());
        let handicap = handicap.filter(|count| (2..size.area()).contains(count)).unwrap_or(0);
        game.declare_handicap(handicap);
        // Some servers leave it to the reader to put the stones on the usual points.
        let white_opens =
            || self.main_line().flatten().find_map(Value::mover) == Some(Color::White);
        if let Some(stones) = fixed_handicap(size, handicap)
            && self.find("AB").is_none()
            && white_opens()
        {
            game.place_handicap(&stones)?;
        }
        Ok(game)
    }
}

/// The first rule set that a longer text names. Names of two letters do not count there, since
/// "ko" and "us" are also words.
fn rules_within(text: &str) -> Option<Rules> {
    let words = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    let words: Vec<_> = words.take(MAX_WORDS).collect();
    let names = (0..words.len()).flat_map(|at| [words.get(at..at + 2), words.get(at..=at)]);
    let mut names = names.flatten().map(<[_]>::concat).filter(|name| name.len() > 2);
    let hinted = || HINTS.iter().find(|(hint, _)| text.contains(hint)).map(|hint| hint.1.into());
    names.find_map(|name| name.parse().ok()).or_else(hinted)
}
