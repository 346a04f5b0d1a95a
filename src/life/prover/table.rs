//! What the proof-number search knows of the positions that it has seen.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;
use std::sync::atomic::AtomicU16;

use crossbeam::utils::CachePadded;
use parking_lot::{Mutex, MutexGuard};

use super::eyes;
use super::node::{Node, Terms};
use super::window::Small;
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

    pub fn is_solved(&self) -> bool {
        self.numbers.mover_wins().is_some()
    }

    /// Of two entries for one position, that with the higher rank knows more.
    fn rank(&self) -> (bool, u32) {
        (self.is_solved(), self.work)
    }

    pub fn open(numbers: Numbers, value: f32) -> Self {
        Self { numbers, value, work: 0, winner: Cell::PASS, zone: Bitboard::EMPTY }
    }
}

/// The table is split into parts, so that threads seldom wait for the same lock.
const MOST_PARTS: usize = 256;
const ENTRIES_A_PART: usize = 1024;
const MARKS: usize = 1 << 12;

pub struct Table<G: Geometry> {
    parts: Vec<CachePadded<Mutex<KeyMap<Entry<G>>>>>,
    /// For each part.
    most_entries: usize,
    /// How many threads are in a position. Positions may share a mark, which only costs time.
    visitors: Vec<AtomicU16>,
    /// For the whole board, the table of a small window, whose work it builds on.
    inner: Option<(Arc<Table<Small>>, Terms<Small>)>,
}

impl<G: Geometry> Table<G> {
    /// What an entry can cost at worst: a map that has just doubled is half empty, and while it
    /// doubles the old one is there too.
    const BYTES_AN_ENTRY: usize = 4 * size_of::<(u64, Entry<G>)>();

    pub fn new(most_bytes: usize, inner: Option<(Arc<Table<Small>>, Terms<Small>)>) -> Self {
        let entries = most_bytes / Self::BYTES_AN_ENTRY;
        let parts = (entries / ENTRIES_A_PART).next_power_of_two().min(MOST_PARTS);
        Self {
            parts: (0..parts).map(|_| CachePadded::default()).collect(),
            most_entries: entries / parts,
            visitors: (0..MARKS).map(|_| AtomicU16::new(0)).collect(),
            inner,
        }
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Entry<G>> {
        let own = self.part(key).get(&key).copied();
        match (own, self.inherited(key)) {
            (Some(own), Some(inner)) if inner.rank() > own.rank() => Some(inner),
            (own, inner) => own.or(inner),
        }
    }

    /// A proof that rests on the rim of the window is passed on as a strong guess.
    #[inline(always)]
    fn inherited(&self, key: u64) -> Option<Entry<G>> {
        let (table, Terms { window, rim, .. }) = self.inner.as_ref()?;
        let Entry { numbers, value, work, winner, zone } = *table.part(key).get(&key)?;
        if !(zone & *rim).is_empty() {
            let [easy, hard] = [1.0, 10.0 + work as f32];
            let (to_win, to_lose) = if value == 1.0 { (easy, hard) } else { (hard, easy) };
            return Some(Entry { work, ..Entry::open(Numbers { to_win, to_lose }, value) });
        }
        let point = |cell| window.point::<Small>(cell);
        let winner = if winner == Cell::PASS { winner } else { Cell::of::<G>(point(winner)) };
        Some(Entry {
            numbers,
            value,
            work,
            winner,
            zone: Bitboard::of_points(zone.cells().map(point)),
        })
    }

    /// What has been stored of `node`, or else what its shape alone tells.
    #[inline(never)]
    pub fn known(&self, node: &Node<G>, terms: &Terms<G>) -> Option<Entry<G>> {
        self.get(node.key()).or_else(|| {
            let (winner, zone) = terms.tier.run(
                #[inline(always)]
                || eyes::winner(node, terms),
            )?;
            Some(Entry::solved(winner == node.mover(), zone))
        })
    }

    /// Stores what more work has shown, unless another thread has found a proof meanwhile, and
    /// returns the entry with all the work so far.
    ///
    /// A full part first drops the half of its entries that are the cheapest to find again.
    pub fn add(&self, key: u64, more: Entry<G>) -> Entry<G> {
        let (mut part, inherited) = (self.part(key), self.inherited(key).map_or(0, |it| it.work));
        if part.len() >= self.most_entries {
            let mut kept: Vec<_> = part.drain().collect();
            kept.sort_unstable_by_key(|&(key, entry)| (std::cmp::Reverse(entry.work), key));
            kept.truncate(kept.len() / 2);
            part.extend(kept);
        }
        let entry = part.entry(key).or_insert(Entry { work: 0, ..more });
        let work = entry.work.max(inherited).saturating_add(more.work);
        *entry = Entry { work, ..if entry.is_solved() { *entry } else { more } };
        *entry
    }

    /// The number of threads that are in the position with this `key`.
    #[inline(always)]
    pub fn visitors(&self, key: u64) -> &AtomicU16 {
        &self.visitors[key as usize % MARKS]
    }

    /// A map uses the lowest bits of a key and the highest, so the part is chosen by others.
    #[inline(always)]
    fn part(&self, key: u64) -> MutexGuard<'_, KeyMap<Entry<G>>> {
        self.parts[(key >> 32) as usize & (self.parts.len() - 1)].lock()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::UpTo19;
    use crate::go::scramble;

    #[test]
    fn a_full_table_stops_growing_and_keeps_the_costliest_entries() {
        let table = Table::<UpTo19>::new(64_000, None);
        for number in 0..20_000 {
            let work = if number == 7 { 500 } else { 1 };
            table.add(scramble(number), Entry { work, ..Entry::solved(true, Bitboard::EMPTY) });
            assert!(table.part(0).capacity() * size_of::<(u64, Entry<UpTo19>)>() <= 64_000);
        }
        assert_eq!(table.get(scramble(7)).unwrap().work, 500);
    }

    #[test]
    fn a_proof_is_kept_when_a_slower_thread_adds_its_work() {
        let table = Table::<UpTo19>::new(64_000, None);
        table.add(1, Entry { work: 5, ..Entry::solved(true, Bitboard::EMPTY) });
        let open = Entry::open(Numbers { to_win: 3.0, to_lose: 4.0 }, 0.5);
        let entry = table.add(1, Entry { work: 2, ..open });
        assert_eq!((entry.numbers.mover_wins(), entry.work), (Some(true), 7));
    }
}
