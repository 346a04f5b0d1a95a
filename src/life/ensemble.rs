//! Estimates by the local search, on all threads.

use std::sync::Arc;

use super::answer::{Fate, Outcome};
use super::budget::Budget;
use super::frame::Frame;
use super::search::{Candidate, Ending, LocalSearch, local_search};
use super::sets::{PointSet, Target, overlap};
use crate::config::Config;
use crate::error::Result;
use crate::go::{Color, Move, Point, scramble};
use crate::policy::model::Model;

/// Simulations between two looks at the clock.
const ROUND: u64 = 32;
/// Games from which a result is read.
const SAMPLES: usize = 64;
/// A line goes on for as long as its moves have so many visits.
const LINE_VISITS: f32 = 40.0;
const LONGEST_LINE: usize = 11;
/// Moves are ranked by their value less this over the root of their visits.
const CAUTION: f32 = 3.0;
/// A move whose value is within this of the best may be as good.
pub const AS_GOOD: f32 = 0.08;

/// A search for each thread. They share nothing, and vote on the first move.
pub struct Ensemble {
    searches: Vec<Box<dyn LocalSearch>>,
    pub region: PointSet,
}

impl Ensemble {
    pub fn new(frame: &Frame, config: &Config, model: &Arc<Model>, bytes: usize) -> Self {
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
        let searches = (0..threads).map(search).collect();
        Self { searches, region: frame.region }
    }

    /// Searches the position after `moves` for so many `playouts` on each thread.
    pub fn search(
        &mut self,
        first: Color,
        moves: &[Move],
        playouts: u64,
        budget: &Budget,
    ) -> Result<()> {
        let run = |search: &mut Box<dyn LocalSearch>| {
            for _ in (0..playouts.div_ceil(ROUND)).take_while(|_| !budget.is_spent()) {
                search.run(first, moves, ROUND);
                budget.spend(ROUND);
            }
        };
        budget.pool.run(&mut self.searches, run).map(drop)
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
        candidates.retain(|candidate| !candidate.retakes_ko && candidate.mv != Move::Pass);
        // A move that was found late has the best value before it has the most visits.
        let lower_bound = |mv: &Candidate| mv.value - CAUTION / (mv.visits + mv.prior).sqrt();
        candidates.sort_by(|a, b| lower_bound(b).total_cmp(&lower_bound(a)));
        candidates
    }

    /// The same, but a mere forcing move gives way to its follow-up, if that does as well without it.
    pub fn ranked(&mut self, first: Color) -> Vec<Candidate> {
        let mut candidates = self.candidates(first);
        if let Some(&best) = candidates.first()
            && let Some(&follow_up) = self.line(first, best.mv).get(2)
            && let Some(index) = candidates.iter().position(|it| it.mv == follow_up)
            && candidates[index].value >= best.value - AS_GOOD
            && candidates[index].visits >= LINE_VISITS
            && !self.line(first, follow_up).contains(&best.mv)
        {
            candidates[..=index].rotate_right(1);
        }
        candidates
    }

    /// The best first stone, if there is one.
    pub fn best(&mut self, first: Color) -> Option<Candidate> {
        self.candidates(first).first().copied()
    }

    /// That move as a line.
    pub fn opening(&mut self, first: Color) -> Vec<Move> {
        self.best(first).map(|best| best.mv).into_iter().collect()
    }

    /// Tells the searches that `mv` is worth no more than `ceiling`.
    pub fn limit(&mut self, first: Color, mv: Move, ceiling: f32) {
        self.searches.iter_mut().for_each(|search| search.limit(first, mv, ceiling));
    }

    /// The move that is preferred in the position with this `hash`, if it has been searched.
    pub fn hint(&self, hash: u64, mover: Color) -> Option<Point> {
        self.searches[0].hint(hash, mover)
    }

    /// How games of good moves end after `moves`.
    pub fn endings(&mut self, first: Color, moves: &[Move]) -> Vec<Ending> {
        (0..SAMPLES).map(|_| self.searches[0].sample(first, moves)).collect()
    }

    /// What most likely becomes of `target` after these `moves`.
    pub fn fate(&mut self, Target { color, stones }: Target, first: Color, moves: &[Move]) -> Fate {
        let region = self.region;
        let fate = |Ending { areas, threatener }: Ending| {
            let (own, shared) = (areas[color as usize], region - areas[0] - areas[1]);
            let outcome = match threatener {
                Some(_) => Outcome::Ko,
                None if !overlap(own, stones) => Outcome::Dies,
                None if overlap((own & stones).flood(own).dilate(), shared) => Outcome::Seki,
                None => Outcome::Lives,
            };
            Fate { outcome, ko_taker: threatener.map(|color| !color) }
        };
        let mut fates: Vec<_> = self.endings(first, moves).into_iter().map(fate).collect();
        fates.sort_by_key(|fate| fate.rung(color));
        fates[SAMPLES / 2]
    }

    /// `mv` and the most visited answers, up to a pass or a ko threat.
    pub fn line(&mut self, first: Color, mv: Move) -> Vec<Move> {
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
