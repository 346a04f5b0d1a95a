//! Who gets each point if the game is played out, with each colour moving first.
//!
//! Playouts say so for most points. Where they leave a doubt, a tree search and the life-and-death
//! solver read further. History, komi, settings and the board's orientation have no part in it, so
//! the same stones always give the same evidence.

use std::cell::Cell;
use std::sync::Arc;

use super::orientation::Orientation;
use crate::config::Config;
use crate::error::Result;
use crate::go::{Color, Game, Point, Position, Size};
use crate::life::{Outcome, prove_group};
use crate::platform::threads::Pool;
use crate::policy::model::Model;
use crate::search::tree::Tree;
use crate::search::window::PlayStyle;
use crate::search::{
    Ownership, Search, SearchOptions, SearchParams, SearchPosition, StepLimits, kernel,
};
use crate::tactics::solver::certain_statuses;

/// A point is settled if this share of the playouts agree on it.
const SETTLED: f32 = 0.9;
/// The playouts for a verdict, and the fewest that are run however short the time is.
const PLAYOUTS: usize = 600;
const MIN_PLAYOUTS: usize = 16;
/// A search's simulations times the empty points, which is about a tenth of a second's work.
const SEARCH_EFFORT: usize = 150_000;
/// A search has at most this many simulations. A board under 9x9 gets fewer, by its area.
const MAX_SIMULATIONS: usize = 3000;
const TREE_MB: u32 = 8;
/// How many doubtful chains get a try at a proof, and its nodes. Each takes up to about 30 ms.
const MAX_PROOFS: usize = 4;
const PROOF_NODES: u64 = 10_000;

thread_local! {
    /// Each thread keeps its tree for the next verdict. To free and allocate so large a block every
    /// time would leave gaps in the heap, and the process would grow over many games.
    static TREE: Cell<Option<Tree>> = const { Cell::new(None) };
}

#[derive(Clone, Debug)]
pub struct Evidence {
    size: Size,
    points: Vec<PointEvidence>,
}

#[derive(Clone, Copy, Debug, Default)]
struct PointEvidence {
    /// For each first mover, the chance of each colour to get the point.
    chances: [[f32; 2]; 2],
    /// Whether its stone is in a group of which a proof says that the first move decides.
    is_at_stake: bool,
}

impl Evidence {
    /// All that can be found in about a second. Verdicts use the `seed` 0.
    pub fn full(position: &Position, model: &Arc<Model>, seed: u64) -> Self {
        Self::in_any_orientation(position, |position| {
            let mut evidence = Self::of_playouts(position, model, PLAYOUTS, seed);
            let doubtful = evidence.doubtful_chains(position);
            if !doubtful.is_empty() {
                // Without the memory for a tree, the playouts stand.
                _ = evidence.read_by_search(position, model, seed);
                evidence.read_by_proofs(position, &doubtful);
            }
            evidence
        })
    }

    /// By playouts alone, and by fewer if a move has less than a quarter of a second.
    pub fn rough(position: &Position, model: &Model, seconds: f64) -> Self {
        let playouts = ((4.0 * seconds * PLAYOUTS as f64) as usize).clamp(MIN_PLAYOUTS, PLAYOUTS);
        Self::in_any_orientation(position, |it| Self::of_playouts(it, model, playouts, 0))
    }

    /// The chance that `owner` gets `point` if `first` moves first.
    pub fn chance(&self, point: Point, owner: Color, first: Color) -> f32 {
        self.points[self.size.index(point)].chances[first as usize][owner as usize]
    }

    /// From -1 if `point` is sure to be White's to 1 if it is sure to be Black's, if `first` moves
    /// first.
    pub fn balance_after(&self, point: Point, first: Color) -> f32 {
        self.chance(point, Color::Black, first) - self.chance(point, Color::White, first)
    }

    /// The same, whoever moves first.
    pub fn balance(&self, point: Point) -> f32 {
        Color::BOTH.map(|first| self.balance_after(point, first)).iter().sum::<f32>() / 2.0
    }

    /// The chance that the `chain` of `color` is not captured if `first` moves first.
    pub fn survival(&self, chain: &[Point], color: Color, first: Color) -> f32 {
        let balance: f32 = chain.iter().map(|&stone| self.balance_after(stone, first)).sum();
        0.5 + color.sign() * balance / (2 * chain.len()) as f32
    }

    /// Whether `point` mostly stays nobody's, as the shared liberties of a seki do.
    pub fn is_shared(&self, point: Point) -> bool {
        self.points[self.size.index(point)].chances.as_flattened().iter().sum::<f32>() < 1.0
    }

    /// Whether one colour gets `point` nearly always, whoever moves first. The owner's first move
    /// counts too, since playouts can make the same blunder with it every time.
    pub fn is_settled(&self, point: Point) -> bool {
        let gets = |owner| Color::BOTH.iter().all(|&it| self.chance(point, owner, it) >= SETTLED);
        Color::BOTH.into_iter().any(gets)
    }

    pub fn is_at_stake(&self, stone: Point) -> bool {
        self.points[self.size.index(stone)].is_at_stake
    }

    /// The chains that are not settled, the largest first.
    pub fn doubtful_chains(&self, position: &Position) -> Vec<(Color, Vec<Point>)> {
        let mut chains = chains(position);
        chains.retain(|(color, chain)| {
            let [one, other] = Color::BOTH.map(|first| self.survival(chain, *color, first));
            one.min(other) < SETTLED && one.max(other) > 1.0 - SETTLED
        });
        chains.sort_by_key(|(_, chain)| std::cmp::Reverse(chain.len()));
        chains
    }

    /// Gathers the evidence on the board's canonical form, and turns it back.
    fn in_any_orientation(position: &Position, gather: impl Fn(&Position) -> Self) -> Self {
        let (form, ways) = Orientation::canonical(position);
        let found = gather(&form);
        let turned_back = |point| {
            let mean = |first, owner| {
                let chance = |way: &Orientation| {
                    found.chance(way.point(point), way.color(owner), way.color(first))
                };
                ways.iter().map(chance).sum::<f32>() / ways.len() as f32
            };
            PointEvidence {
                chances: Color::BOTH.map(|first| Color::BOTH.map(|owner| mean(first, owner))),
                is_at_stake: ways.iter().any(|way| found.is_at_stake(way.point(point))),
            }
        };
        Self { size: position.size(), points: position.size().points().map(turned_back).collect() }
    }

    fn of_playouts(position: &Position, model: &Model, playouts: usize, seed: u64) -> Self {
        let (size, game, config) =
            (position.size(), Game::starting_from(position), Config::default());
        let ownership = Color::BOTH.map(|first| {
            let kernel = kernel(&game, first, &SearchOptions::default(), config.tier());
            let seed = 2 * seed + first as u64;
            kernel.run_playouts(model, config.playout_params(), playouts / 2, seed).ownership
        });
        let points = size.points().map(|point| PointEvidence::new(&ownership, point)).collect();
        let mut evidence = Self { size, points };
        for (stone, lives) in certain_statuses(position) {
            let owner = position.at(stone).map(|color| if lives { color } else { !color });
            Color::BOTH.into_iter().for_each(|first| evidence.give(&[stone], owner, first));
        }
        evidence
    }

    /// Replaces what is not settled by the ownership of tree searches in which both colours play
    /// for points. The rest stays, because a search gives up a seki as a ko threat, for one.
    fn read_by_search(&mut self, position: &Position, model: &Arc<Model>, seed: u64) -> Result<()> {
        let empty_points = self.size.area() - position.stones().count();
        let most = MAX_SIMULATIONS * self.size.area().min(81) / 81;
        let simulations = (SEARCH_EFFORT / empty_points.max(1)).min(most) as u64;
        let params = SearchParams { style: PlayStyle::Points, ..Config::default().search_params() };
        let mut ownership = Color::BOTH.map(|_| Ownership::new(self.size));
        for first in Color::BOTH {
            let (game, options) = (
                Game::starting_from(position),
                // Only with this option does every playout count for the ownership.
                SearchOptions { ownership_by_move: true, ..SearchOptions::default() },
            );
            let root = SearchPosition { game, to_move: first, own: first, options };
            let (mut tree, mut previous) =
                (TREE.take().map_or_else(|| Tree::new(TREE_MB), Ok)?, None);
            // The first search only finds the moves that matter. The second goes on in its tree.
            for round in 0..2 {
                let seed = 2 * seed + round;
                let mut search =
                    Search::new(root.clone(), params, Arc::clone(model), tree, previous, seed);
                while search.playouts() < simulations {
                    let max_playouts = simulations - search.playouts();
                    search
                        .step(&Pool::SINGLE, StepLimits { max_playouts, ..Default::default() })?;
                }
                for (_, of_move) in search.results().ownership_by_move.iter().filter(|_| round > 0)
                {
                    ownership[first as usize].merge(of_move);
                }
                let finished = search.finish();
                (tree, previous) = (finished.0, Some(finished.1));
            }
            TREE.set(Some(tree));
        }
        for point in self.size.points() {
            if !self.is_settled(point) && !self.is_shared(point) {
                self.points[self.size.index(point)] = PointEvidence::new(&ownership, point);
            }
        }
        Ok(())
    }

    /// Decides the first few of these `chains` exactly, if they are enclosed.
    fn read_by_proofs(&mut self, position: &Position, chains: &[(Color, Vec<Point>)]) {
        let game = Game::starting_from(position);
        let is_settled = |it: &(Color, Vec<Point>)| self.survival(&it.1, it.0, !it.0) >= SETTLED;
        let settled: Vec<_> =
            self::chains(position).into_iter().filter(is_settled).map(|it| it.1[0]).collect();
        for &(color, ref chain) in chains.iter().take(MAX_PROOFS) {
            let Some(group) = prove_group(&game, chain[0], &settled, PROOF_NODES) else { continue };
            // A proof of death takes the attacker's stones round the group to be alive.
            let is_attackers = |stone: &&Point| position.at(**stone) == Some(!color);
            let lives = |&stone: &Point, owner: Color| {
                position.at(stone) == Some(owner) && self.chance(stone, owner, !owner) >= SETTLED
            };
            let mut killers = position.border(chain);
            killers.retain(|stone| is_attackers(&stone));
            // A weak chain that faces living stones may capture these and still die, as in a nakade.
            let may_die = |stone: &Point| {
                let border = position.border(&position.chain(*stone));
                !lives(stone, !color) && border.iter().any(|near| lives(near, color))
            };
            let is_walled_in = group.wall.iter().filter(is_attackers).all(|it| lives(it, !color))
                && !killers.iter().any(may_die);
            let [attacked, defended] = [&group.attack, &group.defense].map(|it| match it.result {
                Outcome::Dies if is_walled_in => Some(!color),
                result => (result >= Outcome::Seki).then_some(color),
            });
            self.give(chain, attacked, !color);
            self.give(chain, defended, color);
            if defended == Some(!color) {
                // The stones that touch a dead group live, even if it takes a sacrifice to kill it.
                for killer in killers.into_iter().map(|stone| position.chain(stone)) {
                    Color::BOTH.into_iter().for_each(|first| self.give(&killer, defended, first));
                }
            } else if (attacked, defended) == (Some(!color), Some(color)) {
                let members = chains.iter().filter(|(owner, other)| {
                    *owner == color && (other == chain || group.region.contains(&other[0]))
                });
                for &stone in members.flat_map(|(_, member)| member) {
                    self.points[self.size.index(stone)].is_at_stake = true;
                }
            }
        }
    }

    /// Records that `owner`, if there is one, is sure to get these points when `first` moves first.
    fn give(&mut self, points: &[Point], owner: Option<Color>, first: Color) {
        for &point in points.iter().filter(|_| owner.is_some()) {
            self.points[self.size.index(point)].chances[first as usize] =
                Color::BOTH.map(|color| f32::from(Some(color) == owner));
        }
    }
}

impl PointEvidence {
    fn new(by_first_mover: &[Ownership; 2], point: Point) -> Self {
        let chances = |it: &Ownership| Color::BOTH.map(|owner| it.share(point, Some(owner)));
        Self { chances: by_first_mover.each_ref().map(chances), is_at_stake: false }
    }
}

/// Every chain with its colour.
pub fn chains(position: &Position) -> Vec<(Color, Vec<Point>)> {
    position.chains().filter_map(|chain| Some((position.at(chain[0])?, chain))).collect()
}
