//! Which stones live, from the ownership that playouts give.

use std::sync::Arc;

use super::ownership::{run_playouts, search};
use crate::go::{Color, Game, Point, Position};
use crate::life::{Outcome, prove_group};
use crate::policy::model::Model;
use crate::search::Ownership;
use crate::tactics::solver::certain_statuses;

const PLAYOUTS: usize = 600;
const MIN_PLAYOUTS: usize = 24;
/// If fewer playouts than this agree on a chain, a search reads it out.
pub const BEYOND_DOUBT: f32 = 0.85;
/// A point that a colour gets in this share of the playouts which the opponent begins is its own.
const SURE: f32 = 0.75;
/// How many doubtful chains get a try at a proof, and its nodes. Each takes up to about 30 ms.
const MAX_PROOFS: usize = 4;
const PROOF_NODES: u64 = 10_000;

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

/// What becomes of each chain if the game is played out. It depends on the stones alone.
#[derive(Clone, Debug)]
pub struct ChainStatuses {
    pub(super) chains: Vec<(Status, Vec<Point>)>,
    pub ownership: Ownership,
    /// The two halves of `ownership`: with Black moving first, and with White.
    by_first_mover: [Ownership; 2],
}

impl ChainStatuses {
    /// By playouts. Where they leave a doubt on a board that is mostly settled, by a search and
    /// by the solver for life and death.
    pub fn of(position: &Position, model: &Arc<Model>) -> Self {
        let [mut results, more] = run_playouts(position, model, PLAYOUTS);
        let halves = [results.ownership.clone(), more.ownership.clone()];
        results.merge(&more);
        let is_doubtful = |(_, stone)| {
            let share = |owner| results.ownership.share(stone, Some(owner));
            Color::BOTH.into_iter().all(|owner| share(owner) < BEYOND_DOUBT)
        };
        if results.ownership.unsettled() <= position.size().area() * 2 / 3
            && position.stones().any(is_doubtful)
            && let Ok(searched) = search(position, model)
        {
            let doubtful = position.stones().filter(|&stone| is_doubtful(stone)).map(|it| it.1);
            return Self::from_ownership(position, searched).proven(
                position,
                model,
                doubtful.collect(),
            );
        }
        Self::from_ownership(position, halves)
    }

    /// By playouts alone, and by fewer of them if there is less than a quarter of a second to
    /// spend on a move. Otherwise it differs from [`Self::of`] only where there is doubt.
    pub fn roughly(position: &Position, model: &Model, seconds: f64) -> Self {
        let playouts = ((4.0 * seconds * PLAYOUTS as f64) as usize).clamp(MIN_PLAYOUTS, PLAYOUTS);
        let halves = run_playouts(position, model, playouts).map(|results| results.ownership);
        Self::from_ownership(position, halves)
    }

    pub(super) fn from_ownership(position: &Position, by_first_mover: [Ownership; 2]) -> Self {
        let mut ownership = by_first_mover[0].clone();
        ownership.merge(&by_first_mover[1]);
        let (certain, mut dead) = (certain_statuses(position), Vec::new());
        for chain in position.blocks() {
            if let Some(color) = position.at(chain[0]) {
                let held_by = |owner| ownership.mean_share(&chain, Some(owner));
                let lives = certain.iter().find(|it| it.0 == chain[0]).map(|it| it.1);
                if !lives.unwrap_or(held_by(color) >= held_by(!color)) {
                    dead.extend(chain);
                }
            }
        }
        let statuses = Self { chains: Vec::new(), ownership, by_first_mover };
        Self { chains: statuses.chains_given(position, &dead), ..statuses }
    }

    /// With the largest of the chains that hold `doubtful` stones decided by a proof, if they are
    /// enclosed and it makes no difference who moves first.
    fn proven(self, position: &Position, model: &Model, doubtful: Vec<Point>) -> Self {
        let (game, mut dead) = (Game::starting_from(position), self.stones(Status::Dead));
        let mut chains: Vec<_> = self.chains.iter().map(|chain| &chain.1).collect();
        chains.retain(|chain| doubtful.contains(&chain[0]));
        chains.sort_by_key(|chain| std::cmp::Reverse(chain.len()));
        for chain in chains.into_iter().take(MAX_PROOFS) {
            let Some(group) = prove_group(&game, chain[0], model, PROOF_NODES) else { continue };
            // The proof takes the stones round the group to be alive.
            let is_safe =
                |&stone: &Point| self.ownership.share(stone, position.at(stone)) >= BEYOND_DOUBT;
            if group.attack.result >= Outcome::Seki {
                dead.retain(|stone| !chain.contains(stone));
            } else if group.defense.result == Outcome::Dies && group.wall.iter().all(is_safe) {
                dead.extend(chain);
            }
        }
        Self { chains: self.chains_given(position, &dead), ..self }
    }

    pub fn stones(&self, status: Status) -> Vec<Point> {
        let chains = self.chains.iter().filter(|chain| chain.0 == status);
        chains.flat_map(|chain| chain.1.iter().copied()).collect()
    }

    /// Whether most playouts leave `point` to nobody, as they do the shared liberties of a seki.
    pub fn is_shared(&self, point: Point) -> bool {
        self.ownership.share(point, None) > 0.5
    }

    /// Whether `color` mostly gets `point` even if the opponent moves first.
    pub(super) fn is_sure_of(&self, point: Point, color: Color) -> bool {
        self.by_first_mover[!color as usize].share(point, Some(color)) > SURE
    }

    /// How much of these `points` goes to `color` if it moves first.
    pub(super) fn share_moving_first(&self, points: &[Point], color: Color) -> f32 {
        self.by_first_mover[color as usize].mean_share(points, Some(color))
    }

    /// Whether the chain of `stone` mostly lives if its owner moves first.
    pub(super) fn can_be_saved(&self, position: &Position, stone: Point) -> bool {
        let saves = |color| self.share_moving_first(&position.block(stone), color) > 0.5;
        position.at(stone).is_some_and(saves)
    }

    /// Whether it mostly dies if the opponent does.
    pub(super) fn can_be_killed(&self, position: &Position, stone: Point) -> bool {
        let kills = |color: Color| self.share_moving_first(&position.block(stone), !color) > 0.5;
        position.at(stone).is_some_and(kills)
    }

    /// Every chain with its status, if these stones are the `dead` ones. A living chain is in seki
    /// if one of its liberties is shared, or if it has an eye in common with such a chain.
    pub(super) fn chains_given(
        &self,
        position: &Position,
        dead: &[Point],
    ) -> Vec<(Status, Vec<Point>)> {
        let (size, cleared) = (position.size(), position.without(dead));
        let blocks = position.blocks().into_iter().filter(|block| position.at(block[0]).is_some());
        let status = |chain: &[Point]| match dead.contains(&chain[0]) {
            true => Status::Dead,
            false => Status::Alive,
        };
        let mut chains: Vec<_> = blocks.map(|chain| (status(&chain), chain)).collect();
        let owners = cleared.owners();
        let is_eye = |&at: &Point| cleared.at(at).is_none() && owners[size.index(at)].is_some();
        let mut shared: Vec<_> =
            size.points().filter(|&at| cleared.at(at).is_none() && self.is_shared(at)).collect();
        while let Some(liberty) = shared.pop() {
            for (status, chain) in chains.iter_mut().filter(|chain| chain.0 == Status::Alive) {
                if size.neighbors(liberty).any(|near| chain.contains(&near)) {
                    *status = Status::Seki;
                    shared.extend(cleared.border(chain).into_iter().filter(is_eye));
                }
            }
        }
        chains
    }
}
