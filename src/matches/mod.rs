//! Games between two GTP engines, and what they say about their strength.

mod client;
mod game;
mod opening;
mod results;
pub mod statistics;
mod worker;

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;
pub use client::GtpClient;
use crossbeam::channel::{Receiver, bounded, select, unbounded};
pub use game::commands_for;
pub use results::{MatchResults, Terms, join};

use self::results::Entry;
use self::statistics::{MatchScore, Sprt};
use self::worker::MatchWorker;
use crate::error::Interrupted;
use crate::go::Game;

/// How a match is run. Unlike its terms, this may change when it resumes.
pub struct Schedule {
    pub games: u32,
    pub parallel: usize,
    pub timeout: Duration,
    pub sprt: Option<Sprt>,
}

impl Schedule {
    /// Plays the games that `results` lacks, each from `empty`, and calls `report` with all games
    /// after each. Games that one of the `signals` or the sequential test cuts off are dropped.
    pub fn play(
        &self,
        empty: &Game,
        results: &mut MatchResults,
        signals: &Receiver<()>,
        mut report: impl FnMut(&[Entry]),
    ) -> Result<()> {
        let is_decided =
            |games: &_| self.sprt.is_some_and(|it| it.is_decided(MatchScore::of(games)));
        if is_decided(results.games()) {
            return Ok(());
        }
        let known: HashSet<u32> = results.games().iter().map(|game| game.number).collect();
        let (queue, numbers) = unbounded();
        (1..=self.games).filter(|it| !known.contains(it)).try_for_each(move |it| queue.send(it))?;
        let terms = results.terms().clone();
        std::thread::scope(|scope| {
            // Leaving this scope drops `_running`, which stops every worker.
            let (_running, stop) = bounded(0);
            let (sender, finished) = unbounded();
            for _ in 0..self.parallel {
                let mut worker = MatchWorker::new(&terms, empty, self.timeout, stop.clone());
                let (numbers, sender) = (&numbers, sender.clone());
                scope.spawn(move || {
                    numbers.iter().try_for_each(|it| sender.send(worker.play(it)).ok())
                });
            }
            drop(sender);
            while !is_decided(results.games()) {
                let game = select! {
                    recv(finished) -> game => game,
                    recv(signals) -> _ => return Err(Interrupted.into()),
                };
                let Ok(game) = game else { break };
                let (entry, sgf) = game?;
                results.add(entry, &sgf)?;
                report(results.games());
            }
            Ok(())
        })
    }
}
