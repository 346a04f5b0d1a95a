//! What a record says of the board, the handicap and the rules.

use super::import;
use super::tree::{GameTree, Value};
use super::write::{EXACT_RULES, rules_value};
use crate::error::{Error, Result};
use crate::go::{Color, Game, Rules, Size, fixed_handicap};

impl GameTree<'_> {
    /// The rules, if the record names known ones.
    pub fn rules(&self) -> Option<Rules> {
        let text = self.info("RU");
        let named = text.parse().ok().or_else(|| Rules::within(&text))?;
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
