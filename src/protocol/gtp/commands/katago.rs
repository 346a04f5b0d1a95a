//! KataGo's commands for positions, rules and parameters, on which LizzieYzy and LizGoban rely.

use std::collections::BTreeMap;
use std::path::Path;

use super::words::*;
use super::{Answer, Session, Usage, gogui, servers};
use crate::error::ShowPath;
use crate::go::Game;
use crate::go::sgf::{self, GameInfo};
use crate::platform::fs;

pub const COMMANDS: &[Usage] = &[
    ("set_position", "[COLOR VERTEX]..."),
    ("get_komi", ""),
    ("clear_cache", ""),
    ("stop", ""),
    ("printsgf", "[FILE]"),
    ("kata-set-rules", "NAME | JSON"),
    ("kata-set-rule", "FIELD VALUE"),
    ("kata-get-rules", ""),
    ("kata-set-param", "NAME VALUE"),
    ("kata-get-param", "NAME"),
    ("kata-list-params", ""),
];

/// The root's comment, by which `printsgf` knows its own files from games that were saved.
const PRINTED_MARK: &str = "Written by printsgf.";

/// Both limit `playouts`, and the lower holds.
const PLAYOUT_LIMITS: [&str; 2] = ["maxVisits", "maxPlayouts"];
/// Clients lift a limit by sending a huge number, which must not lift the default time as well.
const MAX_PLAYOUTS: u64 = 1_000_000_000;
const MAX_SECONDS: f64 = 604_800.0;
/// What KataGo answers for limits that are not set.
const NO_PLAYOUT_LIMIT: u64 = 1 << 50;
const NO_TIME_LIMIT: f32 = 1e20;
/// KataGo's names for settings of ours.
const SETTINGS: [(&str, &str); 4] = [
    ("maxTime", "seconds"),
    ("numSearchThreads", "threads"),
    ("allowResignation", "resign"),
    ("ponderingEnabled", "ponder"),
];
/// These steer a neural network. They are only remembered, with KataGo's defaults, since LizzieYzy
/// sets and reads them as it starts.
const WITHOUT_EFFECT: [(&str, f64); 3] = [
    ("playoutDoublingAdvantage", 0.0),
    ("analysisWideRootNoise", 0.04),
    ("rootPolicyTemperature", 1.0),
];

#[derive(Clone, Copy)]
enum Parameter {
    PlayoutLimit,
    Setting(&'static str),
    WithoutEffect { default: f64 },
}

pub fn execute(session: &mut Session<'_>, words: &[&str], line: &str) -> Answer {
    match *words {
        ["set_position", ref stones @ ..] => {
            let (mut game, stones) = (session.game.cleared(session.game.size()), pairs(stones)?);
            gogui::set_up(&mut game, &stones)?;
            if let Some((_, point)) = stones.iter().find(|(_, point)| game.stone(*point).is_none())
            {
                return Err(format!("bad vertex list: {point} has no liberty"));
            }
            session.start(game);
        }
        ["get_komi"] => return Ok(format!("{:?}", session.game.komi())),
        ["clear_cache"] => {
            session.stop_pondering();
            session.engine.forget();
        }
        ["stop"] => session.stop_pondering(),
        ["printsgf"] | ["printsgf", "-"] => return Ok(record(session)),
        ["printsgf", ..] => {
            let path = Path::new(unquoted(after_word(line)));
            let is_occupied = path.metadata().is_ok_and(|old| old.is_file() && old.len() > 0);
            if is_occupied && !is_earlier_print(path, &session.game) {
                let cause = "this would overwrite a file that is no earlier print of this game";
                return Err(format!("{}: {cause} (name another, or delete it)", path.shown()));
            }
            return done(fs::write(path, record(session).as_bytes()));
        }
        ["kata-set-rules", _, ..] => {
            return servers::set_rules(session, parse(unquoted(after_word(line)))?);
        }
        ["kata-set-rule", field, value] => {
            return servers::set_rules(
                session,
                session.game.rules().with_field(field, value).map_err(syntax)?,
            );
        }
        ["kata-get-rules"] => return Ok(session.game.rules().to_json().to_string()),
        ["kata-set-param", name, value] => return set(session, name, value),
        ["kata-get-param", name] => return get(session, name),
        ["kata-list-params"] => return Ok(join(parameters().map(|(name, _)| name), " ")),
        _ => return mismatch(),
    }
    Ok(String::new())
}

fn record(session: &Session<'_>) -> String {
    let game = &session.game;
    let result = game.is_over().then(|| session.engine.judge(game).score().to_string());
    print(game, result.unwrap_or_default())
}

fn print(game: &Game, result: String) -> String {
    sgf::write(game, &GameInfo { result, comment: PRINTED_MARK.into(), ..GameInfo::default() })
}

/// Whether the file is just what `printsgf` wrote of `game`, now or some moves ago.
fn is_earlier_print(path: &Path, game: &Game) -> bool {
    let text = sgf::read(path).unwrap_or_default();
    let Ok(tree) = sgf::game(&text, 1) else { return false };
    tree.replay(usize::MAX, game).is_ok_and(|old| {
        let is_continued = old.start() == game.start() && game.moves().starts_with(old.moves());
        is_continued && print(&old, tree.info("RE")) == text
    })
}

fn parameters() -> impl Iterator<Item = (&'static str, Parameter)> {
    let limits = PLAYOUT_LIMITS.map(|name| (name, Parameter::PlayoutLimit));
    let settings = SETTINGS.map(|(name, key)| (name, Parameter::Setting(key)));
    let others = WITHOUT_EFFECT.map(|(name, default)| (name, Parameter::WithoutEffect { default }));
    limits.into_iter().chain(settings).chain(others)
}

fn find(name: &str) -> Result<(&'static str, Parameter), String> {
    let found = parameters().find(|&(known, _)| known == name);
    found.ok_or_else(|| format!("unknown parameter '{name:.40}' (kata-list-params names them)"))
}

fn set(session: &mut Session<'_>, name: &str, value: &str) -> Answer {
    let ((name, parameter), mut told) = (find(name)?, session.parameters.clone());
    match parameter {
        Parameter::PlayoutLimit => {
            told.insert(name, whole::<std::num::NonZeroU64>(value)?.get() as f64);
            session.set("playouts", &lowest(&told).map_or("none".into(), plain)).map_err(plain)?;
        }
        Parameter::Setting(key) => {
            let is_lifted = key == "seconds" && real(value)? > MAX_SECONDS;
            session.set(key, if is_lifted { "none" } else { value }).map_err(plain)?;
        }
        Parameter::WithoutEffect { .. } => _ = told.insert(name, real(value)?),
    }
    session.parameters = told;
    Ok(String::new())
}

fn get(session: &Session<'_>, name: &str) -> Answer {
    let (config, told) = (session.engine.config(), session.parameters.get(name));
    Ok(match find(name)?.1 {
        Parameter::PlayoutLimit => {
            // A flag or `mokumado-set` may have set `playouts` instead.
            let is_in_force = lowest(&session.parameters) == config.playouts;
            let limit = if is_in_force { told.map(|&it| it as u64) } else { config.playouts };
            plain(limit.unwrap_or(NO_PLAYOUT_LIMIT))
        }
        Parameter::Setting("seconds") => format!("{:?}", config.seconds.unwrap_or(NO_TIME_LIMIT)),
        Parameter::Setting("threads") => plain(config.thread_count()),
        Parameter::Setting(key) => config.get(key).map_err(plain)?,
        Parameter::WithoutEffect { default } => plain(told.unwrap_or(&default)),
    })
}

fn lowest(told: &BTreeMap<&str, f64>) -> Option<u64> {
    let limits = PLAYOUT_LIMITS.iter().filter_map(|name| told.get(name));
    limits.map(|&limit| limit as u64).min().filter(|&playouts| playouts < MAX_PLAYOUTS)
}
