//! Which group a problem is about.

use super::search::Ending;
use crate::go::{Color, Position};
use crate::life::prover::{Enclosure, PointSet, StoneSets};

/// A chain is at stake if moving first raises its chance to survive by this much.
const LEAST_SWING: f32 = 0.3;
/// A chain with this chance to survive, whoever starts, is safe.
const SAFE: f32 = 0.9;
/// One with no more liberties than this may be open to a tesuji that the search has missed.
const FEW_LIBERTIES: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub struct Target {
    pub color: Color,
    pub stones: PointSet,
}

impl Target {
    /// Whether `other` has most of its stones.
    pub fn is_mostly(self, other: Self) -> bool {
        2 * (self.stones & other.stones).len() > self.stones.len()
    }

    /// Whether `other` is a single one of its stones, whose loss is not what a problem is about.
    pub fn can_spare(self, other: Self) -> bool {
        other.stones.len() == 1 && !(self.stones & other.stones).is_empty()
    }
}

/// A chain, and its chances to survive.
struct Chain {
    color: Color,
    stones: PointSet,
    attacked: f32,
    defended: f32,
}

/// What the search expects of each chain.
pub struct Survey<'a> {
    position: &'a Position,
    chains: Vec<Chain>,
}

impl<'a> Survey<'a> {
    /// `endings` are those with Black first, and with White first.
    pub fn new(position: &'a Position, region: PointSet, endings: &[Vec<Ending>; 2]) -> Self {
        let sets = StoneSets::new(position);
        let chain = |color: Color, stones: PointSet| {
            let survival = |endings: &[Ending]| {
                let kept =
                    endings.iter().map(|ending| (ending.areas[color as usize] & stones).len());
                kept.sum::<usize>() as f32 / (endings.len() * stones.len()) as f32
            };
            let [attacked, defended] =
                [!color, color].map(|first| survival(&endings[first as usize]));
            Chain { color, stones, attacked, defended }
        };
        let of = |color| {
            (sets.chains(region) & sets.of(color)).components().map(move |stones| (color, stones))
        };
        let chains =
            Color::BOTH.into_iter().flat_map(of).map(|(color, stones)| chain(color, stones));
        Self { position, chains: chains.collect() }
    }

    /// The largest group whose fate depends on who moves first.
    pub fn unsettled_group(&self) -> Option<Target> {
        let swing = |chain: &Chain| chain.defended - chain.attacked;
        let largest = self.chains.iter().map(swing).fold(0.0, f32::max);
        self.heaviest_group(|chain| match swing(chain) {
            swing if swing >= LEAST_SWING.max(largest / 2.0) => swing,
            _ => 0.0,
        })
    }

    /// The largest group that is walled in by living stones.
    pub fn enclosed_group(&self) -> Option<Target> {
        let sets = StoneSets::new(self.position);
        let group = |chain: &Chain| {
            let enclosure = Enclosure::around(self.position, chain.color, chain.stones, 0)?;
            let is_walled_in = !enclosure.wall().is_empty() && self.believes(&enclosure);
            is_walled_in.then(|| Target {
                color: chain.color,
                stones: enclosure.region & sets.of(chain.color),
            })
        };
        self.chains.iter().filter_map(group).max_by_key(|group| group.stones.len())
    }

    /// The largest group that is in danger, whether or not a move can help it.
    pub fn endangered_group(&self) -> Option<Target> {
        let sets = StoneSets::new(self.position);
        let is_pressed = |chain: &Chain| {
            let beside = chain.stones.dilate();
            (beside & sets.empty()).len() <= FEW_LIBERTIES
                && !(beside & sets.of(!chain.color)).is_empty()
        };
        self.heaviest_group(|chain| SAFE - chain.attacked.min(chain.defended))
            .or_else(|| self.heaviest_group(|chain| is_pressed(chain).into()))
    }

    /// Whether the search agrees that the stones round `enclosure` live.
    pub fn believes(&self, enclosure: &Enclosure) -> bool {
        let wall = enclosure.wall();
        let mut of_wall = self.chains.iter().filter(|chain| !(chain.stones & wall).is_empty());
        of_wall.all(|chain| chain.attacked.min(chain.defended) > 0.5)
    }

    /// Of the groups that chains with a `weight` make with their near friends, the one whose stones
    /// weigh the most.
    fn heaviest_group(&self, weight: impl Fn(&Chain) -> f32) -> Option<Target> {
        let weighed =
            self.chains.iter().map(|chain| (chain, weight(chain) * chain.stones.len() as f32));
        let weighed: Vec<_> = weighed.filter(|&(_, weight)| weight > 0.0).collect();
        let groups = Color::BOTH.into_iter().flat_map(|color| {
            let own = weighed.iter().filter(|(chain, _)| chain.color == color);
            let stones = own.fold(PointSet::EMPTY, |all, (chain, _)| all | chain.stones);
            stones
                .dilate()
                .components()
                .map(move |cluster| Target { color, stones: cluster & stones })
        });
        let total = |group: &Target| -> f32 {
            let members =
                weighed.iter().filter(|(chain, _)| !(chain.stones & group.stones).is_empty());
            members.map(|(_, weight)| weight).sum()
        };
        groups.max_by(|a, b| total(a).total_cmp(&total(b)))
    }
}
