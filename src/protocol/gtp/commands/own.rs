//! The settings, and the figures that only this engine gives.

use super::words::*;
use super::{Answer, Session, Usage};
use crate::protocol::gtp::statistics;

pub const COMMANDS: &[Usage] = &[
    ("mokumado-set", "KEY VALUE"),
    ("mokumado-get", "KEY"),
    ("mokumado-parameters", "[KEY VALUE]"),
    ("mokumado-scores", "[COLOR]"),
    ("mokumado-strings", ""),
    ("mokumado-solve", "[COLOR]"),
];

pub fn execute(session: &mut Session<'_>, words: &[&str], line: &str) -> Answer {
    match *words {
        ["mokumado-get", key] => session.engine.config().get(key).map_err(plain),
        ["mokumado-set" | "mokumado-parameters", key, _, ..] => {
            done(session.set(key, unquoted(after_word(after_word(line)))))
        }
        ["mokumado-parameters"] => Ok(join(session.engine.config().entries().map(parameter), "\n")),
        ["mokumado-scores", ref color @ ..] => {
            let analysis = session.examine(mover(color, &session.game)?).map_err(plain)?;
            Ok(statistics::scores(&analysis))
        }
        ["mokumado-strings"] => Ok(statistics::chains(&session.engine.strings(&session.game))),
        ["mokumado-solve", ref color @ ..] => {
            Ok(session.solve(mover(color, &session.game)?).map_or("unknown".into(), plain))
        }
        _ => mismatch(),
    }
}

/// A line of GoGui's dialog, which writes a switch as 0 or 1.
fn parameter((key, value): (&str, String)) -> String {
    match value.parse::<bool>() {
        Ok(switch) => format!("[bool] {key} {}", u8::from(switch)),
        Err(_) => format!("[string] {key} {value}"),
    }
}
