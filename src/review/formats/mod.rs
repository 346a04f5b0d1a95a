//! A review as JSON, as a summary for the terminal, as an annotated record and as problems.

mod annotated;
mod problems;

use serde::Serialize;

pub use self::problems::collection;
use super::plan::Effort;
use super::report::{MoveReview, PositionReport, Review};
use super::story::Story;
use super::words::points;
use crate::go::Color;
use crate::go::sgf::{Card, Header};

const JSON_VERSION: u32 = 1;
const STRENGTH: &str = "This reviewer has no neural network. It is stronger than GNU Go and far \
    weaker than KataGo. It finds plain blunders on small boards, but on 19x19 it misses many, \
    misreads large fights and knows little of the opening, so a dan player will often know better.";
/// How many of a side's mistakes the summary lists.
const MAX_LISTED: usize = 5;
/// The summary's lines are at most this long, so that a terminal does not break their words.
const WIDTH: usize = 100;
const INDENT: &str = "           ";

impl Review {
    /// Every figure and sentence, as `docs/reference/json.md` describes them.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Document<'a> {
            version: u32,
            reviewer: &'a str,
            strength: &'a str,
            game: &'a Header,
            comments: &'a [String],
            effort: Effort,
            playouts: u64,
            story: Story,
            positions: &'a [PositionReport],
            moves: &'a [MoveReview],
            problems: Vec<Card>,
        }
        let document = Document {
            version: JSON_VERSION,
            reviewer: concat!("mokumado ", env!("CARGO_PKG_VERSION")),
            strength: STRENGTH,
            game: &self.record.header,
            comments: &self.record.comments,
            effort: self.effort,
            playouts: self.playouts,
            story: Story::new(self),
            positions: &self.positions,
            moves: &self.moves,
            problems: self.cards(),
        };
        serde_json::to_string(&document).expect("every key is a string") + "\n"
    }

    pub(crate) fn title(&self) -> String {
        self.record.header.title()
    }

    /// The story of the game, then each side's biggest mistakes, with their reasons.
    pub(crate) fn summary(&self) -> String {
        let header = &self.record.header;
        let mut text = format!("{}\n\n", header.introduction());
        text.extend(Story::new(self).sentences.iter().map(|sentence| wrapped(&sentence.text, "")));
        for color in Color::BOTH {
            let mut listed: Vec<_> =
                self.moves.iter().filter(|turn| turn.is_listed && turn.color == color).collect();
            let rank = |turn: &MoveReview| (turn.is_open, turn.is_mistake);
            listed.sort_by(|a, b| rank(b).cmp(&rank(a)).then(b.loss.total_cmp(&a.loss)));
            listed.truncate(MAX_LISTED);
            let shown = listed.iter().filter(|turn| turn.is_mistake).count();
            let mistakes = self.moves.iter().filter(|turn| turn.is_mistake && turn.color == color);
            let count = match mistakes.count() {
                0 if listed.is_empty() => "no clear mistake".into(),
                0 => "no clear mistake, but these may have cost most".into(),
                1 => "1 mistake".into(),
                count if count == shown => format!("{count} mistakes"),
                count => format!("{count} mistakes, of which these matter most"),
            };
            text += &format!("\n{}: {count}\n", header.player(color));
            let (open, late) = listed.split_at(listed.partition_point(|turn| turn.is_open));
            text.extend(open.iter().copied().map(entry));
            text.extend(late.first().map(|_| "  With one side far ahead for good:\n"));
            text.extend(late.iter().copied().map(entry));
        }
        let unclear = self.unclear_fights();
        if !unclear.is_empty() {
            text += &format!("\nToo hard for the reviewer to read: moves {}\n", unclear.join(", "));
        }
        text + "\n"
    }

    /// The numbers of the moves that lead to each run of unclear positions.
    fn unclear_fights(&self) -> Vec<String> {
        let numbers: Vec<_> =
            (1..self.positions.len()).filter(|&number| self.positions[number].is_unclear).collect();
        let run = |run: &[usize]| match *run {
            [first, .., last] => format!("{first} to {last}"),
            _ => run[0].to_string(),
        };
        numbers.chunk_by(|a, b| a + 1 == *b).map(run).collect()
    }
}

fn entry(turn: &MoveReview) -> String {
    let (number, mv, loss) = (turn.number, turn.played.mv, points(turn));
    let better: String = turn.other.iter().map(|other| other.mv.to_string()).collect();
    let heading = match turn.is_mistake {
        true if !turn.has_figure() => format!("is a wasted move, better {better}"),
        true => format!("loses {loss:>17}, better {better}"),
        false => format!("uncertain: may lose {loss}, try {better}"),
    };
    // Without a cause, the explanation only names the better move, as the heading does.
    let remarks = turn.explanation.iter().filter(|_| turn.cause.is_some());
    let reasons: Vec<_> = remarks.map(|remark| remark.text.as_str()).collect();
    format!("  move {number:<3} {mv:<4} {heading}\n{}", wrapped(&reasons.join(" "), INDENT))
}

/// `text` in whole lines, each of which starts with `indent`.
fn wrapped(text: &str, indent: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("{indent}{word}")),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}
