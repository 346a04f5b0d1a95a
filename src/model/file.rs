//! The weights file. docs/training.md describes the format.

use super::Model;
use crate::error::{Error, Result};
use crate::features::{Family, Pattern, Vocabulary};

const MAGIC: &[u8] = b"mokumado weights\n";
const VERSION: u32 = 1;
/// Weights are stored in 16 bits, in steps of one over this.
const STEPS_PER_UNIT: f32 = 2048.0;
const BYTES_PER_PATTERN: usize = 5;

/// The file for sorted `patterns` and a weight for each feature of their vocabulary.
pub fn encode(patterns: &[Pattern], weights: &[f32]) -> Vec<u8> {
    let count = |count: usize| (count as u32).to_le_bytes();
    let stored = |weight: &f32| ((weight * STEPS_PER_UNIT).round() as i16).to_le_bytes();
    let mut bytes = [MAGIC, &VERSION.to_le_bytes(), &count(Family::ALL.len())].concat();
    for family in Family::ALL {
        bytes.extend(count(family.name().len()));
        bytes.extend(family.name().bytes());
        bytes.extend(count(family.range().len()));
        bytes.extend(weights[family.range()].iter().flat_map(stored));
    }
    bytes.extend(count(patterns.len()));
    for (pattern, weight) in patterns.iter().zip(&weights[Family::TOTAL..]) {
        bytes.push(pattern.levels() as u8);
        bytes.extend(pattern.rim().to_le_bytes());
        bytes.extend(stored(weight));
    }
    bytes.extend(checksum(&bytes));
    bytes
}

pub fn decode(bytes: &[u8]) -> Result<Model> {
    let Some(after_magic) = bytes.strip_prefix(MAGIC) else {
        return Err(Error::Weights("not a weights file (make one with `mokumado train`)".into()));
    };
    let mut reader = Reader(after_magic);
    let version = reader.count()?;
    if version != VERSION as usize {
        let cause =
            format!("weights format version {version} is unknown (this program reads {VERSION})");
        return Err(Error::Weights(cause));
    }
    let (body, sum) = bytes.split_at(bytes.len() - 4);
    if checksum(body) != sum {
        return Err(damaged());
    }

    // A family that the file lacks keeps weights of zero, so older files stay usable.
    let mut weights = vec![0.0; Family::TOTAL];
    for _ in 0..reader.count()? {
        let name = String::from_utf8_lossy(reader.items::<1>()?.as_flattened());
        let stored = reader.items::<2>()?;
        let known =
            |family: &&Family| family.name() == name && family.range().len() == stored.len();
        let Some(family) = Family::ALL.iter().find(known) else {
            return Err(Error::Weights(format!("the features '{name:.40}' need a newer program")));
        };
        weights[family.range()].iter_mut().zip(stored).for_each(|(w, &bytes)| *w = weight(bytes));
    }

    let records = reader.items::<BYTES_PER_PATTERN>()?;
    let mut patterns = Vec::with_capacity(records.len());
    let mut pattern = Pattern::default();
    for &[levels, rim_low, rim_high, low, high] in records {
        let rim = u16::from_le_bytes([rim_low, rim_high]);
        pattern = pattern.with_rim(levels.into(), rim).ok_or_else(damaged)?;
        patterns.push(pattern);
        weights.push(weight([low, high]));
    }
    Ok(Model::new(Vocabulary::new(patterns.into_iter()), weights))
}

fn weight(bytes: [u8; 2]) -> f32 {
    f32::from(i16::from_le_bytes(bytes)) / STEPS_PER_UNIT
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

fn damaged() -> Error {
    Error::Weights("the weights are cut short or corrupt".into())
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn count(&mut self) -> Result<usize> {
        let (count, rest) = self.0.split_first_chunk().ok_or_else(damaged)?;
        self.0 = rest;
        Ok(u32::from_le_bytes(*count) as usize)
    }

    /// A count, then that many items of `N` bytes.
    fn items<const N: usize>(&mut self) -> Result<&'a [[u8; N]]> {
        let length = self.count()?.saturating_mul(N);
        let (items, rest) = self.0.split_at_checked(length).ok_or_else(damaged)?;
        self.0 = rest;
        Ok(items.as_chunks().0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::features::FeatureId;

    fn sample() -> (Vec<f32>, Vec<u8>) {
        let core = Pattern::default().with_rim(1, 0x0001).unwrap();
        let patterns = [core, core.with_rim(2, 0x0202).unwrap()];
        let weights: Vec<_> =
            (0..Family::TOTAL + 2).map(|index| (index % 41) as f32 / 4.0 - 5.0).collect();
        let bytes = encode(&patterns, &weights);
        (weights, bytes)
    }

    #[test]
    fn weights_round_trip() {
        let (weights, bytes) = sample();
        let model = decode(&bytes).unwrap();
        assert_eq!(model.vocabulary().features(), weights.len());
        assert!((0..).zip(weights).all(|(index, weight)| model.weight(FeatureId(index)) == weight));
    }

    #[test]
    fn a_damaged_file_is_refused_with_the_cause() {
        let (_, good) = sample();
        let changed = |at: usize| {
            let mut bytes = good.clone();
            bytes[at] += 1;
            bytes
        };
        let cases = [
            (b"(;GM[1])".to_vec(), "not a weights file"),
            (MAGIC.to_vec(), "cut short"),
            (good[..MAGIC.len() + 4].to_vec(), "cut short"),
            (good[..good.len() / 2].to_vec(), "cut short"),
            (changed(1000), "corrupt"),
            (changed(MAGIC.len()), "version 2 is unknown"),
        ];
        for (bytes, cause) in cases {
            let message = decode(&bytes).err().unwrap().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
