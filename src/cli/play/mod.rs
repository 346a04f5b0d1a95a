//! `mokumado play`: a game against the engine in the terminal.

mod board;
mod request;
mod session;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};

use self::session::Session;
use super::flags::PlayerFlags;
use crate::go::{Color, Game, Size, sgf};
use crate::platform::fs;

#[derive(clap::Args)]
pub struct Options {
    /// The board, such as 19 or 9x13
    #[arg(long, default_value = "9")]
    size: Size,
    /// Your stones: black, which moves first, or white
    #[arg(long, visible_alias = "colour", default_value = "black")]
    color: Color,
    /// Stones that Black starts with; 1 is only the first move, without komi
    #[arg(long, value_name = "STONES", default_value_t = 0)]
    handicap: usize,
    /// The points that White is given [default: 7.5, or 0.5 with a handicap]
    #[arg(long)]
    komi: Option<f32>,
    #[command(flatten)]
    flags: PlayerFlags,
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    let config = options.flags.config()?;
    let mut game = Game::with_handicap(options.size, options.handicap, options.komi)?;
    game.set_rules(config.rules);
    let folder = config.save_games.clone().unwrap_or_else(|| PathBuf::from("."));
    fs::prepare_folder(&folder)
        .context("cannot save the game (choose a folder with --save-games)")?;
    let record = folder.join(sgf::fresh_name());
    Session::new(game, options.color, config, record, output)?.play(&mut io::stdin().lock())
}
