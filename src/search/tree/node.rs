//! How a node lies in the arena: a header, its score statistics, then an array each of links,
//! edge statistics and RAVE statistics, so that a pass over one touches few cache lines.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::statistics::ScoreStats;
use crate::go::Color;

const HEADER_WORDS: usize = 5;
const PRIOR_STEPS: f32 = u16::MAX as f32;

/// A move to put in a new node. The tree does not know what its code means.
#[derive(Clone, Copy, Debug)]
pub struct MovePrior {
    pub code: u16,
    pub prior: f32,
}

/// A position in the tree, and an edge for each of its moves.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    /// The number of edges in the low 16 bits, then the mover. The high half is for compaction.
    pub(super) header: &'a AtomicU64,
    pub scores: ScoreStats<'a>,
    links: &'a [AtomicU64],
    edge_stats: &'a [AtomicU64],
    raves: &'a [AtomicU64],
}

/// A move. Its statistics hold rewards for the player who makes it.
#[derive(Clone, Copy)]
pub struct Edge<'a> {
    /// The code, the square root of the prior, and the child's address.
    pub(super) link: &'a AtomicU64,
    pub stats: &'a AtomicU64,
    pub rave: &'a AtomicU64,
}

impl<'a> Node<'a> {
    pub(super) const fn words_for(edges: usize) -> usize {
        HEADER_WORDS + 3 * edges
    }

    /// The node at the start of `words`.
    #[inline(always)]
    pub(super) fn at(words: &'a [AtomicU64]) -> Self {
        let ([header, scores @ ..], edges) =
            words.split_first_chunk::<HEADER_WORDS>().expect("an address points at a node");
        let length = usize::from(header.load(Relaxed) as u16);
        let array = |index: usize| &edges[index * length..][..length];
        Self {
            header,
            scores: ScoreStats(scores),
            links: array(0),
            edge_stats: array(1),
            raves: array(2),
        }
    }

    /// Writes a node without visits at the start of `words`.
    pub(super) fn write(words: &[AtomicU64], mover: Color, move_priors: &[MovePrior]) {
        words[..Self::words_for(move_priors.len())].iter().for_each(|word| word.store(0, Relaxed));
        words[0].store((mover as u64) << 16 | move_priors.len() as u64, Relaxed);
        for (link, move_prior) in words[HEADER_WORDS..].iter().zip(move_priors) {
            let prior = (move_prior.prior.sqrt() * PRIOR_STEPS) as u16;
            link.store(u64::from(move_prior.code) << 48 | u64::from(prior) << 32, Relaxed);
        }
    }

    pub(super) fn words(self) -> usize {
        Self::words_for(self.links.len())
    }

    /// Where the link of edge `index` is, counted from the node's own address.
    pub(super) fn link_offset(index: usize) -> usize {
        HEADER_WORDS + index
    }

    #[inline(always)]
    pub fn mover(self) -> Color {
        Color::BOTH[self.header.load(Relaxed) as usize >> 16 & 1]
    }

    #[inline(always)]
    pub fn edge(self, index: usize) -> Edge<'a> {
        Edge { link: &self.links[index], stats: &self.edge_stats[index], rave: &self.raves[index] }
    }

    #[inline(always)]
    pub fn edges(self) -> impl ExactSizeIterator<Item = Edge<'a>> {
        let words = self.links.iter().zip(self.edge_stats).zip(self.raves);
        words.map(|((link, stats), rave)| Edge { link, stats, rave })
    }
}

impl Edge<'_> {
    #[inline(always)]
    pub fn code(self) -> u16 {
        (self.link.load(Relaxed) >> 48) as u16
    }

    /// Stored as a root because selection wants that, and small priors keep their precision.
    #[inline(always)]
    pub fn sqrt_prior(self) -> f32 {
        f32::from((self.link.load(Relaxed) >> 32) as u16) * (1.0 / PRIOR_STEPS)
    }
}
