//! Choosing the large patterns: those that were played most often.

use rayon::prelude::*;

use super::corpus::TrainingGame;
use crate::board::{Geometry, with_geometry};
use crate::policy::features::{FeatureSet, PaddedBoard, Pattern};

/// A pattern played fewer times than this would only learn its own games by heart.
const MIN_SIGHTINGS: usize = 8;

/// At most `most` patterns. A core is at least as common as what grows out of it,
/// so every pattern's core is among them.
pub fn pattern_selection(records: &[TrainingGame], most: usize) -> FeatureSet {
    let patterns =
        |record: &TrainingGame| with_geometry!(record.start.size(), G => patterns::<G>(record));
    let mut played: Vec<Pattern> = records.par_iter().flat_map_iter(patterns).collect();
    played.par_sort_unstable();
    let mut common: Vec<(usize, Pattern)> = (1..=Pattern::LEVELS)
        .into_par_iter()
        .flat_map_iter(|levels| {
            (played.chunk_by(move |a, b| a.core(levels) == b.core(levels)))
                .filter(|sightings| sightings.len() >= MIN_SIGHTINGS)
                .map(move |sightings| (sightings.len(), sightings[0].core(levels)))
        })
        .collect();
    common
        .par_sort_unstable_by_key(|&(sightings, pattern)| (std::cmp::Reverse(sightings), pattern));
    let mut kept: Vec<_> = common.into_iter().take(most).map(|(_, pattern)| pattern).collect();
    kept.par_sort_unstable();
    FeatureSet::new(kept.into_iter().map(Pattern::delta).collect(), false)
        .expect("no core is missing")
}

/// The largest patterns round the best move of each position of a game.
fn patterns<G: Geometry>(record: &TrainingGame) -> Vec<Pattern> {
    let mut patterns = Vec::new();
    record.replay::<G>(usize::MAX, &mut |index, board| {
        if let Some(point) = record.target(index).first().and_then(|(mv, _)| mv.point()) {
            let (padded, last) = (PaddedBoard::new(board), board.recent(0).to_move::<G>().point());
            let marked = last.and_then(|last| PaddedBoard::step_to_mark(point, last));
            patterns.push(padded.pattern(point, None));
            patterns.extend(marked.map(|step| padded.pattern(point, Some(step))));
        }
    });
    patterns
}
