//! What is learned, and its two uses: the tree's prior and the playouts. Both are Bradley-Terry
//! models over features, after Coulom, "Computing Elo Ratings of Move Patterns" (2007).

pub mod features;
pub mod model;
pub mod playout;
pub mod prior;
