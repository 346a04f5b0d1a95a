//! What the proof-number search knows of the positions that it has seen.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::board::{Bitboard, Cell, Geometry};

/// A map from Zobrist keys, which are random enough to be their own hashes.
pub type KeyMap<V> = HashMap<u64, V, BuildHasherDefault<KeyHasher>>;

#[derive(Default)]
pub struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are whole words");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// Estimates of the work to prove that the player to move wins, and that the player loses.
#[derive(Clone, Copy)]
pub struct Numbers {
    pub to_win: f32,
    pub to_lose: f32,
}

impl Numbers {
    /// The work for what cannot be proven.
    pub const HOPELESS: f32 = 1e9;

    pub fn mover_wins(self) -> Option<bool> {
        (self.to_win == 0.0 || self.to_lose == 0.0).then_some(self.to_win == 0.0)
    }
}

#[derive(Clone, Copy)]
pub struct Entry<G: Geometry> {
    pub numbers: Numbers,
    /// The chance that the mover wins.
    pub value: f32,
    /// The nodes spent on it.
    pub work: u32,
    /// The stone that has been found to win, or else the pass.
    pub winner: Cell,
    /// That of the proof, once there is one.
    pub zone: Bitboard<G>,
}

impl<G: Geometry> Entry<G> {
    pub fn solved(mover_wins: bool, zone: Bitboard<G>) -> Self {
        let (to_win, to_lose) = if mover_wins { (0.0, f32::MAX) } else { (f32::MAX, 0.0) };
        Self { zone, ..Self::open(Numbers { to_win, to_lose }, mover_wins.into()) }
    }

    /// How much it has to teach. The value of an open position says little until much has been read.
    pub fn worth(&self) -> f32 {
        match self.numbers.mover_wins() {
            Some(_) => self.work as f32 + 0.5,
            None => (self.work as f32 - 4.0) / 12.0,
        }
    }

    pub fn open(numbers: Numbers, value: f32) -> Self {
        Self { numbers, value, work: 0, winner: Cell::PASS, zone: Bitboard::EMPTY }
    }
}

pub struct Table<G: Geometry> {
    entries: KeyMap<Entry<G>>,
    most_entries: usize,
}

impl<G: Geometry> Table<G> {
    /// What an entry can cost at worst: a map that has just doubled is half empty, and while it
    /// doubles the old one is there too.
    const BYTES_AN_ENTRY: usize = 4 * size_of::<(u64, Entry<G>)>();

    pub fn new(most_bytes: usize) -> Self {
        Self { entries: KeyMap::default(), most_entries: most_bytes / Self::BYTES_AN_ENTRY }
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<&Entry<G>> {
        self.entries.get(&key)
    }

    /// A full table first drops the half of its entries that are the cheapest to find again.
    pub fn insert(&mut self, key: u64, entry: Entry<G>) {
        if self.entries.len() >= self.most_entries {
            let mut kept: Vec<_> = self.entries.drain().collect();
            kept.sort_unstable_by_key(|&(key, entry)| (std::cmp::Reverse(entry.work), key));
            kept.truncate(kept.len() / 2);
            self.entries.extend(kept);
        }
        self.entries.insert(key, entry);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::UpTo19;
    use crate::go::scramble;

    #[test]
    fn a_full_table_stops_growing_and_keeps_the_costliest_entries() {
        let mut table = Table::<UpTo19>::new(64_000);
        for number in 0..20_000 {
            let work = if number == 7 { 500 } else { 1 };
            table.insert(scramble(number), Entry { work, ..Entry::solved(true, Bitboard::EMPTY) });
            assert!(table.entries.capacity() * size_of::<(u64, Entry<UpTo19>)>() <= 64_000);
        }
        assert_eq!(table.get(scramble(7)).unwrap().work, 500);
    }
}
