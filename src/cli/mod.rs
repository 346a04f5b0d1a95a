//! The command line: subcommands, logging and exit codes.

mod analysis;
mod bench;
mod common;
mod count;
mod features;
mod flags;
mod matches;
mod page;
mod play;
mod record;
mod review;
mod score;
mod training;
mod tsumego;

use std::io::{self, BufReader, IsTerminal, Write};
use std::panic::resume_unwind;
use std::process::{self, ExitCode};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser};

use self::common::{Printable, progress_bar};
use self::flags::EngineFlags;
use self::training::{balance, book, evaluation, guide, playout_error, selfplay, train};
use crate::config::Purpose;
use crate::engine::Engine;
use crate::error::{Error, Interrupted};
use crate::platform::threads::STACK_BYTES;
use crate::protocol::gtp::{Inbox, serve_inbox};

const MISUSE: u8 = 2;
const SIGNALLED: u8 = 130;
/// How long a signal waits for the game to be saved.
const GRACE: Duration = Duration::from_millis(800);

/// A Go engine without a neural network. With no subcommand it speaks GTP.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, args_override_self = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    flags: EngineFlags,
}

/// The hidden commands are listed apart, by [`help_footer`].
#[derive(clap::Subcommand)]
enum Command {
    /// Play a game against the engine in the terminal
    #[command(after_help = "Example: mokumado play --size 9 --level 3 --handicap 2")]
    Play(play::Options),
    /// Speak GTP on stdin and stdout
    #[command(after_help = "Example: mokumado gtp --threads 2 --seconds 5")]
    Gtp(EngineFlags),
    /// Speak KataGo's JSON analysis protocol, for KaTrain, Ogatak and scripts
    #[command(after_help = "Example: mokumado analysis --threads 2 < queries.jsonl\n\n\
        KataGo's -model, -human-model and -analysis-threads are accepted and ignored.")]
    Analysis(analysis::Options),
    /// Find the mistakes in games, and give the reasons
    #[command(
        after_help = "Example: mokumado review game.sgf\nExample: mokumado review games/ --player Ann"
    )]
    Review(review::Options),
    /// Count a finished game under its own rules
    #[command(after_help = "Example: mokumado score game.sgf")]
    Score(score::Options),
    /// Solve life-and-death problems
    #[command(after_help = "Example: mokumado tsumego problem.sgf")]
    Tsumego(tsumego::Options),
    /// Print every setting as commented TOML, with these flags applied
    #[command(after_help = "Example: mokumado config --threads 2 > mine.toml")]
    Config(EngineFlags),
    /// Measure playouts and simulations a second, and print the search's signature
    #[command(hide = true, after_help = "Example: mokumado bench --size 9,19 --threads 1,2")]
    Bench(bench::Options),
    /// Play two GTP engines against each other
    #[command(
        hide = true,
        after_help = r#"Example: mokumado match "mokumado --threads 1 --playouts 2000" "gnugo --mode gtp --chinese-rules" --size 9"#
    )]
    Match(matches::Options),
    /// Join the results of a match that was split by seed
    #[command(hide = true, after_help = "Example: mokumado tally parts/* --sprt 0,30")]
    Tally(matches::TallyOptions),
    /// Learn weights from game records, or measure how well weights predict them
    #[command(
        hide = true,
        after_help = "Example: mokumado train games/ --out mine.weights --valid held-out.sgf"
    )]
    Train(train::Options),
    /// Tune the playouts so that their mean result matches labelled positions
    #[command(
        hide = true,
        after_help = "Example: mokumado balance labelled/ --weights mine.weights --out better.weights"
    )]
    Balance(balance::Options),
    /// Report the mean squared error of playouts against labelled positions
    #[command(hide = true, after_help = "Example: mokumado playout-error labelled.sgf --worst 5")]
    PlayoutError(playout_error::Options),
    /// Fit the static evaluation to labelled ownership, or measure the built-in one
    #[command(hide = true, after_help = "Example: mokumado train-evaluation --valid labelled.sgf")]
    TrainEvaluation(evaluation::Options),
    /// Train the weights that guide the life-and-death solver, on its own reading
    #[command(hide = true, after_help = "Example: mokumado train-guide games/ --out mine.guide")]
    TrainGuide(guide::Options),
    /// Play against itself, learning from the search and discovering features
    #[command(
        hide = true,
        after_help = "Example: mokumado selfplay --out run/ --games 200 --size 9"
    )]
    Selfplay(selfplay::Options),
    /// Make or extend an opening book for 9x9 from another engine's analysis
    #[command(
        hide = true,
        after_help = r#"Example: mokumado book "katago gtp" --out mine.book --positions 1000"#
    )]
    Book(book::Options),
    /// Show the strongest and weakest features as diagrams, in Go words
    #[command(hide = true, after_help = "Example: mokumado features --html features.html")]
    Features(features::Options),
}

/// Runs the `mokumado` program. This is how the binary reaches the tools, and no part of the API.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn"))
        .target(env_logger::Target::Pipe(Box::new(Printable(io::stderr()))))
        .init();
    // The shells of Windows leave wildcards to the program.
    let arguments = analysis::respell(wild::args_os().collect());
    let matches = Arguments::command().after_help(help_footer()).try_get_matches_from(arguments);
    let Arguments { command, flags } = match matches.and_then(|it| Arguments::from_arg_matches(&it))
    {
        Ok(arguments) => arguments,
        // The message quotes the argument, which may hold control characters.
        Err(error) if error.use_stderr() => {
            _ = write!(Printable(io::stderr()), "{}", error.render());
            return MISUSE.into();
        }
        Err(help) => help.exit(),
    };
    let command = command.unwrap_or(Command::Gtp(flags));
    // The first thread's stack is the system's choice, and only 1 MB on Windows.
    let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| run(command));
    match thread.map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic))) {
        Ok(Ok(())) => ExitCode::SUCCESS,
        Ok(Err(error)) => report(&error),
        Err(error) => report(&error.into()),
    }
}

/// Clap has only one list of commands, so those that a player does not need come after the options.
fn help_footer() -> String {
    let mut text = String::from("Commands for training and testing:\n");
    for tool in Arguments::command().get_subcommands().filter(|it| it.is_hide_set()) {
        text += &format!("  {:<17} {}\n", tool.get_name(), tool.get_about().unwrap_or_default());
    }
    text + "\nExample: mokumado play --level 3\n\n\
        Set RUST_LOG=info to see what each search found, on stderr."
}

fn report(error: &anyhow::Error) -> ExitCode {
    if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    // There is nowhere left to report a failure of stderr itself.
    _ = writeln!(Printable(io::stderr()), "mokumado: {error:#}");
    match error.downcast_ref() {
        // A wrong setting in a file comes as an error of that file.
        Some(Error::Setting(_)) => MISUSE.into(),
        _ if error.is::<Interrupted>() => SIGNALLED.into(),
        _ => ExitCode::FAILURE,
    }
}

fn run(command: Command) -> Result<()> {
    let output = &mut Printable(io::stdout());
    match command {
        Command::Gtp(flags) => speak_gtp(&flags, &mut io::stdout()),
        Command::Analysis(options) => analysis::run(&options),
        Command::Config(flags) => Ok(write!(output, "{}", flags.choices()?.config.to_toml())?),
        Command::Review(options) => review::run(&options, output),
        Command::Score(options) => score::run(&options, output),
        Command::Tsumego(options) => tsumego::run(&options, output),
        Command::Bench(options) => bench::run(&options, output),
        Command::Play(options) => play::run(&options, output),
        Command::Match(options) => matches::run(&options, output),
        Command::Train(options) => train::run(&options, output),
        Command::Balance(options) => balance::run(&options, output),
        Command::PlayoutError(options) => playout_error::run(&options, output),
        Command::TrainEvaluation(options) => evaluation::run(&options, output),
        Command::TrainGuide(options) => guide::run(&options, output),
        Command::Selfplay(options) => selfplay::run(&options, output),
        Command::Book(options) => book::run(&options, output),
        Command::Features(options) => features::run(&options, output),
        Command::Tally(options) => matches::tally(&options, output),
    }
}

fn speak_gtp(flags: &EngineFlags, output: &mut impl Write) -> Result<()> {
    let choices = flags.choices()?;
    let has_set_rules = choices.source("rules").is_some();
    let engine = Engine::new(choices.finish(Purpose::Gtp)?)?;
    let inbox = Inbox::new(BufReader::new(io::stdin()))?;
    // With no game to save, a signal may as well end the program at once.
    if engine.config().save_games.is_some() {
        let slot = inbox.slot();
        ctrlc::set_handler(move || {
            let slot = slot.clone();
            thread::spawn(move || slot.hang_up());
            thread::sleep(GRACE);
            process::exit(SIGNALLED.into());
        })?;
    }

    if io::stdin().is_terminal() {
        let hint = "Awaiting GTP commands, such as `genmove b`. For a game, try `mokumado play`; for more, `mokumado --help`.";
        _ = writeln!(io::stderr(), "{hint}");
    }
    Ok(serve_inbox(engine, inbox, output, has_set_rules)?)
}
