//! The one definition of features. Search, playouts and the trainer all get a move's features from
//! here, as [`FeatureId`]s handed to a closure.

mod conjunction;
mod contact;
mod family;
mod pattern;
mod playout;
mod prior;
mod reasons;
mod replies;
mod responses;
mod shapes;
#[cfg(test)]
mod tests;
mod traits;
mod vocabulary;

pub use conjunction::Conjunction;
pub use family::{Family, FeatureId};
pub use pattern::{Canvas, Pattern, Twig};
pub use playout::{LastMove, Origin, playout_features};
pub use prior::{prior_features, sensible_moves};
pub use reasons::Reason;
pub use replies::{MOST_REPLIES, Replies};
pub use responses::example_responses;
pub use shapes::example_shapes;
pub use traits::{Test, Trait, Traits};
pub use vocabulary::Vocabulary;

use crate::bits::Geometry;
use crate::board::{Board, weight_class};

/// How many tenths of the board are filled.
#[inline(always)]
fn phase<G: Geometry>(board: &Board<G>) -> usize {
    let area = board.size().area() as u32;
    (10 * (area - u32::from(board.empty_count())) / area) as usize
}

/// The image of a step under one of the board's eight symmetries, of which 0 changes nothing.
pub const fn transform((x, y): (i8, i8), symmetry: usize) -> (i8, i8) {
    let (x, y) = if symmetry & 4 != 0 { (y, x) } else { (x, y) };
    (if symmetry & 1 != 0 { -x } else { x }, if symmetry & 2 != 0 { -y } else { y })
}

/// The steps to the right and upwards for each direction of `Geometry::STEPS`.
pub const COMPASS: [(i8, i8); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];
