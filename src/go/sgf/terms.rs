//! What a record says of the board, the komi and the rules.

use super::tree::{GameTree, Value};
use crate::error::Result;
use crate::go::{Color, Game, Rules, Size, fixed_handicap};

/// What marks a rule set in a longer text. KataGo writes the last two.
const HINTS: [(&str, Rules); 8] = [
    ("日本", Rules::Japanese),
    ("日韩", Rules::Japanese),
    ("한국", Rules::Korean),
    ("中国", Rules::Chinese),
    ("中國", Rules::Chinese),
    ("应氏", Rules::Ing),
    ("scoreTERRITORY", Rules::Japanese),
    ("scoreAREA", Rules::Chinese),
];

impl GameTree<'_> {
    /// The rules, if the record names known ones.
    pub fn rules(&self) -> Option<Rules> {
        let text = self.info("RU");
        let hinted = || HINTS.iter().find(|(hint, _)| text.contains(hint)).map(|hint| hint.1);
        let mut names = [&*text].into_iter().chain(text.split([' ', '(', ')', ',', '/']));
        names.find_map(|name| name.parse().ok()).or_else(hinted)
    }

    /// The komi in points, if the record gives one.
    pub fn komi(&self) -> Result<Option<f32>> {
        let is_given = |komi: &&Value<'_>| !["?", "-", "null", "none"].contains(&komi.word());
        let Some(value) = self.find("KM").filter(is_given) else { return Ok(None) };
        let text = value.word().replace(',', ".").replace('−', "-");
        // A unit may follow, as in `6.5 points` or `6目半`.
        let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || "+-.".contains(c));
        let number = text[..text.len() - unit.len()].parse::<f32>().ok();
        let number =
            number.filter(|x| x.is_finite() && !unit.contains(|c: char| c.is_ascii_digit()));
        let half = if unit.contains(['半', '½', '반']) { 0.5 } else { 0.0 };
        let komi = number.ok_or_else(|| value.is_not("a number"))? + half;
        // Chinese records count in stones, which are worth two points. Fox writes hundredths.
        let is_fox = || self.main_line().flatten().any(|it| it.is("AP") && it.word() == "foxwq");
        Ok(Some(match komi {
            2.75 | 3.25 | 3.75 => komi * 2.0,
            275.0 | 325.0 | 350.0 | 375.0 => komi / 50.0,
            450.0 | 550.0 | 650.0 | 700.0 | 750.0 => komi / 100.0,
            50.0 if is_fox() => 0.5,
            _ => komi,
        }))
    }

    /// The game before the first node.
    pub(super) fn empty_game(&self, defaults: &Game) -> Result<Game> {
        if let Some(kind) = self.find("GM").filter(|kind| kind.word() != "1") {
            return Err(kind.is_not("a game of Go"));
        }
        let size = match self.find("SZ") {
            Some(size) => size.word().parse().map_err(|cause| size.fault(cause))?,
            None => Size::default(),
        };
        let mut game = defaults.cleared(size);
        game.set_komi(self.komi()?.unwrap_or(defaults.komi()))?;
        game.set_rules(self.rules().unwrap_or(defaults.rules()));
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
