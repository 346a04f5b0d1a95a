//! The eight symmetries of the board.

/// The image of a step under one of the board's eight symmetries, of which 0 changes nothing.
pub const fn transform((x, y): (i8, i8), symmetry: usize) -> (i8, i8) {
    let (x, y) = if symmetry & 4 != 0 { (y, x) } else { (x, y) };
    (if symmetry & 1 != 0 { -x } else { x }, if symmetry & 2 != 0 { -y } else { y })
}
