//! From a problem to its solution, by one loop that deepens until the time is up.

use std::sync::Arc;

use super::answer::Solution;
use super::budget::Budget;
use super::ensemble::Ensemble;
use super::explain::Explanation;
use super::fight::Fight;
use super::frame::Frame;
use super::goal::{Goal, shares};
use super::problem::Problem;
use super::proof::Proof;
use super::sets::{PointSet, StoneSets, Target, overlap};
use super::stake::Survey;
use super::vote::ranked;
use crate::config::Config;
use crate::error::{Error, Result};
use crate::go::Color;
use crate::platform::threads::Pool;
use crate::policy::model::Model;
use crate::search::Stop;

/// The playouts of the first round. Each round is longer than the last by a quarter.
const FIRST_ROUND: u64 = 1500;
/// The least share of a round that goes to the solver, and the most.
const PROOF_SHARES: [f32; 2] = [0.6, 0.85];
/// Of what the likeliest goal gets, the most that goes into checking the search's best move.
const CHECK_SHARE: f32 = 0.6;
/// The share of the budget that is kept for explaining the answer.
const RESERVE: f64 = 0.1;
/// How many unproven groups are taken up at a time, and how many groups are kept in all.
const OPEN_GOALS: usize = 3;
const MOST_GOALS: usize = 6;

const NOTHING_AT_STAKE: &str = "no group is at stake: none is enclosed or in danger";

pub fn solve(
    problem: &Problem,
    config: &Config,
    model: &Arc<Model>,
    stop: Stop,
) -> Result<Solution> {
    let (named, region) = (problem.named_group()?, problem.named_region()?);
    let frame = Frame::new(&problem.game, named, region);
    if frame.region.is_empty() {
        return Err(Error::Invalid(NOTHING_AT_STAKE.into()));
    }
    let mut budget = Budget::new(config, Pool::new(config.thread_count())?, stop);
    budget.reserve = RESERVE;
    let quarter_memory = (config.memory as usize).saturating_mul(1 << 18);
    let search = Ensemble::new(&frame, config, model, quarter_memory);
    let (goals, table_bytes) = (Vec::new(), quarter_memory / MOST_GOALS * 3);
    let mut solver = Solver { problem, named, region, budget, table_bytes, search, goals };
    let mut round = FIRST_ROUND;
    while solver.deepen(round)? {
        round += round / 4;
    }
    solver.solution()
}

struct Solver<'a> {
    problem: &'a Problem,
    /// The group and the region that the user chose.
    named: Option<Target>,
    region: Option<PointSet>,
    budget: Budget,
    table_bytes: usize,
    /// A search of the whole fight, in which every stone counts.
    search: Ensemble,
    /// The likeliest first.
    goals: Vec<Goal>,
}

impl Solver<'_> {
    /// Reads for about so many more `playouts` on each thread, and says whether to go on.
    fn deepen(&mut self, playouts: u64) -> Result<bool> {
        let for_proofs = (self.proof_share() * playouts as f32) as u64;
        self.search_on(playouts - for_proofs)?;
        self.update_goals();
        self.prove_on(for_proofs);
        self.goals.sort_by(|a, b| b.promise().total_cmp(&a.promise()));
        if self.is_answered() {
            // What has just been proven may raise a new question.
            self.update_goals();
        }
        Ok(!self.is_answered() && !self.budget.is_spent())
    }

    fn search_on(&mut self, playouts: u64) -> Result<()> {
        let (own, for_other) = (self.problem.to_play, playouts / 4);
        let mut for_own = playouts - for_other;
        // The search gives a second opinion on the solver's move, and so learns of it.
        let favourite = ranked(own, &self.goals, &mut self.search).first().map(|it| it.mv);
        if let Some(mv) = favourite.filter(|&mv| self.search.opening(own) != [mv]) {
            self.search.search(own, &[mv], for_own / 2, &self.budget)?;
            for_own /= 2;
        }
        self.search.search(own, &[], for_own, &self.budget)?;
        self.search.search(!own, &[], for_other, &self.budget)
    }

    /// Shares out the work among the goals that are not yet proven.
    fn prove_on(&mut self, for_proofs: u64) {
        let (own, shares) = (self.problem.to_play, shares(&self.goals));
        let goals = self.goals.iter_mut().zip(shares).enumerate();
        let open: Vec<_> =
            goals.filter(|(_, (goal, share))| !goal.is_read() && *share > 0.0).collect();
        let total: f32 = open.iter().map(|(_, (_, share))| share).sum();
        for (rank, (goal, share)) in open {
            let mut playouts = (for_proofs as f32 * share / total) as u64;
            if rank == 0 && goal.proof.known(own).is_none() {
                let (spent, for_check) =
                    (self.budget.spent(), (CHECK_SHARE * playouts as f32) as u64);
                goal.check_search(own, for_check, &mut self.search, &self.budget);
                let threads = self.budget.pool.threads() as u64;
                playouts = playouts.saturating_sub((self.budget.spent() - spent) / threads);
            }
            let (for_own, for_other) = match goal.proof.known(own) {
                None => (playouts - playouts / 8, playouts / 8),
                Some(_) => (0, playouts),
            };
            goal.deepen(own, for_own, &mut self.search, &self.budget);
            goal.deepen(!own, for_other, &mut self.search, &self.budget);
        }
    }

    /// The solver gets the more, the clearer it is that the problem is about one enclosed group.
    /// Otherwise the search of the whole fight is the better judge.
    fn proof_share(&self) -> f32 {
        let is_shut_in = self.goals.first().is_some_and(|goal| goal.stake.is_shut_in());
        let certainty = if is_shut_in { shares(&self.goals)[0] } else { 0.0 };
        PROOF_SHARES[0] + certainty * (PROOF_SHARES[1] - PROOF_SHARES[0])
    }

    /// Whether the likeliest goal is proven, and no other could overtake it. A problem has a move that
    /// matters, so a settled group is the answer only if there are no other stones to read.
    fn is_answered(&self) -> bool {
        if self.goals.first().is_some_and(Goal::is_settled) {
            return self.goals.iter().all(|goal| goal.is_read() || goal.stake.looks_safe());
        }
        let leading = self.goals.first().map_or(0.0, Goal::promise);
        let is_rival = |goal: &Goal| goal.stake.weight() >= leading && goal.stake.is_in_danger();
        self.goals.first().is_none_or(Goal::is_read)
            && self.goals.iter().all(|goal| goal.is_read() || !is_rival(goal))
    }

    /// Takes the search's latest view of the groups.
    fn update_goals(&mut self) {
        let endings = Color::BOTH.map(|first| {
            let best = self.search.opening(first);
            self.search.endings(first, &best)
        });
        let game = &self.problem.game;
        let sets = StoneSets::new(game.position());
        let survey = Survey::new(sets, self.search.region, &endings);
        // A proof starts again if the search has come to doubt stones that it takes to be safe.
        self.goals
            .retain(|goal| self.region.is_some() || !overlap(goal.proof.wall(), survey.doubtful));
        for goal in &mut self.goals {
            goal.stake = survey.stake(goal.stake.target, goal.stake.stones);
        }
        let mut stakes = match self.named {
            Some(target) => vec![survey.stake(target, target.stones)],
            None => survey.stakes(),
        };
        stakes.truncate(OPEN_GOALS + self.goals.iter().filter(|goal| goal.is_read()).count());
        // A group that lives if any of its chains does may still lose one of them.
        for goal in self.goals.iter().filter(|goal| self.named.is_none() && goal.is_safe()) {
            let chains = sets.each_chain(goal.stake.target.stones);
            stakes.extend(chains.map(|chain| survey.stake(chain, chain.stones)));
        }
        stakes.retain(|stake| self.goals.iter().all(|goal| !goal.stake.is_like(stake)));
        for stake in stakes {
            let fight = match self.region {
                Some(region) => Fight::within(game, stake.target, region),
                None => Fight::open(game, stake.target, survey.doubtful),
            };
            self.goals.push(Goal::new(stake, Proof::new(fight, self.table_bytes)));
        }
        self.goals.sort_by(|a, b| b.promise().total_cmp(&a.promise()));
        self.goals.truncate(MOST_GOALS);
    }

    fn solution(mut self) -> Result<Solution> {
        let own = self.problem.to_play;
        self.budget.reserve = 0.0;
        let effort = (self.budget.spent() / 100).max(FIRST_ROUND);
        let rankings = [own, !own].map(|first| ranked(first, &self.goals, &mut self.search));
        let goal = self.goals.first_mut().ok_or_else(|| Error::Invalid(NOTHING_AT_STAKE.into()))?;
        Explanation { goal, search: &mut self.search, budget: &self.budget, effort }
            .solution(own, rankings)
    }
}
