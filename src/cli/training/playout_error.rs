//! `mokumado playout-error`: how well playouts judge labelled positions.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::value_parser;
use rayon::prelude::*;

use super::common::{load_each, thin};
use crate::cli::flags::Settings;
use crate::go::{Color, Move, Point};
use crate::policy::model::Model;
use crate::policy::playout::PlayoutParams;
use crate::training::corpus::TrainingGame;
use crate::training::{PlayoutError, Probe, generator};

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
    let config = options.settings.config(&[])?;
    let (model, style) = (config.load_model()?, config.playout_params());
    for (path, records) in options.games.iter().zip(&load_each(&options.games)?) {
        let mut findings =
            measure(path, records, &model, style, options.positions, options.playouts)?;
        writeln!(output, "{}: {}", path.display(), total(&findings))?;
        let badness = |finding: &Finding<'_>| finding.error.means()[2];
        findings.retain(|finding| badness(finding).is_some());
        findings.sort_by(|a, b| badness(b).partial_cmp(&badness(a)).expect("errors are finite"));
        // The positions of one game would show the same mistake over and over.
        let mut shown: Vec<usize> = Vec::new();
        for finding in &findings {
            let game = records.element_offset(finding.probe.record).expect("it is one of them");
            if shown.len() < options.worst && !shown.contains(&game) {
                shown.push(game);
                writeln!(output, "\nUsable game {}, {}", game + 1, finding.draw())?;
            }
        }
    }
    Ok(())
}

/// What the playouts made of one position.
pub struct Finding<'a> {
    probe: Probe<'a>,
    error: PlayoutError,
    ownership: Vec<f32>,
}

pub fn labelled<'a>(name: &Path, records: &'a [TrainingGame]) -> Result<Vec<Probe<'a>>> {
    let probes = Probe::labelled(records);
    ensure!(
        !probes.is_empty(),
        "no position in {} has a label (XP with XW, XS or XO)",
        name.display()
    );
    Ok(probes)
}

pub fn measure<'a>(
    path: &Path,
    records: &'a [TrainingGame],
    model: &Model,
    style: PlayoutParams,
    positions: u32,
    playouts: u32,
) -> Result<Vec<Finding<'a>>> {
    let mut probes = labelled(path, records)?;
    thin(&mut probes, positions as usize);
    let examine = |(number, probe): (usize, Probe<'a>)| {
        let rng = &mut generator(&[number as u64]);
        let (error, ownership) = PlayoutError::measure(probe, model, style, playouts as usize, rng);
        Finding { probe, error, ownership }
    };
    Ok(probes.into_par_iter().enumerate().map(examine).collect())
}

pub fn total(findings: &[Finding<'_>]) -> PlayoutError {
    findings.iter().map(|finding| finding.error).fold(PlayoutError::default(), PlayoutError::plus)
}

impl Finding<'_> {
    /// The stones, beside the ownership of the label and of the playouts.
    fn draw(&self) -> String {
        let (position, last) = self.probe.position();
        let (size, label) = (position.size(), self.probe.labelled_ownership().collect::<Vec<_>>());
        let (color, mv) = last.unwrap_or((Color::White, Move::Pass));
        let heading =
            format!("after move {} ({color} {mv}). Stones, label, playouts:", self.probe.index);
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
