//! The three ways to set a clock.

use super::words::*;
use super::{Answer, Session, Usage};
use crate::go::clock::TimeControl;

pub const COMMANDS: &[Usage] = &[
    ("time_settings", "MAIN_SECONDS PERIOD_SECONDS STONES"),
    ("time_left", "COLOR SECONDS STONES"),
    ("kgs-time_settings", "KIND SECONDS..."),
    ("kata-time_settings", "KIND SECONDS..."),
    ("kata-list_time_settings", ""),
];

pub fn execute(session: &mut Session<'_>, words: &[&str], line: &str) -> Answer {
    match *words {
        ["time_settings", main, period, stones] => {
            let (main, period, stones) = (real(main)?, real(period)?, count(stones)?);
            // A period without stones is the standard's way of saying that there is no limit.
            let main = if period > 0.0 && stones == 0 { 0.0 } else { main };
            session.set_time_control(TimeControl::canadian(main, period, stones));
        }
        ["time_left", color, seconds, stones] => {
            session.set_time_left(parse(color)?, real(seconds)?, count(stones)?);
        }
        ["kgs-time_settings" | "kata-time_settings", _, ..] => {
            session.set_time_control(parse(after_word(line))?);
        }
        ["kata-list_time_settings"] => {
            return Ok("none absolute byoyomi canadian fischer fischer-capped".into());
        }
        _ => return mismatch(),
    }
    Ok(String::new())
}

/// Refusing a clock can lose a game, so a count that is negative or has a fraction is taken too.
fn count(word: &str) -> Result<u32, String> {
    real(word).map(|count| count as u32)
}
