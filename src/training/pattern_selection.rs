//! Choosing the large patterns: those that were played most often.

use rayon::prelude::*;

use super::corpus::TrainingGame;
use crate::board::{Geometry, with_geometry};
use crate::policy::features::{FeatureSet, PaddedBoard, Pattern};

/// A pattern played fewer times than this would overfit.
const MIN_OCCURRENCES: usize = 8;

/// The commonest patterns, at most `max_patterns`. A pattern is at least as common as any larger
/// one that contains it, so each comes with all the smaller ones inside it.
pub fn select_patterns(records: &[TrainingGame], max_patterns: usize) -> FeatureSet {
    let mut played: Vec<Pattern> = records.par_iter().flat_map_iter(patterns_of_game).collect();
    played.par_sort_unstable();
    let mut common: Vec<(usize, Pattern)> = (1..=Pattern::LEVELS)
        .into_par_iter()
        .flat_map_iter(|levels| {
            (played.chunk_by(move |a, b| a.core(levels) == b.core(levels)))
                .filter(|occurrences| occurrences.len() >= MIN_OCCURRENCES)
                .map(move |occurrences| (occurrences.len(), occurrences[0].core(levels)))
        })
        .collect();
    common.par_sort_unstable_by_key(|&(occurrences, pattern)| {
        (std::cmp::Reverse(occurrences), pattern)
    });
    let mut kept: Vec<_> =
        common.into_iter().take(max_patterns).map(|(_, pattern)| pattern).collect();
    kept.par_sort_unstable();
    FeatureSet::new(kept.into_iter().map(Pattern::delta).collect(), false)
        .expect("no inner pattern is missing")
}

fn patterns_of_game(record: &TrainingGame) -> Vec<Pattern> {
    with_geometry!(large record.start.size(), G => patterns::<G>(record))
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
