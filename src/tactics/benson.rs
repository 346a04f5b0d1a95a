//! What a colour keeps even if it passes from now on, by David Benson's test ("Life in the game of
//! Go", 1976).

use crate::board::{Bitboard, Geometry};

#[derive(Clone, Copy)]
pub struct PassAlive<G: Geometry> {
    /// The stones that cannot be captured.
    pub stones: Bitboard<G>,
    /// Those, and what they enclose so tightly that the enemy cannot make two eyes there.
    pub area: Bitboard<G>,
}

impl<G: Geometry> PassAlive<G> {
    pub const NONE: Self = Self { stones: Bitboard::EMPTY, area: Bitboard::EMPTY };

    /// All that is safe once the colour has the stones `own`, on a board of these `points`.
    pub fn grown(self, own: Bitboard<G>, points: Bitboard<G>) -> Self {
        let stones = pass_alive_stones(own, self.stones, points - own - self.area, points);
        if stones == self.stones {
            return self;
        }
        let far_from_stones = points - stones.dilate();
        let regions = (points - stones - self.area).components();
        let enclosed = regions.filter(|&region| (region & far_from_stones).len() <= 1);
        Self { stones, area: enclosed.fold(self.area | stones, |area, region| area | region) }
    }
}

/// The chains of `own` that are connected to the `known` safe stones, and the largest set of chains
/// that each have two eyes which only chains of the set, or safe ones, border. An eye is one of the
/// `regions` that touches the chain with every point. Benson asks that only of its empty points,
/// which does not hold up where suicide is allowed.
pub fn pass_alive_stones<G: Geometry>(
    own: Bitboard<G>,
    known: Bitboard<G>,
    regions: Bitboard<G>,
    points: Bitboard<G>,
) -> Bitboard<G> {
    let known = known.flood(own);
    let mut eyes = avoiding(regions, points - own.dilate());
    let mut candidates = (eyes.dilate() & own).flood(own) - known;
    loop {
        let has_two_eyes = |chain: &Bitboard<G>| {
            avoiding(eyes, points - chain.dilate()).components().nth(1).is_some()
        };
        let kept = candidates.components().filter(has_two_eyes).fold(Bitboard::EMPTY, |a, b| a | b);
        if kept == candidates || kept.is_empty() {
            return known | kept;
        }
        eyes = avoiding(eyes, (candidates - kept).dilate());
        candidates = kept;
    }
}

/// The connected parts of `set` that have no point in `excluded`.
fn avoiding<G: Geometry>(set: Bitboard<G>, excluded: Bitboard<G>) -> Bitboard<G> {
    set - (set & excluded).flood(set)
}
