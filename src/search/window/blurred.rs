//! The window's mean reward over a normal lead, quick enough to work out for every point of every
//! simulation.

use super::ramp::Ramp;

/// For each ramp of a window: its share, its centre, and the variance of a threshold drawn from it.
#[derive(Clone, Copy)]
pub struct BlurredWindow([(f32, f32, f32); 3]);

impl BlurredWindow {
    pub(super) fn new(parts: [(f32, Ramp); 3]) -> Self {
        Self(parts.map(|(share, ramp)| {
            let width = ramp.lead_at(1.0) - ramp.lead_at(0.0);
            (share, ramp.lead_at(0.5), width * width / 12.0)
        }))
    }

    /// The chance that a lead of this mean and variance beats the threshold. Their difference is
    /// taken to follow the triweight distribution, which is a polynomial and close to the normal.
    #[inline(always)]
    pub fn rate(&self, mean: f32, variance: f32) -> f32 {
        let mut rate = 0.5;
        for (share, center, of_threshold) in self.0 {
            let x = ((mean - center) / (9.0 * (variance + of_threshold)).sqrt()).clamp(-1.0, 1.0);
            let square = x * x;
            rate +=
                share * (35.0 / 32.0) * x * (1.0 - square * (1.0 - square * (0.6 - square / 7.0)));
        }
        rate
    }
}
