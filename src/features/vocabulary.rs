//! The tables that turn shapes, patterns and conjunctions into numbered features.

use std::hint::black_box;
use std::sync::LazyLock;

use super::conjunction::Matcher;
use super::pattern::{Canvas, Hashes, Pattern, Twig};
use super::responses::ResponseNumbers;
use super::shapes::{Gist, ShapeNumbers};
use super::{Conjunction, Family, FeatureId, Test};
use crate::bits::{Bits, Cell, Geometry, Grid};
use crate::board::{Board, Ring, Shape};

static SHAPES: LazyLock<ShapeNumbers> = LazyLock::new(ShapeNumbers::new);
static RESPONSES: LazyLock<ResponseNumbers> = LazyLock::new(ResponseNumbers::new);

/// The features of one model: the families, the large patterns that training found common enough
/// to keep, and the conjunctions that it discovered.
#[derive(Clone)]
pub struct Vocabulary {
    shapes: &'static ShapeNumbers,
    responses: &'static ResponseNumbers,
    twigs: Vec<Twig>,
    /// Open addressing, at most half full: a pattern's hash and its feature, or zeros.
    patterns: Vec<[u32; 2]>,
    conjunctions: Vec<Conjunction>,
    matchers: Vec<Matcher>,
    is_plain: bool,
}

impl Vocabulary {
    /// The most features that a model may have.
    pub const MOST_FEATURES: usize = 1 << 22;

    /// From the twigs of patterns in sorted order, if every pattern's core is among them too. In a
    /// plain vocabulary the prior has no features but the pass and the conjunctions.
    pub fn new(twigs: Vec<Twig>, is_plain: bool) -> Option<Self> {
        let mut hashes = Vec::with_capacity(twigs.len());
        let (mut pattern, mut cores) =
            (Pattern::default(), [Hashes::default(); Pattern::LEVELS + 1]);
        for &twig in &twigs {
            pattern = pattern.then(twig)?;
            let level = pattern.levels() - 1;
            if level == 0 {
                cores[0] = Hashes::marked(pattern.mark());
            }
            cores[level + 1] = cores[level].grown(level, pattern.rim());
            hashes.push(cores[level + 1].canonical());
        }
        let mut vocabulary = Self {
            shapes: &SHAPES,
            responses: &RESPONSES,
            patterns: vec![[0; 2]; (2 * twigs.len()).next_power_of_two().max(2)],
            twigs,
            conjunctions: Vec::new(),
            matchers: Vec::new(),
            is_plain,
        };
        // In a loop of their own, these cache misses overlap.
        for (feature, hash) in (Family::TOTAL as u32..).zip(hashes) {
            let slot = vocabulary.slot(hash);
            vocabulary.patterns[slot] = [hash, feature];
        }
        (vocabulary.features() <= Self::MOST_FEATURES).then_some(vocabulary)
    }

    /// Where learning from nothing starts: one feature for each plain test of a single point.
    pub fn of_single_points() -> Self {
        let mut vocabulary = Self::new(Vec::new(), true).expect("it has no patterns");
        for single in
            Test::all().filter(|test| test.is_plain()).map(|test| Conjunction::new([test]))
        {
            if !vocabulary.conjunctions.contains(&single) {
                vocabulary.add(single);
            }
        }
        vocabulary
    }

    /// Gives a conjunction the next number, if its tests exist and there is room.
    pub fn add(&mut self, conjunction: Conjunction) -> Option<FeatureId> {
        let feature = Some(self.features()).filter(|&count| count < Self::MOST_FEATURES)?;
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

    pub fn twigs(&self) -> &[Twig] {
        &self.twigs
    }

    /// The large patterns, in the order of their numbers.
    pub fn patterns(&self) -> impl Iterator<Item = Pattern> {
        self.twigs.iter().scan(Pattern::default(), |pattern, &twig| {
            *pattern = pattern.then(twig)?;
            Some(*pattern)
        })
    }

    pub fn conjunctions(&self) -> &[Conjunction] {
        &self.conjunctions
    }

    pub fn first_conjunction(&self) -> usize {
        Family::TOTAL + self.twigs.len()
    }

    #[inline(always)]
    pub(super) fn matchers(&self) -> impl Iterator<Item = (FeatureId, &Matcher)> {
        (self.first_conjunction() as u32..).map(FeatureId).zip(&self.matchers)
    }

    #[inline(always)]
    pub(super) fn shape(&self, shape: Shape) -> usize {
        self.shapes.of(shape)
    }

    #[inline(always)]
    pub(super) fn gist(&self, shape: Shape) -> Gist {
        self.shapes.gist(shape)
    }

    #[inline(always)]
    pub(super) fn responses(&self, ring: Ring) -> [u16; 8] {
        self.responses.of(ring)
    }

    /// Hands over the known patterns round each of `moves`, and counts them. It goes one level at
    /// a time for all moves, so that the table's cache misses overlap.
    #[inline(always)]
    pub(super) fn match_patterns<G: Geometry>(
        &self,
        board: &Board<G>,
        canvas: &Canvas,
        mut moves: Bits<G>,
        is_marked: bool,
        emit: &mut impl FnMut(Cell, FeatureId),
    ) -> Grid<G, u8> {
        let mut hashes = Grid::<G, Hashes>::filled(Hashes::default());
        if is_marked {
            let last = board.recent(0).to_move::<G>().point();
            for cell in moves.cells() {
                match last.and_then(|last| Canvas::step_to_mark(cell.point::<G>(), last)) {
                    None => _ = moves.remove(cell),
                    step => hashes[cell] = Hashes::marked(step),
                }
            }
        }
        let (mut keys, mut levels) = (Grid::<G, u32>::filled(0), Grid::filled(0));
        for level in 0..Pattern::LEVELS {
            for cell in moves.cells() {
                hashes[cell] =
                    hashes[cell].grown(level, canvas.contents(cell.point::<G>(), level, 0));
                keys[cell] = hashes[cell].canonical();
            }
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

    /// Where `hash` is, or would go.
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
