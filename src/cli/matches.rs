//! `mokumado match`, and `mokumado tally`, which joins a match that was split by seed.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;
use crossbeam::channel::bounded;

use super::common::{Printable, progress_bar};
use crate::config::Config;
use crate::error::ShowPath;
use crate::go::clock::TimeControl;
use crate::go::{Game, Rules, Size};
use crate::matches::statistics::{self, Sprt};
use crate::matches::{MatchResults, Schedule, Terms, join};
use crate::platform::threads::MAX_THREADS;

#[derive(clap::Args)]
pub struct Options {
    /// The command of engine A, in one argument
    a: String,
    /// The command of engine B
    b: String,
    /// How many games to play in all [default: 100, or with --sprt up to 20000]
    #[arg(long, value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,
    /// The board, such as 19 or 9x13
    #[arg(long, default_value = "9")]
    size: Size,
    /// The points that White is given [default: 7.5, or 0.5 with a handicap]
    #[arg(long, allow_negative_numbers = true)]
    komi: Option<f32>,
    /// A takes White in every game, and gives B this many stones
    #[arg(long, value_name = "STONES", default_value_t = 0)]
    handicap: usize,
    /// The referee's rules. The engines are not told, so set theirs in their commands
    #[arg(long, value_name = "NAME", default_value = "chinese")]
    rules: Rules,
    /// How many games run at once [default: one for each core]
    #[arg(long, visible_alias = "jobs", value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MAX_THREADS)))]
    parallel: Option<u32>,
    /// The folder for results and SGFs; a rerun resumes from it [default: under matches/, named
    /// after the terms]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Stop once it is clear whether A leads by the first or the second Elo difference
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Random moves that begin each pair of games
    #[arg(long, value_name = "N", default_value_t = 2)]
    opening_moves: usize,
    /// Picks the openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// A clock for each engine, such as "absolute 60", "byoyomi 60 5 3", "canadian 60 30 10" or
    /// "fischer 60 2"
    #[arg(long, value_parser = parse_clock)]
    clock: Option<String>,
    /// Charged to the clock for each move, on top of its real time
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = parse_lag, requires = "clock")]
    lag: f64,
    /// An engine that takes longer over one command has hung
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = parse_timeout)]
    timeout: Duration,
    /// A GTP program that counts the finished games in place of the built-in referee
    #[arg(long, value_name = "COMMAND")]
    referee: Option<String>,
}

impl Options {
    fn terms(&self, empty: &Game) -> Terms {
        Terms {
            engines: [self.a.clone(), self.b.clone()],
            referee: self.referee.clone(),
            size: self.size.to_string(),
            komi: empty.komi(),
            handicap: self.handicap,
            rules: self.rules.to_string(),
            opening_moves: self.opening_moves,
            seed: self.seed,
            clock: self.clock.clone(),
            lag: self.lag,
        }
    }
}

fn parse_clock(text: &str) -> Result<String> {
    text.parse::<TimeControl>()?.start().context("this clock has no time on it")?;
    Ok(text.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn parse_lag(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| (0.0..=60.0).contains(seconds))
        .ok_or("give seconds from 0 to 60")
}

fn parse_timeout(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.01..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give seconds from 0.01 to 1000000")
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    let mut empty = Game::with_handicap(options.size, options.handicap, options.komi)?;
    empty.set_rules(options.rules);
    let terms = options.terms(&empty);
    let folder = options.out.clone().unwrap_or_else(|| terms.default_folder());
    let mut results = MatchResults::open(&folder, &terms)?;
    writeln!(output, "A: {}\nB: {}", options.a, options.b)?;
    if options.handicap > 0 {
        writeln!(output, "A gives a handicap of {}", options.handicap)?;
    }
    let Terms { size, komi, rules, .. } = &terms;
    writeln!(output, "{size}, komi {komi}, {rules} rules, in {}", folder.shown())?;
    if !results.games().is_empty() {
        writeln!(output, "Resuming after {} games", results.games().len())?;
    }

    let played = play(options, &empty, &mut results);
    let games = results.games();
    if !games.is_empty() {
        writeln!(output, "{}", statistics::report(games, options.sprt))?;
    }
    played
}

/// Runs the match with a progress bar, or with a line for each game where there is no terminal.
fn play(options: &Options, empty: &Game, results: &mut MatchResults) -> Result<()> {
    let Options { games, parallel, timeout, sprt, .. } = *options;
    let games = games.unwrap_or(if sprt.is_some() { 20_000 } else { 100 });
    let parallel = Config { threads: parallel, ..Config::default() }.thread_count();
    let (signal, signals) = bounded(1);
    ctrlc::set_handler(move || _ = signal.try_send(()))?;
    let progress = progress_bar(games.into(), "").with_position(results.games().len() as u64);
    Schedule { games, parallel, timeout, sprt }.play(empty, results, &signals, |games| {
        let summary = statistics::summary(games, sprt, "; ");
        if let Some(last) = games.last().filter(|_| !std::io::stderr().is_terminal()) {
            let line = format!("game {}: {} {}", last.number, last.result, last.note);
            _ = writeln!(Printable(std::io::stderr()), "{} | {summary}", line.trim_end());
        }
        progress.set_message(summary);
        progress.inc(1);
    })
}

#[derive(clap::Args)]
pub struct TallyOptions {
    /// The --out folders of matches that differ in nothing but --seed
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// Also test whether A leads by the first or the second Elo difference
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
}

pub fn tally(options: &TallyOptions, output: &mut impl Write) -> Result<()> {
    let (terms, games) = join(&options.folders)?;
    writeln!(output, "A: {}\nB: {}", terms.engines[0], terms.engines[1])?;
    writeln!(output, "{}", statistics::report(&games, options.sprt))?;
    Ok(())
}
