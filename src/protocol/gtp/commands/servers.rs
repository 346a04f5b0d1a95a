//! Rules, clean-up and the end of a game, as KGS and KataGo's clients send them.

use serde_json::{Map, Value, json};

use super::words::*;
use super::{Answer, Session, Usage};
use crate::go::{Ko, Rules};
use crate::protocol::gtp::session::GenmoveOptions;

pub const COMMANDS: &[Usage] = &[
    ("kgs-rules", "NAME"),
    ("kgs-genmove_cleanup", "COLOR"),
    ("kgs-game_over", ""),
    ("kata-set-rules", "NAME | JSON"),
    ("kata-get-rules", ""),
];

pub fn execute(session: &mut Session<'_>, words: &[&str], line: &str) -> Answer {
    match *words {
        ["kgs-rules", name, ref rest @ ..] => {
            // Further words are to be ignored, but a name may have two.
            let whole = rest.first().and_then(|more| format!("{name} {more}").parse().ok());
            set_rules(session, whole.map_or_else(|| parse(name), Ok)?)
        }
        ["kgs-genmove_cleanup", color] => {
            let manner = GenmoveOptions { is_cleanup: true, ..GenmoveOptions::default() };
            session.take_turn(parse(color)?, manner).map(plain).map_err(plain)
        }
        ["kgs-game_over", ..] => {
            session.save_game();
            Ok(String::new())
        }
        ["kata-set-rules", first, ..] if first.starts_with('{') => {
            set_rules(session, from_json(after_word(line))?)
        }
        ["kata-set-rules", _, ..] => set_rules(session, parse(unquoted(after_word(line)))?),
        ["kata-get-rules"] => Ok(to_json(session.game.rules()).to_string()),
        _ => mismatch(),
    }
}

fn set_rules(session: &mut Session<'_>, rules: Rules) -> Answer {
    done(session.set("rules", &rules.to_string()))
}

/// In KataGo's terms.
fn to_json(rules: Rules) -> Value {
    json!({
        "friendlyPassOk": rules.removes_dead_stones(),
        "hasButton": false,
        "ko": match rules.ko() {
            Ko::Simple => "SIMPLE",
            Ko::Positional => "POSITIONAL",
            Ko::Situational => "SITUATIONAL",
        },
        "scoring": if rules.counts_territory() { "TERRITORY" } else { "AREA" },
        "suicide": rules.allows_suicide(),
        "tax": if rules.counts_territory() { "SEKI" } else { "NONE" },
        "whiteHandicapBonus": (["0", "N-1", "N"][rules.compensation(2)]),
    })
}

/// The first rule set that has all of these terms. Failing that the ko rule may differ, which
/// changes no count.
fn from_json(text: &str) -> Result<Rules, String> {
    let terms: Map<String, Value> = serde_json::from_str(text).map_err(syntax)?;
    let matching = |ignored: &[&str]| {
        Rules::all().find(|&rules| {
            let own = to_json(rules);
            terms.iter().all(|(key, value)| ignored.contains(&&**key) || own[key] == *value)
        })
    };
    let found = matching(&[]).or_else(|| matching(&["ko", "friendlyPassOk"]));
    found.ok_or_else(|| format!("no rule set has these terms (use one of {})", Rules::names()))
}
