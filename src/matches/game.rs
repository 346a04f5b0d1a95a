//! One game between two engines.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::client::{Failure, GtpClient};
use super::results::{Ending, Seat, Terms};
use crate::go::clock::{Clock, TimeControl};
use crate::go::{Color, Game, Move};

/// A game is abandoned after this many moves for each point, and a hundred more.
const MOVES_PER_POINT: usize = 4;

/// How a game ended.
pub struct Outcome {
    pub ending: Ending,
    pub winner: Option<Color>,
    pub result: String,
    pub note: String,
}

impl Outcome {
    fn void(note: &str) -> Self {
        Self { ending: Ending::Unfinished, winner: None, result: "Void".into(), note: note.into() }
    }

    /// A game that `loser` lost without a count.
    fn loss(ending: Ending, loser: Color, note: String) -> Self {
        let letter = match ending {
            Ending::Resignation => 'R',
            Ending::Time => 'T',
            _ => 'F',
        };
        Self { ending, winner: Some(!loser), result: format!("{}+{letter}", !loser), note }
    }
}

/// A command that failed, and the colour of the engine that it was sent to.
pub struct EngineFault(Color, String, Failure);

/// A game in progress.
pub struct MatchGame<'a> {
    pub players: &'a mut [GtpClient; 2],
    pub terms: &'a Terms,
    pub black: Seat,
    pub game: Game,
    pub moves: [u32; 2],
}

impl MatchGame<'_> {
    pub fn seat(&self, color: Color) -> Seat {
        if color == Color::Black { self.black } else { self.black.other() }
    }

    fn ask(&mut self, color: Color, line: String) -> Result<String, EngineFault> {
        self.players[self.seat(color) as usize]
            .ask(&line)
            .map_err(|failure| EngineFault(color, line, failure))
    }

    /// Plays to the end. `None` is two passes, after which the game has to be counted.
    pub fn play(&mut self) -> Result<Option<Outcome>, EngineFault> {
        for color in Color::BOTH {
            for line in commands_for(&self.game.clone()) {
                self.ask(color, line)?;
            }
        }
        let mut clocks = [self.set_clock(Color::Black)?, self.set_clock(Color::White)?];
        while self.game.passes() < 2 {
            if self.game.has_no_result() {
                return Ok(Some(Outcome::void("no result: the players went round a cycle")));
            }
            if self.game.moves().len() >= MOVES_PER_POINT * self.game.size().area() + 100 {
                return Ok(Some(Outcome::void("the move limit was reached")));
            }
            let color = self.game.to_move();
            let lose = |ending, note| Ok(Some(Outcome::loss(ending, color, note)));
            let Some(answer) = self.ask_for_move(color, &mut clocks[color as usize])? else {
                return lose(Ending::Time, format!("{color} ran out of time"));
            };
            if answer.eq_ignore_ascii_case("resign") {
                return lose(Ending::Resignation, String::new());
            }
            match answer.parse().and_then(|mv: Move| self.game.play(color, mv).map(|()| mv)) {
                Ok(mv) => self.ask(!color, format!("play {color} {mv}"))?,
                Err(cause) => return lose(Ending::IllegalMove, cause.to_string()),
            };
        }
        Ok(None)
    }

    /// Starts the engine's clock, if the match has clocks. With it comes the number of decimals
    /// that the engine can read, since only KataGo's command allows fractions.
    fn set_clock(&mut self, color: Color) -> Result<Option<(Clock, i32)>, EngineFault> {
        let Some(words) = &self.terms.clock else { return Ok(None) };
        let decimals = match self.ask(color, format!("kata-time_settings {words}")) {
            Err(EngineFault(.., Failure::Refusal(_))) => {
                self.ask(color, format!("kgs-time_settings {words}")).map(|_| 0)
            }
            answer => answer.map(|_| 3),
        }?;
        Ok(words.parse().ok().and_then(TimeControl::start).map(|clock| (clock, decimals)))
    }

    /// The answer to `genmove`, if it comes in time.
    fn ask_for_move(
        &mut self,
        color: Color,
        clock: &mut Option<(Clock, i32)>,
    ) -> Result<Option<String>, EngineFault> {
        let start = Instant::now();
        if let Some((clock, decimals)) = clock {
            let ((left, count), scale) = (clock.left(), 10f64.powi(*decimals));
            self.ask(
                color,
                format!(
                    "time_left {color} {} {count}",
                    (left.as_secs_f64() * scale).floor() / scale
                ),
            )?;
        }
        let answer = self.ask(color, format!("genmove {color}"))?;
        self.moves[self.seat(color) as usize] += 1;
        let taken = start.elapsed() + Duration::from_secs_f64(self.terms.lag);
        Ok(clock.as_mut().is_none_or(|(clock, _)| clock.spend(taken)).then_some(answer))
    }

    /// Sets the referee's count against the engines' own. One that cannot count has no say.
    pub fn hear_claims(&mut self, count: String) -> Result<Outcome, EngineFault> {
        let winner = winner_of(&count).flatten();
        let mut objections = Vec::new();
        for color in Color::BOTH {
            match self.ask(color, "final_score".into()) {
                Ok(claim) if winner_of(&claim).is_some_and(|claimed| claimed != winner) => {
                    objections.push(format!("{:?} counts {claim}", self.seat(color)));
                }
                Ok(_) | Err(EngineFault(.., Failure::Refusal(_))) => {}
                Err(fault) => return Err(fault),
            }
        }
        let ending = if objections.is_empty() { Ending::Count } else { Ending::Dispute };
        Ok(Outcome { ending, winner, result: count, note: objections.join(", ") })
    }
}

pub fn blame(EngineFault(color, line, failure): EngineFault) -> Result<Outcome> {
    let ending = match failure {
        Failure::Crash(_) => Ending::Crash,
        Failure::Hang => Ending::Hang,
        Failure::Refusal(_) => Ending::Refusal,
        Failure::Stopped => bail!(failure),
    };
    Ok(Outcome::loss(ending, color, format!("{color} failed at '{line}': {failure}")))
}

/// The commands that bring an engine to the present position of `game`.
pub fn commands_for(game: &Game) -> impl Iterator<Item = String> {
    let (width, height) = (game.size().width(), game.size().height());
    let size = if width == height { width.to_string() } else { format!("{width} {height}") };
    let stones: String = game.start().stones().map(|(_, stone)| format!(" {stone}")).collect();
    [format!("boardsize {size}"), "clear_board".into(), format!("komi {}", game.komi())]
        .into_iter()
        .chain((!stones.is_empty()).then(|| format!("set_free_handicap{stones}")))
        .chain(game.moves().iter().map(|(color, mv)| format!("play {color} {mv}")))
}

/// Who a `final_score` says has won: nobody in a draw, and `None` if it is no score.
pub fn winner_of(score: &str) -> Option<Option<Color>> {
    match score.split_once('+') {
        Some((_, margin)) if margin.parse() == Ok(0.0) => Some(None),
        Some((_, margin)) if margin.parse().is_ok_and(|points: f32| !points.is_finite()) => None,
        Some((color, _)) => color.parse().ok().map(Some),
        None => (score.parse() == Ok(0.0)).then_some(None),
    }
}
