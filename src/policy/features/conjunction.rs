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
        let number = |condition: Condition| condition.number().map(|number| number as u16);
        self.0.first()?;
        let (mut of_move, mut nearby) = (Vec::new(), Vec::new());
        for &condition in &self.0 {
            let unturned = number(condition)?;
            match condition.step {
                (0, 0) => of_move.push(unturned),
                _ => nearby.push(std::array::from_fn(|symmetry| {
                    number(condition.turned(symmetry)).expect("the places are symmetric")
                })),
            }
        }
        Some(Matcher { of_move, nearby })
    }
}

/// A conjunction compiled for matching: the numbers of its conditions.
#[derive(Clone)]
pub struct Matcher {
    /// The conditions on the move itself, which no symmetry changes.
    of_move: Vec<u16>,
    /// The conditions on nearby points, each in the eight orientations.
    nearby: Vec<[u16; 8]>,
}

impl Matcher {
    /// How many conditions it has of each kind.
    pub fn lengths(&self) -> [usize; 2] {
        [self.nearby.len(), self.of_move.len()]
    }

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
        if self.nearby.is_empty() || moves.is_empty() {
            return moves;
        }
        let mut passing = [moves; 8];
        for images in &self.nearby {
            for symmetry in 0..8 {
                passing[symmetry] = passing[symmetry] & conditions.passing(images[symmetry].into());
            }
        }
        passing.into_iter().fold(Bitboard::EMPTY, |any, image| any | image)
    }
}
