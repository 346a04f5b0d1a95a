//! The distribution of playouts' results.

use crate::go::Lead;

/// How often each lead came up.
#[derive(Clone)]
pub struct Histogram {
    lowest: i32,
    counts: Vec<u64>,
}

impl Histogram {
    /// For leads within `reach` points of `center`. Any beyond are counted at the ends.
    pub fn new(center: Lead, reach: usize) -> Self {
        Self { lowest: center.0 - 2 * reach as i32, counts: vec![0; 4 * reach + 1] }
    }

    #[inline(always)]
    pub fn record(&mut self, lead: Lead) {
        let bin = ((lead.0 - self.lowest).max(0) as usize).min(self.counts.len() - 1);
        self.counts[bin] += 1;
    }

    pub fn merge(&mut self, other: &Self) {
        debug_assert_eq!(self.lowest, other.lowest);
        self.counts.iter_mut().zip(&other.counts).for_each(|(count, more)| *count += more);
    }

    pub fn total(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The mean of `value` over the leads, in points.
    pub fn mean_of(&self, value: impl Fn(f32) -> f32) -> f32 {
        let sum: f64 =
            self.leads().map(|(lead, count)| f64::from(value(lead)) * count as f64).sum();
        (sum / self.total().max(1) as f64) as f32
    }

    /// The lowest lead, in points, that at least this share of the leads do not exceed.
    pub fn quantile(&self, share: f64) -> f32 {
        let (wanted, mut seen) = (share * self.total() as f64, 0);
        let reaches = |&(_, count): &(f32, u64)| {
            seen += count;
            seen as f64 >= wanted
        };
        self.leads().find(reaches).map_or(0.0, |(lead, _)| lead)
    }

    /// The deviation of the leads, from their quartiles so that one doubtful group does not inflate it.
    pub fn spread(&self) -> f32 {
        (self.quantile(0.75) - self.quantile(0.25)) / 1.35
    }

    /// Each lead that came up, in points and from the lowest, with how often.
    pub fn leads(&self) -> impl Iterator<Item = (f32, u64)> {
        let bins = (self.lowest..).zip(&self.counts).filter(|(_, count)| **count > 0);
        bins.map(|(halves, &count)| (Lead(halves).points(), count))
    }
}
