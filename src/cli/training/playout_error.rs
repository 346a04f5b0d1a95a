//! `mokumado playout-error`: how well playouts judge labelled positions.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::value_parser;
use rayon::prelude::*;

use super::common::{load_each, thin};
use crate::cli::flags::Settings;
use crate::config::{Config, Purpose};
use crate::error::ShowPath;
use crate::go::{Color, Move, Point};
use crate::policy::model::Model;
use crate::policy::playout::PlayoutParams;
use crate::training::corpus::TrainingGame;
use crate::training::{PlayoutError, TrainingPosition, seeded_rng};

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
        let mut errors =
            measure(path, records, &model, params, options.positions, options.playouts)?;
        writeln!(output, "{}: {}", path.shown(), total(&errors))?;
        let ownership_error = |measured: &PositionError<'_>| measured.error.means()[2];
        errors.retain(|measured| ownership_error(measured).is_some());
        errors.sort_by(|a, b| {
            ownership_error(b).partial_cmp(&ownership_error(a)).expect("errors are finite")
        });
        // The positions of one game would show the same mistake over and over.
        let mut shown: Vec<usize> = Vec::new();
        for measured in &errors {
            let game = records.element_offset(measured.position.record).expect("it is one of them");
            if shown.len() < options.worst && !shown.contains(&game) {
                shown.push(game);
                writeln!(output, "\nUsable game {}, {}", game + 1, measured.draw())?;
            }
        }
    }
    Ok(())
}

/// The playouts' error and mean ownership in one position.
pub struct PositionError<'a> {
    position: TrainingPosition<'a>,
    error: PlayoutError,
    ownership: Vec<f32>,
}

pub fn labelled<'a>(name: &Path, records: &'a [TrainingGame]) -> Result<Vec<TrainingPosition<'a>>> {
    let positions = TrainingPosition::labelled(records);
    ensure!(
        !positions.is_empty(),
        "no position in {} has a label (XP with XW, XS or XO)",
        name.shown()
    );
    Ok(positions)
}

pub fn measure<'a>(
    path: &Path,
    records: &'a [TrainingGame],
    model: &Model,
    params: PlayoutParams,
    positions: u32,
    playouts: u32,
) -> Result<Vec<PositionError<'a>>> {
    let mut sample = labelled(path, records)?;
    thin(&mut sample, positions as usize);
    let measure_one = |(number, position): (usize, TrainingPosition<'a>)| {
        let rng = &mut seeded_rng(&[number as u64]);
        let (error, ownership) =
            PlayoutError::measure(position, model, params, playouts as usize, rng);
        PositionError { position, error, ownership }
    };
    Ok(sample.into_par_iter().enumerate().map(measure_one).collect())
}

pub fn total(errors: &[PositionError<'_>]) -> PlayoutError {
    errors.iter().map(|measured| measured.error).fold(PlayoutError::default(), PlayoutError::plus)
}

impl PositionError<'_> {
    /// The stones, beside the ownership of the label and of the playouts.
    fn draw(&self) -> String {
        let (position, last) = self.position.stones();
        let (size, label) =
            (position.size(), self.position.labelled_ownership().collect::<Vec<_>>());
        let (color, mv) = last.unwrap_or((Color::White, Move::Pass));
        let heading =
            format!("after move {} ({color} {mv}). Stones, label, playouts:", self.position.index);
        let shade =
            |owner: f32| [" O", " o", " ?", " x", " X"][(2.0 * owner + 2.0).round() as usize];
        let mut lines: Vec<String> = position.to_string().lines().map(String::from).collect();
        for (line, row) in lines[1..].iter_mut().zip((0..size.height()).rev()) {
            *line = format!("{line:width$}", width = 2 * size.width() + 5);
            for ownership in [&label, &self.ownership] {
                *line += "  ";
                line.extend(
                    (0..size.width()).map(|x| shade(ownership[size.index(Point::at(x, row))])),
                );
            }
        }
        format!("{heading}\n{}", lines.join("\n"))
    }
}
