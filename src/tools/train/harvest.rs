//! Choosing the large patterns: those that were played most often.

use rayon::prelude::*;

use super::corpus::Record;
use super::examples;
use crate::features::Pattern;

/// A pattern played fewer times than this would only learn its own games by heart.
const FEWEST_SIGHTINGS: usize = 8;

/// At most `most` patterns in sorted order. A core is at least as common as what grows out of it,
/// so every pattern's core is among them.
pub fn harvest(records: &[Record], most: usize) -> Vec<Pattern> {
    let mut played: Vec<Pattern> = records.par_iter().flat_map_iter(examples::patterns).collect();
    played.par_sort_unstable();
    let mut common: Vec<(usize, Pattern)> = (1..=Pattern::LEVELS)
        .into_par_iter()
        .flat_map_iter(|levels| {
            (played.chunk_by(move |a, b| a.core(levels) == b.core(levels)))
                .filter(|sightings| sightings.len() >= FEWEST_SIGHTINGS)
                .map(move |sightings| (sightings.len(), sightings[0].core(levels)))
        })
        .collect();
    common
        .par_sort_unstable_by_key(|&(sightings, pattern)| (std::cmp::Reverse(sightings), pattern));
    let mut kept: Vec<_> = common.into_iter().take(most).map(|(_, pattern)| pattern).collect();
    kept.par_sort_unstable();
    kept
}
