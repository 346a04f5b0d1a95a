//! `mokumado play`: a game against the engine in the terminal.

mod board;
mod request;
mod saved;
mod session;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use self::saved::SavedGame;
use self::session::Session;
use super::flags::PlayerFlags;
use crate::config::{Config, Purpose};
use crate::error::ShowPath;
use crate::go::sgf::{self, RecordOptions};
use crate::go::{Color, Game, Point, Size};
use crate::lesson::{Lesson, PERSON, truncated};
use crate::platform::fs;

#[derive(clap::Args)]
pub struct Options {
    /// A record to go on with. It is left as it is, and the game is saved in a new file
    #[arg(value_name = "GAME", conflicts_with_all = ["size", "handicap"])]
    record: Option<PathBuf>,
    /// Go back to just before this move of the record, to play it again [default: the end]
    #[arg(long = "move", value_name = "N", requires = "record")]
    move_number: Option<NonZeroUsize>,
    /// Which game of a collection [default: the first]
    #[arg(long, value_name = "N", requires = "record")]
    game: Option<NonZeroUsize>,
    /// Which branch of the game, counted in the file's order [default: 1, the main line]
    #[arg(long, value_name = "N", requires = "record")]
    branch: Option<NonZeroUsize>,
    /// Stop at a clear blunder, say why, and offer to take it back
    #[arg(long)]
    teach: bool,
    /// The board, such as 19 or 9x13
    #[arg(long, default_value = "9")]
    size: Size,
    /// Your stones: black, which moves first, or white [default: black; in a record, yours or the next to move]
    #[arg(long, visible_alias = "colour")]
    color: Option<Color>,
    /// Stones that Black starts with; 1 is only the first move, without komi
    #[arg(long, value_name = "STONES", default_value_t = 0)]
    handicap: usize,
    /// The points that White is given [default: 7.5, or 0.5 with a handicap]
    #[arg(long)]
    komi: Option<f32>,
    #[command(flatten)]
    flags: PlayerFlags,
}

/// What a game starts from, unless `--color` says otherwise.
struct Start {
    game: Game,
    person: Color,
    config: Config,
    /// The dead stones on which the players of a counted game have agreed.
    dead: Option<Vec<Point>>,
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    let Start { game, person, config, dead } = match &options.record {
        Some(path) => resume(options, path, output)?,
        None => {
            let config = options.flags.choices(Config::default(), &[])?.finish(Purpose::Play)?;
            let mut game = Game::with_handicap(options.size, options.handicap, options.komi)?;
            game.set_rules(config.rules);
            Start { game, person: Color::Black, config, dead: None }
        }
    };
    let folder = config.save_games.clone().unwrap_or_else(|| PathBuf::from("."));
    fs::prepare_folder(&folder)
        .context("cannot save the game (choose a folder with --save-games)")?;
    let record = &mut SavedGame::new(&folder);
    let mut lesson = Lesson::new(game, options.color.unwrap_or(person), config.clone())?;
    lesson.restore_count(dead);
    let session =
        Session { lesson, teaches: options.teach, record, input: io::stdin().lock(), output };
    if session.play()? {
        super::review::review_played_game(&record.path, &config, output)?;
    }
    Ok(())
}

/// The record's rules apply unless others are set. One that `play` wrote also has the level and
/// the person's colour.
fn resume(options: &Options, path: &Path, output: &mut impl Write) -> Result<Start> {
    let (text, name) = (sgf::read(path)?, || path.shown());
    let Options { game, branch, komi, .. } = *options;
    let choice = RecordOptions { game, branch, komi, ..RecordOptions::default() };
    let choice = super::record::with_rules(choice, &options.flags.choices(Config::default(), &[])?);
    let record = super::record::read(&text, &choice).with_context(name)?;
    let moves: usize = record.stretches.iter().map(|game| game.moves().len()).sum();
    let kept = options.move_number.map_or(moves, |number| number.get() - 1);
    ensure!(kept <= moves, "{}: there is no move {}, since the last is {moves}", name(), kept + 1);
    let game = truncated(&record.stretches, kept);

    let players = ["PB", "PW"].map(|id| record.tree.info(id));
    let person = Color::BOTH.into_iter().find(|&color| players[color as usize] == PERSON);
    let mut defaults = Config::default();
    if let Some((_, level)) = person.and_then(|it| players[!it as usize].split_once(" at level ")) {
        // A name that only looks like ours sets no level.
        _ = defaults.set("level", level);
    }
    let config = options.flags.choices(defaults, &[])?.finish(Purpose::Play)?;
    writeln!(output, "{}", record.header.introduction())?;
    let dead = record.agreed_dead_stones(&game).filter(|_| kept == moves);
    Ok(Start { person: person.unwrap_or(game.to_move()), game, config, dead })
}
