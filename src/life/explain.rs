//! From what has been read of a goal to a solution: the moves that work, the lines, and why other
//! moves fail.

use super::answer::{Fate, Reading, Refutation, Solution};
use super::budget::{Budget, NODES_A_PLAYOUT};
use super::ensemble::{AS_GOOD, Ensemble};
use super::goal::Goal;
use super::search::Candidate;
use super::sets::points_of;
use crate::error::Result;
use crate::go::{Color, Move};

const MOST_REFUTATIONS: usize = 4;

pub struct Explanation<'a> {
    pub goal: &'a mut Goal,
    pub search: &'a mut Ensemble,
    pub budget: &'a Budget,
    /// The most playouts for any one question.
    pub effort: u64,
}

impl Explanation<'_> {
    /// The first moves come ranked for the player who is `to_play`, and for the other.
    pub fn solution(
        &mut self,
        to_play: Color,
        [ranked, ranked_for_other]: [Vec<Candidate>; 2],
    ) -> Result<Solution> {
        let mut own = self.reading(to_play, &ranked);
        let mut other = self.reading(!to_play, &ranked_for_other);
        reconcile(&mut own, &mut other, self.goal.stake.target.color);
        let refutations = self.refutations(&own, &ranked)?;
        let best = own.moves.first().copied().or(ranked.first().map(|best| best.mv));
        let has_proof = own.proven || other.proven;
        let mut solution =
            self.goal.proof.solution(best.unwrap_or(Move::Pass), own, other, refutations);
        if !has_proof {
            solution.group.region = points_of(self.search.region);
        }
        Ok(solution)
    }

    fn reading(&mut self, first: Color, ranked: &[Candidate]) -> Reading {
        let likely: Vec<_> = ranked.iter().map(|candidate| candidate.mv).collect();
        let nodes_each = NODES_A_PLAYOUT * self.effort;
        let proven =
            self.goal.prove(4 * self.effort, self.search, self.budget, |proof, allowance| {
                proof.reading(first, &likely, nodes_each, allowance)
            });
        // If the group seems to need no move, a proof that some move suffices is beside the point.
        let otherwise = self.goal.likely_fate(!first, self.search);
        let is_apt = |reading: &Reading| {
            reading.result != otherwise.outcome
                || reading.has_all_moves
                || reading.moves.first() == likely.first()
        };
        proven.filter(is_apt).unwrap_or_else(|| self.estimated_reading(first, ranked, otherwise))
    }

    fn estimated_reading(
        &mut self,
        first: Color,
        ranked: &[Candidate],
        otherwise: Fate,
    ) -> Reading {
        let (goal, search) = (&mut *self.goal, &mut *self.search);
        let best: Vec<_> = ranked.iter().take(1).map(|best| best.mv).collect();
        let target = goal.stake.target;
        let by_search = search.fate(target, first, &best);
        let fate = goal.corrected(first, &best, by_search);
        // A rival of the best move counts only if the solver has not overruled the search.
        let mut works = |it: &&Candidate| {
            let is_rival =
                it.value >= ranked[0].value - AS_GOOD && it.visits >= ranked[0].visits / 10.0;
            let mut fate_after = |moves: &[Move]| {
                goal.proof.prover.nearest_likely(first, moves, search.fate(target, first, moves))
            };
            it.mv == ranked[0].mv || is_rival && by_search == fate && fate_after(&[it.mv]) == fate
        };
        let needs_move = fate.is_better_than(otherwise, first, target.color);
        let moves = ranked.iter().filter(|it| needs_move && works(it)).map(|it| it.mv).collect();
        let line = best.first().map(|&best| search.line(first, best)).unwrap_or_default();
        let Fate { outcome: result, ko_taker } = fate;
        Reading { first, result, ko_taker, proven: false, moves, has_all_moves: false, line }
    }

    /// A wrong move is tempting if it is made in or beside the group's home, and the learned prior
    /// likes it or the search took long to refute it.
    fn refutations(&mut self, own: &Reading, ranked: &[Candidate]) -> Result<Vec<Refutation>> {
        let home = points_of(self.goal.proof.fight.home);
        let mut tempting = ranked.to_vec();
        tempting.retain(|wrong| {
            let is_near = wrong.mv.point().is_some_and(|point| home.contains(&point));
            is_near && !own.moves.is_empty() && !own.moves.contains(&wrong.mv)
        });
        let appeal = |wrong: &Candidate| wrong.prior * (1.0 + wrong.visits);
        tempting.sort_by(|a, b| appeal(b).total_cmp(&appeal(a)));
        let best = own.fate();
        let mut refutations = Vec::new();
        for wrong in tempting.iter().take(MOST_REFUTATIONS) {
            let refutation = self.result_of(own, wrong.mv)?;
            let fate = Fate { outcome: refutation.result, ko_taker: refutation.ko_taker };
            if best.is_better_than(fate, own.first, self.goal.stake.target.color) {
                refutations.push(refutation);
            }
        }
        Ok(refutations)
    }

    fn result_of(&mut self, own: &Reading, mv: Move) -> Result<Refutation> {
        let (first, effort) = (own.first, if own.proven { self.effort } else { 0 });
        let proven = self.goal.prove(effort, self.search, self.budget, |proof, allowance| {
            proof.refutation(first, mv, allowance)
        });
        if let Some(refutation) = proven {
            return Ok(refutation);
        }
        self.search.search(first, &[mv], self.effort / 2, self.budget)?;
        let Fate { outcome: result, ko_taker } =
            self.search.fate(self.goal.stake.target, first, &[mv]);
        Ok(Refutation { mv, result, ko_taker, proven: false, line: self.search.line(first, mv) })
    }
}

/// To start cannot be worse than to wait. If it seems so, then the `other` player's reading is the
/// wrong one, unless it is proven, since it has had the least time. And where the two agree, an
/// estimate names no move.
fn reconcile(own: &mut Reading, other: &mut Reading, owner: Color) {
    if other.fate().is_better_than(own.fate(), own.first, owner) {
        let (right, wrong) = if other.proven { (&*other, &mut *own) } else { (&*own, &mut *other) };
        (wrong.result, wrong.ko_taker) = (right.result, right.ko_taker);
    }
    if own.fate() == other.fate() {
        [own, other].into_iter().filter(|it| !it.proven).for_each(|it| it.moves.clear());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::answer::Outcome::{Dies, Lives, Seki};

    #[test]
    fn an_owner_who_starts_never_does_worse_than_one_who_waits() {
        let reading = |first, result, proven| {
            let (moves, line) = (Vec::new(), Vec::new());
            Reading { first, result, ko_taker: None, proven, moves, has_all_moves: false, line }
        };
        for (results, is_proven, expected) in [
            ([Dies, Seki], false, [Dies, Dies]),
            ([Dies, Seki], true, [Seki, Seki]),
            ([Lives, Dies], true, [Lives, Dies]),
        ] {
            let mut own = reading(Color::Black, results[0], false);
            let mut other = reading(Color::White, results[1], is_proven);
            reconcile(&mut own, &mut other, Color::Black);
            assert_eq!([own.result, other.result], expected);
        }
    }
}
