//! Discovered features: a few tests that must all hold, in any of the eight orientations. The
//! points that no test names may hold anything.

use serde::{Deserialize, Serialize};

use super::{Condition, Conditions};
use crate::board::{Bitboard, Geometry};

/// Its tests, sorted, in the orientation that sorts first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Conjunction(Vec<Condition>);

impl Conjunction {
    pub fn new(tests: impl IntoIterator<Item = Condition>) -> Self {
        let unturned = Self(tests.into_iter().collect());
        Self((0..8).map(|symmetry| unturned.image(symmetry)).min().expect("there are eight"))
    }

    pub fn tests(&self) -> &[Condition] {
        &self.0
    }

    /// Its tests under a symmetry, sorted.
    pub fn image(&self, symmetry: usize) -> Vec<Condition> {
        Self::turn(&self.0, symmetry)
    }

    pub fn turn(tests: &[Condition], symmetry: usize) -> Vec<Condition> {
        let mut image: Vec<_> = tests.iter().map(|test| test.turned(symmetry)).collect();
        image.sort_unstable();
        image.dedup();
        image
    }

    /// The form for matching, if it has tests and they all exist.
    pub(super) fn matcher(&self) -> Option<Matcher> {
        let numbers = |tests: Vec<Condition>, of_move: bool| -> Option<Vec<u16>> {
            let wanted = tests.into_iter().filter(|test| (test.step == (0, 0)) == of_move);
            wanted.map(|test| test.number().map(|number| number as u16)).collect()
        };
        self.0.first()?;
        self.0.iter().try_for_each(|test| test.number().map(drop))?;
        let mut images: Vec<_> =
            (0..8).map(|symmetry| numbers(self.image(symmetry), false)).collect::<Option<_>>()?;
        images.sort_unstable();
        images.dedup();
        let of_move = numbers(self.0.clone(), true)?;
        Some(Matcher { of_move, per_image: images[0].len(), images: images.concat() })
    }
}

/// The numbers of a conjunction's tests.
#[derive(Clone)]
pub struct Matcher {
    /// Those that no symmetry changes.
    of_move: Vec<u16>,
    per_image: usize,
    /// The others, for one distinct image after another.
    images: Vec<u16>,
}

impl Matcher {
    /// Those of `moves` that have the feature.
    #[inline(always)]
    pub fn matches<G: Geometry>(
        &self,
        conditions: &Conditions<G>,
        mut moves: Bitboard<G>,
    ) -> Bitboard<G> {
        for &test in &self.of_move {
            moves = moves & conditions.passing(test.into());
        }
        if self.per_image == 0 || moves.is_empty() {
            return moves;
        }
        let mut matches = Bitboard::EMPTY;
        for image in self.images.chunks_exact(self.per_image) {
            let mut passing = moves;
            for &test in image {
                passing = passing & conditions.passing(test.into());
            }
            matches = matches | passing;
        }
        matches
    }
}
