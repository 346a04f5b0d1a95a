//! The komi of a record, in the many ways that servers and people write it.

use super::tree::{GameTree, Value};
use super::write::APPLICATION;
use crate::error::Result;
use crate::go::Rules;

/// What may follow the whole points, and the part of a point that it adds.
const FRACTIONS: [(&str, f32); 9] = [
    ("½", 0.5),
    ("1/2", 0.5),
    ("半", 0.5),
    ("반", 0.5),
    ("half", 0.5),
    ("¼", 0.25),
    ("1/4", 0.25),
    ("¾", 0.75),
    ("3/4", 0.75),
];
/// Chinese records may count in stones, each of which is worth two points.
const STONES: [&str; 2] = ["子", "stone"];
/// Units and joining words that change nothing.
const PLAIN_WORDS: [&str; 13] =
    ["points", "point", "pts", "pt", "moku", "komi", "and", "a", "目", "点", "點", "집", "又"];

impl GameTree<'_> {
    /// The komi in points, if the record gives one.
    pub fn komi(&self) -> Result<Option<f32>> {
        Ok(self.komi_with_remark()?.map(|(komi, _)| komi))
    }

    /// With the komi comes a remark if it is a guess.
    pub(super) fn komi_with_remark(&self) -> Result<Option<(f32, Option<String>)>> {
        if let Some(komi) = self.komi {
            return Ok(Some((komi, None)));
        }
        let is_given = |komi: &&Value<'_>| !["?", "-", "null", "none"].contains(&komi.word());
        let value = self.find("KM").filter(is_given);
        let written =
            value.map(|value| Written::of(value.word()).ok_or_else(|| value.is_not("a number")));
        let written = written.transpose()?;
        if written.is_none_or(|written| written.number == 0.0) && self.is_even_game_on_fox() {
            let komi = if self.rules() == Some(Rules::Chinese) { 7.5 } else { 6.5 };
            let remark =
                format!("Fox writes no komi for this even game, so it is taken as {komi}.");
            return Ok(Some((komi, Some(remark))));
        }
        Ok(written.map(|written| {
            let komi = written.number.signum() * self.in_points(written) + 0.0;
            let remark = || format!("KM[{:.20}] is read as a komi of {komi}.", self.info("KM"));
            (komi, written.has_unknown_words.then(remark))
        }))
    }

    fn in_points(&self, written: Written) -> f32 {
        match written.number.abs() {
            komi if self.is_written_by(APPLICATION) => komi,
            stones if written.is_in_stones => 2.0 * stones,
            stones @ (2.75 | 3.25 | 3.75) => 2.0 * stones,
            // Fox writes hundredths, of stones or of points.
            stones @ (275.0 | 325.0 | 350.0 | 375.0) => stones / 50.0,
            komi @ (450.0 | 550.0 | 650.0 | 700.0 | 750.0) => komi / 100.0,
            50.0 if self.is_written_by("foxwq") => 0.5,
            komi => komi,
        }
    }

    /// Fox marks a game without komi as a handicap of one.
    fn is_even_game_on_fox(&self) -> bool {
        let has_handicap = self.find("HA").is_some_and(|count| count.word() != "0");
        self.is_written_by("foxwq") && !has_handicap && self.find("AB").is_none()
    }

    fn is_written_by(&self, application: &str) -> bool {
        let mut values = self.main_line().flatten();
        values.any(|value| value.is("AP") && value.word().split(':').next() == Some(application))
    }
}

/// A number with its fraction and unit, as in `6.5 points`, `6目半` or `3¾子`.
#[derive(Clone, Copy)]
struct Written {
    number: f32,
    is_in_stones: bool,
    has_unknown_words: bool,
}

impl Written {
    fn of(text: &str) -> Option<Self> {
        // Full-width digits and signs stand at a fixed distance from ASCII's.
        let narrow = |letter: char| match letter {
            '！'..='～' => char::from((u32::from(letter) - 0xfee0) as u8),
            '−' | '–' => '-',
            _ => letter,
        };
        let mut text =
            text.chars().map(narrow).collect::<String>().replace(',', ".").to_lowercase();
        let fraction = FRACTIONS.into_iter().find(|(spelling, _)| text.contains(spelling));
        if let Some((spelling, _)) = fraction {
            text = text.replacen(spelling, " ", 1);
        }
        let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || "+-.".contains(c));
        let whole: f32 = match &text[..text.len() - unit.len()] {
            "" if fraction.is_some() => 0.0,
            digits => digits.parse().ok()?,
        };
        let number = whole + fraction.map_or(0.0, |(_, part)| part).copysign(whole);
        let is_in_stones = STONES.iter().any(|stones| unit.contains(stones));
        let mut words = unit.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let has_unknown_words = !is_in_stones && words.any(|word| !PLAIN_WORDS.contains(&word));
        let is_sound = (2.0 * number).is_finite() && !unit.contains(char::is_numeric);
        is_sound.then_some(Self { number, is_in_stones, has_unknown_words })
    }
}
