//! One game with a person in the terminal, from the greeting to the count.

use std::io::{BufRead, Write};

use anyhow::Result;

use super::board;
use super::request::{COUNTING_HELP, HELP, Request};
use super::saved::SavedGame;
use crate::cli::count;
use crate::engine::Decision;
use crate::error::{Error, ShowPath};
use crate::go::{Color, Move, rules};
use crate::lesson::{Lesson, NO_RESULT, NextGame, Phase};
use crate::platform::process;
use crate::review::MoveReview;
use crate::scoring::Verdict;

pub struct Session<'a, R, W> {
    pub lesson: Lesson,
    /// Whether the game stops at the person's blunders, and points out the engine's.
    pub teaches: bool,
    pub record: &'a mut SavedGame,
    pub input: R,
    pub output: &'a mut W,
}

impl<R: BufRead, W: Write> Session<'_, R, W> {
    /// Returns whether the person wants the game reviewed.
    pub fn play(mut self) -> Result<bool> {
        let (game, person) = (self.lesson.game(), self.lesson.person());
        let (side, mark, opponent) = (person.name(), person.mark(), self.lesson.opponent());
        let (komi, rules, record) =
            (game.komi(), rules::title(&game.rules().to_string()), self.record.path.shown());
        writeln!(self.output, "You are {side} ({mark}) against {opponent}.")?;
        writeln!(self.output, "Komi {komi}, {rules} rules. Each move is saved in {record}")?;
        writeln!(self.output, "{HELP}")?;

        let start = self.lesson.to_sgf();
        let mut goes_on = true;
        while goes_on {
            goes_on = match self.lesson.phase() {
                Phase::PersonToMove => self.let_person_move()?,
                Phase::EngineToMove => self.let_engine_move()?,
                Phase::Counting => self.count()?,
                Phase::Over => false,
            };
            // Saving at once means that Ctrl-C, or a closed terminal, loses nothing.
            let is_over = self.lesson.phase() == Phase::Over;
            if is_over || self.record.path.exists() || self.lesson.to_sgf() != start {
                self.save()?;
            }
        }
        if !self.record.path.exists() {
            return Ok(false);
        }
        if self.lesson.result() == Some(NO_RESULT) {
            writeln!(self.output, "No result: the position keeps repeating.")?;
        }
        writeln!(self.output, "The game is saved in {}", self.record.path.shown())?;
        if self.lesson.phase() != Phase::Over {
            let word = process::quote(&self.record.path.shown());
            writeln!(self.output, "To go on with it: mokumado play {word}")?;
            return Ok(false);
        }
        if let Some(next) = self.lesson.next_game() {
            writeln!(self.output, "For a closer game, try {}", flags(next))?;
        }
        Ok(!self.lesson.game().moves().is_empty()
            && self.ask("Review the game? (yes/no) ")? == Request::Yes)
    }

    /// Returns whether the game goes on, as the next three do.
    fn let_person_move(&mut self) -> Result<bool> {
        self.show()?;
        loop {
            match self.ask("Your move: ")? {
                Request::Move(mv) => match self.lesson.play(mv) {
                    Ok(()) if self.teaches => return self.warn(),
                    Ok(()) => return Ok(true),
                    Err(cause) => writeln!(self.output, "That is an {cause}.")?,
                },
                Request::Undo if self.lesson.undo() => return Ok(true),
                Request::Undo => writeln!(self.output, "You have no move to take back.")?,
                Request::Board => return Ok(true),
                Request::Resign => return self.resign(),
                Request::Quit => return Ok(false),
                request => self.answer(request)?,
            }
        }
    }

    /// Stops if the person's move was a blunder, and offers to take it back.
    fn warn(&mut self) -> Result<bool> {
        self.save()?;
        let Some(blunder) = self.lesson.warning()? else { return Ok(true) };
        self.show()?;
        writeln!(self.output, "Wait. {}", told(&blunder))?;
        loop {
            match self.ask("Take it back? (yes/no) ")? {
                Request::Yes | Request::Undo => return Ok(self.lesson.undo()),
                Request::No | Request::PlayOn => return Ok(true),
                Request::Resign => return self.resign(),
                Request::Quit => return Ok(false),
                Request::Board => self.show()?,
                Request::Move(_) | Request::Hint => writeln!(self.output, "First say yes or no.")?,
                request => self.answer(request)?,
            }
        }
    }

    fn let_engine_move(&mut self) -> Result<bool> {
        let color = !self.lesson.person();
        let decision = self.lesson.reply()?;
        self.save()?;
        let deed = match decision {
            Decision::Resign => return self.announce_resignation(color),
            Decision::Move(Move::Play(point)) => format!("plays {point}."),
            _ if self.lesson.phase() == Phase::Counting => "passes.".into(),
            _ => "passes. Pass too, and the game is counted.".into(),
        };
        writeln!(self.output, "\n{} {deed}", color.name())?;
        if self.teaches && self.lesson.has_chance()? {
            writeln!(
                self.output,
                "That is a mistake. Find the move that punishes it, or type 'hint'."
            )?;
        }
        Ok(true)
    }

    fn count(&mut self) -> Result<bool> {
        let (game, score) = (self.lesson.game(), self.lesson.score());
        let count = self.lesson.count().map(|count| count::show(game, count)).unwrap_or_default();
        let result = match score.winner() {
            _ if self.lesson.count().is_some_and(Verdict::is_estimate) => {
                format!("The estimate is {score}. Play on to get a count.")
            }
            Some(winner) => format!("{} wins ({score}).", winner.name()),
            None => "The game is a draw.".into(),
        };
        writeln!(self.output, "\n{count}\n{result}\n\n{COUNTING_HELP}")?;
        loop {
            let change = match self.ask("The count: ")? {
                Request::Mark { stone, is_dead } => self.lesson.mark(stone, is_dead),
                Request::Move(Move::Play(stone)) => {
                    self.lesson.mark(stone, !self.lesson.dead_stones().contains(&stone))
                }
                Request::PlayOn | Request::No => self.lesson.play_on(),
                Request::Undo if self.lesson.undo() => Ok(()),
                Request::Board | Request::Score | Request::Territory | Request::Help => Ok(()),
                Request::Nothing | Request::Yes | Request::Quit | Request::Move(Move::Pass) => {
                    self.lesson.accept_count()
                }
                Request::Resign => return self.resign(),
                request => {
                    self.answer(request)?;
                    continue;
                }
            };
            match change {
                Ok(()) => return Ok(true),
                Err(cause) => writeln!(self.output, "{}", sentence(&cause))?,
            }
        }
    }

    /// Answers a request that changes nothing.
    fn answer(&mut self, request: Request) -> Result<()> {
        let lesson = &mut self.lesson;
        let answer = match request {
            Request::Nothing => return Ok(()),
            Request::Hint => (lesson.hint())
                .map(|hint| format!("Hint: {}. {} {}.", hint.mv, hint.reason, standing(hint.lead))),
            Request::Why(Some(mv)) => lesson.explain(mv).map(|review| told(&review)),
            Request::Why(None) => (lesson.why())
                .map(|review| review.as_ref().map_or("You have not moved yet.".into(), told)),
            Request::Score => (lesson.estimate())
                .map(|it| format!("{}, give or take {:.1}.", standing(it.lead), it.error)),
            Request::Territory => lesson.estimate().map(|it| {
                let board = board::draw_territory(lesson.game(), lesson.person(), &it.ownership);
                format!("{board}{}\n{}.", board::TERRITORY_LEGEND, standing(it.lead))
            }),
            Request::Save => {
                self.save()?;
                Ok(format!(
                    "The game is saved in {}, as after every move.",
                    self.record.path.shown()
                ))
            }
            Request::Help => Ok(HELP.into()),
            Request::Mark { .. } => Ok("Stones are marked when both players have passed.".into()),
            Request::Unknown(objection) => Ok(objection),
            _ => Ok("That is not possible now. Try 'help'.".into()),
        };
        Ok(writeln!(self.output, "{}", answer.unwrap_or_else(|cause| sentence(&cause)))?)
    }

    fn resign(&mut self) -> Result<bool> {
        self.lesson.resign();
        self.save()?;
        self.announce_resignation(self.lesson.person())
    }

    fn announce_resignation(&mut self, loser: Color) -> Result<bool> {
        let (name, winner) = (loser.name(), !loser);
        writeln!(self.output, "\n{name} resigns. {} wins ({winner}+R).", winner.name())?;
        Ok(false)
    }

    fn ask(&mut self, prompt: &str) -> Result<Request> {
        write!(self.output, "{prompt}")?;
        self.output.flush()?;
        let request = Request::read(&mut self.input)?;
        // The end of input leaves the cursor behind the prompt.
        if request == Request::Quit {
            writeln!(self.output)?;
        }
        Ok(request)
    }

    fn show(&mut self) -> Result<()> {
        let game = self.lesson.game();
        let [black, white] = Color::BOTH.map(|color| game.captures(color));
        write!(self.output, "{}", board::draw(game))?;
        Ok(writeln!(self.output, "Black (X) has captured {black}, White (O) {white}.")?)
    }

    fn save(&mut self) -> Result<()> {
        Ok(self.record.save(self.lesson.to_sgf())?)
    }
}

fn flags(next: NextGame) -> String {
    match next {
        NextGame::Level(Some(level)) => format!("--level {level}"),
        NextGame::Level(None) => "--level full".into(),
        NextGame::Handicap(stones) => format!("--level 0 --color black --handicap {stones}"),
    }
}

fn told(review: &MoveReview) -> String {
    review.sentences.join("\n")
}

fn standing(lead: f32) -> String {
    let side = if lead < 0.0 { "behind" } else { "ahead" };
    format!("You are {side} by about {:.1} points", lead.abs())
}

fn sentence(cause: &Error) -> String {
    format!("That is not possible: {cause}.")
}
