//! The settings.

use super::words::*;
use super::{Answer, Session, Usage};

pub const COMMANDS: &[Usage] = &[
    ("mokumado-set", "KEY VALUE"),
    ("mokumado-get", "KEY"),
    ("mokumado-parameters", "[KEY VALUE]"),
];

pub fn execute(session: &mut Session<'_>, words: &[&str], line: &str) -> Answer {
    match *words {
        ["mokumado-get", key] => session.engine.config().get(key).map_err(plain),
        ["mokumado-set" | "mokumado-parameters", key, _, ..] => {
            done(session.set(key, unquoted(after_word(after_word(line)))))
        }
        ["mokumado-parameters"] => Ok(join(session.engine.config().entries().map(parameter), "\n")),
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
