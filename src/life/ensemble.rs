//! Readings by the local search.

use std::sync::Arc;

use super::budget::Budget;
use super::frame::Frame;
use super::search::{Candidate, Ending, LocalSearch, local_search};
use super::stake::Target;
use super::{Outcome, Reading, Refutation};
use crate::config::Config;
use crate::error::Result;
use crate::go::{Color, Move, scramble};
use crate::life::prover::{Fate, PointSet};
use crate::platform::threads::Pool;
use crate::policy::model::Model;

/// Simulations between two looks at the clock.
const ROUND: u64 = 64;
/// Games from which a result is read.
const SAMPLES: usize = 64;
/// A line goes on for as long as its moves have so many visits.
const LINE_VISITS: f32 = 40.0;
const LONGEST_LINE: usize = 11;
/// A move that is within this share of the stake of the best is as good.
const AS_GOOD: f32 = 0.08;
/// Moves are ranked by their value less this over the root of their visits.
const CAUTION: f32 = 6.0;

/// A search for each thread. They share nothing, and vote on the first move.
pub struct Ensemble {
    searches: Vec<Box<dyn LocalSearch>>,
    pool: Pool,
    region: PointSet,
    /// First moves that come last, whatever their value.
    ruled_out: Vec<(Color, Move)>,
}

impl Ensemble {
    pub fn new(frame: &Frame, config: &Config, model: &Arc<Model>, bytes: usize) -> Result<Self> {
        let (threads, seed) = (config.thread_count(), scramble(config.seed.unwrap_or(0)));
        let search = |thread| {
            local_search(
                frame,
                Arc::clone(model),
                config.tier(),
                bytes / threads,
                seed ^ thread as u64,
            )
        };
        Ok(Self {
            pool: Pool::new(threads)?,
            searches: (0..threads).map(search).collect(),
            region: frame.region,
            ruled_out: Vec::new(),
        })
    }

    /// Searches the position after `moves` until this `share` of the budget is gone, or for `most`
    /// more playouts.
    pub fn search(
        &mut self,
        first: Color,
        moves: &[Move],
        budget: &Budget,
        share: f64,
        most: u64,
    ) -> Result<()> {
        let end = budget.spent().saturating_add(most);
        let run = move |search: &mut Box<dyn LocalSearch>| {
            while budget.used() < share && budget.spent() < end {
                search.run(first, moves, ROUND);
                budget.spend(ROUND);
            }
        };
        self.pool.run(&mut self.searches, run).map(drop)
    }

    /// The first moves by all the searches together, the best first.
    pub fn candidates(&mut self, first: Color) -> Vec<Candidate> {
        let of_each = self.searches.iter_mut().map(|search| search.candidates(first, &[]));
        let merge = |mut all: Vec<Candidate>, more: Vec<Candidate>| {
            for (sum, other) in all.iter_mut().zip(more) {
                sum.visits += other.visits;
                sum.value += (other.value - sum.value) * other.visits / sum.visits.max(1.0);
            }
            all
        };
        let mut candidates = of_each.reduce(merge).unwrap_or_default();
        candidates.retain(|candidate| !candidate.retakes_ko);
        // A move that was found late has the best value before it has the most visits.
        let lower_bound = |mv: &Candidate| mv.value - CAUTION / (mv.visits + mv.prior).sqrt();
        candidates.sort_by(|a, b| lower_bound(b).total_cmp(&lower_bound(a)));
        candidates.sort_by_key(|candidate| self.ruled_out.contains(&(first, candidate.mv)));
        candidates
    }

    /// Puts the first moves that `fails` names after all the others.
    pub fn rule_out(&mut self, first: Color, fails: impl Fn(Move) -> bool) {
        let moves = self.candidates(first).into_iter().map(|candidate| candidate.mv);
        self.ruled_out.extend(moves.filter(|&mv| fails(mv)).map(|mv| (first, mv)));
    }

    /// Rules out the best move if it is only a forcing move: one that is answered, and followed by a
    /// move that does as well without it. The search goes on until `share` is gone, to test that.
    pub fn skip_forcing_move(&mut self, first: Color, budget: &Budget, share: f64) -> Result<()> {
        let Some(best) = self.candidates(first).first().copied() else { return Ok(()) };
        let Some(&follow_up) = self.line(first, best.mv).get(2) else { return Ok(()) };
        if !self.candidates(first).iter().any(|candidate| candidate.mv == follow_up) {
            return Ok(());
        }
        let value = self.value_after(first, follow_up, budget, share)?;
        let is_as_good = value.is_some_and(|value| value >= best.value - AS_GOOD);
        if is_as_good
            && !self.line(first, follow_up).contains(&best.mv)
            && !self.ruled_out.contains(&(first, follow_up))
        {
            self.rule_out(first, |mv| mv != follow_up);
        }
        Ok(())
    }

    /// What `mv` is worth to `first`, by a search of its own until `share` is gone, if that tells.
    pub fn value_after(
        &mut self,
        first: Color,
        mv: Move,
        budget: &Budget,
        share: f64,
    ) -> Result<Option<f32>> {
        self.search(first, &[mv], budget, share, u64::MAX)?;
        let answers = self.searches[0].candidates(first, &[mv]).into_iter();
        let answer = answers.max_by(|a, b| a.visits.total_cmp(&b.visits));
        Ok(answer.filter(|answer| answer.visits >= LINE_VISITS).map(|answer| -answer.value))
    }

    /// The best first move that is a stone, if there is one.
    pub fn best_stone(&mut self, first: Color) -> Option<Move> {
        self.candidates(first).into_iter().map(|best| best.mv).find(|&mv| mv != Move::Pass)
    }

    /// How games of good moves end after `moves`.
    pub fn endings(&mut self, first: Color, moves: &[Move]) -> Vec<Ending> {
        (0..SAMPLES).map(|_| self.searches[0].sample(first, moves)).collect()
    }

    /// The likeliest fate of `group` if `first` starts with the best move.
    pub fn best_fate(&mut self, group: Target, first: Color) -> Fate {
        let best = self.best_stone(first);
        self.fate(group, first, best.as_slice())
    }

    /// The fight if `first` starts it, and gets `fate`. `needs_move` says whether a pass would not.
    pub fn reading(
        &mut self,
        group: Target,
        first: Color,
        fate: Fate,
        needs_move: bool,
    ) -> Reading {
        let mut candidates = self.candidates(first);
        candidates.retain(|candidate| candidate.mv != Move::Pass);
        let best = candidates.first().copied();
        let mut works = |candidate: &Candidate, best: Candidate| {
            candidate.mv == best.mv
                || candidate.value >= best.value - AS_GOOD
                    && candidate.visits >= best.visits / 10.0
                    && self.fate(group, first, &[candidate.mv]) == fate
        };
        candidates
            .retain(|candidate| best.is_some_and(|best| needs_move && works(candidate, best)));
        let moves = candidates.iter().map(|candidate| candidate.mv).collect();
        let line = best.map(|best| self.line(first, best.mv)).unwrap_or_default();
        let (result, ko_taker) = Outcome::of(fate, group.color);
        Reading { first, result, ko_taker, proven: false, moves, has_all_moves: false, line }
    }

    /// What comes of `mv`, if that is worse for its player than `best`.
    pub fn refutation(
        &mut self,
        group: Target,
        first: Color,
        mv: Move,
        best: Fate,
    ) -> Option<Refutation> {
        let fate = self.fate(group, first, &[mv]);
        let is_worse = if first == group.color { fate < best } else { fate > best };
        let (result, ko_taker) = Outcome::of(fate, group.color);
        is_worse.then(|| Refutation {
            mv,
            result,
            ko_taker,
            proven: false,
            line: self.line(first, mv),
        })
    }

    /// The likeliest fate of `group` after these `moves`.
    pub fn fate(&mut self, group: Target, first: Color, moves: &[Move]) -> Fate {
        let region = self.region;
        let fate = |Ending { areas, threatener }: Ending| {
            let (kept, shared) =
                (areas[group.color as usize] & group.stones, region - areas[0] - areas[1]);
            match threatener {
                Some(color) if color == group.color => Fate::KoAttackerFirst,
                Some(_) => Fate::KoDefenderFirst,
                None if 2 * kept.len() <= group.stones.len() => Fate::Dies,
                None if (kept.flood(areas[group.color as usize]).dilate() & shared).is_empty() => {
                    Fate::Lives
                }
                None => Fate::Seki,
            }
        };
        let mut fates: Vec<_> = self.endings(first, moves).into_iter().map(fate).collect();
        fates.sort();
        fates[SAMPLES / 2]
    }

    /// `mv` and the most visited answers, up to a pass or a ko threat.
    fn line(&mut self, first: Color, mv: Move) -> Vec<Move> {
        let mut line = vec![mv];
        while line.len() < LONGEST_LINE {
            let answers = self.searches[0].candidates(first, &line).into_iter();
            let Some(best) = answers.max_by(|a, b| a.visits.total_cmp(&b.visits)) else { break };
            // The first answer is shown even if it was read only briefly.
            let needed = if line.len() == 1 { 1.0 } else { LINE_VISITS };
            if best.mv == Move::Pass || best.retakes_ko || best.visits < needed {
                break;
            }
            line.push(best.mv);
        }
        line
    }
}
