//! The record with the review's comments, marks and variations added.

use super::STRENGTH;
use crate::go::sgf::Note;
use crate::review::report::{MoveReview, PositionReport, Review};
use crate::review::words::{points, standing};

/// A mistake of this many points is marked as very bad.
const BLUNDER: f32 = 10.0;

impl Review {
    /// The record with all that it held, and with comments, marks and the better variations.
    pub fn to_sgf(&self) -> String {
        let note = |(index, position): (usize, _)| {
            let mut note = position_note(position);
            match index.checked_sub(1).map(|index| &self.moves[index]) {
                None => note.comment += &format!("\n{STRENGTH}\n\n{}", self.summary().trim_end()),
                Some(turn) if turn.is_listed => mark_move(&mut note, turn),
                Some(_) => {}
            }
            note
        };
        let notes: Vec<_> = self.positions.iter().enumerate().map(note).collect();
        self.record.tree().annotated(&notes, self.record.size())
    }
}

fn position_note(position: &PositionReport) -> Note {
    let PositionReport { lead, error, win_rate, is_unclear, .. } = *position;
    let percent = 100.0 * win_rate;
    let caution = if is_unclear { " The reviewer cannot read this fight." } else { "" };
    Note {
        comment: format!(
            "mokumado: {} ± {error:.1}, and Black wins {percent:.0}% of the playouts.{caution}",
            standing(lead),
        ),
        // Sabaki draws its two graphs from these.
        properties: vec![("SBKV", format!("{percent:.2}")), ("SBKS", format!("{lead:.2}"))],
        variation: None,
    }
}

fn mark_move(note: &mut Note, turn: &MoveReview) {
    note.comment += &format!("\n{}", turn.account(false));
    note.properties.push(match turn.loss {
        _ if !turn.is_mistake => ("DO", String::new()),
        BLUNDER.. => ("BM", "2".into()),
        _ => ("BM", "1".into()),
    });
    let better = if turn.is_mistake { "better" } else { "perhaps better" };
    note.variation = turn.other.as_ref().map(|other| {
        let margin =
            if turn.has_figure() { format!(" by {}", points(turn)) } else { String::new() };
        let comment = format!("mokumado: {better} than {}{margin}.", turn.played.mv);
        (other.variation.iter().map(|step| (step.color, step.mv)).collect(), comment)
    });
}
