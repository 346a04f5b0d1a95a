//! From a search to a move, a pass or a resignation.

mod cycles;
mod level;
mod mirror;
mod proving;
mod resignation;
#[cfg(test)]
mod tests;
mod tricks;
mod unknown_rules;

use std::fmt;

pub(super) use resignation::ResignTracker;

use self::cycles::stalling_moves;
use self::mirror::break_mirror;
use super::book::BookMove;
use super::driver::SearchRequest;
use super::ending::Ending;
use super::time::Limits;
use super::{Analysis, Candidate, Engine, MoveRequest, Outlook, Watch};
use crate::config::Config;
use crate::error::Result;
use crate::go::{Color, Game, Move, scramble};
use crate::scoring::{Evidence, Verdict, is_nearly_over, is_wide_open};
use crate::search::window::PlayStyle;
use crate::search::{Scoring, Stop};
use crate::tactics::solver::Proof;

/// With less time than this for a move, the game is judged only after a pass.
const SECONDS_TO_JUDGE: f64 = 0.01;
/// With less than this, it is judged by playouts alone.
const SECONDS_TO_JUDGE_FULLY: f64 = 2.0;
/// The opening lasts until one point in this many has a stone.
const POINTS_PER_OPENING_STONE: usize = 25;
/// A safe player accepts a rate that is this much lower for a calmer move.
const PRICE_OF_SAFETY: f32 = 0.03;
/// In choosing the move, a rate that is this much higher makes up for e times fewer visits.
const RATE_PER_LOG_VISITS: f32 = 0.06;

/// What the engine does on its turn. It prints as GTP's `genmove` answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// A stone or a pass.
    Move(Move),
    /// Giving up.
    Resign,
}

impl fmt::Display for Decision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(mv) => mv.fmt(f),
            Self::Resign => f.pad("resign"),
        }
    }
}

impl Engine {
    /// The decision, and the search behind it if it took one.
    pub(crate) fn decide(
        &mut self,
        turn: MoveRequest<'_>,
        watch: &mut Watch<'_>,
    ) -> Result<(Decision, Option<Analysis>)> {
        if let Some(BookMove { point, win_rate, .. }) = self.book_move(turn) {
            log::info!("{} {point}: from the book, wins {:.1}%", turn.color, 100.0 * win_rate);
            return Ok((Decision::Move(Move::Play(point)), None));
        }
        let game = self.with_assumed_rules(turn.game, turn.color);
        let (turn, level) = (MoveRequest { game: &game, ..turn }, self.config.level);
        let limits = match level {
            Some(_) => Limits::of_level(&self.config, turn.clock),
            None => Limits::of_move(&self.config, turn.clock),
        };
        let mut request = self.request(turn.game, turn.color, limits);
        request.options.bans = turn.bans.to_vec();
        let seconds = request.limits.most().unwrap_or(f64::INFINITY);
        if turn.is_cleanup {
            request.options.scoring = Scoring::Area;
        } else if level.is_none()
            && let Some(proof) = self.quick_proof(&request, &watch.stop)
            && let Some(decision) = self.follow(turn, proof, seconds)
        {
            log::info!("{} {decision}: proven, {}", turn.color, proof.score);
            return Ok((decision, None));
        }
        request.options.bans.extend(stalling_moves(turn.game, turn.color));
        let ending = self.ending(turn, &request, seconds >= SECONDS_TO_JUDGE_FULLY);
        ending.iter().for_each(|ending| ending.direct(&mut request.options));
        if ending.as_ref().is_some_and(Ending::is_won_by_passing) && turn.bans.is_empty() {
            return Ok((Decision::Move(Move::Pass), None));
        }
        if ending.is_none() && level.is_none() && self.config.playouts != Some(0) {
            request.options.favoured = self.mirror_breakers(turn);
        }
        let (mv, mut analysis) = match level {
            Some(level) => self.decide_at(level, turn, request, ending.as_ref(), watch)?,
            None if self.is_tricky(ending.as_ref()) => {
                self.decide_trickily(turn, request, ending.as_ref(), watch)?
            }
            None => {
                let analysis = self.search(request, watch)?;
                (self.choose(turn, &analysis, ending.as_ref()), analysis)
            }
        };
        let outlook = self.outlook_after(mv, &analysis);
        let is_lost = !ending.as_ref().is_some_and(Ending::is_not_lost);
        let decision = self.resign_or_play(turn, mv, outlook.filter(|_| is_lost), seconds);
        if let Some(ending) = ending.filter(Ending::bears_on_analysis) {
            ending.conclude(turn.game, &mut analysis, Some(mv));
        }
        report(turn.color, &analysis, decision);
        Ok((decision, Some(analysis)))
    }

    fn book_move(&mut self, turn: MoveRequest<'_>) -> Option<BookMove> {
        let Config { book, prior, level, playouts, variety, .. } = self.config;
        // Whoever sets a number of playouts is promised exactly that many for each move.
        let is_wanted = book.unwrap_or(prior && playouts.is_none()) && level.is_none();
        let is_plain = !turn.needs_analysis && !turn.is_cleanup && turn.bans.is_empty();
        let lot = (is_wanted && is_plain).then(|| self.seed_for(turn.game))?;
        self.book.choose(turn.game, turn.color, variety, scramble(lot))
    }

    /// What a proof makes the engine do. A lost game may still be tried, by a tricky player or
    /// against one who has passed.
    fn follow(&mut self, turn: MoveRequest<'_>, proof: Proof, seconds: f64) -> Option<Decision> {
        let lead = proof.score.points_for(turn.color);
        if lead >= 0.0 {
            return Some(Decision::Move(proof.mv));
        }
        let has_hope = self.config.style == PlayStyle::Tricky || turn.game.passes() > 0;
        let outlook = Outlook { win_rate: 0.0, lead, deviation: 0.0 };
        (!has_hope).then(|| self.resign_or_play(turn, proof.mv, Some(outlook), seconds))
    }

    /// Adds what an analysis needs besides its search: a quick try for a proof, and the rules for
    /// the end of the game. The search still gets all its time.
    pub(super) fn prepare_analysis<'a>(
        &mut self,
        mut request: SearchRequest<'a>,
        stop: &Stop,
    ) -> SearchRequest<'a> {
        request.proof = self.quick_proof(&request, stop);
        let turn = MoveRequest::plain(request.game, request.to_move);
        request.ending = self.ending(turn, &request, true).filter(Ending::bears_on_analysis);
        if let Some(ending) = &request.ending {
            ending.direct(&mut request.options);
            // A proof may call for the pass that these rules would ban.
            request.options.bans.retain(|_| request.proof.is_none());
            request.limits = request.limits.restarted();
        }
        request
    }

    /// What remains to be done, if the game is nearly over. The full verdict differs from the rough
    /// one only where there is doubt, so it is used only if the game may end at once, and if there
    /// is time for it.
    fn ending(
        &self,
        turn: MoveRequest<'_>,
        request: &SearchRequest<'_>,
        has_time: bool,
    ) -> Option<Ending> {
        let (game, seconds) = (turn.game, request.limits.most().unwrap_or(f64::INFINITY));
        let searches = self.config.level.is_some() || self.config.playouts != Some(0);
        let is_stopping = turn.is_cleanup || searches && game.passes() > 0;
        let may_look = searches && seconds >= SECONDS_TO_JUDGE;
        if !(is_stopping || may_look && is_nearly_over(game.position(), &self.model)) {
            return None;
        }
        let by = |verdict| Ending::new(turn, &verdict, request.options.scoring);
        let rough = (!is_stopping || !has_time).then(|| by(self.judge_roughly(game, seconds)));
        let rough = rough.filter(|rough| !has_time || !rough.has_nothing_left());
        Some(rough.unwrap_or_else(|| by(self.judge(game))))
    }

    /// The verdict of [`Self::judge`], if a move of so many `seconds` leaves time for it.
    fn judge_within(&self, game: &Game, seconds: f64) -> Verdict {
        match seconds >= SECONDS_TO_JUDGE_FULLY {
            true => self.judge(game),
            false => self.judge_roughly(game, seconds),
        }
    }

    fn judge_roughly(&self, game: &Game, seconds: f64) -> Verdict {
        Verdict::new(game, Evidence::rough(game.position(), &self.model, seconds))
    }

    fn choose(
        &mut self,
        turn: MoveRequest<'_>,
        analysis: &Analysis,
        ending: Option<&Ending>,
    ) -> Move {
        let MoveRequest { game, color, .. } = turn;
        let is_playable =
            |stone: &&Candidate| stone.mv != Move::Pass && game.is_legal(color, stone.mv);
        let stones = analysis.candidates.iter().filter(is_playable);
        let Some(most_visited) = stones.clone().next() else { return Move::Pass };
        // Whoever is shown the analysis expects its first move to be played.
        let best = match self.config.level.is_some() || turn.needs_analysis {
            true => most_visited,
            false => most_promising(most_visited, stones.clone()),
        };
        let first = &analysis.candidates[0];
        // While the game is not over, a pass has to be clearly better than a stone.
        let is_clear_pass = first.mv == Move::Pass && !best.rivals(first, 0.02, 20);
        match ending {
            Some(ending) => ending.choose(analysis, best),
            None if is_clear_pass && !is_wide_open(game.position()) => Move::Pass,
            None => break_mirror(&self.mirror_breakers(turn), analysis, best)
                .filter(|&mv| game.is_legal(color, mv))
                .or_else(|| self.safest(best, stones.clone()))
                .unwrap_or_else(|| self.vary(turn, best, stones)),
        }
    }

    /// For a safe player, the calmest of the stones that are about as good as `best`.
    fn safest<'a>(
        &self,
        best: &Candidate,
        stones: impl Iterator<Item = &'a Candidate>,
    ) -> Option<Move> {
        if self.config.style != PlayStyle::Safe {
            return None;
        }
        let rivals = stones.take(8).filter(|stone| stone.rivals(best, PRICE_OF_SAFETY, 6));
        let risks = rivals.filter_map(|stone| Some((stone.outlook?.deviation, stone.mv)));
        risks.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, mv)| mv)
    }

    /// In the opening, any of the stones that are about as good as `best`.
    fn vary<'a>(
        &mut self,
        MoveRequest { game, bans, .. }: MoveRequest<'_>,
        best: &Candidate,
        stones: impl Iterator<Item = &'a Candidate>,
    ) -> Move {
        let margin = self.config.variety;
        let stones_so_far = game.moves().len() + game.start().stones().count();
        let is_opening = stones_so_far * POINTS_PER_OPENING_STONE <= game.size().area();
        // Whoever sets up a position or limits the moves is studying it, and wants the best one.
        if margin == 0.0 || !is_opening || game.is_set_up() || !bans.is_empty() {
            return best.mv;
        }
        let rivals: Vec<_> = stones.take(8).filter(|stone| stone.rivals(best, margin, 8)).collect();
        let drawn = scramble(self.seed_for(game)) as usize % rivals.len().max(1);
        rivals.get(drawn).map_or(best.mv, |stone| stone.mv)
    }
}

/// A move that was found late has the better rate and the fewer visits, so both count.
fn most_promising<'a>(
    most_visited: &'a Candidate,
    stones: impl Iterator<Item = &'a Candidate>,
) -> &'a Candidate {
    let promise = |stone: &Candidate| {
        stone.rate.unwrap_or(0.0) + RATE_PER_LOG_VISITS * libm::logf(stone.visits as f32 + 1.0)
    };
    let well_tried = stones.filter(|stone| stone.visits >= most_visited.visits / 8);
    well_tried.fold(most_visited, |best, stone| match promise(stone) > promise(best) {
        true => stone,
        false => best,
    })
}

fn report(color: Color, analysis: &Analysis, decision: Decision) {
    let chosen = match decision {
        Decision::Move(mv) => analysis.candidate(mv),
        Decision::Resign => analysis.candidates.first(),
    };
    if let Some((chosen, outlook)) =
        chosen.and_then(|chosen| Some((chosen, analysis.outlook_of(chosen)?)))
    {
        log::info!(
            "{color} {decision}: {} visits, {} new playouts, rate {:.2}, wins {:.1}%, lead {:.1} ± {:.1}",
            chosen.visits,
            analysis.playouts,
            chosen.rate.unwrap_or(0.5),
            100.0 * outlook.win_rate,
            outlook.lead,
            outlook.deviation,
        );
    }
}
