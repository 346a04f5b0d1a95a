//! Learned weights that say which move is likely to win a fight, and how likely the mover is to win
//! it. They decide how soon a proof is found, never what it proves.

mod features;
mod patterns;

use std::sync::{Arc, LazyLock};

pub use features::{Feature, Features, Outlook};
pub use patterns::Picture;

use crate::error::Result;
use crate::policy::model::container::Format;

const FORMAT: Format = Format { kind: "guide", version: 1 };
pub const SLOTS: usize = 1 << 17;
/// A weight is a whole number of these.
const STEP: f32 = 1.0 / 32.0;
/// The value of a position is the sum of the pass's weights, and this share of every other move's.
pub const MOVE_SHARE: f32 = 0.25;

/// The check of a feature, its weight in the choice of a move, and its weight in the value.
type Slot = ([u8; 2], [i8; 2]);
const EMPTY: Slot = ([0; 2], [0; 2]);

/// Each slot holds one feature, and the others that fall into it weigh nothing.
pub struct Guide {
    slots: Box<[Slot; SLOTS]>,
}

impl Guide {
    pub fn new(weights: impl Iterator<Item = (Feature, [f32; 2])>) -> Self {
        let mut slots: Box<[_; SLOTS]> = vec![EMPTY; SLOTS].try_into().expect("it is that long");
        for (feature, weights) in weights {
            let steps = weights.map(|weight| (weight / STEP).round() as i8);
            slots[feature.slot()] = if steps == [0; 2] { EMPTY } else { (feature.check(), steps) };
        }
        Self { slots }
    }

    pub fn embedded() -> Arc<Self> {
        static EMBEDDED: LazyLock<Arc<Guide>> = LazyLock::new(|| {
            Arc::new(Guide::decode(include_bytes!("default.guide")).expect("a test decodes it"))
        });
        Arc::clone(&EMBEDDED)
    }

    /// The logit of a move with these `features`, and what it adds to the value.
    #[inline(always)]
    pub fn sums(&self, features: &Features) -> [f32; 2] {
        let mut sums = [0; 2];
        for feature in features {
            let (check, steps) = self.slots[feature.slot()];
            let steps = std::hint::select_unpredictable(check == feature.check(), steps, [0; 2]);
            sums = [sums[0] + i32::from(steps[0]), sums[1] + i32::from(steps[1])];
        }
        sums.map(|sum| STEP * sum as f32)
    }

    /// Each slot that is in use, after the number of empty ones before it.
    pub fn encode(&self) -> Vec<u8> {
        let runs = self.slots.split_inclusive(|&slot| slot != EMPTY);
        FORMAT.encode(&Vec::from_iter(runs.map(|run| (run.len() - 1, run[run.len() - 1]))))
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let mut guide = Self::new(std::iter::empty());
        let mut slots = guide.slots.iter_mut();
        for (skipped, stored) in FORMAT.decode::<Vec<(usize, Slot)>>(bytes)? {
            slots.nth(skipped).into_iter().for_each(|slot| *slot = stored);
        }
        Ok(guide)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_guide_is_written_back_as_it_was_read() {
        assert!(Guide::embedded().encode() == include_bytes!("default.guide"));
    }
}
