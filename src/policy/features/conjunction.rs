//! Discovered features: a few conditions that must all hold, in any of the eight orientations. The
//! points that no condition names may hold anything. After Soemers, Piette and Browne, "Biasing
//! MCTS with Features for General Games" (2019).

use serde::{Deserialize, Serialize};

use super::{Condition, Conditions};
use crate::board::{Bitboard, Geometry};

/// A discovered feature in canonical form: its conditions, sorted, in the orientation that sorts
/// first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Conjunction(Vec<Condition>);

impl Conjunction {
    pub fn new(conditions: impl IntoIterator<Item = Condition>) -> Self {
        let unturned = Self(conditions.into_iter().collect());
        Self((0..8).map(|symmetry| unturned.image(symmetry)).min().expect("there are eight"))
    }

    pub fn tests(&self) -> &[Condition] {
        &self.0
    }

    /// Its conditions under a symmetry, sorted.
    pub fn image(&self, symmetry: usize) -> Vec<Condition> {
        Self::turn(&self.0, symmetry)
    }

    pub fn turn(conditions: &[Condition], symmetry: usize) -> Vec<Condition> {
        let mut image: Vec<_> =
            conditions.iter().map(|condition| condition.turned(symmetry)).collect();
        image.sort_unstable();
        image.dedup();
        image
    }

    /// The compiled form, or `None` if it has no conditions or one that does not exist.
    pub(super) fn matcher(&self) -> Option<Matcher> {
        let numbers = |conditions: Vec<Condition>, of_move: bool| -> Option<Vec<u16>> {
            let wanted =
                conditions.into_iter().filter(|condition| (condition.step == (0, 0)) == of_move);
            wanted.map(|condition| condition.number().map(|number| number as u16)).collect()
        };
        self.0.first()?;
        self.0.iter().try_for_each(|condition| condition.number().map(drop))?;
        let mut images: Vec<_> =
            (0..8).map(|symmetry| numbers(self.image(symmetry), false)).collect::<Option<_>>()?;
        images.sort_unstable();
        images.dedup();
        let of_move = numbers(self.0.clone(), true)?;
        Some(Matcher { of_move, per_image: images[0].len(), images: images.concat() })
    }
}

/// A conjunction compiled for matching: the numbers of its conditions, in each orientation.
#[derive(Clone)]
pub struct Matcher {
    /// The conditions on the move itself, which no symmetry changes.
    of_move: Vec<u16>,
    per_image: usize,
    /// The conditions on nearby points: `per_image` of them for each distinct orientation.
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
        for &condition in &self.of_move {
            moves = moves & conditions.passing(condition.into());
        }
        if self.per_image == 0 || moves.is_empty() {
            return moves;
        }
        let mut matches = Bitboard::EMPTY;
        for image in self.images.chunks_exact(self.per_image) {
            let mut passing = moves;
            for &condition in image {
                passing = passing & conditions.passing(condition.into());
            }
            matches = matches | passing;
        }
        matches
    }
}
