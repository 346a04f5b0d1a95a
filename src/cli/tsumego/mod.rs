//! `mokumado tsumego`: life-and-death problems, solved and explained.

mod input;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process;

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;

use self::input::{ProblemFlags, Titled};
use super::common::Force;
use super::flags::SearchFlags;
use super::page;
use crate::config::{Config, Purpose};
use crate::engine::Engine;
use crate::error::{ShowPath, printable};
use crate::go::sgf::{self, Card};
use crate::go::{Game, Point, diagram};
use crate::life::Solution;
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
    /// Write the problems as a page to print, with the answers after them
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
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
    let outputs = options.outputs(&texts)?;
    let engine = Engine::new(config)?;
    let mut run = Run {
        options,
        output,
        engine,
        stop: stop_on_signal()?,
        cards: Vec::new(),
        solved: 0,
        failures: 0,
        printed: Ok(()),
    };
    options.files.iter().zip(texts).for_each(|(file, text)| run.solve_file(file, text));
    for (output, write) in outputs.iter().filter(|_| run.solved > 0) {
        if run.stop.is_due() && output.occupant()? != Occupant::Nothing {
            log::warn!("{} is left as it was, since the run was cut short", output.path().shown());
        } else {
            output.write(write(&run.cards).as_bytes())?;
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

/// Makes the text of an output.
type Writer = fn(&[Card]) -> String;

impl Options {
    /// The files for `--sgf` and `--html`. Their job is to answer these problems, in any time.
    fn outputs(&self, texts: &[crate::error::Result<String>]) -> Result<Vec<(Output, Writer)>> {
        let mut job = format!("tsumego {}", self.problem.describe());
        job.extend(texts.iter().flatten().map(String::as_str));
        let formats: [(_, _, Writer); 2] = [
            (&self.sgf, Syntax::Sgf, |cards| cards.iter().map(Card::to_sgf).collect()),
            (&self.html, Syntax::Html, |cards| page::sheet("Life and death", cards)),
        ];
        let (mut outputs, mut files) = (Vec::new(), Vec::new());
        for (out, syntax, write) in formats {
            let Some(out) = out else { continue };
            let is_input = self.files.iter().any(|file| fs::is_same_file(file, out));
            ensure!(!is_input, "{}: the answers would overwrite this input", out.shown());
            let file = fs::check_writable(out)?;
            ensure!(!files.contains(&file), "--sgf and --html both name {}", out.shown());
            files.push(file);
            outputs.push((self.force.output(out, syntax, &job)?, write));
        }
        Ok(outputs)
    }

    fn has_outputs(&self) -> bool {
        self.sgf.is_some() || self.html.is_some()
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
    /// The problems for the outputs.
    cards: Vec<Card>,
    solved: usize,
    failures: usize,
    /// The first failure to print.
    printed: Result<()>,
}

impl<W: Write> Run<'_, W> {
    /// A reader that has gone away ends the run, unless a file of answers still has to be made.
    fn goes_on(&self) -> bool {
        !self.stop.is_due() && (self.printed.is_ok() || self.options.has_outputs())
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

    fn solve(&mut self, file: &Path, number: usize, problem: Result<Titled>) {
        let printed = match problem {
            Ok((problem, _)) if self.options.problem.find => {
                self.find(file, number, problem.game())
            }
            Ok((problem, title)) => match self
                .engine
                .solve_problem_until(&problem, self.stop.clone())
            {
                Ok(it) => self.print(
                    file,
                    number,
                    &name(file, number),
                    it.card(problem.game(), &title),
                    &it,
                    &it,
                ),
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
            let place = format!("game {number}, after move {}", finding.after);
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let (heading, solution) = (format!("{}, {place}", file.shown()), &finding.solution);
            let card = solution.card(&position, &format!("{name}, {place}"));
            printed = printed.and(self.print(file, number, &heading, card, solution, finding));
        }
        printed
    }

    /// `answer` is the solution, or something that holds it.
    fn print(
        &mut self,
        file: &Path,
        number: usize,
        heading: &str,
        card: Card,
        solution: &Solution,
        answer: &(impl Serialize + Display),
    ) -> Result<()> {
        let (task, board) = (card.task.clone(), board(&card, solution));
        self.cards.extend(self.options.has_outputs().then_some(card));
        self.solved += 1;
        if self.options.json {
            return self.print_json(file, number, Some(answer), None);
        }
        let gap = if self.solved > 1 { "\n" } else { "" };
        Ok(writeln!(self.output, "{gap}{heading}: {task}\n\n{board}\n\n{answer}")?)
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

/// The fight, with the main line in numbers and the region of a proof in commas.
fn board(card: &Card, solution: &Solution) -> String {
    let (group, line) = (&solution.group, &solution.reading().line);
    let has_proof = group.attack.proven || group.defense.proven;
    let mark = |point: Point| {
        let turn = line.iter().take(9).position(|mv| mv.point() == Some(point));
        match (card.position.at(point), turn) {
            (Some(color), _) => color.mark(),
            (None, Some(turn)) => char::from(b'1' + turn as u8),
            (None, None) if has_proof && group.region.contains(&point) => ',',
            (None, None) => '.',
        }
    };
    diagram(card.crop, None, mark)
}
