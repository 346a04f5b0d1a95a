//! Plays a 9x9 game against level 3 with five seconds on its clock, and prints the record:
//! `cargo run --release --example clock_bot > game.sgf`.

use std::time::{Duration, Instant};

use mokumado::{Clock, Color, Config, Decision, Engine, Error, Game, Record, Size};

fn main() -> Result<(), Error> {
    let mut bot = Engine::new(Config::default())?;
    let mut pupil = Engine::new(Config::default().with_level(Some(3))?)?;
    let mut clock = Clock::fischer(Duration::from_secs(5), Duration::from_millis(200));

    let mut game = Game::new(Size::square(9)?);
    game.set_komi(0.5)?;
    game.place_standard_handicap(3)?;
    let result = loop {
        if game.is_over() {
            break bot.judge(&game).score().to_string();
        }
        let (color, start) = (game.to_move(), Instant::now());
        let decision = match color {
            Color::Black => pupil.best_move(&game, color)?,
            Color::White => bot.best_move_on_clock(&game, color, &clock)?,
        };
        if color == Color::White && !clock.spend(start.elapsed()) {
            break "B+T".into();
        }
        match decision {
            Decision::Move(mv) => game.play(color, mv)?,
            Decision::Resign => break format!("{}+R", !color),
        }
    };

    let mut record = Record::new(game);
    (record.black, record.white, record.result) = ("Level 3".into(), "Bot".into(), result);
    print!("{}", record.to_sgf());
    Ok(())
}
