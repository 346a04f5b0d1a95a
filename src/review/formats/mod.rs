//! A review as JSON, as a summary for the terminal, as an annotated record and as problems.

mod annotated;
mod problems;

use serde::Serialize;

use super::report::{MoveReview, PositionReport, Review};
use super::words::points;
use crate::go::Color;
use crate::go::sgf::Header;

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
            playouts: u64,
            positions: &'a [PositionReport],
            moves: &'a [MoveReview],
        }
        let document = Document {
            version: JSON_VERSION,
            reviewer: concat!("mokumado ", env!("CARGO_PKG_VERSION")),
            strength: STRENGTH,
            game: &self.record.header,
            comments: &self.record.comments,
            playouts: self.playouts,
            positions: &self.positions,
            moves: &self.moves,
        };
        serde_json::to_string(&document).expect("every key is a string") + "\n"
    }

    /// Each side's biggest mistakes, with their reasons.
    pub(crate) fn summary(&self) -> String {
        let header = &self.record.header;
        let mut text = format!("{}\n", header.introduction());
        for color in Color::BOTH {
            let mut listed: Vec<_> =
                self.moves.iter().filter(|turn| turn.is_listed && turn.color == color).collect();
            listed.sort_by(|a, b| b.is_mistake.cmp(&a.is_mistake).then(b.loss.total_cmp(&a.loss)));
            listed.truncate(MAX_LISTED);
            let shown = listed.iter().filter(|turn| turn.is_mistake).count();
            let mistakes = self.moves.iter().filter(|turn| turn.is_mistake && turn.color == color);
            let count = match mistakes.count() {
                0 if listed.is_empty() => "no clear mistake".into(),
                0 => "no clear mistake, but these may have cost most".into(),
                1 => "1 mistake".into(),
                count if count == shown => format!("{count} mistakes"),
                count => format!("{count} mistakes, of which the biggest are"),
            };
            text += &format!("\n{}: {count}\n", header.player(color));
            text.extend(listed.into_iter().map(entry));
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
    let mut lines = vec![match turn.is_mistake {
        true => format!("  move {number:<3} {mv:<4} loses {loss:>17}, better {better}"),
        false => format!("  move {number:<3} {mv:<4} uncertain: may lose {loss}, try {better}"),
    }];
    let words = turn.explanation.iter().flat_map(|remark| remark.text.split(' '));
    for (index, word) in words.enumerate() {
        match lines.last_mut().filter(|line| index > 0 && line.len() + word.len() < WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!("{INDENT}{word}")),
        }
    }
    lines.join("\n") + "\n"
}
