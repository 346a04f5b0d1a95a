//! What the proof-number search knows of the positions that it has seen.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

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

/// The proof numbers of a position, for the player to move.
#[derive(Clone, Copy)]
pub struct Entry {
    /// An estimate of the work to prove a win, and 0 once it is proven.
    pub to_win: u16,
    pub to_lose: u16,
    /// The nodes spent on it.
    pub work: u32,
    /// Whether the result counts on a repetition of a position that may still turn out otherwise.
    pub is_provisional: bool,
}

impl Entry {
    pub const NEVER: u16 = u16::MAX;

    pub fn solved(mover_wins: bool) -> Self {
        let (to_win, to_lose) = if mover_wins { (0, Self::NEVER) } else { (Self::NEVER, 0) };
        Self { to_win, to_lose, work: 0, is_provisional: false }
    }

    pub fn mover_wins(self) -> Option<bool> {
        (self.to_win == 0 || self.to_lose == 0).then_some(self.to_win == 0)
    }
}

pub struct Table {
    entries: KeyMap<Entry>,
    most_entries: usize,
}

impl Table {
    /// What an entry can cost at worst: a map that has just doubled is half empty, and while it
    /// doubles the old one is there too.
    const BYTES_AN_ENTRY: usize = 4 * size_of::<(u64, Entry)>();

    pub fn new(most_bytes: usize) -> Self {
        Self { entries: KeyMap::default(), most_entries: most_bytes / Self::BYTES_AN_ENTRY }
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        self.entries.get(&key).copied()
    }

    /// A full table first drops the half of its entries that are the cheapest to find again.
    pub fn insert(&mut self, key: u64, entry: Entry) {
        if self.entries.len() >= self.most_entries {
            let mut kept: Vec<_> = self.entries.drain().collect();
            kept.sort_unstable_by_key(|&(key, entry)| (std::cmp::Reverse(entry.work), key));
            kept.truncate(kept.len() / 2);
            self.entries.extend(kept);
        }
        self.entries.insert(key, entry);
    }

    pub fn drop_provisional(&mut self) {
        self.entries.retain(|_, entry| !entry.is_provisional);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::go::scramble;

    #[test]
    fn a_full_table_stops_growing_and_keeps_the_costliest_entries() {
        let mut table = Table::new(64_000);
        for number in 0..20_000 {
            let work = if number == 7 { 500 } else { 1 };
            table.insert(scramble(number), Entry { work, ..Entry::solved(true) });
            assert!(table.entries.capacity() * size_of::<(u64, Entry)>() <= 64_000);
        }
        assert_eq!(table.get(scramble(7)).unwrap().work, 500);
    }
}
