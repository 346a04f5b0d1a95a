//! How a node lies in the arena: a header, its score statistics, then an array each of links,
//! edge statistics and RAVE statistics, so that a pass over one touches few cache lines.
//!
//! A narrow node has room for more edges than it uses. The one thread that clears its mark fills
//! the room, and then raises the length with release order, so others see whole edges or none.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::statistics::ScoreStats;
use crate::go::Color;

const HEADER_WORDS: usize = 5;
const PRIOR_STEPS: f32 = u16::MAX as f32;
/// The header holds the number of edges and the room for them, in so many bits each, then the mover
/// and the mark of a narrow node. Its high half is for compaction.
const COUNT_BITS: u32 = 12;
const MOVER_BIT: u32 = 2 * COUNT_BITS;
const NARROW: u64 = 2 << MOVER_BIT;

/// A move to put in a new node. The tree does not know what its code means.
#[derive(Clone, Copy, Debug)]
pub struct MovePrior {
    pub code: u16,
    pub prior: f32,
}

impl MovePrior {
    /// The link of an edge that has no child yet.
    #[inline(always)]
    fn label(self) -> u64 {
        let prior = (self.prior.sqrt() * PRIOR_STEPS) as u16;
        u64::from(self.code) << 48 | u64::from(prior) << 32
    }
}

/// A position in the tree, and an edge for each of its moves.
#[derive(Clone, Copy)]
pub struct Node<'a> {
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

    /// The node at the start of `words`, with the edges that it has now.
    #[inline(always)]
    pub(super) fn at(words: &'a [AtomicU64]) -> Self {
        Self::with_edges(words, count(words[0].load(Acquire), 0))
    }

    #[inline(always)]
    fn with_edges(words: &'a [AtomicU64], length: usize) -> Self {
        let ([header, scores @ ..], edges) =
            words.split_first_chunk::<HEADER_WORDS>().expect("an address points at a node");
        let room = count(header.load(Relaxed), 1);
        let array = |index: usize| &edges[index * room..][..length];
        Self {
            header,
            scores: ScoreStats(scores),
            links: array(0),
            edge_stats: array(1),
            raves: array(2),
        }
    }

    /// Writes a node without visits at the start of `words`. It is narrow if it has `room` for more
    /// edges than these.
    pub(super) fn write(words: &[AtomicU64], mover: Color, move_priors: &[MovePrior], room: usize) {
        words[..Self::words_for(room)].iter().for_each(|word| word.store(0, Relaxed));
        let counts = (room << COUNT_BITS | move_priors.len()) as u64;
        let mark = if room > move_priors.len() { NARROW } else { 0 };
        words[0].store(mark | (mover as u64) << MOVER_BIT | counts, Relaxed);
        for (link, move_prior) in words[HEADER_WORDS..].iter().zip(move_priors) {
            link.store(move_prior.label(), Relaxed);
        }
    }

    /// Gives the narrow node at the start of `words` the priors that `list_moves` lists, the likeliest
    /// first, and as many of the new moves as it has room for. Says whether this thread did so, which
    /// only one can.
    #[inline(always)]
    pub(super) fn widen<'s>(
        words: &'a [AtomicU64],
        list_moves: impl FnOnce() -> &'s [MovePrior],
    ) -> bool {
        let header = words[0].fetch_and(!NARROW, Relaxed);
        if header & NARROW == 0 {
            return false;
        }
        let (old, free) =
            Self::with_edges(words, count(header, 1)).links.split_at(count(header, 0));
        let (move_priors, mut added) = (list_moves(), 0);
        let code = |link: &AtomicU64| (link.load(Relaxed) >> 48) as u16;
        for link in old {
            // A move that is no longer listed is no likelier than the last that is.
            let listed = move_priors.iter().find(|it| it.code == code(link)).or(move_priors.last());
            let label =
                MovePrior { code: code(link), prior: listed.map_or(0.0, |it| it.prior) }.label();
            // Another thread may be giving the link a child, in its low half.
            link.fetch_xor((link.load(Relaxed) ^ label) >> 32 << 32, Relaxed);
        }
        let new = move_priors.iter().filter(|it| old.iter().all(|link| code(link) != it.code));
        for (link, move_prior) in free.iter().zip(new) {
            link.store(move_prior.label(), Relaxed);
            added += 1;
        }
        words[0].fetch_add(added as u64, Release);
        true
    }

    /// Whether it has only its most obvious moves so far.
    #[inline(always)]
    pub fn is_narrow(self) -> bool {
        self.header.load(Relaxed) & NARROW != 0
    }

    pub(super) fn words(self) -> usize {
        Self::words_for(count(self.header.load(Relaxed), 1))
    }

    /// Where the link of edge `index` is, counted from the node's own address.
    pub(super) fn link_offset(index: usize) -> usize {
        HEADER_WORDS + index
    }

    #[inline(always)]
    pub fn mover(self) -> Color {
        Color::BOTH[self.header.load(Relaxed) as usize >> MOVER_BIT & 1]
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

/// The first count in a `header` is that of the edges, and the second is the room.
#[inline(always)]
fn count(header: u64, nth: u32) -> usize {
    (header >> (nth * COUNT_BITS)) as usize % (1 << COUNT_BITS)
}
