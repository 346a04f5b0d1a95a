//! The problems in a game: positions in which the next move provably decides a group.

use std::cell::LazyCell;
use std::collections::HashSet;

use serde::Serialize;

use super::answer::{Fate, Outcome, Solution};
use super::budget::Budget;
use super::fight::{Fight, room};
use super::proof::Proof;
use super::prover::Allowance;
use super::sets::{PointSet, StoneSets, overlap, points_of, reach, set_of};
use crate::config::Config;
use crate::go::{Color, Game, Move};
use crate::platform::threads::Pool;
use crate::search::Stop;
use crate::tactics::fight::FightAdvice;

/// Fewer stones than this make no problem.
const FEWEST_STONES: usize = 4;
/// The quick reader of fights takes a wall's life for granted, so it proves nothing. But where it
/// sees a move that cannot wait within so many nodes, a proof is tried first and so many times longer.
const GLANCE_NODES: u32 = 300;
const FAVOUR: u64 = 32;
/// A group with more room than this is hardly ever proven to die.
const MOST_ROOM: usize = 8;
/// A problem is rare, so once there is one its other moves and its lines get this much more work.
const EFFORT_TO_EXPLAIN: u64 = 2000;
/// Each position is first read for as long as so many playouts, and in each later round four times
/// as long.
const FIRST_EFFORT: u64 = 50;
/// The nodes from which a proof is of intermediate difficulty, and those from which it is hard.
const INTERMEDIATE_NODES: u64 = 100;
const HARD_NODES: u64 = 2000;

/// How much reading a problem takes, by the size of its proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Difficulty {
    /// A few moves show it.
    Easy,
    /// It takes several variations.
    Intermediate,
    /// It takes many.
    Hard,
}

/// A position of a game in which one move decides a group, by proof with either side first.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// How many of the game's moves lead to the position.
    pub after: usize,
    /// The move that was played next.
    pub played: Move,
    /// Whether that move works. If not, it is the solution's refutation.
    pub found: bool,
    /// How much reading it takes.
    pub difficulty: Difficulty,
    /// The group, the moves that work and the main line.
    #[serde(flatten)]
    pub solution: Solution,
}

/// An enclosed group near the play.
struct Suspect {
    after: usize,
    mover: Color,
    played: Move,
    fight: Fight,
    is_likely: bool,
}

/// The problems of `game` in their order. More time finds harder ones.
pub fn find_problems(game: &Game, config: &Config, stop: Stop) -> Vec<Finding> {
    // One thread, so that the size of a proof, and with it the difficulty, is always the same.
    let budget = Budget::new(config, Pool::SINGLE, stop);
    let table_bytes = (config.memory as usize).saturating_mul(1 << 20);
    let (mut suspects, mut findings, mut effort) = (suspects(game), Vec::new(), FIRST_EFFORT);
    suspects.sort_by_key(|suspect| !suspect.is_likely);
    while !suspects.is_empty() && !budget.is_spent() {
        suspects.retain(|suspect| {
            let effort = if suspect.is_likely { FAVOUR * effort } else { effort };
            let answer = (!budget.is_spent()).then(|| suspect.read(table_bytes, effort, &budget));
            answer.flatten().map(|finding| findings.extend(finding)).is_none()
        });
        effort = effort.saturating_mul(4).min(u32::MAX.into());
    }
    findings.sort_by_key(|finding| finding.after);
    let is_new = |finding: &&Finding| !findings.iter().any(|earlier| finding.continues(earlier));
    findings.iter().filter(is_new).cloned().collect()
}

impl Finding {
    /// Whether this only follows up a problem that its player has just got right.
    fn continues(&self, earlier: &Self) -> bool {
        let [stones, before] = [self, earlier].map(|it| set_of(&it.solution.group.stones));
        self.found && earlier.found && earlier.after + 2 == self.after && overlap(stones, before)
    }
}

/// For each position, the enclosed groups that its last two moves or its next one come near. Stones
/// that were set up are all new in the first position.
fn suspects(game: &Game) -> Vec<Suspect> {
    let (moves, mut game, mut suspects) = (game.moves(), game.clone(), Vec::new());
    while let Some((mover, played)) = game.undo() {
        let (after, sets) = (game.moves().len(), StoneSets::new(game.position()));
        let recent = moves[after.saturating_sub(2)..=after].iter().filter_map(|it| it.1.point());
        let changed = if after == 0 { sets.board } else { PointSet::of_points(recent) };
        let mut chains: Vec<_> = sets.each_chain(reach(changed, 2, sets.board)).collect();
        chains.retain(|&chain| {
            sets.liberties(chain.stones).len() > 1 && room(&sets, chain) <= MOST_ROOM
        });
        let at_stake =
            LazyCell::new(|| set_of(&FightAdvice::new(&game, mover, GLANCE_NODES).at_stake));
        chains.sort_by_key(|chain| chain.stones.len());
        while let Some(largest) = chains.pop() {
            let fight = Fight::open(&game, largest, PointSet::EMPTY);
            let group = fight.home & sets.of(largest.color);
            chains.retain(|chain| !overlap(chain.stones, group));
            if group.len() >= FEWEST_STONES && 2 * largest.stones.len() >= FEWEST_STONES {
                let is_likely = overlap(largest.stones, *at_stake);
                suspects.push(Suspect { after, mover, played, fight, is_likely });
            }
        }
    }
    suspects.reverse();
    // A problem that nobody touches counts once for each player.
    let mut seen = HashSet::new();
    suspects.retain(|Suspect { mover, played, fight, .. }| {
        let stones = Color::BOTH.map(|color| points_of(fight.home.dilate() & fight.sets.of(color)));
        let is_tried = overlap(fight.home, PointSet::of_points(played.point().into_iter()));
        seen.insert((*mover as usize, stones)) || is_tried
    });
    suspects
}

impl Suspect {
    /// `None` if it takes more reading, and `Some(None)` if it is no problem.
    fn read(&self, table_bytes: usize, effort: u64, budget: &Budget) -> Option<Option<Finding>> {
        let mut proof = Proof::new(self.fight.clone(), table_bytes);
        let (fate, nodes, [attacked, defended]) =
            budget.prove(effort, &|_, _| None, |allowance| {
                let (nodes, owner) = (allowance.nodes, self.fight.target.color);
                let fate =
                    proof.fate(self.mover, Fate::best_for(self.mover, owner).outcome, allowance)?;
                Some((fate, nodes - allowance.nodes, proof.both_fates(allowance)?))
            })?;
        if attacked.outcome == defended.outcome || attacked.outcome >= Outcome::Seki {
            return Some(None);
        }
        let difficulty = match nodes {
            HARD_NODES.. => Difficulty::Hard,
            INTERMEDIATE_NODES.. => Difficulty::Intermediate,
            _ => Difficulty::Easy,
        };
        let explain =
            |allowance: &mut Allowance| self.explain(&mut proof, fate, difficulty, allowance);
        budget.prove(effort + EFFORT_TO_EXPLAIN, &|_, _| None, explain)
    }

    /// The same for a problem whose `fate` the mover can bring about.
    fn explain(
        &self,
        proof: &mut Proof,
        fate: Fate,
        difficulty: Difficulty,
        allowance: &mut Allowance,
    ) -> Option<Option<Finding>> {
        let Self { after, mover, played, .. } = *self;
        let nodes_each = allowance.nodes / 4;
        let found = proof.prover.gets(mover, &[played], fate, allowance)?;
        let mut refutations = Vec::new();
        if !found {
            refutations.push(proof.refutation(mover, played, allowance)?);
        }
        let own = proof.reading(mover, &[played], nodes_each, allowance)?;
        // One move that works is enough to show that the other player could decide it too.
        let other = proof.reading(!mover, &[], nodes_each / 16, allowance)?;
        let Some(&best) = own.moves.first() else { return Some(None) };
        let solution = proof.solution(best, own, other, refutations);
        Some(Some(Finding { after, played, found, difficulty, solution }))
    }
}
