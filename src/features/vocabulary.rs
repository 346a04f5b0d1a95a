//! The tables that turn shapes and patterns into numbered features.

use super::pattern::{Hashes, Pattern};
use super::shapes::ShapeNumbers;
use super::{Family, FeatureId};
use crate::board::Shape;

/// Every 3x3 shape, and the large patterns that training found common enough to keep.
pub struct Vocabulary {
    shapes: ShapeNumbers,
    /// Open addressing, at most half full: a pattern's hash and its feature, or zeros.
    patterns: Vec<(u32, u32)>,
    pattern_count: usize,
}

impl Vocabulary {
    /// From patterns in sorted order, in which every pattern's core is among them too.
    pub fn new(patterns: impl ExactSizeIterator<Item = Pattern>) -> Self {
        let pattern_count = patterns.len();
        let slots = vec![(0, 0); (2 * pattern_count).next_power_of_two().max(2)];
        let mut vocabulary = Self { shapes: ShapeNumbers::new(), patterns: slots, pattern_count };
        let mut cores = [Hashes::default(); Pattern::LEVELS + 1];
        for (index, pattern) in patterns.enumerate() {
            let level = pattern.levels() - 1;
            cores[level + 1] = cores[level].grown(level, pattern.rim());
            let hash = cores[level + 1].canonical();
            let slot = vocabulary.slot(hash);
            vocabulary.patterns[slot] = (hash, (Family::TOTAL + index) as u32);
        }
        vocabulary
    }

    /// The number of features in all.
    pub fn features(&self) -> usize {
        Family::TOTAL + self.pattern_count
    }

    #[inline(always)]
    pub(super) fn shape(&self, shape: Shape) -> usize {
        self.shapes.of(shape)
    }

    #[inline(always)]
    pub(super) fn pattern(&self, hash: u32) -> Option<FeatureId> {
        let feature = self.patterns[self.slot(hash)].1;
        (feature != 0).then_some(FeatureId(feature))
    }

    /// Where `hash` is, or would go.
    #[inline(always)]
    fn slot(&self, hash: u32) -> usize {
        let mask = self.patterns.len() - 1;
        let mut slot = hash as usize & mask;
        while self.patterns[slot].0 != hash && self.patterns[slot].1 != 0 {
            slot = (slot + 1) & mask;
        }
        slot
    }
}
