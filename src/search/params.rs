//! The constants of a search.

use super::window::{PlayStyle, WindowKind, WindowParams};
use crate::go::Size;
use crate::platform::cpu::Tier;
use crate::policy::playout::PlayoutParams;

/// The sides up to which a board is small, and from which it is large.
const SMALL_AND_LARGE: (f32, f32) = (9.0, 13.0);
/// From 13x13 up, playouts are 50% likelier to answer the last move. A large board offers so many
/// other places that a fight would otherwise be left half finished.
const EXTRA_LOCALITY: f32 = 0.5;
/// Up to 9x9, boosted playouts choose among half as many random points, which wins more games there.
const DRAWS_ON_SMALL_BOARDS: f32 = 0.5;

/// The settings of the same names say what each field means.
#[derive(Clone, Copy)]
pub struct SearchParams {
    pub tier: Tier,
    pub playout: PlayoutParams,
    pub playout_boost: bool,
    pub window: WindowParams,
    pub style: PlayStyle,
    pub prior: bool,
    pub prior_games: f32,
    pub prior_anchor: f32,
    pub prior_wins: f32,
    pub prior_at_root: f32,
    pub prior_deviation: f32,
    pub prior_swing: f32,
    pub prior_on_small_boards: f32,
    pub prune: bool,
    pub ucb: f32,
    pub puct: f32,
    pub ucb_by_prior: bool,
    pub rave: f32,
    pub rave_doubt: f32,
    pub rave_inherited: u32,
    pub expand_after: u32,
    pub widen_after: u32,
    pub width: u32,
    pub local_rewards: bool,
    pub local_radius: u32,
    pub local_start: u32,
    pub local_rave: bool,
    pub virtual_loss: u32,
}

impl SearchParams {
    /// With the values that hold on a board of this size.
    pub(super) fn for_board(self, size: Size) -> Self {
        let largeness = largeness(size);
        let prior_share = largeness + (1.0 - largeness) * self.prior_on_small_boards;
        let locality = self.playout.locality * (1.0 + largeness * EXTRA_LOCALITY);
        let mut playout = PlayoutParams { locality, ..self.playout };
        if self.playout_boost {
            let share = DRAWS_ON_SMALL_BOARDS + (1.0 - DRAWS_ON_SMALL_BOARDS) * largeness;
            playout.draws = (share * playout.draws as f32).ceil() as usize;
            playout.outside_first = true;
        }
        Self {
            playout,
            local_rewards: self.local_rewards
                && self.window.kind == WindowKind::Blend
                && size.area() > 100,
            // Without a prior, no move is more obvious than another.
            widen_after: if self.prior { self.widen_after } else { 0 },
            prior_wins: prior_share * self.prior_wins,
            prior_deviation: prior_share * self.prior_deviation,
            // On a small board a point's disk is nearly everything, so its swing only repeats RAVE.
            prior_swing: largeness * self.prior_swing,
            ..self
        }
    }

    /// Once this `share_used` of the tree's memory is over a quarter, leaves need more visits, up to
    /// sixteen times as many. That keeps room for the lines that a long search turns to late.
    pub(super) fn for_memory(self, share_used: f32) -> Self {
        let quarters = (4.0 * share_used).max(1.0);
        Self { expand_after: (self.expand_after as f32 * quarters * quarters) as u32, ..self }
    }

    pub(super) fn uses_local_scores(&self) -> bool {
        self.prior && self.prior_deviation + self.prior_swing > 0.0
    }
}

/// From 0 for a small board to 1 for a large one.
fn largeness(size: Size) -> f32 {
    let (side, (small, large)) = ((size.area() as f32).sqrt(), SMALL_AND_LARGE);
    ((side - small) / (large - small)).clamp(0.0, 1.0)
}
