//! The state that GTP commands work on.

use std::collections::BTreeMap;
use std::io;
use std::time::{Duration, Instant};

use super::archive::{Archive, Stage};
use super::display::{self, Stream};
use super::inbox::{Inbox, Line, Request};
use super::outbox::{Outbox, write_stderr};
use super::transcript::Transcript;
use crate::config::{Choices, Purpose};
use crate::engine::{Analysis, Decision, Engine, MoveRequest, Watch};
use crate::error::Result;
use crate::go::clock::{Clock, TimeControl};
use crate::go::{Color, Game, Move, Rules, Size};
use crate::platform::fs;
use crate::search::{AvoidMoves, Stop};
use crate::tactics::solver::Proof;

const GRAPHICS_INTERVAL: Duration = Duration::from_millis(500);

pub struct Session<'a> {
    pub engine: Engine,
    pub game: Game,
    pub outbox: Outbox<'a>,
    pub has_quit: bool,
    /// Whether the user or the controller has chosen the rules, so that a record's do not apply.
    pub has_set_rules: bool,
    /// What `kata-set-param` was told and no setting holds.
    pub parameters: BTreeMap<&'static str, f64>,
    inbox: Inbox,
    time_control: TimeControl,
    clocks: [Option<Clock>; 2],
    archive: Archive,
    /// The board and the number of moves after the engine's move, while it awaits the answer.
    awaiting: Option<(u64, usize)>,
}

/// How a move is asked for.
#[derive(Default)]
pub struct GenmoveOptions {
    pub is_cleanup: bool,
    /// Whether any input ends the search, and not only an interrupt.
    pub is_cancellable: bool,
    pub stream: Option<Stream>,
    pub bans: Vec<AvoidMoves>,
}

impl<'a> Session<'a> {
    pub fn new(engine: Engine, inbox: Inbox, mut outbox: Outbox<'a>) -> Result<Self> {
        let config = engine.config();
        outbox.transcript = config.transcript.as_deref().map(Transcript::open).transpose()?;
        config.save_games.as_deref().map(fs::prepare_folder).transpose()?;
        let mut game = Game::new(Size::default());
        game.set_rules(config.rules);
        let has_set_rules = config.rules != Rules::default();
        Ok(Self {
            engine,
            game,
            outbox,
            has_quit: false,
            has_set_rules,
            parameters: BTreeMap::new(),
            inbox,
            time_control: TimeControl::absolute(0.0),
            clocks: [None; 2],
            archive: Archive::default(),
            awaiting: None,
        })
    }

    /// Waits for a command, and meanwhile saves the game and ponders.
    pub fn next_request(&mut self) -> io::Result<Option<Request>> {
        if let Some(stage) = self.archive.due(&self.game) {
            self.save_game(stage);
        }
        loop {
            self.ponder();
            match self.inbox.next()? {
                Line::Command(request) => return Ok(Some(request)),
                Line::Blank | Line::Interrupt => {}
                Line::End => return Ok(None),
            }
        }
    }

    /// Turns to another game, under the configured rules and with full clocks.
    pub fn start(&mut self, game: Game) {
        self.leave_game();
        self.game = game;
        self.game.set_rules(self.engine.config().rules);
        self.engine.forget();
        self.clocks = [self.time_control.start(); 2];
        self.archive = Archive::new(&self.game);
    }

    pub fn leave_game(&mut self) {
        self.save_game(Stage::Stopped);
    }

    /// For a game that the server has declared over. The board stays, since it may only be adjourned.
    pub fn close_game(&mut self, result: Option<&str>) {
        if let Some(result) = result {
            self.archive.note_result(&self.game, result);
        }
        self.save_game(Stage::Closed);
    }

    /// It starts again after the engine's next move.
    pub fn stop_pondering(&mut self) {
        self.awaiting = None;
    }

    fn save_game(&mut self, stage: Stage) {
        if stage > Stage::UnderWay {
            self.stop_pondering();
        }
        if let Some(folder) = &self.engine.config().save_games
            && let Err(cause) = self.archive.save(folder, &self.game, &self.engine, stage)
        {
            log::warn!("the game is not saved: {cause}");
        }
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let mut choices = Choices::new(self.engine.config().clone());
        choices.set(key, value)?;
        let (old, new) = (self.engine.config(), choices.finish(Purpose::Gtp)?);
        if new.transcript != old.transcript {
            self.outbox.transcript = new.transcript.as_deref().map(Transcript::open).transpose()?;
        }
        if new.save_games != old.save_games {
            new.save_games.as_deref().map(fs::prepare_folder).transpose()?;
        }
        self.engine.set(key, value)?;
        if key.eq_ignore_ascii_case("rules") {
            self.has_set_rules = true;
            self.game.set_rules(new.rules);
        }
        Ok(())
    }

    /// Plays all of a controller's moves, or none.
    pub fn play(&mut self, moves: &[(Color, Move)]) -> Result<()> {
        for (played, &(color, mv)) in moves.iter().enumerate() {
            if let Err(cause) = self.game.accept(color, mv, self.engine.config().legality) {
                (0..played).for_each(|_| _ = self.game.undo());
                return Err(cause);
            }
        }
        Ok(())
    }

    /// Some controllers repeat the settings before every move, which must not reset the clocks.
    pub fn set_time_control(&mut self, control: TimeControl) {
        if control != self.time_control || control.start().is_none() {
            self.clocks = [control.start(); 2];
        }
        self.time_control = control;
    }

    pub fn set_time_left(&mut self, color: Color, seconds: f64, count: u32) {
        // Some controllers report `0 0` when there is no clock at all.
        if seconds > 0.0 || count > 0 || self.time_control.start().is_some() {
            self.clocks[color as usize] = Some(self.time_control.at(seconds, count));
        }
    }

    /// What the engine would do, with nothing played and no time charged.
    pub fn propose(
        &mut self,
        color: Color,
        options: GenmoveOptions,
    ) -> Result<(Decision, Option<Analysis>)> {
        let GenmoveOptions { is_cleanup, is_cancellable, stream, bans } = options;
        let stop = if is_cancellable { self.inbox.any_input() } else { self.inbox.interrupt() };
        let empty_points = self.game.size().area() - self.game.position().stones().count();
        let lag = self.engine.config().lag.into();
        let clock = self.clocks[color as usize].map(|clock| clock.budget(empty_points, lag));
        let decided = self.watched(color, stop, stream, |engine, game, watch| {
            let needs_analysis = stream.is_some();
            engine.decide(
                MoveRequest { game, color, clock, is_cleanup, bans: &bans, needs_analysis },
                watch,
            )
        })?;
        if let (Some(stream), Some(analysis)) = (stream, &decided.1) {
            self.outbox.stream(stream.line(analysis));
        }
        Ok(decided)
    }

    /// The answer of `kata-search` and its kin, which propose a move without playing it.
    pub fn search(&mut self, color: Color, options: GenmoveOptions) -> Result<String> {
        self.stop_pondering();
        let is_cancellable = options.is_cancellable;
        let (decision, _) = self.propose(color, options)?;
        let is_cancelled = is_cancellable && self.inbox.any_input().is_due();
        Ok(if is_cancelled { "cancelled".into() } else { decision.to_string() })
    }

    /// Lets the engine move, and runs its clock in case no `time_left` comes.
    pub fn take_turn(&mut self, color: Color, options: GenmoveOptions) -> Result<Decision> {
        let start = Instant::now();
        if self.engine.config().chat.is_some() {
            write_stderr(display::CHAT_PREAMBLE);
        }
        let (decision, analysis) = self.propose(color, options)?;
        self.archive.note_own_turn(&self.game, color, decision == Decision::Resign);
        if let Decision::Move(mv) = decision {
            self.game.play(color, mv)?;
            self.awaiting = Some(self.position_key());
            if let Some((channel, analysis)) = self.engine.config().chat.zip(analysis) {
                write_stderr(&display::chat(channel, &analysis, mv).unwrap_or_default());
            }
        }
        let taken = start.elapsed() + Duration::from_secs_f32(self.engine.config().lag);
        if self.clocks[color as usize].as_mut().is_some_and(|clock| !clock.spend(taken)) {
            log::info!("{color} is out of time on the engine's own clock, lag included");
        }
        Ok(decision)
    }

    /// Streams an analysis until any input comes.
    pub fn analyze(&mut self, color: Color, stream: Stream, bans: Vec<AvoidMoves>) -> Result<()> {
        self.stop_pondering();
        self.watched(color, self.inbox.any_input(), Some(stream), |engine, game, watch| {
            engine.analyze_until_stopped(game, color, bans, watch).map(drop)
        })
    }

    /// Searches for as long as a move without a clock takes, or until an interrupt.
    pub fn examine(&mut self, color: Color) -> Result<Analysis> {
        self.watched(color, self.inbox.interrupt(), None, |engine, game, watch| {
            engine.analyze_watched(game, color, watch)
        })
    }

    /// Tries for a proof, unless an interrupt comes.
    pub fn solve(&mut self, color: Color) -> Option<Proof> {
        self.engine.solve_until(&self.game, color, &self.inbox.interrupt())
    }

    /// What tells a long command that the controller wants it to end.
    pub fn interrupt(&self) -> Stop {
        self.inbox.interrupt()
    }

    fn watched<T>(
        &mut self,
        color: Color,
        stop: Stop,
        stream: Option<Stream>,
        search: impl FnOnce(&mut Engine, &Game, &mut Watch<'_>) -> T,
    ) -> T {
        let (mut watch, outbox) = (Watch::until(stop), &mut self.outbox);
        if let Some(stream) = stream {
            outbox.stream(None);
            let stop = watch.stop.clone();
            watch.every(stream.interval, move |analysis| {
                if !outbox.stream(stream.line(analysis)) {
                    stop.force();
                }
            });
        }
        let draws = self.engine.config().live_graphics;
        if draws {
            let draw = move |analysis: &_| {
                write_stderr(&format!("gogui-gfx:\n{}\n\n", display::progress(analysis, color)))
            };
            watch.every(GRAPHICS_INTERVAL, draw);
        }
        self.engine.keeps_ownership_by_move = stream.is_some_and(|it| it.needs_ownership_by_move());
        let found = search(&mut self.engine, &self.game, &mut watch);
        self.engine.keeps_ownership_by_move = false;
        if draws {
            write_stderr("gogui-gfx: CLEAR\n");
        }
        found
    }

    fn ponder(&mut self) {
        let stop = self.inbox.any_input();
        let config = self.engine.config();
        if config.ponder
            && config.level.is_none()
            && self.awaiting == Some(self.position_key())
            && !stop.is_due()
        {
            if let Err(cause) = self.engine.ponder(&self.game, &mut Watch::until(stop.clone())) {
                log::warn!("{cause}");
            }
            self.awaiting = self.awaiting.filter(|_| stop.is_due());
        }
    }

    fn position_key(&self) -> (u64, usize) {
        (self.game.position().hash(), self.game.moves().len())
    }
}
