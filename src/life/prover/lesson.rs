//! What a search has found out about a position, in the form that the guide is trained on.

use rand::{Rng, RngExt};

use super::guide::{Features, Outlook, Picture};
use super::node::{Node, Terms};
use super::table::{Entry, Table};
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

/// Lessons from some of the `searched` positions, each of which comes with the move that led to it.
/// Those that took the most work are the likeliest to be drawn.
pub fn draw_lessons<G: Geometry>(
    searched: &[(Node<G>, Cell)],
    terms: &Terms<G>,
    table: &Table<G>,
    blank: &Picture,
    rng: &mut dyn Rng,
) -> Vec<Lesson> {
    let scale = 0.3 * (searched.len() as f32).sqrt();
    let lesson = |(node, last): &(Node<G>, Cell)| {
        let entry = table.get(node.key()).filter(|it| worth(it) > scale * rng.random::<f32>())?;
        Some(Lesson::new(node, &entry, &Outlook::new(node, terms, *last, blank), terms, table))
    };
    searched.iter().filter_map(lesson).collect()
}

/// How much a position has to teach. The value of an open one says little until much has been read.
fn worth<G: Geometry>(entry: &Entry<G>) -> f32 {
    if entry.is_solved() { entry.work as f32 + 0.5 } else { (entry.work as f32 - 4.0) / 12.0 }
}

impl Lesson {
    fn new<G: Geometry>(
        node: &Node<G>,
        entry: &Entry<G>,
        outlook: &Outlook<G>,
        terms: &Terms<G>,
        table: &Table<G>,
    ) -> Self {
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
        Self { moves, best, value: entry.value }
    }
}
