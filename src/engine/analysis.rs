//! What a search found.

use crate::search::Kernel;
use crate::tree::{Node, Summary, Tally, Tree};
use crate::types::{Color, Move};

/// The result of a search, as the player to move sees it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// How many playouts this search added to the tree.
    pub playouts: u64,
    /// The prospects of the position, once there are playouts.
    pub outlook: Option<Outlook>,
    /// The moves considered, the most visited first. The pass is always among them.
    pub candidates: Vec<Candidate>,
}

/// One move at the root.
#[derive(Clone, Copy, Debug)]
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
    pub(super) fn of(tree: &Tree, kernel: &dyn Kernel, playouts: u64) -> Self {
        let root = tree.root();
        let outlook = |node: Node<'_>| {
            Some(Outlook::new(node.moments.summary(kernel.origin())?, root.mover()))
        };
        let mut candidates: Vec<_> = (root.edges())
            .map(|edge| Candidate {
                mv: kernel.decode(edge.code()),
                visits: Tally::load(edge.tally).count(),
                prior: edge.sqrt_prior().powi(2),
                rate: Tally::load(edge.tally).mean(),
                outlook: tree.child(edge).and_then(outlook),
            })
            .collect();
        // The sort is stable, so the prior's order breaks ties.
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.visits));
        Self { playouts, outlook: outlook(root), candidates }
    }
}
