//! Rules, clean-up and the end of a game, as KGS and CGOS send them.

use super::words::*;
use super::{Answer, Session, Usage};
use crate::go::Rules;
use crate::protocol::gtp::session::GenmoveOptions;

pub const COMMANDS: &[Usage] = &[
    ("kgs-rules", "NAME"),
    ("kgs-genmove_cleanup", "COLOR"),
    ("kgs-game_over", ""),
    ("cgos-gameover", "[RESULT]"),
];

pub fn execute(session: &mut Session<'_>, words: &[&str], _: &str) -> Answer {
    match *words {
        ["kgs-rules", name, ref rest @ ..] => {
            // Further words are to be ignored, but a name may have two.
            let whole = rest.first().and_then(|more| format!("{name} {more}").parse().ok());
            set_rules(session, whole.map_or_else(|| parse(name), Ok)?)
        }
        ["kgs-genmove_cleanup", color] => {
            let options = GenmoveOptions { is_cleanup: true, ..GenmoveOptions::default() };
            session.take_turn(parse(color)?, options).map(plain).map_err(plain)
        }
        ["kgs-game_over" | "cgos-gameover", ref rest @ ..] => {
            let is_result =
                |word: &&str| ["B+", "W+", "Draw"].iter().any(|it| word.starts_with(it));
            session.close_game(rest.iter().copied().find(is_result));
            Ok(String::new())
        }
        _ => mismatch(),
    }
}

pub fn set_rules(session: &mut Session<'_>, rules: Rules) -> Answer {
    done(session.set("rules", &rules.to_string()))
}
