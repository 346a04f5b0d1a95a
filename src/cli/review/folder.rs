//! `mokumado review FOLDER`: one player's games, as one report with a deck of problems.
//!
//! Each game's page holds its whole review, so the pages also tell which games are done.

use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::job::Job;
use super::player::{self, Entry};
use super::targets::{self, FolderOutputs, GAME_PAGES, TargetFlags};
use crate::cli::page;
use crate::config::Config;
use crate::error::ShowPath;
use crate::go::sgf::{self, RecordOptions};
use crate::go::{Color, Size};
use crate::platform::output::Occupant;
use crate::review::plan::Effort;
use crate::review::{collection, practice_intervals};

/// What a link cannot hold as it is.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// A reviewed game of the player's.
struct Study {
    side: Color,
    /// From the report to the game's page.
    link: String,
    /// Its JSON, with only what the report shows.
    review: Value,
    is_new: bool,
}

pub fn run(
    folder: &Path,
    wanted: Option<&str>,
    reading: RecordOptions,
    targets: &TargetFlags,
    config: &Config,
    output: &mut impl Write,
) -> Result<()> {
    let mut failures = 0;
    let mut report_failure = |error: &anyhow::Error| {
        log::error!("{error:#}");
        failures += 1;
    };
    let entries = player::entries(folder, reading)?.into_iter();
    let entries: Vec<_> =
        entries.filter_map(|it| it.inspect_err(&mut report_failure).ok()).collect();
    let player = player::choose(&entries, wanted).with_context(|| folder.shown())?;
    let games: Vec<_> = entries.iter().filter_map(|it| Some((it, it.side_of(&player)?))).collect();
    let outputs = targets.of_folder(folder, &player)?;

    // A reader that has gone away is no reason to leave the other games unreviewed.
    let mut printed = Ok(());
    let mut say = |line: String| {
        printed = std::mem::replace(&mut printed, Ok(())).and_then(|()| writeln!(output, "{line}"))
    };
    let choice =
        if wanted.is_none() { ", more than any other name (--player picks another)" } else { "" };
    say(format!("{player} is in {} of the {} games{choice}.", games.len(), entries.len()));
    let mut studies = Vec::new();
    for (entry, side) in games {
        let study = Study::new(entry, side, reading, &outputs.games, config);
        let Ok(study) = study.inspect_err(&mut report_failure) else { continue };
        if study.is_new {
            let game = entry.number.map(|number| format!(", game {number}")).unwrap_or_default();
            say(format!("Reviewed {}{game}", entry.path.shown()));
        }
        studies.push(study);
    }
    let done = studies.iter().filter(|study| !study.is_new).count();
    if done > 0 {
        say(format!("Reviewed before: {done} of {}", studies.len()));
    }
    if !studies.is_empty() {
        write(&player, &studies, &outputs)?;
        for output in [&outputs.page].into_iter().chain(&outputs.problems).chain(&outputs.sheet) {
            say(format!("Wrote {}", output.path().shown()));
        }
    }
    ensure!(failures == 0, "{failures} of the records could not be reviewed");
    Ok(printed?)
}

fn write(player: &str, studies: &[Study], outputs: &FolderOutputs) -> Result<()> {
    let study = |it: &Study| json!({ "side": it.side, "link": it.link, "review": it.review });
    let games = Vec::from_iter(studies.iter().map(study));
    let report = json!({ "player": player, "studies": games, "intervals": practice_intervals() });
    outputs.page.write(page::report(&report).as_bytes())?;
    let cards: Vec<_> = studies.iter().flat_map(|it| items(&it.review["problems"])).collect();
    if let Some(output) = &outputs.problems {
        let problems = cards.iter().filter_map(|card| card["sgf"].as_str()).collect();
        output.write(collection(problems, Size::default()).as_bytes())?;
    }
    if let Some(output) = &outputs.sheet {
        output.write(page::sheet(&format!("From the games of {player}"), &cards).as_bytes())?;
    }
    Ok(())
}

impl Study {
    /// Reviews the game, unless that has been done on the same terms.
    fn new(
        entry: &Entry,
        side: Color,
        reading: RecordOptions,
        targets: &TargetFlags,
        config: &Config,
    ) -> Result<Self> {
        let Entry { path, number, .. } = entry;
        let mut stem = targets::stem(path);
        stem.as_mut_os_string().extend(number.map(|it| std::ffi::OsString::from(format!(".{it}"))));
        let reading = RecordOptions { game: *number, ..reading };
        let job = Job::new(path, &sgf::read(path)?, reading, &stem, targets)?;
        let page = job.outputs().next().expect("a game of a folder has a page").path();
        let name = page.file_name().unwrap_or_default().to_string_lossy();
        let link = format!("{GAME_PAGES}{}", utf8_percent_encode(&name, RESERVED));
        let earlier = earlier_review(&job, page, config);
        let is_new = earlier.is_none();
        let review = match earlier {
            Some(review) => review,
            None => serde_json::from_str(&job.run(config)?.to_json())?,
        };
        Ok(Self { side, link, review: abridged(&review, side), is_new })
    }
}

/// The review in `page`, if the job has all its outputs, and has not been given other terms since.
fn earlier_review(job: &Job, page: &Path, config: &Config) -> Option<Value> {
    let is_written = job.outputs().all(|it| it.occupant().is_ok_and(|it| it == Occupant::Own));
    let review = page::data(&std::fs::read_to_string(page).ok().filter(|_| is_written)?)?;
    let effort = serde_json::from_value::<Effort>(review["effort"].clone()).ok()?;
    let is_effort_open = config.seconds.is_none() && config.playouts.is_none();
    let header = serde_json::to_value(job.header()).ok()?;
    let is_same = ["black", "white", "date", "result", "komi", "rules"]
        .iter()
        .all(|key| review["game"][key] == header[key]);
    (is_same && (is_effort_open || effort == Effort::of(config))).then_some(review)
}

/// A whole review can take a megabyte. A report needs only one side's listed mistakes, the stones
/// before them, and that side's problems.
fn abridged(review: &Value, side: Color) -> Value {
    let is_shown = |turn: &Value| turn["color"] == json!(side) && turn["is_listed"] == true;
    let (moves, positions) = (items(&review["moves"]), items(&review["positions"]));
    let mut kept: Vec<_> = moves
        .iter()
        .map(|turn| if is_shown(turn) { turn.clone() } else { json!({ "color": turn["color"] }) })
        .collect();
    for turn in kept.iter_mut().filter(|turn| is_shown(turn)) {
        for choice in ["played", "other"] {
            turn[choice]["features"] = Value::Null;
        }
    }
    let stones = |(turn, position): (&Value, &Value)| {
        is_shown(turn).then(|| json!({ "stones": position["stones"] }))
    };
    let problems = items(&review["problems"]).iter().filter(|card| card["to_play"] == json!(side));
    json!({
        "game": review["game"],
        "moves": kept,
        "positions": Vec::from_iter(moves.iter().zip(positions).map(stones)),
        "problems": Vec::from_iter(problems),
    })
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}
