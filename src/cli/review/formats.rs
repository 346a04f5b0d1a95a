//! A review as text for the terminal, as JSON, as a page and as a record.

use serde::Serialize;

pub use super::page::PAGE_MARK;
use crate::cli::record::{Header, LoadedGame};
use crate::go::Color;
use crate::go::sgf::Note;
use crate::review::{self, Choice, MoveReview, Review};

pub type Format = fn(&LoadedGame<'_>, &Review) -> String;

const JSON_VERSION: u32 = 1;
const STRENGTH: &str = "This reviewer has no neural network. It is stronger than GNU Go and far \
    weaker than KataGo. It finds plain blunders on small boards, but on 19x19 it misses many, \
    misreads large fights and knows little of the opening, so a dan player will often know better.";
/// How many of a side's mistakes the summary lists.
const MAX_LISTED: usize = 5;
/// A mistake of this many points is marked as very bad.
const BLUNDER: f32 = 10.0;

pub fn summary(record: &LoadedGame<'_>, review: &Review) -> String {
    let mut text = format!("{}\n", record.header.introduction());
    for color in Color::BOTH {
        let mistakes = review.mistakes(color);
        let count = match mistakes.len() {
            0 => "no clear mistake".into(),
            1 => "1 mistake".into(),
            count @ ..=MAX_LISTED => format!("{count} mistakes"),
            count => format!("{count} mistakes, of which the biggest are"),
        };
        text += &format!("\n{}: {count}\n", record.header.player(color));
        for turn in mistakes.into_iter().take(MAX_LISTED) {
            let (number, mv, loss) = (turn.number, turn.played.mv, review::points(turn));
            let better: String = turn.other.iter().map(|other| other.mv.to_string()).collect();
            text += &format!("  move {number:<3} {mv:<4} loses {loss:>17}, better {better}\n");
            text.extend(turn.sentences.get(1).map(|reason| format!("{:11}{reason}\n", "")));
        }
    }
    text + "\n"
}

pub fn json(record: &LoadedGame<'_>, review: &Review) -> String {
    #[derive(Serialize)]
    struct Document<'a> {
        version: u32,
        reviewer: &'a str,
        strength: &'a str,
        game: &'a Header,
        comments: Vec<String>,
        #[serde(flatten)]
        review: &'a Review,
    }
    let document = Document {
        version: JSON_VERSION,
        reviewer: concat!("mokumado ", env!("CARGO_PKG_VERSION")),
        strength: STRENGTH,
        game: &record.header,
        comments: record.tree.comments(),
        review,
    };
    serde_json::to_string(&document).expect("every key is a string") + "\n"
}

pub fn page(record: &LoadedGame<'_>, review: &Review) -> String {
    super::page::html(&json(record, review))
}

pub fn annotated(record: &LoadedGame<'_>, review: &Review) -> String {
    let note = |(index, standing): (usize, &_)| {
        let review::PositionReport { lead, deviation, win_rate, .. } = *standing;
        let mut note = Note {
            comment: format!(
                "mokumado: {} ± {deviation:.0}, and Black wins {:.0}% of the playouts.",
                review::standing(lead),
                100.0 * win_rate
            ),
            // Sabaki draws its two graphs from these.
            properties: vec![
                ("SBKV", format!("{:.2}", 100.0 * win_rate)),
                ("SBKS", format!("{lead:.2}")),
            ],
            variation: None,
        };
        match index.checked_sub(1).map(|index| &review.moves[index]) {
            None => {
                note.comment += &format!("\n{STRENGTH}\n\n{}", summary(record, review).trim_end())
            }
            Some(turn) if turn.is_mistake => mark_mistake(&mut note, turn),
            Some(_) => {}
        }
        note
    };
    let notes: Vec<_> = review.positions.iter().enumerate().map(note).collect();
    record.tree.annotated(&notes, record.stretches[0].size())
}

fn mark_mistake(note: &mut Note, turn: &MoveReview) {
    note.comment += &format!("\n{}", turn.account(false));
    note.properties.push(("BM", if turn.loss >= BLUNDER { "2" } else { "1" }.into()));
    note.variation = turn.other.as_ref().map(|Choice { variation, .. }| {
        let comment =
            format!("mokumado: better than {} by {}.", turn.played.mv, review::points(turn));
        (variation.iter().map(|step| (step.color, step.mv)).collect(), comment)
    });
}
