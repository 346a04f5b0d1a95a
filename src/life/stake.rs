//! Which groups a problem may be about.

use super::fight::{OPEN_ROOM, room, safe_stones};
use super::search::Ending;
use super::sets::{PointSet, StoneSets, Target, overlap, reach, union};
use crate::go::Color;

/// A chain whose chance to survive is below this, with either side first, is in doubt.
const SURE: f32 = 0.7;
/// Chains within so many steps are one group, if their chances differ by less than this in all.
const GROUP_STEPS: usize = 3;
const SAME_FATE: f32 = 0.7;
/// How likely it is that the search has missed a move that decides a group: one that is shut in,
/// one that has room, and one that looks safe.
const OVERSIGHT_SHUT_IN: f32 = 0.4;
const OVERSIGHT_OPEN: f32 = 0.08;
const OVERSIGHT_SAFE: f32 = 0.001;

/// A chain, and its chances to survive.
#[derive(Clone, Copy)]
struct Chain {
    target: Target,
    attacked: f32,
    defended: f32,
}

/// A group whose fate may depend on the next move.
#[derive(Clone, Copy)]
pub struct Stake {
    /// Its main chains. The loss of a small one does not decide it.
    pub target: Target,
    pub stones: PointSet,
    /// Its chance to survive if each colour starts.
    pub survival: [f32; 2],
    /// The chance that the search has missed a move that decides it.
    pub oversight: f32,
}

impl Stake {
    /// About its number of stones. A problem is seldom about a single one.
    pub fn weight(&self) -> f32 {
        self.stones.len() as f32 - 0.7
    }

    pub fn is_shut_in(&self) -> bool {
        self.oversight == OVERSIGHT_SHUT_IN
    }

    pub fn looks_safe(&self) -> bool {
        self.oversight == OVERSIGHT_SAFE
    }

    pub fn is_in_danger(&self) -> bool {
        self.is_shut_in() || self.survival.iter().any(|&chance| chance < SURE)
    }

    /// Whether the two targets have most of their stones in common.
    pub fn is_like(&self, other: &Self) -> bool {
        let [own, other] = [self.target.stones, other.target.stones];
        2 * (own & other).len() > (own | other).len()
    }
}

/// What the search expects of each chain.
pub struct Survey {
    sets: StoneSets,
    chains: Vec<Chain>,
    /// The stones that the search sees die at times.
    pub doubtful: PointSet,
    safe: PointSet,
}

impl Survey {
    /// `endings` are those with Black first, and with White first.
    pub fn new(sets: StoneSets, region: PointSet, endings: &[Vec<Ending>; 2]) -> Self {
        let chain = |target @ Target { color, stones }: Target| {
            let [attacked, defended] = [!color, color].map(|first| {
                let endings = &endings[first as usize];
                let kept = endings.iter().map(|it| (it.areas[color as usize] & stones).len());
                kept.sum::<usize>() as f32 / (endings.len() * stones.len()) as f32
            });
            Chain { target, attacked, defended }
        };
        let chains: Vec<_> = sets.each_chain(region).map(chain).collect();
        let in_doubt = chains.iter().filter(|chain| chain.attacked.min(chain.defended) < SURE);
        let doubtful = union(in_doubt.map(|chain| chain.target.stones));
        Self { sets, chains, doubtful, safe: safe_stones(&sets, PointSet::EMPTY, doubtful) }
    }

    /// The groups near enemy stones, the likeliest subject of a problem first.
    pub fn stakes(&self) -> Vec<Stake> {
        let mut chains = self.chains.clone();
        chains.sort_by_key(|chain| chain.target.stones.len());
        let mut stakes = Vec::new();
        while let Some(largest) = chains.pop() {
            let (color, members) = (largest.target.color, self.take_group(largest, &mut chains));
            let each = || members.iter().map(|chain| chain.target.stones);
            let main = union(each().filter(|chain| 2 * chain.len() > largest.target.stones.len()));
            if overlap(reach(union(each()), 2, self.sets.board), self.sets.of(!color)) {
                stakes.push(self.stake(Target { color, stones: main }, union(each())));
            }
        }
        let weight = |stake: &Stake| {
            (stake.survival[0] - stake.survival[1]).abs().max(stake.oversight) * stake.weight()
        };
        stakes.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        stakes
    }

    /// The `target` as the main part of a group with these `stones`.
    pub fn stake(&self, target: Target, stones: PointSet) -> Stake {
        let members =
            || self.chains.iter().filter(|chain| overlap(chain.target.stones, target.stones));
        let survival = Color::BOTH.map(|first| {
            let chance =
                |chain: &Chain| if first == target.color { chain.defended } else { chain.attacked };
            let kept = members().map(|chain| chance(chain) * chain.target.stones.len() as f32);
            kept.sum::<f32>() / target.stones.len() as f32
        });
        let oversight = if overlap(stones, self.safe) {
            OVERSIGHT_SAFE
        } else if room(&self.sets, Target { stones, ..target }) >= OPEN_ROOM {
            OVERSIGHT_OPEN
        } else {
            OVERSIGHT_SHUT_IN
        };
        Stake { target, stones, survival, oversight }
    }

    /// `first`, and those of the `chains` that are linked to it and share its fate.
    fn take_group(&self, first: Chain, chains: &mut Vec<Chain>) -> Vec<Chain> {
        let (color, mut members) = (first.target.color, vec![first]);
        let mut next = 0;
        while let Some(member) = members.get(next) {
            let near =
                reach(member.target.stones, GROUP_STEPS, self.sets.board - self.sets.of(!color));
            members.extend(chains.extract_if(.., |chain| {
                let gap = (chain.attacked - first.attacked).abs()
                    + (chain.defended - first.defended).abs();
                let is_safe = |chain: &Chain| overlap(chain.target.stones, self.safe);
                overlap(chain.target.stones, near)
                    && gap < SAME_FATE
                    && is_safe(chain) == is_safe(&first)
            }));
            next += 1;
        }
        members
    }
}
