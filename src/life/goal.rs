//! One guess at what a problem asks: a group to be saved or captured.

use super::answer::Fate;
use super::budget::Budget;
use super::ensemble::Ensemble;
use super::proof::Proof;
use super::prover::Allowance;
use super::stake::Stake;
use crate::go::{Color, Move};

/// The search is taken to be fighting over a group if moving first changes its chances by this much.
const LEAST_SWING: f32 = 0.2;
/// What is left of the chance that the search has missed a move, once the group is proven settled.
const SETTLED: f32 = 0.05;

pub struct Goal {
    pub stake: Stake,
    pub proof: Proof,
    /// One for each move that has been the search's best.
    claims: Vec<Claim>,
}

/// The most that the search has expected of a first move.
#[derive(Clone, Copy)]
struct Claim {
    mv: Move,
    fate: Fate,
    value: f32,
}

/// How likely each of the `goals` is to be what the problem asks.
pub fn shares(goals: &[Goal]) -> Vec<f32> {
    let squares: Vec<_> = goals.iter().map(|goal| goal.promise().powi(2)).collect();
    let total = squares.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    squares.iter().map(|square| square / total).collect()
}

impl Goal {
    pub fn new(stake: Stake, proof: Proof) -> Self {
        Self { stake, proof, claims: Vec::new() }
    }

    /// Lets the solver `read` for as long as so many `playouts`, with the advice of `search`.
    pub fn prove<T>(
        &mut self,
        playouts: u64,
        search: &Ensemble,
        budget: &Budget,
        read: impl FnOnce(&mut Proof, &mut Allowance) -> T,
    ) -> T {
        let hint = |hash, mover| search.hint(hash, mover);
        budget.prove(playouts, &hint, |allowance| read(&mut self.proof, allowance))
    }

    /// Reads on with `first` starting.
    pub fn deepen(&mut self, first: Color, playouts: u64, search: &mut Ensemble, budget: &Budget) {
        if playouts == 0 || self.proof.known(first).is_some() {
            return;
        }
        let likely = self.likely_fate(first, search);
        self.prove(playouts, search, budget, |proof, allowance| {
            proof.prover.deepen(first, likely, allowance);
            proof.fate(first, likely.outcome, allowance)
        });
    }

    /// What a move gets instead, if the solver doubts its claim.
    fn shortfall(&self, first: Color, &Claim { mv, fate, .. }: &Claim) -> Option<Fate> {
        let likely = self.proof.prover.nearest_likely(first, &[mv], fate);
        let is_worse = fate.is_better_than(likely, first, self.stake.target.color);
        (is_worse && likely.outcome != fate.outcome).then_some(likely)
    }

    /// What the search expects if `first` starts, as far as the solver agrees.
    pub fn likely_fate(&self, first: Color, search: &mut Ensemble) -> Fate {
        let best = search.opening(first);
        self.corrected(first, &best, search.fate(self.stake.target, first, &best))
    }

    /// The fate if `first` starts, given that the search expects this `guess` after the `best` move.
    pub fn corrected(&self, first: Color, best: &[Move], guess: Fate) -> Fate {
        let prover = &self.proof.prover;
        let likely = prover.nearest_likely(first, &[], prover.nearest_likely(first, best, guess));
        self.proof.known(first).unwrap_or(likely)
    }

    /// If the search's best move for `first` is meant to decide this group, the solver checks that
    /// it does.
    pub fn check_search(
        &mut self,
        first: Color,
        playouts: u64,
        search: &mut Ensemble,
        budget: &Budget,
    ) {
        let Some(best) = search.best(first).filter(|_| self.swing() >= LEAST_SWING) else { return };
        let (mv, value, target) = (best.mv, best.value, self.stake.target);
        let mut fate = search.fate(target, first, &[mv]);
        // The search cannot tell well who takes a ko first, so it claims only the worse of the two.
        fate.ko_taker = fate.ko_taker.map(|_| !first);
        let claim = Claim { mv, fate, value };
        let size = |it: &Claim| (it.fate.worth(first, target.color), it.value);
        match self.claims.iter_mut().find(|earlier| earlier.mv == mv) {
            Some(earlier) if size(earlier) < size(&claim) => *earlier = claim,
            Some(_) => {}
            None => self.claims.push(claim),
        }
        let prover = &self.proof.prover;
        let expected = prover.nearest_likely(first, &[mv], prover.aim(first, fate));
        self.prove(playouts, search, budget, |proof, allowance| {
            proof.prover.gets(first, &[mv], expected, allowance)
        });
        self.correct_search(first, search);
    }

    /// Lowers the search's value of each move that falls short of its claim, so that the search
    /// turns to other moves.
    fn correct_search(&self, first: Color, search: &mut Ensemble) {
        let passing = search.best(!first).map_or(0.0, |other| -other.value);
        let worth = |fate: Fate| fate.worth(first, self.stake.target.color);
        let gain = |claim: &Claim| (claim.value - passing) / worth(claim.fate).max(0.5);
        // What the whole group is worth, in the units of the search.
        let whole = self.claims.iter().map(gain).fold(0.0, f32::max);
        for claim in &self.claims {
            let ceiling = self.shortfall(first, claim).map(|fate| passing + whole * worth(fate));
            search.limit(first, claim.mv, ceiling.unwrap_or(f32::MAX));
        }
    }

    /// Whether it is proven what happens with either side first.
    pub fn is_read(&self) -> bool {
        Color::BOTH.iter().all(|&first| self.proof.known(first).is_some())
    }

    /// Whether it is proven that no move matters to it.
    pub fn is_settled(&self) -> bool {
        self.is_read() && self.swing() == 0.0
    }

    /// Whether it is proven to live even if the attacker starts.
    pub fn is_safe(&self) -> bool {
        let owner = self.stake.target.color;
        self.proof.known(!owner) == Some(Fate::best_for(owner, owner))
    }

    /// How likely it is that the problem is about this group, in stones that the move may decide.
    pub fn promise(&self) -> f32 {
        // A group that is proven settled gives way to one in doubt, but not to the wall round it.
        let oversight = self.stake.oversight * if self.is_read() { SETTLED } else { 1.0 };
        self.swing().max(oversight) * self.stake.weight()
    }

    /// By how much the group's chance to survive is better if its owner starts.
    fn swing(&self) -> f32 {
        let survival = |first: Color| match self.proof.known(first) {
            Some(fate) => fate.worth(self.stake.target.color, self.stake.target.color),
            None => self.stake.survival[first as usize],
        };
        survival(self.stake.target.color) - survival(!self.stake.target.color)
    }
}
