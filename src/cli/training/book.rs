//! `mokumado book`: makes or extends an opening book from another engine's analysis.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use crossbeam::channel::never;

use crate::cli::player::Player;
use crate::cli::progress_bar;
use crate::engine::book::{Book, BookMove, KOMI};
use crate::go::Game;
use crate::platform::fs;
use crate::training::book::{JudgedMove, grow};

const TIMEOUT: Duration = Duration::from_secs(600);

#[derive(clap::Args)]
pub struct Options {
    /// The command of a GTP engine that knows kata-genmove_analyze, with its own limit of visits
    judge: String,
    /// Where to write the book. One that is already there is extended, so a run can be stopped at
    /// any time
    #[arg(short, long, value_name = "FILE")]
    out: PathBuf,
    /// How many positions the book should have. Each takes about 40 bytes
    #[arg(long, value_name = "N", default_value_t = 5000)]
    positions: usize,
}

pub fn run(Options { judge, out, positions }: &Options, output: &mut impl Write) -> Result<()> {
    fs::check_writable(out)?;
    let has_contents = out.metadata().is_ok_and(|old| old.len() > 0);
    let load = || Book::load(out).context("this would overwrite a file that cannot be extended");
    let mut book = if has_contents { load()? } else { Book::default() };
    let mut player = Player::start(judge, TIMEOUT, never())?;
    let bar = progress_bar(*positions as u64, "judging");
    while book.positions() < *positions {
        let missing = positions - book.positions();
        let analyze = |game: &Game| analyze(&mut player, game).context("the judge failed");
        if grow(&mut book, missing, analyze)? == 0 {
            break;
        }
        fs::write(out, &book.encode())?;
        bar.set_position(book.positions() as u64);
    }
    bar.finish_and_clear();
    Ok(writeln!(output, "{} positions, {} bytes", book.positions(), book.encode().len())?)
}

fn analyze(judge: &mut Player, game: &Game) -> Result<Vec<JudgedMove>> {
    let terms = [
        format!("boardsize {}", game.size().width()),
        "clear_board".into(),
        format!("komi {KOMI}"),
    ];
    let moves = game.moves().iter().map(|(color, mv)| format!("play {color} {mv}"));
    for command in terms.into_iter().chain(moves) {
        judge.ask(&command)?;
    }
    // The interval is so long that only the last report comes.
    let answer = judge.ask(&format!("kata-genmove_analyze {} 100000", game.to_move()))?;
    let report = answer.lines().rfind(|line| line.starts_with("info")).unwrap_or_default();
    let judged: Vec<_> = report.split("info ").filter_map(judged_move).collect();
    ensure!(!judged.is_empty(), "its analysis has no move");
    for (BookMove { point, win_rate, prior }, _) in &judged {
        ensure!(
            [win_rate, prior].iter().all(|share| (0.0..=1.0).contains(*share)),
            "it gives {point} a win rate of {win_rate} and a prior of {prior}, which must be from 0 to 1"
        );
    }
    Ok(judged)
}

fn judged_move(info: &str) -> Option<JudgedMove> {
    let field = |name| info.split(' ').skip_while(|&word| word != name).nth(1);
    let mv = BookMove {
        point: field("move")?.parse().ok()?,
        win_rate: field("winrate")?.parse().ok()?,
        prior: field("prior")?.parse().ok()?,
    };
    Some((mv, field("visits")?.parse().ok()?))
}
