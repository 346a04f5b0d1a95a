//! One table of a match: two engines that play game after game under the referee.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use crossbeam::channel::Receiver;

use super::ledger::{Ending, Entry, Seat, Terms};
use super::opening::opening;
use super::player::{Failure, Player};
use crate::game::Game;
use crate::judge::Verdict;
use crate::model::Model;
use crate::sgf::{self, GameInfo};
use crate::types::{Color, Move};

/// A game is abandoned after this many moves for each point, and a hundred more.
const MOVES_PER_POINT: usize = 4;

/// How a game ended.
struct Outcome {
    ending: Ending,
    winner: Option<Color>,
    result: String,
    note: String,
}

impl Outcome {
    fn forfeit(ending: Ending, loser: Color, note: String) -> Self {
        Self { ending, winner: Some(!loser), result: format!("{}+F", !loser), note }
    }
}

/// A command that failed, and the colour of the engine that it was sent to.
struct Mishap(Color, String, Failure);

pub struct Table<'a> {
    terms: &'a Terms,
    empty: &'a Game,
    timeout: Duration,
    stop: Receiver<()>,
    /// A and B. They are started anew after any game that went wrong.
    players: Option<[Player; 2]>,
}

impl<'a> Table<'a> {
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
        let black = if number % 2 == 1 { Seat::A } else { Seat::B };
        let game =
            opening(self.empty, self.terms.opening_moves, self.terms.seed, number.div_ceil(2));
        let cpu_before = players.each_ref().map(Player::cpu_seconds);
        let mut bout = Bout { players: &mut players, black, game, moves: [0; 2] };
        let played = bout.play();
        let cpu_seconds =
            [0, 1].map(|seat| (bout.players[seat].cpu_seconds() - cpu_before[seat]).max(0.0));
        let outcome = match played {
            Ok(Some(outcome)) => Ok(outcome),
            Ok(None) => bout.hear_claims(self.count(&bout.game)?),
            Err(mishap) => Err(mishap),
        };
        let Outcome { ending, winner, result, note } = outcome.or_else(blame)?;

        let name = |color| {
            format!("{:?}: {}", bout.seat(color), self.terms.engines[bout.seat(color) as usize])
        };
        let (black, white) = (name(Color::Black), name(Color::White));
        let sgf = sgf::write(
            &bout.game,
            &GameInfo { black, white, result: result.clone(), comment: note.clone() },
        );
        let winner = winner.map(|color| bout.seat(color));
        let entry = Entry { number, ending, winner, result, note, moves: bout.moves, cpu_seconds };
        self.players = matches!(ending, Ending::Resignation | Ending::Count).then_some(players);
        Ok((entry, sgf))
    }

    /// Starts an engine. One that cannot even set up the board is a mistake in the command line,
    /// and ends the match.
    fn seat(&self, command: &str) -> Result<Player> {
        let mut player = Player::start(command, self.timeout, self.stop.clone())?;
        for line in commands_for(self.empty) {
            player.ask(&line).with_context(|| format!("'{command}' failed at '{line}'"))?;
        }
        Ok(player)
    }

    /// The referee's count.
    fn count(&self, game: &Game) -> Result<String> {
        let Some(command) = &self.terms.referee else {
            return Ok(Verdict::of(game, &Model::embedded()).score().to_string());
        };
        let mut referee = Player::start(command, self.timeout, self.stop.clone())?;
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

/// A game in progress.
struct Bout<'a> {
    players: &'a mut [Player; 2],
    black: Seat,
    game: Game,
    moves: [u32; 2],
}

impl Bout<'_> {
    fn seat(&self, color: Color) -> Seat {
        if color == Color::Black { self.black } else { self.black.other() }
    }

    fn ask(&mut self, color: Color, line: String) -> Result<String, Mishap> {
        self.players[self.seat(color) as usize]
            .ask(&line)
            .map_err(|failure| Mishap(color, line, failure))
    }

    /// Plays to the end. `None` is two passes, after which the game has to be counted.
    fn play(&mut self) -> Result<Option<Outcome>, Mishap> {
        for color in Color::BOTH {
            for line in commands_for(&self.game.clone()) {
                self.ask(color, line)?;
            }
        }
        while self.game.passes() < 2 {
            if self.game.moves().len() >= MOVES_PER_POINT * self.game.size().area() + 100 {
                let (result, note) = ("Void".into(), "the move limit was reached".into());
                return Ok(Some(Outcome {
                    ending: Ending::Unfinished,
                    winner: None,
                    result,
                    note,
                }));
            }
            let color = self.game.to_move();
            let answer = self.ask(color, format!("genmove {color}"))?;
            self.moves[self.seat(color) as usize] += 1;
            if answer.eq_ignore_ascii_case("resign") {
                let (winner, result) = (Some(!color), format!("{}+R", !color));
                return Ok(Some(Outcome {
                    ending: Ending::Resignation,
                    winner,
                    result,
                    note: String::new(),
                }));
            }
            match answer.parse().and_then(|mv: Move| self.game.play(color, mv).map(|()| mv)) {
                Ok(mv) => self.ask(!color, format!("play {color} {mv}"))?,
                Err(cause) => {
                    return Ok(Some(Outcome::forfeit(
                        Ending::IllegalMove,
                        color,
                        cause.to_string(),
                    )));
                }
            };
        }
        Ok(None)
    }

    /// Sets the referee's count against the engines' own. One that cannot count has no say.
    fn hear_claims(&mut self, count: String) -> Result<Outcome, Mishap> {
        let winner = winner_of(&count).flatten();
        let mut objections = Vec::new();
        for color in Color::BOTH {
            match self.ask(color, "final_score".into()) {
                Ok(claim) if winner_of(&claim).is_some_and(|claimed| claimed != winner) => {
                    objections.push(format!("{:?} counts {claim}", self.seat(color)));
                }
                Ok(_) | Err(Mishap(.., Failure::Refusal(_))) => {}
                Err(mishap) => return Err(mishap),
            }
        }
        let ending = if objections.is_empty() { Ending::Count } else { Ending::Dispute };
        Ok(Outcome { ending, winner, result: count, note: objections.join(", ") })
    }
}

fn blame(Mishap(color, line, failure): Mishap) -> Result<Outcome> {
    let ending = match failure {
        Failure::Crash(_) => Ending::Crash,
        Failure::Hang => Ending::Hang,
        Failure::Refusal(_) => Ending::Refusal,
        Failure::Stopped => bail!(failure),
    };
    Ok(Outcome::forfeit(ending, color, format!("{color} failed at '{line}': {failure}")))
}

/// The commands that bring an engine to the present position of `game`.
fn commands_for(game: &Game) -> impl Iterator<Item = String> {
    let (width, height) = (game.size().width(), game.size().height());
    let size = if width == height { width.to_string() } else { format!("{width} {height}") };
    [format!("boardsize {size}"), "clear_board".into(), format!("komi {}", game.komi())]
        .into_iter()
        .chain(game.moves().iter().map(|(color, mv)| format!("play {color} {mv}")))
}

/// Who a `final_score` says has won: nobody in a draw, and `None` if it is no score.
fn winner_of(score: &str) -> Option<Option<Color>> {
    match score.split_once('+') {
        Some((_, margin)) if margin.parse() == Ok(0.0) => Some(None),
        Some((color, _)) => color.parse().ok().map(Some),
        None => (score.parse() == Ok(0.0)).then_some(None),
    }
}
