//! The expected owner of each point when the moves under study lie elsewhere. This is Matoh's board
//! evaluation: it starts from the static estimate, and the search refines it as it goes and hands
//! it on to the search of the next move.

use crate::go::{Point, Size};

/// A row of any board, as a whole number of vector registers.
pub type Row = [f32; 32];

/// Totals over the simulations in which each point was far from the path. A mean over all
/// simulations would hold the best line's gains, and so make every tenuki look free.
#[derive(Clone)]
pub struct FarOwnership {
    pub samples: Vec<Row>,
    /// Of 1 where Black had the point and -1 where White had it.
    pub sums: Vec<Row>,
    /// The squared errors of the far score, and what they would be if its points were independent.
    pub squared_error: f32,
    pub independent_variance: f32,
}

impl FarOwnership {
    pub fn new(size: Size) -> Self {
        let zeros = vec![Row::default(); size.height()];
        Self { samples: zeros.clone(), sums: zeros, squared_error: 0.0, independent_variance: 0.0 }
    }

    /// Adds samples of Black's `ownership` of `point`, until it has at least `fewest`.
    pub fn top_up(&mut self, point: Point, ownership: f32, fewest: f32) {
        let (row, column) = (point.row(), point.column());
        let missing = (fewest - self.samples[row][column]).max(0.0);
        self.samples[row][column] += missing;
        self.sums[row][column] += missing * ownership;
    }

    /// Adds `weight` times the totals of `other`.
    pub fn add(&mut self, other: &Self, weight: f32) {
        for (own, more) in [(&mut self.samples, &other.samples), (&mut self.sums, &other.sums)] {
            let pairs = own.as_flattened_mut().iter_mut().zip(more.as_flattened());
            pairs.for_each(|(own, more)| *own += weight * more);
        }
        self.squared_error += weight * other.squared_error;
        self.independent_variance += weight * other.independent_variance;
    }

    /// Keeps each point's mean, and at most as many samples of it as `most` says.
    pub fn limit(&mut self, size: Size, most: impl Fn(Point) -> f32) {
        for point in size.points() {
            let (row, column) = (point.row(), point.column());
            let kept = (most(point) / self.samples[row][column].max(1.0)).min(1.0);
            self.samples[row][column] *= kept;
            self.sums[row][column] *= kept;
        }
        let samples = self.samples.as_flattened().iter().sum::<f32>();
        let kept = (samples / self.independent_variance.max(1.0)).min(1.0);
        self.squared_error *= kept;
        self.independent_variance *= kept;
    }
}
