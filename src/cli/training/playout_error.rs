//! `mokumado playout-error`: how well playouts judge labelled positions.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;

use super::common::{labelled, load_each};
use crate::cli::flags::Settings;
use crate::config::{Config, Purpose};
use crate::error::ShowPath;
use crate::go::{Color, Move, Point};
use crate::training::playout_error::{PositionError, measure, total, worst};

pub const POSITIONS: u32 = 2000;
pub const PLAYOUTS: u32 = 32;

#[derive(clap::Args)]
pub struct Options {
    /// SGF files or folders whose nodes are labelled with XW, XS or XO
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The most positions to take from each, evenly spread
    #[arg(long, value_name = "N", default_value_t = POSITIONS, value_parser = value_parser!(u32).range(1..))]
    positions: u32,
    /// Playouts from each position
    #[arg(long, value_name = "N", default_value_t = PLAYOUTS, value_parser = value_parser!(u32).range(2..=10_000))]
    playouts: u32,
    /// Also draw this many positions, those whose ownership is misjudged most
    #[arg(long, value_name = "N", default_value_t = 0)]
    worst: usize,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    let config = options.settings.choices(Config::default(), &[])?.finish(Purpose::PlayoutError)?;
    let (model, params) = (config.load_model()?, config.playout_params());
    for (path, records) in options.games.iter().zip(&load_each(&options.games)?) {
        let sample = labelled(path, records, options.positions as usize)?;
        let errors = measure(sample, &model, params, options.playouts);
        writeln!(output, "{}: {}", path.shown(), total(&errors))?;
        for (game, measured) in worst(errors, records).iter().take(options.worst) {
            writeln!(output, "\nUsable game {}, {}", game + 1, draw(measured))?;
        }
    }
    Ok(())
}

/// The stones, beside the ownership of the label and of the playouts.
fn draw(measured: &PositionError<'_>) -> String {
    let (position, last) = measured.position.stones();
    let (size, label) =
        (position.size(), measured.position.labelled_ownership().collect::<Vec<_>>());
    let (color, mv) = last.unwrap_or((Color::White, Move::Pass));
    let heading =
        format!("after move {} ({color} {mv}). Stones, label, playouts:", measured.position.index);
    let shade = |owner: f32| [" O", " o", " ?", " x", " X"][(2.0 * owner + 2.0).round() as usize];
    let mut lines: Vec<String> = position.to_string().lines().map(String::from).collect();
    for (line, row) in lines[1..].iter_mut().zip((0..size.height()).rev()) {
        *line = format!("{line:width$}", width = 2 * size.width() + 5);
        for ownership in [&label, &measured.ownership] {
            *line += "  ";
            line.extend((0..size.width()).map(|x| shade(ownership[size.index(Point::at(x, row))])));
        }
    }
    format!("{heading}\n{}", lines.join("\n"))
}
