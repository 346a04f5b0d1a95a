//! New priors for old nodes. A search's most important nodes are made first, when it knows least.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use super::{EdgeStats, MovePrior, Node, Tree};

/// A node's priors are renewed each time that its visits have grown by this many doublings.
const DOUBLINGS: u32 = 2;

impl Tree {
    /// The paths to the nodes below the root that have at least `visits`, and have grown enough
    /// since their priors were made.
    pub fn due_for_renewal(&self, visits: u32) -> Vec<Vec<u16>> {
        let (mut due, mut open) = (Vec::new(), vec![(self.root(), Vec::new())]);
        while let Some((node, path)) = open.pop() {
            for edge in node.edges() {
                if let Some(child) = self.child(edge).filter(|it| it.scores.count() >= visits) {
                    let path = [&path[..], &[edge.code()]].concat();
                    if child.scores.count().ilog2() >= child.renewed_at() + DOUBLINGS {
                        due.push(path.clone());
                    }
                    open.push((child, path));
                }
            }
        }
        due
    }

    /// Gives the node at `path` these priors, which come likeliest first. Moves that it lacks take
    /// the places of less likely ones that it has never tried.
    pub fn renew(&mut self, path: &[u16], priors: &[MovePrior]) {
        let Some(node) = self.follow(path) else { return };
        node.set_renewed_at(node.scores.count().max(1).ilog2());
        let rank = |code| priors.iter().position(|prior| prior.code == code);
        let mut untried = Vec::new();
        for edge in node.edges() {
            let (code, rank) = (edge.code(), rank(edge.code()));
            edge.relabel(rank.map_or(MovePrior { code, prior: 0.0 }, |rank| priors[rank]));
            if EdgeStats::load(edge.stats).count() == 0 && code != MovePrior::PASS {
                untried.push((rank.unwrap_or(usize::MAX), edge));
            }
        }
        untried.sort_by_key(|&(rank, _)| Reverse(rank));
        let lacks = |&(_, prior): &(usize, &MovePrior)| !has_edge(node, prior.code);
        for ((old_rank, edge), (rank, &prior)) in
            untried.into_iter().zip(priors.iter().enumerate().filter(lacks))
        {
            if rank > old_rank {
                break;
            }
            edge.relabel(prior);
            edge.rave.store(0, Relaxed);
        }
    }
}

fn has_edge(node: Node<'_>, code: u16) -> bool {
    node.edges().any(|edge| edge.code() == code)
}
