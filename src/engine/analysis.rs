//! What a search found.

use std::time::Duration;

use crate::search::{Kernel, Results};
use crate::tree::{Edge, Node, Summary, Tally, Tree};
use crate::types::{Color, Move, Point};

/// With fewer playouts than this, an outlook would be mostly noise.
const FEWEST_PLAYOUTS: u32 = 8;
const LONGEST_VARIATION: usize = 20;

/// The result of a search, as the player to move sees it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// How many playouts this search added to the tree.
    pub playouts: u64,
    /// The prospects of the position, once there are playouts.
    pub outlook: Option<Outlook>,
    /// The moves considered, the most visited first.
    pub candidates: Vec<Candidate>,
    /// For each point, from -1 if the playouts all gave it to the opponent, to 1.
    pub ownership: Vec<(Point, f32)>,
    pub(crate) time_on_priors: Duration,
}

/// One move at the root.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    pub mv: Move,
    /// Its playouts, those kept from earlier searches included.
    pub visits: u32,
    /// The probability that the learned features give it.
    pub prior: f32,
    /// Its mean reward through the score window, once it has visits. This is no chance of winning.
    pub rate: Option<f32>,
    /// Its prospects, once it has had enough visits to get a node of its own.
    pub outlook: Option<Outlook>,
    /// The move and the most visited answers that follow, each with its visits.
    pub variation: Vec<(Move, u32)>,
}

/// Plain statistics of the playouts through a node, which no window has touched.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Outlook {
    /// The share of playouts won, with a draw as a half.
    pub win_rate: f32,
    /// The mean lead in points, komi included.
    pub lead: f32,
    /// The standard deviation of the lead.
    pub deviation: f32,
}

impl Outlook {
    fn new(summary: Summary, color: Color) -> Self {
        let (win_rate, lead) = (color.share(summary.win_rate), color.sign() * summary.mean);
        Self { win_rate, lead, deviation: summary.deviation }
    }
}

impl Analysis {
    pub(super) fn of(tree: &Tree, kernel: &dyn Kernel, results: &Results) -> Self {
        let root = tree.root();
        let outlook = |node: Node<'_>| {
            let summary = node.moments.summary(kernel.origin())?;
            let is_telling = node.moments.count() >= FEWEST_PLAYOUTS;
            is_telling.then(|| Outlook::new(summary, root.mover()))
        };
        let visits = |edge: &Edge<'_>| Tally::load(edge.tally).count();
        let variation = |first| {
            let answer = |&edge: &_| {
                tree.child(edge)?.edges().max_by_key(visits).filter(|edge| visits(edge) > 1)
            };
            let line = std::iter::successors(Some(first), answer).take(LONGEST_VARIATION);
            line.map(|edge| (kernel.decode(edge.code()), visits(&edge))).collect()
        };
        let mut candidates: Vec<_> = (root.edges())
            .map(|edge| Candidate {
                mv: kernel.decode(edge.code()),
                visits: visits(&edge),
                prior: edge.sqrt_prior().powi(2),
                rate: Tally::load(edge.tally).mean(),
                outlook: tree.child(edge).and_then(outlook),
                variation: variation(edge),
            })
            .collect();
        // The sort is stable, so the prior's order breaks ties.
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.visits));
        Self {
            playouts: results.leads.total(),
            outlook: outlook(root),
            candidates,
            ownership: results.ownership.balance(root.mover()),
            time_on_priors: results.time_on_priors,
        }
    }

    /// The candidate that is `mv`.
    pub(crate) fn candidate(&self, mv: Move) -> Option<&Candidate> {
        self.candidates.iter().find(|candidate| candidate.mv == mv)
    }

    /// The prospects of `candidate`, or those of the position if it has none of its own.
    pub(crate) fn outlook_of(&self, candidate: &Candidate) -> Option<Outlook> {
        candidate.outlook.or(self.outlook)
    }
}
