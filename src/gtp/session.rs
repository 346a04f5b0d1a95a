//! The state that GTP commands work on.

use std::time::Instant;

use crate::clock::{Clock, TimeControl};
use crate::engine::{Decision, Engine};
use crate::error::Result;
use crate::game::Game;
use crate::types::{Color, Size};

pub struct Session {
    pub engine: Engine,
    pub game: Game,
    pub has_quit: bool,
    time_control: TimeControl,
    clocks: [Option<Clock>; 2],
}

impl Session {
    pub fn new(engine: Engine) -> Self {
        let mut game = Game::new(Size::default());
        game.set_rules(engine.config().rules);
        Self {
            engine,
            game,
            has_quit: false,
            time_control: TimeControl::UNKNOWN,
            clocks: [None; 2],
        }
    }

    /// Turns to another game, under the configured rules and with full clocks.
    pub fn start(&mut self, game: Game) {
        self.game = game;
        self.game.set_rules(self.engine.config().rules);
        self.engine.forget();
        self.set_time_control(self.time_control);
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        self.engine.set(key, value)?;
        self.game.set_rules(self.engine.config().rules);
        Ok(())
    }

    pub fn set_time_control(&mut self, control: TimeControl) {
        self.time_control = control;
        self.clocks = [control.start(); 2];
    }

    pub fn set_time_left(&mut self, color: Color, seconds: f64, stones: u32) {
        // Some controllers report `0 0` when there is no clock at all.
        if seconds > 0.0 || stones > 0 || self.time_control.start().is_some() {
            self.clocks[color as usize] = Some(self.time_control.at(seconds, stones));
        }
    }

    /// What the engine would do, with nothing played and no time charged.
    pub fn propose(&mut self, color: Color) -> Result<Decision> {
        let empty_points = self.game.size().area() - self.game.position().stones().count();
        let lag = self.engine.config().lag.into();
        let budget = self.clocks[color as usize].map(|clock| clock.budget(empty_points, lag));
        self.engine.decide(&self.game, color, budget)
    }

    /// Lets the engine move, and runs its clock in case no `time_left` comes.
    pub fn take_turn(&mut self, color: Color) -> Result<Decision> {
        let start = Instant::now();
        let decision = self.propose(color)?;
        if let Decision::Move(mv) = decision {
            self.game.play(color, mv)?;
        }
        if let Some(clock) = &mut self.clocks[color as usize] {
            clock.spend(start.elapsed().as_secs_f64() + f64::from(self.engine.config().lag));
        }
        Ok(decision)
    }
}
