//! A match's folder: `match.json` with the terms and every finished game, and an SGF for each.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::error::ShowPath;
use crate::go::{scramble, sgf};
use crate::platform::fs as files;
use crate::platform::output::{check_games, lock_folder};

const VERSION: u32 = 1;
const FILE_LIMIT_MB: u64 = 256;

/// All that must stay the same for games to belong to one match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    pub engines: [String; 2],
    pub referee: Option<String>,
    pub size: String,
    pub komi: f32,
    /// The stones that A gives. Left out if there are none, so that an even match keeps the name
    /// of its folder.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub handicap: usize,
    pub rules: String,
    pub opening_moves: usize,
    pub seed: u64,
    /// As `kata-time_settings` takes it.
    pub clock: Option<String>,
    #[serde(default)]
    pub lag: f64,
}

impl Terms {
    /// An engine's name in the records.
    pub fn name(&self, seat: Seat) -> String {
        format!("{seat:?}: {}", self.engines[seat as usize])
    }

    /// A folder that is named after the terms, so that the same command finds it again.
    pub fn default_folder(&self) -> PathBuf {
        let bytes = serde_json::to_vec(self).expect("every key is a string");
        let hash = bytes.iter().fold(0, |hash, &byte| scramble(hash ^ u64::from(byte)));
        format!("matches/{:08x}", hash as u32).into()
    }
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

/// One of the two engines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    A,
    B,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Resignation,
    Count,
    /// An engine's `final_score` names another winner than the referee's.
    Dispute,
    Crash,
    Hang,
    IllegalMove,
    /// An engine overran its clock.
    Time,
    /// An engine answered `?` to a legal move or to `genmove`.
    Refusal,
    /// The move limit was reached.
    Unfinished,
}

/// A finished game. Pairs hold A's figure, then B's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// From 1. Without a handicap, games 1 and 2 share an opening and A has Black in the odd ones.
    pub number: u32,
    pub ending: Ending,
    /// After a fault, the engine that did not make it. In a dispute, the referee's choice.
    pub winner: Option<Seat>,
    /// As in the SGF.
    pub result: String,
    pub note: String,
    pub moves: [u32; 2],
    pub cpu_seconds: [f64; 2],
}

impl Entry {
    /// A's lead, if the game was counted.
    pub fn margin(&self) -> Option<f64> {
        let points: f64 = self.result.rsplit('+').next()?.parse().ok()?;
        Some(if self.winner == Some(Seat::B) { -points } else { points })
    }
}

#[derive(Serialize, Deserialize)]
struct Contents {
    version: u32,
    terms: Terms,
    games: Vec<Entry>,
}

pub struct MatchResults {
    folder: PathBuf,
    contents: Contents,
    _lock: File,
}

impl MatchResults {
    /// Opens the match in `folder`, or begins one there.
    pub fn open(folder: &Path, terms: &Terms) -> Result<Self> {
        let lock = lock_folder(folder)?;
        let path = folder.join("match.json");
        let mut contents = Contents { version: VERSION, terms: terms.clone(), games: Vec::new() };
        if path.exists() {
            contents =
                read(&path).with_context(|| format!("cannot resume from {}", path.shown()))?;
            ensure!(
                contents.terms == *terms,
                "{} holds a match on other terms, so choose another --out. Its terms are {}",
                folder.shown(),
                serde_json::to_string(&contents.terms)?
            );
        }
        let listed: HashSet<_> = contents.games.iter().map(|game| game.number).collect();
        // A kill between the writes of `add` leaves a game that is not listed.
        check_games(folder, |number, game| {
            listed.contains(&number) || path.exists() && is_between(terms, game)
        })?;
        Ok(Self { folder: folder.into(), contents, _lock: lock })
    }

    pub fn terms(&self) -> &Terms {
        &self.contents.terms
    }

    pub fn games(&self) -> &[Entry] {
        &self.contents.games
    }

    pub fn add(&mut self, entry: Entry, sgf: &str) -> Result<()> {
        if self.contents.games.is_empty() {
            // The terms mark the folder as this match's before it holds a game.
            self.save()?;
        }
        files::write(&self.folder.join(format!("game-{:04}.sgf", entry.number)), sgf.as_bytes())?;
        self.contents.games.push(entry);
        self.save()
    }

    fn save(&self) -> Result<()> {
        let bytes = serde_json::to_vec_pretty(&self.contents)?;
        Ok(files::write(&self.folder.join("match.json"), &bytes)?)
    }
}

/// Whether the record at `path` names the two engines as a match does.
fn is_between(terms: &Terms, path: &Path) -> bool {
    let text = sgf::read(path).unwrap_or_default();
    sgf::game(&text, 1).is_ok_and(|tree| {
        let players = ["PB", "PW"].map(|id| tree.info(id));
        let has =
            |name: &String| players.iter().any(|it| it.split(' ').eq(name.split_whitespace()));
        Seat::BOTH.map(|seat| terms.name(seat)).iter().all(has)
    })
}

/// The terms and all games of a match that was split by seed. Its parts may still be running.
pub fn join(folders: &[PathBuf]) -> Result<(Terms, Vec<Entry>)> {
    let look_at = |folder: &Path| {
        read(&folder.join("match.json")).with_context(|| format!("no match in {}", folder.shown()))
    };
    let (first, mut seeds, mut all) = (look_at(&folders[0])?.terms, HashMap::new(), Vec::new());
    for folder in folders {
        let (Contents { terms, games, .. }, name) = (look_at(folder)?, folder.shown());
        if let Some(twin) = seeds.insert(terms.seed, name.clone()) {
            bail!("{twin} and {name} have the same seed, and so the same openings");
        }
        ensure!(
            Terms { seed: first.seed, ..terms } == first,
            "the match in {name} is on other terms than that in {}",
            folders[0].shown()
        );
        all.extend(games);
    }
    Ok((first, all))
}

fn read(path: &Path) -> Result<Contents> {
    let value: serde_json::Value = serde_json::from_slice(&files::read(path, FILE_LIMIT_MB)?)?;
    let version = &value["version"];
    ensure!(
        *version == VERSION,
        "format version {version} is unknown (this program reads {VERSION})"
    );
    Ok(serde_json::from_value(value)?)
}
