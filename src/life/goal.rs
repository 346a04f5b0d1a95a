//! One guess at what a problem asks: a group to be saved or captured.

use super::answer::{Fate, Outcome};
use super::budget::Budget;
use super::ensemble::Ensemble;
use super::proof::Proof;
use super::prover::Allowance;
use super::stake::Stake;
use crate::go::{Color, Move};

pub struct Goal {
    pub stake: Stake,
    pub proof: Proof,
    /// The first moves that the search thought to work, and the solver has refuted.
    refuted: Vec<Move>,
}

impl Goal {
    pub fn new(stake: Stake, proof: Proof) -> Self {
        Self { stake, proof, refuted: Vec::new() }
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

    /// Reads on with `first` starting. A problem has a solution, so the solver looks for one even
    /// where the search sees none.
    pub fn deepen(&mut self, first: Color, playouts: u64, search: &Ensemble, budget: &Budget) {
        let guess = self.aim(first).outcome;
        self.prove(playouts, search, budget, |proof, allowance| {
            proof.fate(first, guess, allowance)
        });
    }

    /// If the search's best move for `first` is meant to decide this group, the solver tries to
    /// refute it. Then the search values it no higher than a ko, and so turns to other moves.
    pub fn check_search(
        &mut self,
        first: Color,
        playouts: u64,
        search: &mut Ensemble,
        budget: &Budget,
    ) {
        let (Some(best), aim) = (search.best(first), self.aim(first)) else { return };
        if self.refuted.contains(&best.mv)
            || self.swing() < 0.5
            || search.fate(self.stake.target, first, &[best.mv]) != aim
        {
            return;
        }
        let works = self.prove(playouts, search, budget, |proof, allowance| {
            proof.prover.gets(first, &[best.mv], aim, allowance)
        });
        if works == Some(false) {
            let passing = search.best(!first).map_or(0.0, |other| -other.value);
            search.limit(first, best.mv, best.value.midpoint(passing));
            self.refuted.push(best.mv);
        }
    }

    /// Whether it is proven what happens with either side first.
    pub fn is_read(&self) -> bool {
        Color::BOTH.iter().all(|&first| self.proof.known(first).is_some())
    }

    /// Whether it is proven to live even if the attacker starts.
    pub fn is_safe(&self) -> bool {
        let owner = self.stake.target.color;
        self.proof.known(!owner) == Some(self.aim(owner))
    }

    /// How likely it is that the problem is about this group, in stones that the move may decide.
    pub fn promise(&self) -> f32 {
        // A group that is proven settled gives way to one in doubt, but not to the wall round it.
        let oversight = self.stake.oversight * if self.is_read() { 0.25 } else { 1.0 };
        self.swing().max(oversight) * self.stake.weight()
    }

    pub fn aim(&self, player: Color) -> Fate {
        Fate::best_for(player, self.stake.target.color)
    }

    /// By how much the group's chance to survive is better if its owner starts.
    fn swing(&self) -> f32 {
        let survival = |first: Color| match self.proof.known(first).map(|fate| fate.outcome) {
            Some(Outcome::Dies) => 0.0,
            Some(Outcome::Ko) => 0.5,
            Some(Outcome::Seki) => 0.9,
            Some(Outcome::Lives) => 1.0,
            None => self.stake.survival[first as usize],
        };
        survival(self.stake.target.color) - survival(!self.stake.target.color)
    }
}
