//! Matoh's score window: from a playout's margin to the reward that the tree backs up.
//!
//! Leads and rewards here are Black's. docs/internals/search.md gives the formula and the reasons.

mod blurred;
mod ramp;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

pub use blurred::BlurredWindow;
use ramp::Ramp;
use rand::{Rng, RngExt};

use super::Histogram;

/// The rates at which moves can still be told apart.
const INFORMATIVE: RangeInclusive<f32> = 0.2..=0.8;
/// Where a shift brings the rate of the player who is ahead.
const LOPSIDED_RATE: f32 = 0.75;
/// A share of won playouts that is too small to play for.
const NO_CHANCE: f32 = 0.02;
/// How many deviations below the likely score a safe player aims. A ramp there punishes a loss of
/// points more than it rewards a gain.
const SAFE_SHIFT: f32 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowKind {
    Blend,
    WinLoss,
    Draw,
}

/// What the engine plays for: the `style` setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PlayStyle {
    /// The win first, then points.
    Balanced,
    /// A game with few surprises.
    Safe,
    /// Traps when behind: moves whose natural answer is wrong.
    Tricky,
    /// The best score, even in a lost game.
    Points,
}

/// What kind of window to fit. The `window` settings say what each field means.
#[derive(Clone, Copy)]
pub struct WindowParams {
    pub kind: WindowKind,
    pub width: f32,
    pub lead_width: f32,
    pub shift_share: f32,
    pub score_share: f32,
}

/// What a window is fitted to.
#[derive(Clone, Copy)]
pub struct FitInput<'a> {
    pub leads: &'a Histogram,
    /// The side of a square board of the same area.
    pub side: f32,
    /// How many points the playouts disagree on.
    pub unsettled: f32,
    /// 1 if the engine plays Black and -1 if White.
    pub own_sign: f32,
    pub style: PlayStyle,
}

/// A weighted sum of ramps: one on komi, one that follows the score, and a wide one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    parts: [(f32, Ramp); 3],
    is_drawn: bool,
}

impl Window {
    /// The window for a game of which nothing is known yet.
    pub fn initial(params: WindowParams, side: f32) -> Self {
        match params.kind {
            WindowKind::WinLoss => Self::single(params, Ramp::new(0.0, Ramp::NARROWEST)),
            WindowKind::Blend => Self::on_komi(params, side, Ramp::NARROWEST),
            WindowKind::Draw => Self::holding(params, -side * side, side * side),
        }
    }

    pub fn fit(params: WindowParams, fit_input: FitInput<'_>) -> Self {
        let leads = fit_input.leads;
        match params.kind {
            _ if fit_input.style == PlayStyle::Points => {
                let half_width = (1.5 * leads.spread()).max(fit_input.side / 2.0);
                let all_following = WindowParams { shift_share: 1.0, ..params };
                let follower = Ramp::new(leads.quantile(0.5), half_width);
                Self::blend(all_following, fit_input.side, half_width, follower)
            }
            WindowKind::WinLoss => Self::initial(params, fit_input.side),
            WindowKind::Blend => Self::fit_blend(params, fit_input),
            WindowKind::Draw => Self::holding(params, leads.quantile(0.0), leads.quantile(1.0)),
        }
    }

    /// Whether the window still tells these leads apart.
    pub fn suits(&self, params: WindowParams, leads: &Histogram) -> bool {
        let informative = |rate: f32| INFORMATIVE.contains(&((rate * 1e4).round() / 1e4));
        match params.kind {
            WindowKind::WinLoss => true,
            WindowKind::Blend => informative(self.mean_rate(leads)),
            WindowKind::Draw => {
                [0.0, 1.0].into_iter().all(|end| informative(self.rate(leads.quantile(end))))
            }
        }
    }

    /// What a playout that ends with `lead` is worth, from 0 to 1.
    #[inline(always)]
    pub fn reward(&self, lead: f32, rng: &mut impl Rng) -> f32 {
        if self.is_drawn {
            u8::from(self.follower().draw(lead, rng.random())).into()
        } else {
            self.rate(lead)
        }
    }

    /// The mean reward of leads that are normally distributed.
    pub fn expected_rate(&self, mean: f32, deviation: f32) -> f32 {
        self.parts.iter().map(|(share, ramp)| share * ramp.expected_rate(mean, deviation)).sum()
    }

    pub fn blurred(&self) -> BlurredWindow {
        BlurredWindow::new(self.parts)
    }

    /// Whether this window has left the middle of `earlier` outside, and so pursues another goal.
    pub fn has_left(&self, earlier: &Self) -> bool {
        matches!(self.follower().rate(earlier.center()), 0.0 | 1.0)
    }

    /// The lead on which the part that follows the score is centred.
    pub fn center(&self) -> f32 {
        self.follower().lead_at(0.5)
    }

    /// The ends of that part.
    pub fn ends(&self) -> [f32; 2] {
        [0.0, 1.0].map(|rate| self.follower().lead_at(rate))
    }

    pub fn mean_rate(&self, leads: &Histogram) -> f32 {
        leads.mean_of(|lead| self.rate(lead))
    }

    fn follower(&self) -> Ramp {
        self.parts[1].1
    }

    #[inline(always)]
    fn rate(&self, lead: f32) -> f32 {
        self.parts.iter().map(|(share, ramp)| share * ramp.rate(lead)).sum()
    }

    fn single(params: WindowParams, ramp: Ramp) -> Self {
        let is_drawn = params.kind == WindowKind::Draw;
        Self { parts: [(0.0, ramp), (1.0, ramp), (0.0, ramp)], is_drawn }
    }

    /// Matoh's window, in which the leads from `worst` to `best` have informative rates.
    fn holding(params: WindowParams, worst: f32, best: f32) -> Self {
        let width = (best - worst) / (INFORMATIVE.end() - INFORMATIVE.start());
        Self::single(params, Ramp::new(worst.midpoint(best), width / 2.0))
    }

    /// The blend that does not shift.
    fn on_komi(params: WindowParams, side: f32, half_width: f32) -> Self {
        Self::blend(params, side, half_width, Ramp::new(0.0, half_width))
    }

    fn blend(params: WindowParams, side: f32, half_width: f32, follower: Ramp) -> Self {
        let narrow = 1.0 - params.score_share;
        let parts = [
            // The part that stays on komi keeps greed from losing a won game.
            (narrow * (1.0 - params.shift_share), Ramp::new(0.0, half_width)),
            (narrow * params.shift_share, follower),
            (params.score_share, Ramp::new(0.0, 2.0 * side)),
        ];
        Self { parts, is_drawn: false }
    }

    fn fit_blend(params: WindowParams, fit_input: FitInput<'_>) -> Self {
        let FitInput { leads, side, unsettled, own_sign, style } = fit_input;
        let deviation = leads.spread();
        let half_width = (params.width * deviation).min(side / 2.0).min(unsettled / 8.0);
        let rate = Self::on_komi(params, side, half_width).mean_rate(leads);

        // As the board settles, a player who is behind returns to komi, or it would settle for a
        // tidy loss. But not if next to no playout wins.
        let own_rate = 0.5 + own_sign * (rate - 0.5);
        let openness = (5.0 * unsettled / (side * side)).min(1.0);
        let can_win = leads.mean_of(|lead| f32::from(own_sign * lead > 0.0)) > NO_CHANCE;
        let kept = if own_rate < 0.5 && can_win { openness } else { 1.0 };
        // A safe player's ramp has to stay narrow, or it would not bend near the likely score.
        let widens = own_rate > *INFORMATIVE.end() && style != PlayStyle::Safe;
        let reach = if widens { params.lead_width * half_width.max(1.0) } else { half_width };
        let centered_on = |center| Self::blend(params, side, half_width, Ramp::new(center, reach));

        if style == PlayStyle::Safe {
            return centered_on(leads.quantile(0.5) - own_sign * SAFE_SHIFT * deviation);
        } else if INFORMATIVE.contains(&rate) {
            return centered_on(0.0);
        }

        // Bisect for the smallest shift that brings the leader's rate down far enough.
        let leader = (rate - 0.5).signum();
        let (mut short, mut far) =
            (0.0, leads.quantile(f64::from(leader.max(0.0))) + leader * reach);
        for _ in 0..16 {
            let center = f32::midpoint(short, far);
            if leader * (centered_on(center).mean_rate(leads) - 0.5) > LOPSIDED_RATE - 0.5 {
                short = center;
            } else {
                far = center;
            }
        }
        centered_on(far * kept)
    }
}
