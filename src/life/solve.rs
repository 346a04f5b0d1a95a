//! The steps from a problem to its solution. Each ends when a share of the budget is gone.

use std::sync::Arc;

use super::budget::Budget;
use super::ensemble::Ensemble;
use super::frame::Frame;
use super::proof::{Proof, WIDE};
use super::stake::{Survey, Target};
use super::{GroupStatus, Outcome, Problem, Reading, Refutation, Solution};
use crate::config::Config;
use crate::error::{Error, Result};
use crate::go::{Color, Move, Point};
use crate::life::prover::{Allowance, Enclosure, Fate, PointSet, StoneSets, points_of};
use crate::policy::model::Model;
use crate::search::Stop;

/// The most playouts for each side in the first look at a problem.
const FIRST_LOOK: u64 = 3000;
/// And in the search that checks a proof.
const SECOND_LOOK: u64 = 30_000;
/// The search gets half of the memory. Each of the solver's tables, of which there are three at
/// most, gets an eighth but no more than this.
const LARGEST_TABLE: usize = 128 << 20;
const MOST_REFUTATIONS: usize = 4;
/// The ever wider enclosures that are tried, for [`Enclosure::around`].
const WIDTHS: [usize; 4] = [0, 1, WIDE, 4];
/// An enclosure with more open points than this is solved soon or not at all, so it gets only this
/// share of the budget. So does one beyond the wide one, which only checks that.
const LARGE: (usize, f64) = (17, 0.15);
/// A proof on a narrow enclosure is dropped if the search, which sees the outside, finds a move that
/// is better than the proof's by this share of what is at stake.
const DISPROVING_GAP: f32 = 0.15;

const NOTHING_AT_STAKE: &str = "no group is at stake: none is enclosed or in danger";

pub fn solve(
    problem: &Problem,
    config: &Config,
    model: &Arc<Model>,
    stop: Stop,
) -> Result<Solution> {
    let budget = Budget::new(config, stop);
    let (named, region) = (named_group(problem)?, named_region(problem)?);
    let frame =
        Frame::new(&problem.game, named.map_or(PointSet::EMPTY, |group| group.stones), region);
    if frame.region.is_empty() {
        return Err(Error::Invalid(NOTHING_AT_STAKE.into()));
    }
    let memory = (config.memory as usize).saturating_mul(1 << 20);
    let table_bytes = (memory / 8).min(LARGEST_TABLE);
    let ensemble = Ensemble::new(&frame, config, model, memory / 2)?;
    let (proof, is_narrow) = (None, false);
    let mut solver =
        Solver { problem, model, budget, frame, region, table_bytes, ensemble, proof, is_narrow };
    let group = solver.read(named)?;
    solver.solution(group)
}

fn on_board(problem: &Problem, what: &str, points: &[Point]) -> Result<PointSet> {
    let size = problem.game.size();
    match points.iter().find(|&&point| !size.contains(point)) {
        Some(point) => Err(Error::Invalid(format!("the {what} {point} is off the {size} board"))),
        None => Ok(PointSet::of_points(points.iter().copied())),
    }
}

fn named_region(problem: &Problem) -> Result<Option<PointSet>> {
    let region = on_board(problem, "region's point", &problem.region)?;
    Ok((!region.is_empty()).then_some(region))
}

fn named_group(problem: &Problem) -> Result<Option<Target>> {
    let (game, refuse) = (&problem.game, |why: String| Err(Error::Invalid(why)));
    if game.position().stones().next().is_none() {
        return refuse("there are no stones on the board".into());
    }
    let stones =
        StoneSets::new(game.position()).chains(on_board(problem, "target", &problem.target)?);
    if let Some(empty) = problem.target.iter().find(|&&point| game.stone(point).is_none()) {
        return refuse(format!("there is no stone at the target {empty}"));
    }
    let Some(color) = problem.target.first().and_then(|&stone| game.stone(stone)) else {
        return Ok(None);
    };
    if problem.target.iter().any(|&stone| game.stone(stone) != Some(color)) {
        return refuse("the target's stones are not all of one colour".into());
    }
    Ok(Some(Target { color, stones }))
}

struct Solver<'a> {
    problem: &'a Problem,
    model: &'a Model,
    budget: Budget,
    frame: Frame,
    /// The one that the user chose.
    region: Option<PointSet>,
    table_bytes: usize,
    ensemble: Ensemble,
    proof: Option<Proof>,
    /// Whether the proof ends soon after a gap in the wall, where it favours the attacker.
    is_narrow: bool,
}

/// A try for a proof.
struct Attempt {
    group: Target,
    /// For the widest enclosure that was solved, or else an unfinished one.
    proof: Option<Proof>,
    /// Whether it shows that the first move matters.
    finds_move: bool,
    /// Whether the [`WIDE`] enclosure was solved.
    is_wide: bool,
    /// Whether there is no doubt about the region: the user chose it, or the wall has no gap.
    is_closed: bool,
    /// The first moves that are known to fail in the wider enclosure that was left unsolved.
    refuted: Vec<Move>,
}

impl Attempt {
    fn is_narrow(&self) -> bool {
        !self.is_closed && !self.is_wide
    }
}

impl<'a> Solver<'a> {
    /// Does the reading that the first move depends on, and returns the group at stake.
    fn read(&mut self, named: Option<Target>) -> Result<Target> {
        let (own, other) = (self.problem.to_play, !self.problem.to_play);
        self.ensemble.search(own, &[], &self.budget, 0.08, FIRST_LOOK)?;
        self.ensemble.search(other, &[], &self.budget, 0.12, FIRST_LOOK / 2)?;
        let survey = self.survey();
        let mut groups: Vec<_> = match named {
            Some(named) => vec![named],
            None => survey.unsettled_group().into_iter().chain(survey.enclosed_group()).collect(),
        };
        groups.sort_by_key(|group| std::cmp::Reverse(group.stones.len()));
        groups.dedup_by(|small, large| small == large || large.can_spare(*small));
        let mut attempts = Vec::new();
        for group in groups {
            let attempt = self.prove(group, &survey, 0.7);
            self.is_narrow = attempt.is_narrow();
            // If no move matters to the group, the problem may be about other stones.
            if attempt.finds_move {
                return self.confirm(attempt, named.is_some()).map(|()| group);
            }
            if named.is_some() && self.is_sound(&attempt) {
                self.proof = attempt.proof;
                return Ok(group);
            }
            attempts.push(attempt);
        }
        self.estimate(named, attempts)
    }

    /// Keeps a proof that found a move, unless it may assume too much and the search contradicts
    /// it. If several moves work, the search ranks them.
    fn confirm(&mut self, attempt: Attempt, is_named: bool) -> Result<()> {
        let (own, Some(mut proof)) = (self.problem.to_play, attempt.proof) else { return Ok(()) };
        // Life needs no assumption, but an unnamed problem may be about more than life.
        let is_sure = attempt.is_closed || is_named && proof.known_fate(own) == Some(Fate::Lives);
        let share = self.budget.used() + 0.1;
        let moves = self.budget.prove(share, |allowance| proof.key_moves(own, allowance));
        self.ensemble.rule_out(own, |mv| attempt.refuted.contains(&mv));
        if !is_sure || moves.len() > 1 {
            self.ensemble.search(own, &[], &self.budget, 0.7, SECOND_LOOK)?;
        }
        let candidates = self.ensemble.candidates(own);
        let of_proof = candidates.iter().find(|candidate| moves.contains(&candidate.mv));
        let mut is_disproved = of_proof.is_some_and(|it| attempt.refuted.contains(&it.mv));
        if let Some((best, of_proof)) = candidates.first().zip(of_proof)
            && !is_sure
            && best.mv != of_proof.mv
        {
            let value = self.ensemble.value_after(own, of_proof.mv, &self.budget, 0.85)?;
            is_disproved |= value.is_some_and(|value| best.value - value >= DISPROVING_GAP);
        }
        self.proof = (!is_disproved).then_some(proof);
        Ok(())
    }

    /// Spends the rest on the search, which may find that another group is at stake.
    fn estimate(&mut self, named: Option<Target>, attempts: Vec<Attempt>) -> Result<Target> {
        let own = self.problem.to_play;
        self.ensemble.search(own, &[], &self.budget, 0.87, u64::MAX)?;
        self.ensemble.search(!own, &[], &self.budget, 0.9, u64::MAX)?;
        let survey = self.survey();
        let unsettled = named.or_else(|| survey.unsettled_group());
        let is_unfinished = |proof: &Proof| proof.known_fate(own).is_none();
        let likeliest = attempts.into_iter().find(|Attempt { group, proof, .. }| {
            proof.as_ref().is_some_and(is_unfinished)
                || unsettled.is_none_or(|unsettled| {
                    group.is_mostly(unsettled) || group.can_spare(unsettled)
                })
        });
        let group = likeliest.as_ref().map(|attempt| attempt.group).or(unsettled);
        let group = group.or_else(|| survey.endangered_group());
        if let Some(attempt) = likeliest {
            self.is_narrow = attempt.is_narrow();
            if self.is_sound(&attempt) {
                self.proof = attempt.proof;
            } else if let Some(mut proof) = attempt.proof.filter(is_unfinished) {
                let open = proof.open_moves(own);
                self.ensemble.rule_out(own, |mv| !open.is_empty() && !open.contains(&mv));
            }
        }
        self.ensemble.skip_forcing_move(own, &self.budget, 0.96)?;
        group.ok_or_else(|| Error::Invalid(NOTHING_AT_STAKE.into()))
    }

    /// Whether a proof that no move matters assumes little enough of the outside to be reported.
    fn is_sound(&mut self, attempt: &Attempt) -> bool {
        let to_play = self.problem.to_play;
        let Some(proof) = &attempt.proof else { return false };
        let Some(fate) = proof.known_fate(to_play) else { return false };
        let mut is_confirmed =
            || attempt.is_wide || self.ensemble.best_fate(attempt.group, to_play) == fate;
        fate >= Fate::Seki || self.region.is_some() || !proof.has_friends() && is_confirmed()
    }

    fn survey(&mut self) -> Survey<'a> {
        let endings = Color::BOTH.map(|first| {
            let best = self.ensemble.best_stone(first);
            self.ensemble.endings(first, best.as_slice())
        });
        Survey::new(self.problem.game.position(), self.frame.region, &endings)
    }

    /// A narrow enclosure is quick to solve, but it favours the attacker. So unless the group lives
    /// as it stands, wider ones follow for as long as they can be solved.
    fn prove(&mut self, group: Target, survey: &Survey<'_>, share: f64) -> Attempt {
        let Problem { ref game, to_play, .. } = *self.problem;
        let (best, worst) = if to_play == group.color {
            (Fate::Lives, Fate::Dies)
        } else {
            (Fate::Dies, Fate::Lives)
        };
        let enclosure = |width| match self.region {
            Some(region) => {
                Some(Enclosure::within(game.position(), group.color, group.stones, region))
            }
            None => Enclosure::around(game.position(), group.color, group.stones, width),
        };
        let mut enclosures: Vec<_> = WIDTHS.into_iter().map_while(enclosure).collect();
        let wide = enclosure(WIDE).map(|enclosure| enclosure.region);
        enclosures.dedup_by_key(|enclosure| enclosure.region);
        if self.region.is_none() && enclosures.first().is_some_and(|it| !survey.believes(it)) {
            enclosures.clear();
        }
        let (is_closed, refuted) = (enclosures.len() == 1, Vec::new());
        let mut attempt =
            Attempt { group, proof: None, finds_move: false, is_wide: false, is_closed, refuted };
        for enclosure in enclosures {
            let is_wide = Some(enclosure.region) == wide;
            let proof = Proof::new(game, enclosure, self.model, self.table_bytes);
            let Some(mut proof) = proof else { break };
            let is_large = proof.open_points() > LARGE.0 && self.region.is_none();
            let is_extra = is_large || attempt.finds_move && attempt.is_wide;
            let share = if is_extra { share.min(self.budget.used() + LARGE.1) } else { share };
            let Some(fate) =
                self.budget.prove(share, |allowance| proof.fate(to_play, best, allowance))
            else {
                if let Some(narrower) = attempt.proof.as_ref().and_then(|it| it.known_fate(to_play))
                {
                    attempt.refuted = proof.failing_moves(to_play, narrower);
                }
                attempt.proof.get_or_insert(proof);
                break;
            };
            // Life is proven already, so more room can only show that the attack fails.
            if fate == Fate::Lives && attempt.finds_move && to_play == group.color {
                let attack = |allowance: &mut Allowance| proof.fate(!to_play, worst, allowance);
                if self.budget.prove(share, attack).is_none() {
                    break;
                }
            }
            let needs_move = match fate == worst {
                true => Some(false),
                false => {
                    self.budget.prove(share + 0.1, |allowance| proof.needs_move(to_play, allowance))
                }
            };
            attempt.finds_move = needs_move != Some(false);
            attempt.proof = Some(proof);
            attempt.is_wide |= is_wide;
            let is_final = match fate {
                // With more room, a group that needs a move to live may need none.
                Fate::Lives => attempt.is_wide || needs_move != Some(true),
                _ => attempt.is_wide && !attempt.finds_move,
            };
            if is_final {
                break;
            }
        }
        attempt
    }

    fn solution(&mut self, group: Target) -> Result<Solution> {
        let to_play = self.problem.to_play;
        if let Some(proof) = self.proof.as_mut()
            && let Some(fate) = proof.known_fate(to_play)
        {
            let guess =
                if fate == Fate::Dies && to_play != group.color { Fate::Lives } else { Fate::Dies };
            self.budget.prove(self.budget.used().midpoint(1.0), |allowance| {
                proof.fate(!to_play, guess, allowance)
            });
        }
        let best_try = self.check_narrow_proof(group, to_play)?;
        self.check_narrow_proof(group, !to_play)?;
        let fates = Color::BOTH.map(|first| {
            let proven = self.proof.as_ref().and_then(|proof| proof.known_fate(first));
            proven.unwrap_or_else(|| self.ensemble.best_fate(group, first))
        });
        let own = self.reading(group, to_play, fates, self.budget.used().midpoint(1.0));
        let refutations = self.refutations(group, &own, fates[to_play as usize])?;
        let other = self.reading(group, !to_play, fates, 1.0);
        let best = own
            .moves
            .first()
            .copied()
            .or(best_try)
            .or_else(|| self.ensemble.best_stone(to_play))
            .unwrap_or(Move::Pass);
        let Reading { result, ko_taker, proven, .. } = own;
        let has_proof = own.proven || other.proven;
        let (attack, defense) = if to_play == group.color { (other, own) } else { (own, other) };
        let group = match self.proof.as_ref().filter(|_| has_proof) {
            Some(proof) => proof.status(attack, defense),
            None => {
                let (sets, region) =
                    (StoneSets::new(self.problem.game.position()), self.frame.region);
                let wall =
                    sets.chains((sets.empty() - region).dilate()) & sets.chains(region.dilate());
                let [stones, region, wall] = [group.stones, region, wall].map(points_of);
                GroupStatus { color: group.color, stones, attack, defense, region, wall }
            }
        };
        Ok(Solution { to_play, best, result, ko_taker, proven, group, refutations })
    }

    /// Withdraws what a narrow proof says of `first` starting, if the group does better in the search,
    /// which has more room. Returns the move of a proof that is withdrawn.
    fn check_narrow_proof(&mut self, group: Target, first: Color) -> Result<Option<Move>> {
        let Some(proof) = self.proof.as_mut().filter(|_| self.is_narrow) else { return Ok(None) };
        let Some(fate) = proof.known_fate(first).filter(|&fate| fate < Fate::Seki) else {
            return Ok(None);
        };
        let share = self.budget.used().midpoint(1.0);
        // The search may not find the attacker's move by itself.
        let attack = self.budget.prove(share, |allowance| match first == group.color {
            true => None,
            false => proof.key_moves(first, allowance).first().copied(),
        });
        self.ensemble.search(first, attack.as_slice(), &self.budget, share, SECOND_LOOK / 3)?;
        let mut estimate = self.ensemble.best_fate(group, first);
        if let Some(attack) = attack {
            estimate = estimate.min(self.ensemble.fate(group, first, &[attack]));
        }
        // The search is unsure of kos, so one counts only where the proof found no defence at all.
        let gains_ko = first == group.color && fate == Fate::Dies && estimate > fate;
        if estimate < Fate::Seki && !gains_ko {
            return Ok(None);
        }
        proof.withdraw(first);
        // If the defender has a resource that the proof missed, its attack may miss it too.
        proof.withdraw(!group.color);
        Ok(attack)
    }

    fn reading(&mut self, group: Target, first: Color, fates: [Fate; 2], share: f64) -> Reading {
        let preferred: Vec<_> =
            self.ensemble.candidates(first).iter().map(|best| best.mv).collect();
        let proven = self.proof.as_mut().and_then(|proof| {
            self.budget.prove(share, |allowance| proof.reading(first, &preferred, allowance))
        });
        let fate = fates[first as usize];
        match proven {
            Some(reading) => Reading { proven: self.is_certain(reading.result), ..reading },
            None => self.ensemble.reading(group, first, fate, fates[0] != fates[1]),
        }
    }

    /// Whether the solver's `result` counts as proven. A narrow region shows only life for certain.
    fn is_certain(&self, result: Outcome) -> bool {
        !self.is_narrow || result >= Outcome::Seki
    }

    /// A wrong move is tempting if the learned prior likes it, or if the search took long to refute it.
    fn refutations(&mut self, group: Target, own: &Reading, fate: Fate) -> Result<Vec<Refutation>> {
        let mut tempting = self.ensemble.candidates(own.first);
        tempting.retain(|wrong| {
            !own.moves.is_empty() && wrong.mv != Move::Pass && !own.moves.contains(&wrong.mv)
        });
        tempting
            .sort_by(|a, b| (b.prior * (1.0 + b.visits)).total_cmp(&(a.prior * (1.0 + a.visits))));
        let mut refutations = Vec::new();
        for mv in tempting.iter().take(MOST_REFUTATIONS).map(|wrong| wrong.mv) {
            let share = self.budget.used().midpoint(1.0).min(0.99);
            let proof = self.proof.as_mut().filter(|proof| proof.known_fate(own.first).is_some());
            refutations.extend(match proof {
                Some(proof) if !proof.covers(mv) => None,
                Some(proof) => {
                    self.budget.prove(share, |allowance| proof.refutation(own.first, mv, allowance))
                }
                None => {
                    self.ensemble.search(own.first, &[mv], &self.budget, share, FIRST_LOOK)?;
                    self.ensemble.refutation(group, own.first, mv, fate)
                }
            });
        }
        refutations.iter_mut().for_each(|wrong| wrong.proven &= self.is_certain(wrong.result));
        Ok(refutations)
    }
}
