//! The static evaluation: who will own each point, by a linear model and without playouts.
//!
//! A point's ownership is the tanh of the sum of its features' weights. A first pass sees the
//! stones. A second adds weights for what the first made of the groups round the point, so that
//! dead stones cast no influence.

mod chains;
mod features;
mod fights;
mod file;
mod groups;
mod influence;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use self::features::{FIRST_PASS, Features, OwnerFamily, SECOND_PASS};
use crate::board::{Board, Cell, Grid, UpTo25};
use crate::go::{Color, Game, Point};
use crate::platform::cpu::Tier;
use crate::policy::features::FeatureId;

/// A position is evaluated once a search, so one geometry that holds every board is fast enough.
pub type AnyBoard = UpTo25;

/// A weight for each feature of a point.
pub struct Evaluator {
    pub weights: Vec<f32>,
}

/// The features of one point in each pass.
pub struct PointFeatures {
    pub first: [FeatureId; FIRST_PASS],
    pub second: [FeatureId; SECOND_PASS],
}

impl Evaluator {
    /// One that gives every point even chances.
    pub fn untrained() -> Self {
        Self { weights: vec![0.0; OwnerFamily::TOTAL] }
    }

    /// The one that is built into the program.
    pub fn embedded() -> &'static Self {
        static EVALUATOR: LazyLock<Evaluator> = LazyLock::new(|| {
            Evaluator::decode(include_bytes!("default.evaluation")).expect("a test decodes it")
        });
        &EVALUATOR
    }

    /// For each point, from -1 if it is sure to be the enemy's to 1 if it is sure to be `mover`'s.
    pub fn ownership(&self, game: &Game, mover: Color) -> Vec<(Point, f32)> {
        let board = Board::of_game(game, mover, Tier::detect());
        let (features, [own, enemy]) = (self.features(&board), fights::owners(&board));
        let ownership = |(point, features)| {
            let (cell, learned) = (Cell::of::<AnyBoard>(point), self.passes(features)[1]);
            let read = f32::from(own.contains(cell)) - f32::from(enemy.contains(cell));
            (point, if read == 0.0 { learned } else { learned + fights::TRUST * (read - learned) })
        };
        game.size().points().zip(&features).map(ownership).collect()
    }

    /// Those of each point, in the order of [`crate::go::Size::points`].
    pub fn features(&self, board: &Board<AnyBoard>) -> Vec<PointFeatures> {
        let cells = || board.size().points().map(Cell::of::<AnyBoard>);
        let features = Features::new(board);
        let first: Vec<_> = cells().map(|cell| features.first_pass(cell)).collect();
        let mut ownership = Grid::filled(0);
        for (cell, first) in cells().zip(&first) {
            ownership[cell] = (influence::SURE as f32 * libm::tanhf(self.sum(first))) as i32;
        }
        let prospects = features.prospects(&ownership);
        let both = |(cell, first)| PointFeatures { first, second: prospects.second_pass(cell) };
        cells().zip(first).map(both).collect()
    }

    /// A point's ownership for the mover after the first pass, and after the second.
    pub fn passes(&self, point: &PointFeatures) -> [f32; 2] {
        let first = self.sum(&point.first);
        [first, first + self.sum(&point.second)].map(libm::tanhf)
    }

    fn sum(&self, features: &[FeatureId]) -> f32 {
        features.iter().map(|feature| self.weights[feature.index()]).sum()
    }
}
