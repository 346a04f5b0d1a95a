//! Which stones live, from the ownership that playouts give.

use std::sync::Arc;

use super::ownership::{run_playouts, search};
use crate::go::{Color, Point, Position};
use crate::policy::model::Model;
use crate::search::Ownership;

const PLAYOUTS: usize = 600;
const MIN_PLAYOUTS: usize = 24;
/// If fewer playouts than this agree on a chain, a search reads it out.
pub const BEYOND_DOUBT: f32 = 0.85;

/// Whether a chain stays on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// It stays.
    Alive,
    /// It comes off before the count.
    Dead,
    /// It stays because neither side can fill the liberties that they share.
    Seki,
}

/// What becomes of each chain. It depends on the stones alone.
#[derive(Clone, Debug)]
pub struct ChainStatuses {
    pub(super) chains: Vec<(Status, Vec<Point>)>,
    pub ownership: Ownership,
}

impl ChainStatuses {
    /// By playouts, and by a search where they leave a doubt on a board that is mostly settled.
    pub fn of(position: &Position, model: &Arc<Model>) -> Self {
        let playouts = run_playouts(position, model, PLAYOUTS);
        let is_doubtful = |(_, stone)| {
            [Color::Black, Color::White]
                .iter()
                .all(|&owner| playouts.ownership.share(stone, Some(owner)) < BEYOND_DOUBT)
        };
        if playouts.ownership.unsettled() <= position.size().area() * 2 / 3
            && position.stones().any(is_doubtful)
            && let Ok(ownership) = search(position, model, &playouts.leads)
        {
            return Self::from_ownership(position, ownership);
        }
        Self::from_ownership(position, playouts.ownership)
    }

    /// By playouts alone, and by fewer of them if there is less than a quarter of a second to
    /// spend on a move. Otherwise it differs from [`Self::of`] only where there is doubt.
    pub fn roughly(position: &Position, model: &Model, seconds: f64) -> Self {
        let playouts = ((4.0 * seconds * PLAYOUTS as f64) as usize).clamp(MIN_PLAYOUTS, PLAYOUTS);
        Self::from_ownership(position, run_playouts(position, model, playouts).ownership)
    }

    pub(super) fn from_ownership(position: &Position, ownership: Ownership) -> Self {
        let mut chains = Vec::new();
        for chain in position.blocks() {
            if let Some(color) = position.at(chain[0]) {
                let held_by = |owner| ownership.mean_share(&chain, Some(owner));
                let is_dead = held_by(!color) > held_by(color);
                chains.push((if is_dead { Status::Dead } else { Status::Alive }, chain));
            }
        }
        let mut statuses = Self { chains, ownership };
        statuses.mark_seki(&position.without(&statuses.stones(Status::Dead)));
        statuses
    }

    pub fn stones(&self, status: Status) -> Vec<Point> {
        let chains = self.chains.iter().filter(|chain| chain.0 == status);
        chains.flat_map(|chain| chain.1.iter().copied()).collect()
    }

    /// A living chain is in seki if playouts leave one of its liberties to nobody, or if it shares
    /// an eye with such a chain.
    fn mark_seki(&mut self, cleared: &Position) {
        let mut shared: Vec<Point> = (cleared.size().points())
            .filter(|&point| cleared.at(point).is_none() && self.ownership.share(point, None) > 0.5)
            .collect();
        while let Some(liberty) = shared.pop() {
            for (status, chain) in self.chains.iter_mut().filter(|chain| chain.0 == Status::Alive) {
                if cleared.size().neighbors(liberty).any(|near| chain.contains(&near)) {
                    *status = Status::Seki;
                    let is_eye = |&point: &Point| {
                        cleared.at(point).is_none()
                            && cleared.owner(&cleared.block(point)).is_some()
                    };
                    shared.extend(cleared.border(chain).into_iter().filter(is_eye));
                }
            }
        }
    }
}
