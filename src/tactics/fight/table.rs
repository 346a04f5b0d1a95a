//! What has been read so far. All the threads of a search share it, without locks.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

const SLOTS: usize = 1 << 16;

/// Whether a chain is captured. The killer prefers the later answers, and the defender the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    No = 1,
    /// It depends on a ko, or on what happens outside the zone.
    Unsure,
    Yes,
}

/// Answers by the key of their position. A new answer replaces whatever was in its slot.
pub struct FightTable {
    /// The top 30 bits of the key, above two bits for the answer, which are 0 in an empty slot.
    slots: Box<[AtomicU32]>,
}

impl Default for FightTable {
    fn default() -> Self {
        Self { slots: bytemuck::zeroed_slice_box(SLOTS) }
    }
}

impl FightTable {
    #[inline(always)]
    pub(super) fn get(&self, key: u64) -> Option<Answer> {
        let entry = self.slots[key as usize % SLOTS].load(Relaxed);
        let answers = [None, Some(Answer::No), Some(Answer::Unsure), Some(Answer::Yes)];
        answers[entry as usize % 4].filter(|_| entry >> 2 == (key >> 34) as u32)
    }

    #[inline(always)]
    pub(super) fn set(&self, key: u64, answer: Answer) {
        self.slots[key as usize % SLOTS].store(((key >> 34) as u32) << 2 | answer as u32, Relaxed);
    }
}
