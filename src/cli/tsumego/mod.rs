//! `mokumado tsumego`: life-and-death problems, solved and explained.

mod input;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use self::input::ProblemFlags;
use super::flags::Settings;
use crate::engine::Engine;
use crate::error::printable;
use crate::go::{Game, Point, diagram, sgf};
use crate::life::Solution;
use crate::platform::fs::Output;
use crate::search::Stop;

const JSON_VERSION: u32 = 1;
const ANSWERS: Output = Output {
    name: "file of answers",
    recognizes: |head| head.starts_with("(;GM[1]FF[4]CA[UTF-8]AP[mokumado tsumego]"),
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// SGF files, each with one problem or a collection
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemFlags,
    /// The most seconds for each problem [default: 3, unless --playouts is given]
    #[arg(long, value_name = "S")]
    seconds: Option<String>,
    /// The most work for each problem, counted in playouts; with one thread the answer repeats exactly
    #[arg(long, value_name = "N")]
    playouts: Option<String>,
    /// Search threads [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<String>,
    /// The cap on the memory of the solver and the search [default: 1024]
    #[arg(long, value_name = "MB")]
    memory: Option<String>,
    /// Write the problems with their right and wrong lines, for a problem program
    #[arg(long, value_name = "OUT")]
    sgf: Option<PathBuf>,
    /// Print a line of JSON for each problem, instead of text
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: Settings,
}

/// A line of `--json`.
#[derive(Serialize)]
struct Line<'a> {
    version: u32,
    file: String,
    /// Its place in the file, from 1.
    problem: usize,
    #[serde(flatten)]
    solution: Option<&'a Solution>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    let config = options.settings.config(&[
        ("seconds", options.seconds.as_deref()),
        ("playouts", options.playouts.as_deref()),
        ("threads", options.threads.as_deref()),
        ("memory", options.memory.as_deref()),
    ])?;
    if let Some(out) = &options.sgf {
        let real = ANSWERS.check(out)?;
        let is_input = |file: &PathBuf| file.canonicalize().is_ok_and(|file| file == real);
        ensure!(
            !options.files.iter().any(is_input),
            "{}: --sgf would overwrite this input",
            out.display()
        );
    }
    let engine = Engine::new(config)?;
    let mut run = Run {
        options,
        output,
        engine,
        stop: stop_on_signal()?,
        answers: String::new(),
        solved: 0,
        failures: 0,
    };
    let printed = options.files.iter().try_for_each(|file| run.solve_file(file));
    if let Some(out) = options.sgf.as_ref().filter(|_| run.solved > 0) {
        ANSWERS.write(out, run.answers.as_bytes())?;
    }
    printed?;
    if run.stop.is_due() {
        run.output.flush()?;
        process::exit(super::SIGNALLED.into());
    }
    ensure!(
        run.failures == 0,
        "{} of {} problems could not be solved",
        run.failures,
        run.failures + run.solved
    );
    Ok(())
}

/// The first Ctrl-C asks for the best answer so far, and the second ends the program.
fn stop_on_signal() -> Result<Stop> {
    let stop = Stop::default();
    let signalled = stop.clone();
    ctrlc::set_handler(move || match signalled.is_due() {
        true => process::exit(super::SIGNALLED.into()),
        false => signalled.force(),
    })?;
    Ok(stop)
}

struct Run<'a, W> {
    options: &'a Options,
    output: &'a mut W,
    engine: Engine,
    stop: Stop,
    /// The text for `--sgf`.
    answers: String,
    solved: usize,
    failures: usize,
}

impl<W: Write> Run<'_, W> {
    /// A problem that cannot be solved is reported, and does not hold up the others.
    fn solve_file(&mut self, file: &Path) -> Result<()> {
        if self.stop.is_due() {
            return Ok(());
        }
        let text = match sgf::read(file) {
            Ok(text) => text,
            Err(error) => return self.fail(file, 1, &error.into()),
        };
        let mut printed = Ok(());
        self.options.problem.visit(&text, |number, problem| {
            let solve = |problem| {
                Ok((self.engine.solve_problem_until(&problem, self.stop.clone())?, problem))
            };
            printed = match problem.and_then(solve).with_context(|| name(file, number)) {
                Ok((solution, problem)) => self.print(file, number, problem.game(), &solution),
                Err(error) => self.fail(file, number, &error),
            };
            printed.is_ok() && !self.stop.is_due()
        });
        printed
    }

    fn print(
        &mut self,
        file: &Path,
        number: usize,
        game: &Game,
        solution: &Solution,
    ) -> Result<()> {
        self.answers.extend(self.options.sgf.is_some().then(|| solution.to_sgf(game)));
        self.solved += 1;
        if self.options.json {
            return self.print_json(file, number, Some(solution), None);
        }
        let gap = if self.solved > 1 { "\n" } else { "" };
        let (name, board) = (name(file, number), board(game, solution));
        writeln!(
            self.output,
            "{gap}{name}: {} to play\n\n{board}\n\n{solution}",
            solution.to_play.name()
        )?;
        Ok(())
    }

    fn fail(&mut self, file: &Path, number: usize, error: &anyhow::Error) -> Result<()> {
        self.failures += 1;
        writeln!(io::stderr(), "mokumado: {}", printable(&format!("{error:#}")))?;
        match self.options.json {
            true => self.print_json(file, number, None, Some(error.root_cause().to_string())),
            false => Ok(()),
        }
    }

    fn print_json(
        &mut self,
        file: &Path,
        problem: usize,
        solution: Option<&Solution>,
        error: Option<String>,
    ) -> Result<()> {
        let line = Line {
            version: JSON_VERSION,
            file: file.display().to_string(),
            problem,
            solution,
            error,
        };
        Ok(writeln!(self.output, "{}", serde_json::to_string(&line)?)?)
    }
}

fn name(file: &Path, number: usize) -> String {
    format!("{}, problem {number}", file.display())
}

/// The board, with the main line in numbers and the region of a proof in commas.
fn board(game: &Game, solution: &Solution) -> String {
    let (group, line) = (&solution.group, &solution.reading().line);
    let has_proof = group.attack.proven || group.defense.proven;
    let mark = |point: Point| {
        let turn = line.iter().take(9).position(|mv| mv.point() == Some(point));
        match (game.stone(point), turn) {
            (Some(color), _) => color.mark(),
            (None, Some(turn)) => char::from(b'1' + turn as u8),
            (None, None) if has_proof && group.region.contains(&point) => ',',
            (None, None) => '.',
        }
    };
    diagram(game.size(), None, mark)
}
