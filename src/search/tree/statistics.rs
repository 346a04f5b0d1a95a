//! The numbers that the tree keeps, packed so that one atomic add updates a count and its sum.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::go::Lead;

/// A 26-bit count above a 38-bit sum of rewards, so that no reader sees a torn pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EdgeStats(pub u64);

impl EdgeStats {
    const SUM_BITS: u32 = 38;
    const FULL_REWARD: f32 = 4096.0;
    /// The most that the count holds. The sum holds as many full rewards.
    pub const MAX_GAMES: u64 = u64::MAX >> Self::SUM_BITS;
    /// A visit whose reward is yet to come. Until then it reads as a loss: the virtual loss.
    pub const VISIT: Self = Self(1 << Self::SUM_BITS);

    /// A reward from 0 to 1, for a visit that is already counted.
    #[inline(always)]
    pub fn reward(reward: f32) -> Self {
        // By way of a signed number, which takes one instruction.
        Self((reward * Self::FULL_REWARD + 0.5) as i64 as u64)
    }

    #[inline(always)]
    pub fn losses(count: u32) -> Self {
        Self(u64::from(count) * Self::VISIT.0)
    }

    /// So many games with this mean reward, which is kept between 0 and 1.
    #[inline(always)]
    pub fn games(count: u32, mean: f32) -> Self {
        Self(Self::losses(count).0 + Self::reward(mean.clamp(0.0, 1.0) * count as f32).0)
    }

    /// Turns so many virtual losses in `word` into one visit with this reward.
    #[inline(always)]
    pub fn replace_losses(self, count: u32, word: &AtomicU64) {
        Self(self.0.wrapping_sub(Self::losses(count - 1).0)).add_to(word);
    }

    #[inline(always)]
    pub fn load(word: &AtomicU64) -> Self {
        Self(word.load(Relaxed))
    }

    #[inline(always)]
    pub fn add_to(self, word: &AtomicU64) {
        word.fetch_add(self.0, Relaxed);
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        (self.0 >> Self::SUM_BITS) as u32
    }

    #[inline(always)]
    pub fn sum(self) -> f32 {
        // In two halves, since vector registers convert only 32-bit numbers.
        let (high, low) = (((self.0 % Self::VISIT.0) >> 16) as i32, i32::from(self.0 as u16));
        (high as f32 * 65536.0 + low as f32) / Self::FULL_REWARD
    }

    pub fn mean(self) -> Option<f32> {
        (self.count() > 0).then(|| self.sum() / self.count() as f32)
    }

    /// With `shift` added to its mean and its count divided by `divisor`.
    pub(super) fn revised(self, shift: f32, divisor: u32) -> Self {
        self.mean().map_or(self, |mean| Self::games(self.count().div_ceil(divisor), mean + shift))
    }
}

/// Raw totals of Black's lead in the playouts through a node, which no window has touched.
#[derive(Clone, Copy)]
pub struct ScoreStats<'a>(pub(super) &'a [AtomicU64; 4]);

/// What [`ScoreStats`] say, for Black.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScoreSummary {
    pub win_rate: f32,
    pub mean: f32,
    /// The mean with the noise of the fights far from each path left out. It suits comparing moves.
    pub local_mean: f32,
    pub deviation: f32,
}

impl ScoreStats<'_> {
    /// Local leads are summed in these parts of a point.
    const LOCAL_STEPS: f32 = 256.0;

    /// `origin` is a lead near all the others, the same throughout the tree: measuring from it
    /// keeps the squares small whatever the komi.
    #[inline(always)]
    pub fn record(self, lead: Lead, local_lead: f32, origin: Lead) {
        let [outcomes, sum, squares, local_sum] = self.0;
        local_sum
            .fetch_add(((local_lead - origin.points()) * Self::LOCAL_STEPS) as i64 as u64, Relaxed);
        let (half_wins, offset) = ((lead.0.signum() + 1) as u64, i64::from(lead.0 - origin.0));
        outcomes.fetch_add(1 << 32 | half_wins, Relaxed);
        sum.fetch_add(offset as u64, Relaxed);
        squares.fetch_add((offset * offset) as u64, Relaxed);
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        (self.0[0].load(Relaxed) >> 32) as u32
    }

    pub fn summary(self, origin: Lead) -> Option<ScoreSummary> {
        let [outcomes, sum, squares, local_sum] = self.0.each_ref().map(|word| word.load(Relaxed));
        let count = (outcomes >> 32) as f64;
        let mean = sum as i64 as f64 / count;
        (count > 0.0).then(|| ScoreSummary {
            win_rate: (f64::from(outcomes as u32) / count / 2.0) as f32,
            mean: origin.points() + mean as f32 / 2.0,
            local_mean: origin.points()
                + (local_sum as i64 as f64 / count) as f32 / Self::LOCAL_STEPS,
            deviation: (squares as f64 / count - mean * mean).max(0.0).sqrt() as f32 / 2.0,
        })
    }

    /// Divides the count and keeps the means.
    pub(super) fn divide(self, divisor: u32) {
        let [outcomes, sum, squares, local_sum] = self.0;
        let (old, new) = (self.count().max(1), self.count().div_ceil(divisor));
        let scaled =
            |total: i64| (total as f64 * f64::from(new) / f64::from(old)).round() as i64 as u64;
        outcomes
            .store(u64::from(new) << 32 | scaled((outcomes.load(Relaxed) as u32).into()), Relaxed);
        for total in [sum, squares, local_sum] {
            total.store(scaled(total.load(Relaxed) as i64), Relaxed);
        }
    }
}
