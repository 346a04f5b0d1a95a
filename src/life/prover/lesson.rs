//! What a search has found out about a position, in the form that the guide is trained on.

use super::guide::{Features, Outlook};
use super::node::{Node, Terms};
use super::rating::Rater;
use super::table::Table;
use crate::board::{Cell, Geometry};

/// An unproven position teaches its best move once it has had so much work.
const WORK_TO_CHOOSE: u32 = 60;
/// That move is the one whose value is highest, less this over the root of its work.
const CAUTION: f32 = 0.7;
/// What the move that holds out longest in a lost position counts for, beside one that wins.
const RESISTANCE: f32 = 0.15;

pub struct Lesson {
    /// The features of each move, with the pass last.
    pub moves: Vec<Features>,
    /// The index of the best move, and how much that counts.
    pub best: Option<(usize, f32)>,
    /// The chance that the mover wins.
    pub value: f32,
}

impl Lesson {
    /// `None` unless `table` knows the position.
    pub(super) fn new<G: Geometry>(
        (node, last): (&Node<G>, Cell),
        terms: &Terms<G>,
        table: &Table<G>,
        rater: &Rater<G>,
    ) -> Option<Self> {
        let (entry, outlook) =
            (table.get(node.key())?, Outlook::new(node, terms, last, &rater.blank));
        let (mut moves, mut best) = (Vec::new(), None);
        for cell in outlook.candidates.cells().chain([Cell::PASS]) {
            let Some(next) = node.after(cell, terms) else { continue };
            let (value, work) =
                table.get(next.key()).map_or((0.0, 0.0), |it| (1.0 - it.value, it.work as f32));
            let merit = match entry.numbers.mover_wins() {
                Some(true) => f32::from(cell == entry.winner),
                Some(false) if cell != Cell::PASS => work - 2.0,
                None if entry.work >= WORK_TO_CHOOSE => value - CAUTION / (1.0 + work).sqrt(),
                _ => 0.0,
            };
            if merit > best.map_or(0.0, |(_, merit)| merit) {
                best = Some((moves.len(), merit));
            }
            moves.push(outlook.of_move([node, &next], cell, terms));
        }
        let best = best.map(|(index, _)| (index, entry.value.max(RESISTANCE)));
        Some(Self { moves, best, value: entry.value })
    }
}
