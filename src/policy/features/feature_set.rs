//! The tables that turn large patterns and conjunctions into numbered features.

use std::hint::black_box;

use super::conjunction::Matcher;
use super::pattern::{Hashes, PaddedBoard, Pattern, PatternDelta};
use super::{Condition, Conjunction, Family, FeatureId};
use crate::board::{Bitboard, Board, Cell, Geometry, Grid};

/// The features of one model: the families, the large patterns that training found common enough
/// to keep, and the conjunctions that it discovered.
#[derive(Clone)]
pub struct FeatureSet {
    deltas: Vec<PatternDelta>,
    /// Open addressing, at most half full: a pattern's hash and its feature, or zeros.
    patterns: Vec<[u32; 2]>,
    conjunctions: Vec<Conjunction>,
    /// In the order of their lengths, so that the CPU predicts the loops over their conditions.
    matchers: Vec<(FeatureId, Matcher)>,
    /// Whether the prior has no features but the pass and the conjunctions, as when it is learned
    /// from nothing.
    is_plain: bool,
}

impl FeatureSet {
    /// The most features that a model may have.
    pub const MAX_FEATURES: usize = 1 << 22;

    /// The set with these patterns, given in sorted order, and no conjunctions. `None` if there are
    /// too many, or if a pattern comes without the smaller patterns inside it.
    pub fn new(deltas: Vec<PatternDelta>, is_plain: bool) -> Option<Self> {
        let mut hashes = Vec::with_capacity(deltas.len());
        let (mut pattern, mut inner_hashes) =
            (Pattern::default(), [Hashes::default(); Pattern::LEVELS + 1]);
        for &delta in &deltas {
            pattern = pattern.then(delta)?;
            let level = pattern.levels() - 1;
            if level == 0 {
                let unmarked = Hashes::default();
                inner_hashes[0] = pattern.mark().map_or(unmarked, |step| unmarked.marked(step));
            }
            inner_hashes[level + 1] = inner_hashes[level].grown(level, pattern.rim());
            hashes.push(inner_hashes[level + 1].canonical());
        }
        let mut feature_set = Self {
            patterns: vec![[0; 2]; (2 * deltas.len()).next_power_of_two().max(2)],
            deltas,
            conjunctions: Vec::new(),
            matchers: Vec::new(),
            is_plain,
        };
        // The inserts have a loop of their own, so that their cache misses overlap.
        for (feature, hash) in (Family::TOTAL as u32..).zip(hashes) {
            let slot = feature_set.slot(hash);
            feature_set.patterns[slot] = [hash, feature];
        }
        (feature_set.features() <= Self::MAX_FEATURES).then_some(feature_set)
    }

    /// Where learning from nothing starts: one feature for each plain condition on a single point.
    pub fn of_single_points() -> Self {
        let mut feature_set = Self::new(Vec::new(), true).expect("it has no patterns");
        for single in Condition::all()
            .filter(|condition| condition.is_plain())
            .map(|condition| Conjunction::new([condition]))
        {
            if !feature_set.conjunctions.contains(&single) {
                feature_set.add(single);
            }
        }
        feature_set
    }

    /// Gives a conjunction the next number, if its conditions exist and there is room.
    pub fn add(&mut self, conjunction: Conjunction) -> Option<FeatureId> {
        let feature = Some(self.features()).filter(|&count| count < Self::MAX_FEATURES)?;
        let (feature, matcher) = (FeatureId(feature as u32), conjunction.matcher()?);
        let place = self.matchers.partition_point(|it| it.1.lengths() <= matcher.lengths());
        self.matchers.insert(place, (feature, matcher));
        self.conjunctions.push(conjunction);
        Some(feature)
    }

    /// The number of features in all.
    pub fn features(&self) -> usize {
        self.first_conjunction() + self.conjunctions.len()
    }

    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    pub fn deltas(&self) -> &[PatternDelta] {
        &self.deltas
    }

    /// The large patterns, in the order of their numbers.
    pub fn patterns(&self) -> impl Iterator<Item = Pattern> {
        self.deltas.iter().scan(Pattern::default(), |pattern, &delta| {
            *pattern = pattern.then(delta)?;
            Some(*pattern)
        })
    }

    pub fn conjunctions(&self) -> &[Conjunction] {
        &self.conjunctions
    }

    pub fn first_conjunction(&self) -> usize {
        Family::TOTAL + self.deltas.len()
    }

    #[inline(always)]
    pub(in crate::policy) fn matchers(&self) -> &[(FeatureId, Matcher)] {
        &self.matchers
    }

    /// Emits the known patterns round each of `moves`, and returns how many match at each, without
    /// and with the last move marked. It goes one level at a time for all moves, so that the table's
    /// cache misses overlap.
    #[inline(always)]
    pub(in crate::policy) fn match_patterns<G: Geometry>(
        &self,
        board: &Board<G>,
        moves: Bitboard<G>,
        emit: &mut impl FnMut(Cell, FeatureId),
    ) -> [Grid<G, u8>; 2] {
        let (padded, last) = (PaddedBoard::new(board), board.recent(0).to_move::<G>().point());
        let step_to_mark = |cell: Cell| PaddedBoard::step_to_mark(cell.point::<G>(), last?);
        let (mut matching, mut steps) = ([moves, Bitboard::EMPTY], Grid::<G, _>::filled((0, 0)));
        for cell in (moves & Bitboard::disk(board.recent(0))).cells() {
            if let Some(step) = step_to_mark(cell) {
                steps[cell] = step;
                matching[1].insert(cell);
            }
        }
        let mut hashes = Grid::<G, Hashes>::filled(Hashes::default());
        let (mut keys, mut levels) = (Grid::<G, [u32; 2]>::filled([0; 2]), [Grid::filled(0); 2]);
        for level in 0..Pattern::LEVELS {
            for cell in (matching[0] | matching[1]).cells() {
                let grown = hashes[cell].grown(level, padded.contents(cell.point::<G>(), level, 0));
                hashes[cell] = grown;
                keys[cell] = [grown.canonical(), grown.marked(steps[cell]).canonical()];
            }
            // A prefetch, in safe code.
            for (series, moves) in matching.into_iter().enumerate() {
                for cell in moves.cells() {
                    let key = keys[cell][series] as usize;
                    black_box(self.patterns[key & (self.patterns.len() - 1)][0]);
                }
            }
            for (series, moves) in matching.iter_mut().enumerate() {
                for cell in moves.cells() {
                    match self.patterns[self.slot(keys[cell][series])][1] {
                        0 => _ = moves.remove(cell),
                        feature => {
                            emit(cell, FeatureId(feature));
                            levels[series][cell] += 1;
                        }
                    }
                }
            }
        }
        levels
    }

    /// The slot that holds `hash`, or else the free slot where it would go.
    #[inline(always)]
    fn slot(&self, hash: u32) -> usize {
        let mask = self.patterns.len() - 1;
        let mut slot = hash as usize & mask;
        while self.patterns[slot][0] != hash && self.patterns[slot][1] != 0 {
            slot = (slot + 1) & mask;
        }
        slot
    }
}
