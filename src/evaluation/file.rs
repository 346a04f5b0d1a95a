//! The evaluation's file. docs/internals/model.md describes the format.

use super::Evaluator;
use super::features::OwnerFamily;
use crate::error::{Error, Result};
use crate::policy::model::container::Format;

const FORMAT: Format = Format { kind: "evaluation", version: 1 };
/// A weight is stored as a whole number of steps, of which most need one byte.
const STEPS_PER_UNIT: f32 = 128.0;

/// Each family's name and steps.
type Contents = Vec<(String, Vec<i16>)>;

impl Evaluator {
    pub fn encode(&self) -> Vec<u8> {
        let steps = |weight: &f32| (weight * STEPS_PER_UNIT).round() as i16;
        let stored = |family: &OwnerFamily| {
            (family.name().into(), self.weights[family.range()].iter().map(steps).collect())
        };
        FORMAT.encode(&OwnerFamily::ALL.iter().map(stored).collect::<Contents>())
    }

    /// A family that the file lacks gets weights of zero.
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let mut evaluator = Self::untrained();
        for (name, stored) in FORMAT.decode::<Contents>(bytes)? {
            let fits = |it: &&OwnerFamily| it.name() == name && it.range().len() == stored.len();
            let family = OwnerFamily::ALL.iter().find(fits).ok_or_else(|| {
                Error::Weights(format!("the features '{name:.40}' need a newer program"))
            })?;
            for (weight, steps) in evaluator.weights[family.range()].iter_mut().zip(stored) {
                *weight = f32::from(steps) / STEPS_PER_UNIT;
            }
        }
        Ok(evaluator)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use super::*;

    #[test]
    fn a_file_of_an_earlier_release_keeps_every_weight() {
        let packed = include_bytes!("../../tests/fixtures/released/ba6e7b5/small.evaluation.gz");
        let mut stored = Vec::new();
        flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut stored).unwrap();
        let rewritten = Evaluator::decode(&stored).unwrap().encode();
        let [old, new] =
            [stored, rewritten].map(|bytes| FORMAT.decode::<Contents>(&bytes).unwrap());
        assert!(old.iter().any(|(_, steps)| steps.iter().any(|&step| step != 0)));
        for family in &old {
            assert!(new.contains(family), "{}", family.0);
        }
    }
}
