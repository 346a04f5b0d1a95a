//! The constants of a search.

use super::window::{PlayStyle, WindowKind, WindowParams};
use crate::go::Size;
use crate::platform::cpu::Tier;
use crate::policy::playout::PlayoutParams;

/// The sides up to which a board is small, and from which it is large.
const SMALL_AND_LARGE: (f32, f32) = (9.0, 13.0);

/// The settings of the same names say what each field means.
#[derive(Clone, Copy)]
pub struct SearchParams {
    pub tier: Tier,
    pub playout: PlayoutParams,
    pub window: WindowParams,
    pub style: PlayStyle,
    pub prior: bool,
    pub prior_games: f32,
    pub prior_anchor: f32,
    pub prior_wins: f32,
    pub prior_deviation: f32,
    pub prior_swing: f32,
    pub prior_on_small_boards: f32,
    pub prune: bool,
    pub ucb: f32,
    pub puct: f32,
    pub ucb_by_prior: bool,
    pub rave: f32,
    pub rave_doubt: f32,
    pub expand_after: u32,
    pub expand_by_deviation: bool,
    pub width: u32,
    pub local_rewards: bool,
    pub local_radius: u32,
    pub local_rave: bool,
    pub virtual_loss: u32,
    pub in_flight: u32,
}

impl SearchParams {
    /// With the prior's weights as they hold on a board of this size.
    pub(super) fn for_board(self, size: Size) -> Self {
        let (side, (small, large)) = ((size.area() as f32).sqrt(), SMALL_AND_LARGE);
        let largeness = ((side - small) / (large - small)).clamp(0.0, 1.0);
        let share = largeness + (1.0 - largeness) * self.prior_on_small_boards;
        Self {
            prior_wins: share * self.prior_wins,
            prior_deviation: share * self.prior_deviation,
            // On a small board a point's disk is nearly everything, so its swing only repeats RAVE.
            prior_swing: largeness * self.prior_swing,
            local_rewards: self.local_rewards
                && self.window.kind == WindowKind::Blend
                && side > 10.0,
            ..self
        }
    }

    pub(super) fn uses_local_scores(&self) -> bool {
        self.prior && self.prior_deviation + self.prior_swing > 0.0
    }
}
