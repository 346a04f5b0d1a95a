//! Rewards that leave out the noise of the fights which a line did not touch.
//!
//! A score is a sum over points. So the points far from a simulation's path can be replaced by
//! their mean, and the window averaged over their variance. If near and far are independent, that
//! reward has the same expectation as the plain one and much less noise. docs/internals/search.md
//! has the formulas.

use super::Round;
use super::stats::{FarOwnership, Row};
use super::window::BlurredWindow;
use crate::board::{Bitboard, Board, Cell, Geometry};
use crate::go::Color;

/// With this many samples, half of a point's mean is believed.
const SAMPLES_OF_DOUBT: f32 = 8.0;
/// A RAVE move's reward also counts the points within this many lines of it.
const RAVE_REACH: usize = 4;
/// How many times larger the variance of the far score is at first taken to be than that of
/// independent points, and the sum of their variances for which that guess counts.
const FIRST_CORRELATION: (f32, f32) = (8.0, 500.0);

/// One thread's estimate of the far points, and its room for scoring a simulation.
pub struct LocalRewards<G: Geometry> {
    window: BlurredWindow,
    /// Those known when the round began, and those with this thread's samples added.
    before: FarOwnership,
    totals: FarOwnership,
    /// The points within three of the last move before the root.
    round_last_move: Bitboard<G>,
    radius: u32,
    scores_rave: bool,
    /// Each far point's distance from its mean, and its variance.
    residuals: Vec<Row>,
    variances: Vec<Row>,
    /// Black's reward for the last simulation scored, with each point's surroundings counted too.
    rewards: Vec<Row>,
}

impl<G: Geometry> LocalRewards<G> {
    /// The columns that a board of this geometry can have, in whole vector registers.
    const LANES: usize = (G::STRIDE - 1).next_multiple_of(8);

    pub fn new(root: &Board<G>, round: &Round<'_>) -> Option<Self> {
        let Round { params, hints, window, .. } = round;
        let before = hints.far_ownership.clone()?;
        let zeros = vec![Row::default(); root.size().height()];
        Some(Self {
            window: window.blurred(),
            totals: before.clone(),
            before,
            round_last_move: Bitboard::surrounding(root.recent(0)),
            radius: params.local_radius,
            scores_rave: params.local_rave,
            residuals: zeros.clone(),
            variances: zeros.clone(),
            rewards: zeros,
        })
    }

    /// What this thread has added to the totals.
    pub fn into_new_samples(mut self) -> FarOwnership {
        self.totals.add(&self.before, -1.0);
        self.totals
    }

    /// The points of `leaf` that are near neither `path` nor the last move before the root, and
    /// belong to no chain that is.
    #[inline(always)]
    pub fn far(&self, leaf: &Board<G>, path: &[Cell]) -> Bitboard<G> {
        let mut near = self.round_last_move;
        for &cell in path {
            near = near | Bitboard::surrounding(cell);
        }
        for _ in 3..self.radius {
            near = (near & leaf.points()).dilate();
        }
        let mut far = leaf.points() - near;
        for color in Color::BOTH {
            let stones = leaf.stones(color);
            far = far - (near & stones).flood(stones);
        }
        far
    }

    /// Black's local lead and reward in a playout that ended with `lead` and `areas`.
    #[inline(always)]
    pub fn score(&mut self, lead: f32, areas: [Bitboard<G>; 2], far: Bitboard<G>) -> (f32, f32) {
        let (error, variance) = self.compare_and_record(areas, far);
        let (guess, weight) = FIRST_CORRELATION;
        let FarOwnership { squared_error, independent_variance, .. } = &mut self.totals;
        *squared_error += error * error;
        *independent_variance += variance;
        let correlation = (*squared_error + guess * weight) / (*independent_variance + weight);

        let local_lead = lead - error;
        if self.scores_rave {
            for row in 0..self.rewards.len() {
                let errors = Self::box_sums(&self.residuals, row);
                let variances = Self::box_sums(&self.variances, row);
                for column in 0..Self::LANES {
                    let rest = correlation * (variance - variances[column]).max(0.0);
                    self.rewards[row][column] = self.window.rate(local_lead + errors[column], rest);
                }
            }
        }
        (local_lead, self.window.rate(local_lead, correlation * variance))
    }

    /// Black's reward in the playout scored last, had `cell` been on the path. None for the pass.
    #[inline(always)]
    pub fn reward_with(&self, cell: Cell) -> Option<f32> {
        let (row, column) = (usize::from(cell.0) / G::STRIDE, usize::from(cell.0) % G::STRIDE);
        self.rewards.get(row).filter(|_| self.scores_rave).map(|rewards| rewards[column])
    }

    /// Returns the sums of the far points' residuals and variances, and counts their owners.
    #[inline(always)]
    fn compare_and_record(&mut self, areas: [Bitboard<G>; 2], far: Bitboard<G>) -> (f32, f32) {
        let (mut errors, mut variances) = (Row::default(), Row::default());
        for row in 0..self.rewards.len() {
            let [far, black, white] = [far.row(row), areas[0].row(row), areas[1].row(row)];
            let (mut samples, mut sums) = (self.totals.samples[row], self.totals.sums[row]);
            let (mut residual, mut variance) = (Row::default(), Row::default());
            for column in 0..Self::LANES {
                let bit = |bits: u32| if bits & 1 << column != 0 { 1.0 } else { 0.0 };
                let (is_far, owner) = (bit(far), bit(black) - bit(white));
                let trust = is_far * samples[column] / (samples[column] + SAMPLES_OF_DOUBT);
                let mean = sums[column] / (samples[column] + 1e-6);
                residual[column] = trust * (owner - mean);
                variance[column] = trust * (1.0 - mean * mean);
                errors[column] += residual[column];
                variances[column] += variance[column];
                samples[column] += is_far;
                sums[column] += is_far * owner;
            }
            (self.totals.samples[row], self.totals.sums[row]) = (samples, sums);
            (self.residuals[row], self.variances[row]) = (residual, variance);
        }
        (errors.iter().sum(), variances.iter().sum::<f32>().max(0.0))
    }

    /// For each point of `row`, the sum of `values` over the square within [`RAVE_REACH`] of it.
    #[inline(always)]
    fn box_sums(values: &[Row], row: usize) -> Row {
        let mut columns = [0.0; size_of::<Row>() / size_of::<f32>() + 2 * RAVE_REACH];
        for near in &values[row.saturating_sub(RAVE_REACH)..values.len().min(row + RAVE_REACH + 1)]
        {
            for column in 0..Self::LANES {
                columns[column + RAVE_REACH] += near[column];
            }
        }
        let mut sums = Row::default();
        for offset in 0..=2 * RAVE_REACH {
            for column in 0..Self::LANES {
                sums[column] += columns[column + offset];
            }
        }
        sums
    }
}
