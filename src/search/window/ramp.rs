//! One window [a, b] of leads, after Leon Matoh ("Go is not much different from chess",
//! computer-go list).

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

/// Plain wins and losses say nothing once a game is lopsided. Matoh compares each lead with a
/// threshold drawn from a window instead, so that the rate of wins measures the score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp {
    low: f32,
    high: f32,
}

impl Ramp {
    /// Leads come in half points, so a window this narrow is plain win, draw and loss.
    pub const NARROWEST: f32 = 0.5;

    pub fn new(center: f32, half_width: f32) -> Self {
        let half_width = half_width.max(Self::NARROWEST);
        Self { low: center - half_width, high: center + half_width }
    }

    /// Matoh's literal form: a win if `lead` beats the threshold that `uniform`, from 0 to 1, picks.
    pub fn draw(self, lead: f32, uniform: f32) -> bool {
        lead > self.lead_at(uniform)
    }

    /// The mean of [`Self::draw`], without its noise.
    #[inline(always)]
    pub fn rate(self, lead: f32) -> f32 {
        ((lead - self.low) / (self.high - self.low)).clamp(0.0, 1.0)
    }

    /// Matoh's inversion from a rate to a lead. Of a mean rate it gives the mean lead, provided
    /// that the window holds every outcome.
    pub fn lead_at(self, rate: f32) -> f32 {
        self.low + rate * (self.high - self.low)
    }

    /// The mean rate of leads that are normally distributed.
    pub fn expected_rate(self, mean: f32, deviation: f32) -> f32 {
        // The mean of max(lead - edge, 0).
        let excess = |edge: f32| {
            let z = (mean - edge) / deviation;
            let cumulative = 0.5 * libm::erfcf(-z * FRAC_1_SQRT_2);
            deviation * (z * cumulative + libm::expf(-0.5 * z * z) / TAU.sqrt())
        };
        if deviation < 0.01 {
            return self.rate(mean);
        }
        (excess(self.low) - excess(self.high)) / (self.high - self.low)
    }
}
