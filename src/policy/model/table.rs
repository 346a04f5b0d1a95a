//! A feature set with a value for each feature, in the form in which files hold them.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::policy::features::{Conjunction, Family, FeatureSet, PatternDelta};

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

impl<T: Clone + Default> Table<T> {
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

    /// The feature set and every feature's value. A family that the table lacks gets default
    /// values.
    pub fn into_parts(self) -> Result<(FeatureSet, Vec<T>)> {
        let mut values = vec![T::default(); Family::TOTAL];
        for (name, stored) in self.families {
            let known =
                |family: &&Family| family.name() == name && family.range().len() == stored.len();
            let Some(family) = Family::ALL.iter().find(known) else {
                return Err(Error::Weights(format!(
                    "the features '{name:.40}' need a newer program"
                )));
            };
            values[family.range()].clone_from_slice(&stored);
        }
        values.extend(self.values);
        let corrupt = || Error::Weights("the list of features is corrupt".into());
        let mut feature_set = FeatureSet::new(self.deltas, self.is_plain).ok_or_else(corrupt)?;
        for conjunction in self.conjunctions {
            feature_set.add(conjunction).ok_or_else(corrupt)?;
        }
        (feature_set.features() == values.len())
            .then_some((feature_set, values))
            .ok_or_else(corrupt)
    }
}
