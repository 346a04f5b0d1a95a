//! A game between a person and the engine, with a coach at the person's side.
//!
//! There is no input or output here, so that a terminal and a web page can both be its front.

mod coach;
mod next_game;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use coach::{Hint, ScoreEstimate};

use self::coach::Coach;
pub(crate) use self::next_game::NextGame;
use crate::config::Config;
use crate::engine::{Decision, Engine, MoveRequest, Watch};
use crate::error::{Error, Result};
use crate::go::sgf::{self, GameInfo};
use crate::go::{Color, Game, Move, Point, Score};
use crate::review::MoveReview;
use crate::review::single_move::before_stone;
use crate::scoring::{Status, Verdict};

/// The person's name in a record.
pub(crate) const PERSON: &str = "Human";
/// The result of a game that ends in a cycle.
pub(crate) const NO_RESULT: &str = "Void";
/// Up to this level the engine never resigns, since its opponent has yet to learn how a game ends.
const MAX_LEVEL_TO_PLAY_OUT: u32 = 5;

/// What a [`Lesson`] is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phase {
    /// For [`Lesson::play`].
    PersonToMove,
    /// For [`Lesson::reply`].
    EngineToMove,
    /// Both have passed. The person may change the dead stones, play on or accept the count.
    Counting,
    /// The game has its [`Lesson::result`].
    Over,
}

/// A game against the engine, in which the person can ask for advice and take moves back.
///
/// ```
/// use mokumado::{Color, Config, Game, Lesson, Phase, Size};
///
/// let config = Config::from_toml("level = 3\nplayouts = 500")?;
/// let mut lesson = Lesson::new(Game::new(Size::square(9)?), Color::Black, config)?;
/// lesson.play("A1".parse()?)?;
/// if let Some(blunder) = lesson.warning()? {
///     println!("{}", blunder.sentences.join(" "));
///     lesson.undo();
///     let hint = lesson.hint()?;
///     lesson.play(hint.mv)?;
/// }
/// lesson.reply()?;
/// assert_eq!(lesson.phase(), Phase::PersonToMove);
/// # Ok::<(), mokumado::Error>(())
/// ```
pub struct Lesson {
    game: Game,
    person: Color,
    engine: Engine,
    coach: Coach,
    /// The dead stones and the count, once both have passed.
    count: Option<Verdict>,
    /// Whether the person plays on because they do not accept the engine's dead stones.
    is_disputed: bool,
    /// As in a record, once the game is over.
    result: Option<String>,
}

impl Lesson {
    /// Starts or resumes `game`, with the person playing one colour and the engine the other.
    /// The engine plays as `config` says. The coach is at full strength whatever the level.
    pub fn new(game: Game, person: Color, mut config: Config) -> Result<Self> {
        let model = config.load_model()?;
        let coach = Coach::new(Arc::clone(&model), &config)?;
        config.resign &= config.level.is_none_or(|level| level > MAX_LEVEL_TO_PLAY_OUT);
        let engine = Engine::with_model(model, config)?;
        let mut lesson =
            Self { game, person, engine, coach, count: None, is_disputed: false, result: None };
        lesson.after_move();
        Ok(lesson)
    }

    /// Resumes the first game of a record, under its own komi and rules, after at most `moves` of
    /// its moves. A game that is resumed at its resignation or loss on time is over, and one that is
    /// resumed after two passes is at the count, with the dead stones that the record marks.
    pub fn resume(record: &[u8], moves: usize, person: Color, config: Config) -> Result<Self> {
        let text = sgf::from_bytes(record)?;
        let record = sgf::LoadedGame::read(&text, &sgf::RecordOptions::default())?;
        let mut lesson = Self::new(truncated(&record.stretches, moves), person, config)?;
        let total: usize = record.stretches.iter().map(|game| game.moves().len()).sum();
        if moves >= total && ["+R", "+T"].iter().any(|way| record.header.result.contains(way)) {
            lesson.result = Some(record.header.result);
        } else if moves >= total {
            lesson.restore_count(record.agreed_dead_stones(&lesson.game));
        }
        Ok(lesson)
    }

    /// Takes over the dead stones that a record marks, if it does and the lesson starts at its count.
    pub(crate) fn restore_count(&mut self, dead: Option<Vec<Point>>) {
        if let Some(dead) = dead {
            self.count = self.count.take().map(|count| count.with_dead(&self.game, &dead));
        }
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The person's colour.
    pub fn person(&self) -> Color {
        self.person
    }

    /// What comes next.
    pub fn phase(&self) -> Phase {
        match self.game.to_move() {
            _ if self.result.is_some() => Phase::Over,
            _ if self.game.passes() >= 2 => Phase::Counting,
            color if color == self.person => Phase::PersonToMove,
            _ => Phase::EngineToMove,
        }
    }

    /// Plays the person's move. After an error nothing has changed.
    pub fn play(&mut self, mv: Move) -> Result<()> {
        self.expect(Phase::PersonToMove, "it is not your turn")?;
        self.game.play(self.person, mv)?;
        self.after_move();
        Ok(())
    }

    /// Lets the engine move or resign.
    pub fn reply(&mut self) -> Result<Decision> {
        self.expect(Phase::EngineToMove, "it is not the engine's turn")?;
        let color = !self.person;
        // Where capturing costs nothing, the engine shows that the stones it called dead are so.
        let is_cleanup = self.is_disputed && !self.game.rules().counts_territory();
        let request = MoveRequest { is_cleanup, ..MoveRequest::plain(&self.game, color) };
        let (decision, _) = self.engine.decide(request, &mut Watch::default())?;
        match decision {
            Decision::Move(mv) => {
                self.game.play(color, mv)?;
                self.after_move();
            }
            Decision::Resign => self.result = Some(format!("{}+R", self.person)),
        }
        Ok(decision)
    }

    /// Goes back to before the person's last move, even from the end of the game. If they have
    /// resigned or run out of time, it takes back only that. Returns whether there was anything to take back.
    pub fn undo(&mut self) -> bool {
        let is_forfeit = |result: &mut String| {
            ["R", "T"].iter().any(|way| *result == format!("{}+{way}", !self.person))
        };
        if self.result.take_if(is_forfeit).is_some() {
            return true;
        }
        let Some((game, _)) = self.last_move() else { return false };
        (self.game, self.is_disputed, self.result) = (game, false, None);
        self.count = None;
        true
    }

    /// The person gives up, unless the game is over already.
    pub fn resign(&mut self) {
        self.result.get_or_insert(format!("{}+R", !self.person));
    }

    /// The person's time has run out, unless the game is over already. The caller keeps the clock.
    pub fn lose_on_time(&mut self) {
        self.result.get_or_insert(format!("{}+T", !self.person));
    }

    /// The review of the person's last move, if that was clearly a blunder.
    pub fn warning(&mut self) -> Result<Option<MoveReview>> {
        let Some((game, mv)) = self.last_move() else { return Ok(None) };
        self.coach.warning(&game, self.person, mv)
    }

    /// Whether the engine's last move is a blunder that the person can punish at once.
    pub(crate) fn has_chance(&mut self) -> Result<bool> {
        let mut game = self.game.clone();
        let is_persons_turn = self.phase() == Phase::PersonToMove;
        match game.undo().filter(|_| is_persons_turn) {
            Some((color, mv)) => self.coach.can_be_punished(&game, color, mv),
            None => Ok(false),
        }
    }

    /// The review of the person's last move, good or bad. There is none before their first.
    pub fn why(&mut self) -> Result<Option<MoveReview>> {
        let last = self.last_move();
        last.map(|(game, mv)| self.coach.explain(&game, self.person, mv)).transpose()
    }

    /// The review of the move that put a stone on this point, or else of the person playing it now.
    pub fn explain(&mut self, mv: Move) -> Result<MoveReview> {
        let color = mv.point().and_then(|point| self.game.stone(point)).unwrap_or(self.person);
        match before_stone(&self.game, color, mv) {
            Some(game) => self.coach.explain(&game, color, mv),
            None => {
                self.game.clone().play(color, mv)?;
                self.coach.explain(&self.game, color, mv)
            }
        }
    }

    /// What the coach would play in the person's place, and why.
    pub fn hint(&mut self) -> Result<Hint> {
        self.expect(Phase::PersonToMove, "it is not your turn")?;
        self.coach.hint(&self.game, self.person)
    }

    /// Who is ahead, and who is likely to get each point.
    pub fn estimate(&mut self) -> Result<ScoreEstimate> {
        self.coach.estimate(&self.game, self.person)
    }

    /// The stones that count as dead. There are none until both have passed.
    pub fn dead_stones(&self) -> Vec<Point> {
        self.count.as_ref().map(|count| count.stones(Status::Dead)).unwrap_or_default()
    }

    /// The count with its dead stones, seki and territories, once both have passed.
    pub fn count(&self) -> Option<&Verdict> {
        self.count.as_ref()
    }

    /// Marks `stone` as dead or as alive, with the stones that share its fate, during the count.
    pub fn mark(&mut self, stone: Point, is_dead: bool) -> Result<()> {
        self.expect_marks(&[stone])?;
        if self.dead_stones().contains(&stone) != is_dead {
            self.count = self.count.take().map(|count| count.with_toggled(&self.game, stone));
        }
        Ok(())
    }

    /// Marks the chains of these stones as dead and all others as alive, during the count.
    pub fn set_dead(&mut self, stones: &[Point]) -> Result<()> {
        self.expect_marks(stones)?;
        self.count = self.count.take().map(|count| count.with_dead(&self.game, stones));
        Ok(())
    }

    /// The score of the [`Self::count`], which is an estimate if the game is not finished. Before
    /// both have passed, it counts the board as it stands.
    pub fn score(&self) -> Score {
        self.count.as_ref().map_or_else(|| self.game.score(&[]), Verdict::score)
    }

    /// Ends the game with the [`Self::score`].
    pub fn accept_count(&mut self) -> Result<()> {
        self.expect(Phase::Counting, "the game is counted only when both have passed")?;
        self.result = Some(self.score().to_string());
        Ok(())
    }

    /// Leaves the count, and takes back the passes so that it is the person's turn again.
    pub fn play_on(&mut self) -> Result<()> {
        self.expect(Phase::Counting, "the game has not stopped")?;
        while self.game.passes() >= 2
            || self.game.passes() > 0 && self.game.to_move() != self.person
        {
            self.game.undo();
        }
        self.count = None;
        self.is_disputed = true;
        Ok(())
    }

    /// Whether the person chose to [play on](Self::play_on), which a record does not show.
    pub fn is_disputed(&self) -> bool {
        self.is_disputed
    }

    /// Restores [`Self::is_disputed`] in a game that was resumed from its record.
    pub fn set_disputed(&mut self, is_disputed: bool) {
        self.is_disputed = is_disputed;
    }

    /// Such as `B+3.5`, `W+R`, `0` for a draw or `Void` for no result, once the game is over.
    pub fn result(&self) -> Option<&str> {
        self.result.as_deref()
    }

    /// The record of the game. During the count, its result is the [`Self::score`]. A count is
    /// saved with its territories and dead stones.
    pub fn to_sgf(&self) -> String {
        let result = match self.phase() {
            Phase::Counting => self.score().to_string(),
            _ => self.result().unwrap_or("?").into(),
        };
        let player = |color| if color == self.person { PERSON.into() } else { self.opponent() };
        let [black, white] = Color::BOTH.map(player);
        let is_result =
            |count: &&Verdict| !count.is_estimate() && count.score().to_string() == result;
        let territory = self.count.as_ref().filter(is_result).map(|count| {
            let mut points = count.territory().to_vec();
            let dead = count.stones(Status::Dead).into_iter();
            points.extend(dead.filter_map(|stone| Some((stone, !self.game.stone(stone)?))));
            points.sort_by_key(|&(point, _)| point);
            points.dedup();
            points
        });
        sgf::write(&self.game, &GameInfo { black, white, result, territory, ..GameInfo::default() })
    }

    /// Such as `mokumado at level 3`.
    pub(crate) fn opponent(&self) -> String {
        let Config { name, level, .. } = self.engine.config();
        match level {
            Some(level) => format!("{name} at level {level}"),
            None => format!("{name} at full strength"),
        }
    }

    fn after_move(&mut self) {
        if self.game.has_no_result() {
            self.result = Some(NO_RESULT.into());
        }
        if self.phase() == Phase::Counting {
            self.count = Some(self.engine.judge(&self.game));
        }
    }

    /// The person's last move, and the game before it.
    fn last_move(&self) -> Option<(Game, Move)> {
        let mut game = self.game.clone();
        let (_, mv) =
            std::iter::from_fn(|| game.undo()).find(|&(color, _)| color == self.person)?;
        Some((game, mv))
    }

    fn expect_marks(&self, stones: &[Point]) -> Result<()> {
        self.expect(Phase::Counting, "stones are marked only when both have passed")?;
        if let Some(point) = stones.iter().find(|&&point| self.game.stone(point).is_none()) {
            return Err(Error::Invalid(format!("there is no stone at {point}")));
        }
        let rules = self.game.rules();
        if !stones.is_empty() && !rules.removes_dead_stones() {
            return Err(Error::Invalid(format!("under {rules} rules every stone counts as alive")));
        }
        Ok(())
    }

    fn expect(&self, phase: Phase, objection: &str) -> Result<()> {
        match self.phase() {
            found if found == phase => Ok(()),
            Phase::Over => Err(Error::Invalid("the game is over".into())),
            _ => Err(Error::Invalid(objection.into())),
        }
    }
}

/// The game after at most `moves` moves of a record's stretches, of which there is at least one.
pub(crate) fn truncated(stretches: &[Game], mut moves: usize) -> Game {
    let mut stretches = stretches.iter().peekable();
    let mut game = loop {
        let game = stretches.next().expect("a record has a stretch");
        if moves < game.moves().len() || stretches.peek().is_none() {
            break game.clone();
        }
        moves -= game.moves().len();
    };
    while game.moves().len() > moves {
        game.undo();
    }
    game
}
