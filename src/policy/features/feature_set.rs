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
    matchers: Vec<Matcher>,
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
                inner_hashes[0] = Hashes::marked(pattern.mark());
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
        self.matchers.push(conjunction.matcher()?);
        self.conjunctions.push(conjunction);
        Some(FeatureId(feature as u32))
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
    pub(in crate::policy) fn matchers(&self) -> impl Iterator<Item = (FeatureId, &Matcher)> {
        (self.first_conjunction() as u32..).map(FeatureId).zip(&self.matchers)
    }

    /// Emits the known patterns round each of `moves`, and returns how many match at each. It goes
    /// one level at a time for all moves, so that the table's cache misses overlap.
    #[inline(always)]
    pub(in crate::policy) fn match_patterns<G: Geometry>(
        &self,
        board: &Board<G>,
        padded: &PaddedBoard,
        mut moves: Bitboard<G>,
        is_marked: bool,
        emit: &mut impl FnMut(Cell, FeatureId),
    ) -> Grid<G, u8> {
        let mut hashes = Grid::<G, Hashes>::filled(Hashes::default());
        if is_marked {
            let last = board.recent(0).to_move::<G>().point();
            for cell in moves.cells() {
                match last.and_then(|last| PaddedBoard::step_to_mark(cell.point::<G>(), last)) {
                    None => _ = moves.remove(cell),
                    step => hashes[cell] = Hashes::marked(step),
                }
            }
        }
        let (mut keys, mut levels) = (Grid::<G, u32>::filled(0), Grid::filled(0));
        for level in 0..Pattern::LEVELS {
            for cell in moves.cells() {
                hashes[cell] =
                    hashes[cell].grown(level, padded.contents(cell.point::<G>(), level, 0));
                keys[cell] = hashes[cell].canonical();
            }
            // A prefetch, in safe code.
            for cell in moves.cells() {
                black_box(self.patterns[keys[cell] as usize & (self.patterns.len() - 1)][0]);
            }
            for cell in moves.cells() {
                match self.patterns[self.slot(keys[cell])][1] {
                    0 => _ = moves.remove(cell),
                    feature => {
                        emit(cell, FeatureId(feature));
                        levels[cell] += 1;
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
