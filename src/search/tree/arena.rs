//! A fixed block of atomic words, and the protocol by which threads add to it without locks.
//!
//! The low half of a link word is the address of a child: none, claimed, or published. A
//! compare-and-swap from none to claimed picks the one thread that builds the child. The others
//! see no child and go on without it, so nobody ever waits. The builder fills fresh words and
//! then stores their address with release order; whoever loads it with acquire order sees them
//! all. Nothing is freed while threads run, so an address never goes stale.
//!
//! tests/loom.rs checks this very file with loom's atomics, which is why it stands alone.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crossbeam::utils::CachePadded;

use super::AtomicU64;

const ADDRESS: u64 = u32::MAX as u64;
const NONE: u64 = 0;
const CLAIMED: u64 = 1;

pub struct Arena {
    words: Box<[AtomicU64]>,
    used: CachePadded<AtomicU64>,
}

/// The sole right to give a link its child. Dropped unused, it leaves the link a leaf for good.
pub struct Claim<'a> {
    link: &'a AtomicU64,
    label: u64,
}

impl Arena {
    /// The first `reserved` words, two at least, are never handed out.
    pub fn new(words: Box<[AtomicU64]>, reserved: usize) -> Self {
        assert!(reserved as u64 > CLAIMED && words.len() as u64 <= ADDRESS);
        Self { words, used: CachePadded::new(AtomicU64::new(reserved as u64)) }
    }

    #[inline(always)]
    pub fn words(&self) -> &[AtomicU64] {
        &self.words
    }

    #[inline(always)]
    pub fn used(&self) -> usize {
        self.used.load(Relaxed) as usize
    }

    /// Frees every word from `length` on.
    pub fn truncate(&mut self, length: usize) {
        self.used.store(length as u64, Relaxed);
    }

    /// The address of the link's child, once that is complete.
    #[inline(always)]
    pub fn child(link: &AtomicU64) -> Option<usize> {
        let address = link.load(Acquire) & ADDRESS;
        (address > CLAIMED).then_some(address as usize)
    }

    /// Succeeds for one thread only.
    pub fn claim(link: &AtomicU64) -> Option<Claim<'_>> {
        let label = link.load(Relaxed) & !ADDRESS;
        let won = link.compare_exchange(label | NONE, label | CLAIMED, Relaxed, Relaxed).is_ok();
        won.then_some(Claim { link, label })
    }

    /// Takes `length` words, lets `fill` write them, and makes them the child. If the arena is too
    /// full, the claim is given up instead.
    pub fn publish(&self, claim: Claim<'_>, length: usize, fill: impl FnOnce(&[AtomicU64])) {
        let grown = |used| Some(used + length as u64).filter(|&end| end <= self.words.len() as u64);
        let address = self.used.fetch_update(Relaxed, Relaxed, grown).ok();
        if let Some(address) = address {
            fill(&self.words[address as usize..][..length]);
        }
        claim.link.store(claim.label | address.unwrap_or(NONE), Release);
    }
}
