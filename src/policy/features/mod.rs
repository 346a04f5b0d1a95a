//! The features of a move, and their numbering as [`FeatureId`]s. The prior, the playouts and the
//! trainer all use this one definition.
//!
//! There are three kinds: the small tables of [`Family`], the large stone patterns of [`Pattern`],
//! and the discovered [`Conjunction`]s.

mod conjunction;
mod family;
mod feature_set;
mod local_tables;
mod numbering;
mod pattern;
mod predicates;
mod reasons;
mod responses;
mod shapes;
#[cfg(test)]
mod tests;

pub use conjunction::Conjunction;
pub use family::{Family, SIZES};
pub use feature_set::FeatureSet;
pub use local_tables::LocalTables;
pub use numbering::FeatureId;
pub(crate) use numbering::families;
pub use pattern::{PaddedBoard, Pattern, PatternDelta};
pub use predicates::{Condition, Conditions, Predicate};
pub use reasons::Reason;
pub use responses::example_responses;
pub use shapes::{SHAPES, example_shapes};

use crate::board::{Board, Geometry};
use crate::go::{Point, Size, transform};

/// How many tenths of the board are filled.
#[inline(always)]
pub fn phase<G: Geometry>(board: &Board<G>) -> usize {
    /// Playouts ask on every move, and a product is much faster than a division by the area.
    static TENTHS_A_STONE: [u32; 1024] = {
        let (mut tenths, mut area) = ([0; 1024], 1);
        while area < tenths.len() {
            tenths[area] = (10u32 << 20).div_ceil(area as u32);
            area += 1;
        }
        tenths
    };
    let area = board.size().area();
    ((area - usize::from(board.empty_count())) * TENTHS_A_STONE[area % 1024] as usize) >> 20
}

/// Small, medium or large.
#[inline(always)]
pub fn size_class(size: Size) -> usize {
    usize::from(size.area() > 11 * 11) + usize::from(size.area() > 15 * 15)
}

/// Grows like the radius of a circle: 2 beside, 3 diagonal, 4 a jump, 5 a knight's move.
#[inline(always)]
pub fn distance(a: Point, b: Point) -> usize {
    let (dx, dy) = (a.column().abs_diff(b.column()), a.row().abs_diff(b.row()));
    dx + dy + dx.max(dy)
}

/// The steps to the right and upwards for each direction of `Geometry::STEPS`.
pub const COMPASS: [(i8, i8); 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];
