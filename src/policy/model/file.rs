//! The weights file. docs/internals/model.md describes the format.

use super::{Model, Table};
use crate::error::Result;
use crate::policy::model::container::Format;

const FORMAT: Format = Format { kind: "weights", version: 2 };
/// A weight is stored as a whole number of steps, of which most need one byte.
const STEPS_PER_UNIT: f32 = 128.0;

/// A feature's weight in steps, and its [`frequency_code`].
type Entry = (i16, u8);

impl Model {
    /// The nearest weight that a file can hold.
    pub fn as_stored(weight: f32) -> f32 {
        (weight * STEPS_PER_UNIT).round() / STEPS_PER_UNIT
    }

    pub fn encode(&self) -> Vec<u8> {
        let entry = |weight: f32, frequency| ((weight * STEPS_PER_UNIT).round() as i16, frequency);
        let features = self.weights.iter().zip(&self.frequencies);
        let entries: Vec<Entry> = features.map(|(&weight, &code)| entry(weight, code)).collect();
        let vectors: Vec<_> = self.vectors.iter().map(|it| it.map(|lane| entry(lane, 0))).collect();
        FORMAT.encode(&Table::new(&self.feature_set, &entries).with_vectors(&vectors))
    }

    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let (feature_set, entries, vectors) = FORMAT.decode::<Table<Entry>>(bytes)?.into_parts()?;
        let weight = |entry: Entry| f32::from(entry.0) / STEPS_PER_UNIT;
        let weights = entries.iter().copied().map(weight).collect();
        let vectors = vectors.into_iter().map(|vector| vector.map(weight)).collect();
        let frequencies = entries.iter().map(|entry| entry.1).collect();
        Ok(Self { frequencies, ..Self::new(feature_set, weights, vectors) })
    }
}

/// A frequency in one byte. The code goes up by eight for each doubling, and 0 means never.
pub fn frequency_code(per_position: f32) -> u8 {
    (8.0 * (libm::log2f(per_position) + 22.0)).round() as u8
}

pub fn frequency(code: u8) -> f32 {
    if code == 0 { 0.0 } else { libm::exp2f(f32::from(code) / 8.0 - 22.0) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::policy::features::FeatureId;

    #[test]
    fn the_embedded_weights_are_written_back_as_they_were_read() {
        assert!(Model::embedded().encode() == include_bytes!("default.weights"));
    }

    #[test]
    fn weights_and_frequencies_survive_the_file() {
        let mut model = Model::clone(&Model::embedded());
        let last = FeatureId(model.feature_set().features() as u32 - 1);
        model.set_weight(last, -3.25);
        model.set_frequency(last, 0.01);
        let read = Model::decode(&model.encode()).unwrap();
        assert_eq!(read.weight(last), -3.25);
        assert!((read.frequency(last) / 0.01 - 1.0).abs() < 0.05);
    }
}
