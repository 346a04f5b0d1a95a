//! The one definition of features. Search, playouts and the trainer all get a move's features from
//! here, as [`FeatureId`]s handed to a closure.

mod family;
mod pattern;
mod playout;
mod prior;
mod reasons;
mod replies;
mod shapes;
#[cfg(test)]
mod tests;
mod vocabulary;

pub use family::{Family, FeatureId};
pub use pattern::{Canvas, Pattern};
pub use playout::{Origin, elsewhere, playout_features};
pub use prior::PriorFeatures;
pub use reasons::Reason;
pub use replies::{MOST_REPLIES, Replies};
pub use vocabulary::Vocabulary;

use crate::bits::Geometry;
use crate::board::Board;

/// Groups a number of stones: one, two, up to five, more.
#[inline(always)]
fn weight_class(stones: usize) -> usize {
    usize::from(stones > 1) + usize::from(stones > 2) + usize::from(stones > 5)
}

/// How many tenths of the board are filled.
#[inline(always)]
fn phase<G: Geometry>(board: &Board<G>) -> usize {
    let area = board.size().area() as u32;
    (10 * (area - u32::from(board.empty_count())) / area) as usize
}
