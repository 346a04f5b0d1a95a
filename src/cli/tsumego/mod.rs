//! `mokumado tsumego`: life-and-death problems, solved and explained.

mod input;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;

use self::input::ProblemFlags;
use super::common::Force;
use super::flags::SearchFlags;
use crate::config::{Config, Purpose};
use crate::engine::Engine;
use crate::error::{ShowPath, printable};
use crate::go::{Game, Point, diagram, sgf};
use crate::life::{Problem, Solution};
use crate::platform::fs;
use crate::platform::output::{Occupant, Output, Syntax};
use crate::search::Stop;

const JSON_VERSION: u32 = 1;

#[derive(clap::Args)]
#[command(mut_arg("seconds", |it| it.help("The most seconds for each problem [default: 3, unless --playouts is given]")))]
#[command(mut_arg("playouts", |it| it.help("The most work for each problem, counted in playouts")))]
pub struct Options {
    /// SGF files, each with one problem or a collection
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemFlags,
    /// Write the problems with their right and wrong lines, for a problem program
    #[arg(long, value_name = "OUT")]
    sgf: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Print a line of JSON for each problem, instead of text
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchFlags,
}

/// A line of `--json`.
#[derive(Serialize)]
struct Line<'a, T> {
    version: u32,
    file: String,
    /// Its place in the file, from 1.
    problem: usize,
    #[serde(flatten)]
    answer: Option<&'a T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub fn run(options: &Options, output: &mut impl Write) -> Result<()> {
    let config = options.search.choices(Config::default(), &[])?.finish(Purpose::Tsumego)?;
    let texts: Vec<_> = options.files.iter().map(|file| sgf::read(file)).collect();
    let answers = options.sgf.as_deref().map(|out| options.answers(out, &texts)).transpose()?;
    let engine = Engine::new(config)?;
    let mut run = Run {
        options,
        output,
        engine,
        stop: stop_on_signal()?,
        answers: String::new(),
        solved: 0,
        failures: 0,
        printed: Ok(()),
    };
    options.files.iter().zip(texts).for_each(|(file, text)| run.solve_file(file, text));
    if let Some(answers) = answers.filter(|_| run.solved > 0) {
        if run.stop.is_due() && answers.occupant()? != Occupant::Nothing {
            log::warn!("{} is left as it was, since the run was cut short", answers.path().shown());
        } else {
            answers.write(run.answers.as_bytes())?;
        }
    }
    if run.stop.is_due() {
        _ = run.output.flush();
        process::exit(super::SIGNALLED.into());
    }
    run.printed?;
    ensure!(
        run.failures == 0,
        "{} of {} problems could not be solved",
        run.failures,
        run.failures + run.solved
    );
    Ok(())
}

impl Options {
    /// The file for `--sgf`. Its job is to answer these problems, in any time.
    fn answers(&self, out: &Path, texts: &[crate::error::Result<String>]) -> Result<Output> {
        let is_out = |file: &PathBuf| fs::is_same_file(file, out);
        ensure!(
            !self.files.iter().any(is_out),
            "{}: --sgf would overwrite this input",
            out.shown()
        );
        let mut job = format!("tsumego {}", self.problem.describe());
        job.extend(texts.iter().flatten().map(String::as_str));
        self.force.output(out, Syntax::Sgf, &job)
    }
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
    /// The first failure to print.
    printed: Result<()>,
}

impl<W: Write> Run<'_, W> {
    /// A reader that has gone away ends the run, unless the file of answers still has to be made.
    fn goes_on(&self) -> bool {
        !self.stop.is_due() && (self.printed.is_ok() || self.options.sgf.is_some())
    }

    /// A problem that cannot be solved is reported, and does not hold up the others.
    fn solve_file(&mut self, file: &Path, text: crate::error::Result<String>) {
        match text {
            _ if !self.goes_on() => {}
            Ok(text) => self.options.problem.visit(&text, |number, problem| {
                self.solve(file, number, problem.with_context(|| name(file, number)));
                self.goes_on()
            }),
            Err(error) => self.solve(file, 1, Err(error.into())),
        }
    }

    fn solve(&mut self, file: &Path, number: usize, problem: Result<Problem>) {
        let printed = match problem {
            Ok(problem) if self.options.problem.find => self.find(file, number, problem.game()),
            Ok(problem) => match self.engine.solve_problem_until(&problem, self.stop.clone()) {
                Ok(it) => self.print(file, number, &name(file, number), problem.game(), &it, &it),
                Err(error) => self.fail(file, number, &anyhow!(error).context(name(file, number))),
            },
            Err(error) => self.fail(file, number, &error),
        };
        if self.printed.is_ok() {
            self.printed = printed;
        }
    }

    fn find(&mut self, file: &Path, number: usize, game: &Game) -> Result<()> {
        let findings = self.engine.find_problems_until(game, self.stop.clone());
        if findings.is_empty() && !self.options.json {
            writeln!(self.output, "{}, game {number}: no problem was found", file.shown())?;
        }
        let mut printed = Ok(());
        for finding in &findings {
            let mut position = game.clone();
            while position.moves().len() > finding.after && position.undo().is_some() {}
            let title = format!("{}, game {number}, after move {}", file.shown(), finding.after);
            printed = printed.and(self.print(
                file,
                number,
                &title,
                &position,
                &finding.solution,
                finding,
            ));
        }
        printed
    }

    /// `answer` is the solution, or something that holds it.
    fn print(
        &mut self,
        file: &Path,
        number: usize,
        title: &str,
        game: &Game,
        solution: &Solution,
        answer: &(impl Serialize + Display),
    ) -> Result<()> {
        self.answers.extend(self.options.sgf.is_some().then(|| solution.to_sgf(game)));
        self.solved += 1;
        if self.options.json {
            return self.print_json(file, number, Some(answer), None);
        }
        let gap = if self.solved > 1 { "\n" } else { "" };
        let (player, board) = (solution.to_play.name(), board(game, solution));
        Ok(writeln!(self.output, "{gap}{title}: {player} to play\n\n{board}\n\n{answer}")?)
    }

    fn fail(&mut self, file: &Path, number: usize, error: &anyhow::Error) -> Result<()> {
        self.failures += 1;
        writeln!(io::stderr(), "mokumado: {}", printable(&format!("{error:#}")))?;
        match self.options.json {
            true => self.print_json(
                file,
                number,
                None::<&Solution>,
                Some(error.root_cause().to_string()),
            ),
            false => Ok(()),
        }
    }

    fn print_json(
        &mut self,
        file: &Path,
        problem: usize,
        answer: Option<&impl Serialize>,
        error: Option<String>,
    ) -> Result<()> {
        let line = Line {
            version: JSON_VERSION,
            file: file.to_string_lossy().into(),
            problem,
            answer,
            error,
        };
        Ok(writeln!(self.output, "{}", serde_json::to_string(&line)?)?)
    }
}

fn name(file: &Path, number: usize) -> String {
    format!("{}, problem {number}", file.shown())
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
