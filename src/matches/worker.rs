//! One worker of a match: two engines that play game after game under the referee.

use std::time::Duration;

use anyhow::{Context, Result};
use crossbeam::channel::Receiver;

use super::client::GtpClient;
use super::game::{MatchGame, Outcome, blame, commands_for, winner_of};
use super::opening::opening;
use super::results::{Ending, Entry, Seat, Terms};
use crate::go::sgf::{self, GameInfo};
use crate::go::{Color, Game};
use crate::policy::model::Model;
use crate::scoring::{Status, Verdict};

pub struct MatchWorker<'a> {
    terms: &'a Terms,
    empty: &'a Game,
    timeout: Duration,
    stop: Receiver<()>,
    /// A and B. They are started anew after any game that went wrong.
    players: Option<[GtpClient; 2]>,
}

impl<'a> MatchWorker<'a> {
    pub fn new(terms: &'a Terms, empty: &'a Game, timeout: Duration, stop: Receiver<()>) -> Self {
        Self { terms, empty, timeout, stop, players: None }
    }

    /// Plays game `number`, and returns its entry and its SGF.
    pub fn play(&mut self, number: u32) -> Result<(Entry, String)> {
        let [a, b] = &self.terms.engines;
        let mut players = match self.players.take() {
            Some(players) => players,
            None => [self.seat(a)?, self.seat(b)?],
        };
        let (black, opening_number) = match self.terms.handicap {
            0 => (if number % 2 == 1 { Seat::A } else { Seat::B }, number.div_ceil(2)),
            _ => (Seat::B, number),
        };
        let game = opening(self.empty, self.terms.opening_moves, self.terms.seed, opening_number);
        let cpu_before = players.each_ref().map(GtpClient::cpu_seconds);
        let mut contest =
            MatchGame { players: &mut players, terms: self.terms, black, game, moves: [0; 2] };
        let played = contest.play();
        let cpu_seconds =
            [0, 1].map(|seat| (contest.players[seat].cpu_seconds() - cpu_before[seat]).max(0.0));
        let outcome = match played {
            Ok(Some(outcome)) => Ok(outcome),
            Ok(None) => contest.hear_claims(self.count(&contest.game)?),
            Err(fault) => Err(fault),
        };
        let Outcome { ending, winner, result, note } = outcome.or_else(blame)?;

        let [black, white] = Color::BOTH.map(|color| self.terms.name(contest.seat(color)));
        let (moves, comment) = (contest.moves, note.clone());
        let info = GameInfo { black, white, result: result.clone(), comment, ..Default::default() };
        let sgf = sgf::write(&contest.game, &info);
        let winner = winner.map(|color| contest.seat(color));
        let entry = Entry { number, ending, winner, result, note, moves, cpu_seconds };
        self.players = matches!(ending, Ending::Resignation | Ending::Count).then_some(players);
        Ok((entry, sgf))
    }

    /// Starts an engine. One that cannot even set up the board is a mistake in the command line,
    /// and ends the match.
    fn seat(&self, command: &str) -> Result<GtpClient> {
        let mut player = GtpClient::start(command, self.timeout, self.stop.clone())?;
        for line in commands_for(self.empty) {
            player.ask(&line).with_context(|| format!("'{command}' failed at '{line}'"))?;
        }
        Ok(player)
    }

    /// The referee's count.
    fn count(&self, game: &Game) -> Result<String> {
        let Some(command) = &self.terms.referee else {
            // Both engines have passed, so the board is counted as they left it and never estimated.
            let verdict = Verdict::of(game, &Model::embedded());
            return Ok(verdict.with_dead(game, &verdict.stones(Status::Dead)).score().to_string());
        };
        let mut referee = GtpClient::start(command, self.timeout, self.stop.clone())?;
        let mut count = String::new();
        for line in commands_for(game).chain(["final_score".into()]) {
            count =
                referee.ask(&line).with_context(|| format!("the referee failed at '{line}'"))?;
        }
        winner_of(&count)
            .with_context(|| format!("the referee's count '{count}' is not a score"))?;
        Ok(count)
    }
}
