//! One game with a person, from the greeting to the count.

use std::io::{BufRead, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::board;
use super::request::{HELP, Request};
use crate::cli::count;
use crate::engine::config::Config;
use crate::engine::{Decision, Engine, MoveRequest, Watch};
use crate::go::sgf::{self, GameInfo};
use crate::go::{Color, Game, Move};
use crate::platform::fs;
use crate::search::window::PlayStyle;

pub struct Session<'a, W> {
    game: Game,
    person: Color,
    engine: Engine,
    /// Gives the hints.
    coach: Engine,
    record: PathBuf,
    /// As in a record: `?` until the game is decided.
    result: String,
    output: &'a mut W,
}

impl<'a, W: Write> Session<'a, W> {
    pub fn new(
        game: Game,
        person: Color,
        config: Config,
        record: PathBuf,
        output: &'a mut W,
    ) -> Result<Self> {
        let model = config.load_model()?;
        let full =
            Config { level: None, style: PlayStyle::Balanced, resign: false, ..config.clone() };
        let coach = Engine::with_model(model.clone(), full)?;
        let engine = Engine::with_model(model, config)?;
        Ok(Self { game, person, engine, coach, record, result: "?".into(), output })
    }

    pub fn play(mut self, input: &mut impl BufRead) -> Result<()> {
        let (game, opponent) = (&self.game, self.opponent());
        let (side, mark) = (self.person.name(), self.person.mark());
        let (komi, rules, record) = (game.komi(), game.rules(), self.record.display());
        writeln!(self.output, "You are {side} ({mark}) against {opponent}.")?;
        writeln!(self.output, "Komi {komi}, {rules} rules. Each move is saved in {record}")?;
        writeln!(self.output, "{HELP}")?;

        let mut goes_on = true;
        while goes_on && self.game.passes() < 2 {
            goes_on = match self.game.to_move() == self.person {
                true => self.let_person_move(input)?,
                false => self.let_engine_move()?,
            };
            // So that Ctrl-C, or a closed terminal, loses nothing.
            self.save()?;
        }
        if goes_on {
            self.count()?;
        }
        if self.save()? {
            writeln!(self.output, "The game is saved in {}", self.record.display())?;
        }
        Ok(())
    }

    /// Returns whether the game goes on.
    fn let_person_move(&mut self, input: &mut impl BufRead) -> Result<bool> {
        self.show()?;
        loop {
            write!(self.output, "Your move: ")?;
            self.output.flush()?;
            let answer = match Request::read(input)? {
                Request::Move(mv) => match self.game.play(self.person, mv) {
                    Ok(()) => return Ok(true),
                    Err(cause) => format!("That is an {cause}."),
                },
                Request::Undo if self.undo() => return Ok(true),
                Request::Undo => "You have no move to take back.".into(),
                Request::Hint => self.hint()?,
                Request::Board => return Ok(true),
                Request::Resign => return self.resign(self.person),
                Request::Help => HELP.into(),
                Request::Quit => return Ok(writeln!(self.output).map(|()| false)?),
                Request::Nothing => continue,
                Request::Unknown(text) => {
                    format!(
                        "'{text}' is no point and no command. There is no column I. Try 'help'."
                    )
                }
            };
            writeln!(self.output, "{answer}")?;
        }
    }

    fn let_engine_move(&mut self) -> Result<bool> {
        let color = !self.person;
        let Decision::Move(mv) = self.engine.best_move(&self.game, color)? else {
            return self.resign(color);
        };
        self.game.play(color, mv)?;
        match mv {
            Move::Play(point) => writeln!(self.output, "\n{} plays {point}.", color.name())?,
            Move::Pass if self.game.passes() == 1 => {
                writeln!(
                    self.output,
                    "\n{} passes. Pass too, and the game is counted.",
                    color.name()
                )?;
            }
            Move::Pass => writeln!(self.output, "\n{} passes.", color.name())?,
        }
        Ok(true)
    }

    /// Goes back to before the person's last move, if there is one.
    fn undo(&mut self) -> bool {
        let last = self.game.moves().iter().rposition(|&(color, _)| color == self.person);
        while last.is_some_and(|last| self.game.moves().len() > last) {
            self.game.undo();
        }
        last.is_some()
    }

    fn hint(&mut self) -> Result<String> {
        let Self { game, person, coach, .. } = self;
        if let Some(proof) = coach.solve(game, *person) {
            return Ok(format!("Hint: {}. Best play is proven to end {}.", proof.mv, proof.score));
        }
        let (decision, analysis) =
            coach.decide(MoveRequest::plain(game, *person), &mut Watch::default())?;
        let standing = analysis.and_then(|analysis| analysis.outlook).map(|outlook| {
            let side = if outlook.lead < 0.0 { "behind" } else { "ahead" };
            format!(" You are {side} by about {:.1} points.", outlook.lead.abs())
        });
        Ok(format!("Hint: {decision}.{}", standing.unwrap_or_default()))
    }

    fn resign(&mut self, loser: Color) -> Result<bool> {
        self.result = format!("{}+R", !loser);
        self.save()?;
        writeln!(
            self.output,
            "\n{} resigns. {} wins ({}).",
            loser.name(),
            (!loser).name(),
            self.result
        )?;
        Ok(false)
    }

    fn count(&mut self) -> Result<()> {
        let verdict = self.engine.judge(&self.game);
        self.result = verdict.score().to_string();
        self.save()?;
        let output = &mut self.output;
        writeln!(output, "\n{}", count::show(&self.game, &verdict))?;
        Ok(match verdict.score().winner() {
            Some(winner) => writeln!(output, "{} wins ({}).", winner.name(), self.result),
            None => writeln!(output, "The game is a draw."),
        }?)
    }

    fn show(&mut self) -> Result<()> {
        let [black, white] = Color::BOTH.map(|color| self.game.captures(color));
        write!(self.output, "{}", board::draw(&self.game))?;
        Ok(writeln!(self.output, "Black (X) has captured {black}, White (O) {white}.")?)
    }

    /// Returns whether there is a record. A game in which nothing has happened gets none.
    fn save(&self) -> Result<bool> {
        if self.game.moves().is_empty() && self.result == "?" && !self.record.exists() {
            return Ok(false);
        }
        let player = |color| if color == self.person { "Human".into() } else { self.opponent() };
        let [black, white] = Color::BOTH.map(player);
        let info = GameInfo { black, white, result: self.result.clone(), ..GameInfo::default() };
        fs::write(&self.record, sgf::write(&self.game, &info).as_bytes())?;
        Ok(true)
    }

    fn opponent(&self) -> String {
        let Config { name, level, .. } = self.engine.config();
        match level {
            Some(level) => format!("{name} at level {level}"),
            None => format!("{name} at full strength"),
        }
    }
}
