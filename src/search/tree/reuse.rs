//! Work between searches: keeping a subtree, and revising its totals when the window has moved.

use std::sync::atomic::Ordering::Relaxed;

use super::arena::Arena;
use super::{EdgeStats, LARGEST_NODE, MovePrior, Node, ScoreSummary, Tree};
use crate::go::{Color, Lead};

const LOW_HALF: u64 = u32::MAX as u64;

impl Tree {
    /// Makes a new root with these moves. If `path` is given and leads to a node, the moves that
    /// they have in common keep their totals and subtrees. Everything else is freed.
    pub fn reroot(&mut self, path: Option<&[u16]>, mover: Color, move_priors: &[MovePrior]) {
        let kept = path.and_then(|path| self.follow(path));
        let scores = kept.map(|node| node.scores.0.each_ref().map(|word| word.load(Relaxed)));
        let kept_edges: Vec<_> = (kept.into_iter().flat_map(Node::edges))
            .map(|edge| {
                (edge.code(), [edge.link, edge.stats, edge.rave].map(|word| word.load(Relaxed)))
            })
            .collect();

        Node::write(self.arena.words(), mover, move_priors, move_priors.len());
        let root = self.root();
        for (word, total) in root.scores.0.iter().zip(scores.unwrap_or_default()) {
            word.store(total, Relaxed);
        }
        for (code, [link, stats, rave]) in kept_edges {
            if let Some(edge) = root.edges().find(|edge| edge.code() == code) {
                edge.link.fetch_or(link & LOW_HALF, Relaxed);
                edge.stats.store(stats, Relaxed);
                edge.rave.store(rave, Relaxed);
            }
        }
        let end = match (path, scores) {
            (Some([]), _) => self.arena.used(),
            (_, Some(_)) => self.compact(),
            (_, None) => LARGEST_NODE,
        };
        self.arena.truncate(end);
    }

    /// Adds to every mean reward what `shift` makes of the raw results behind it (a change for
    /// Black), and divides every count by `divisor`. An edge without results of its own, and
    /// every RAVE mean, takes its node's shift.
    pub fn revise(&mut self, origin: Lead, shift: impl Fn(ScoreSummary) -> f32, divisor: u32) {
        let shift_of = |node: Node<'_>| node.scores.summary(origin).map(&shift);
        for node in self.nodes() {
            let (of_node, sign) = (shift_of(node).unwrap_or(0.0), node.mover().sign());
            for edge in node.edges() {
                let own = self.child(edge).and_then(shift_of).unwrap_or(of_node);
                for (word, shift) in [(edge.stats, own), (edge.rave, of_node)] {
                    word.store(EdgeStats::load(word).revised(sign * shift, divisor).0, Relaxed);
                }
            }
            node.scores.divide(divisor);
        }
    }

    /// Every node, each before its children.
    pub(super) fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        let next = |&address: &usize| {
            let end =
                if address == 0 { LARGEST_NODE } else { address + self.node(address).words() };
            (end < self.arena.used()).then_some(end)
        };
        std::iter::successors(Some(0), next).map(|address| self.node(address))
    }

    /// Slides the root's descendants to the front and returns where they end.
    ///
    /// Children lie after their parents, so one pass does it, and it needs no memory beside the
    /// arena: a node that has moved marks each child with the address of the link to update.
    fn compact(&self) -> usize {
        let words = self.arena.words();
        self.mark_children(0);
        let (mut from, mut to) = (LARGEST_NODE, LARGEST_NODE);
        while from < self.arena.used() {
            let node = self.node(from);
            let (header, length) = (node.header.load(Relaxed), node.words());
            if header > LOW_HALF {
                let link = &words[(header >> 32) as usize];
                link.store(link.load(Relaxed) & !LOW_HALF | to as u64, Relaxed);
                node.header.store(header & LOW_HALF, Relaxed);
                for (target, source) in words[to..].iter().zip(&words[from..][..length]) {
                    target.store(source.load(Relaxed), Relaxed);
                }
                self.mark_children(to);
                to += length;
            }
            from += length;
        }
        to
    }

    fn mark_children(&self, address: usize) {
        for (index, edge) in self.node(address).edges().enumerate() {
            if let Some(child) = Arena::child(edge.link) {
                let link_address = (address + Node::link_offset(index)) as u64;
                self.node(child).header.fetch_or(link_address << 32, Relaxed);
            }
        }
    }
}
