//! A feature set with a value for each feature, in the form in which files hold them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{LANES, VECTORS, Vector};
use crate::error::{Error, Result};
use crate::policy::features::{Conjunction, Family, FeatureSet, PatternDelta};

/// The vectors of a family's features are stored like another family, with this after its name.
const OF_VECTORS: &str = ".vectors";

/// Families are stored by name, so that a later program with more of them still reads the file.
/// The order of the fields is the file format.
#[derive(Serialize, Deserialize)]
pub struct Table<T> {
    is_plain: bool,
    families: Vec<(String, Vec<T>)>,
    deltas: Vec<PatternDelta>,
    conjunctions: Vec<Conjunction>,
    /// The values of the patterns, then those of the conjunctions.
    values: Vec<T>,
}

impl<T: Copy + Default + PartialEq> Table<T> {
    pub fn new(feature_set: &FeatureSet, values: &[T]) -> Self {
        let family = |family: &Family| (family.name().into(), values[family.range()].to_vec());
        Self {
            is_plain: feature_set.is_plain(),
            families: Family::ALL.iter().map(family).collect(),
            deltas: feature_set.deltas().to_vec(),
            conjunctions: feature_set.conjunctions().to_vec(),
            values: values[Family::TOTAL..].to_vec(),
        }
    }

    /// Adds the vectors of each family that has any.
    pub fn with_vectors(mut self, vectors: &[Vector<T>]) -> Self {
        for family in Family::ALL {
            let lanes = vector_range(*family).map_or(&[][..], |it| vectors[it].as_flattened());
            if lanes.iter().any(|&lane| lane != T::default()) {
                self.families.push((format!("{}{OF_VECTORS}", family.name()), lanes.to_vec()));
            }
        }
        self
    }

    /// The feature set, every feature's value, and the vectors. What the table lacks gets default
    /// values.
    pub fn into_parts(self) -> Result<(FeatureSet, Vec<T>, Vec<Vector<T>>)> {
        let mut values = vec![T::default(); Family::TOTAL];
        let mut vectors = vec![[T::default(); LANES]; VECTORS];
        for (name, stored) in self.families {
            let named = |name| Family::ALL.iter().copied().find(|family| family.name() == name);
            let place = match name.strip_suffix(OF_VECTORS) {
                Some(name) => {
                    named(name).and_then(vector_range).map(|it| vectors[it].as_flattened_mut())
                }
                None => named(&name).map(|family| &mut values[family.range()]),
            };
            let Some(place) = place.filter(|place| place.len() == stored.len()) else {
                return Err(Error::Weights(format!(
                    "the features '{name:.40}' need a newer program"
                )));
            };
            place.copy_from_slice(&stored);
        }
        values.extend(self.values);
        let corrupt = || Error::Weights("the list of features is corrupt".into());
        let mut feature_set = FeatureSet::new(self.deltas, self.is_plain).ok_or_else(corrupt)?;
        for conjunction in self.conjunctions {
            feature_set.add(conjunction).ok_or_else(corrupt)?;
        }
        (feature_set.features() == values.len())
            .then_some((feature_set, values, vectors))
            .ok_or_else(corrupt)
    }
}

/// The places of a family's vectors. The playouts' families have none.
fn vector_range(family: Family) -> Option<Range<usize>> {
    let Range { start, end } = family.range();
    Some(start.checked_sub(Family::IN_PLAYOUTS)?..end - Family::IN_PLAYOUTS)
}
