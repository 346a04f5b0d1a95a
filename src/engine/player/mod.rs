//! From a search to a move, a pass or a resignation.

mod ending;
mod level;
mod mirror;
mod proving;
mod resignation;

use std::fmt;

pub(super) use resignation::ResignTracker;

use self::ending::Ending;
use self::mirror::break_mirror;
use super::run::SearchRequest;
use super::time::Limits;
use super::{Analysis, Candidate, Engine, Outlook, Watch};
use crate::engine::status::{ChainStatuses, Verdict, is_nearly_over};
use crate::error::Result;
use crate::go::clock::Budget;
use crate::go::{Color, Game, Move, scramble};
use crate::search::window::PlayStyle;
use crate::search::{AvoidMoves, Scoring};
use crate::tactics::solver::Proof;

/// With fewer visits than this, a win rate is too rough to resign on.
const VISITS_TO_RESIGN: u32 = 50;
/// With less time than this for a move, the game is judged only after a pass.
const SECONDS_TO_JUDGE: f64 = 0.01;
/// With less than this, it is judged by playouts alone.
const SECONDS_TO_JUDGE_FULLY: f64 = 2.0;
/// The opening lasts until there is a stone for so many points.
const POINTS_PER_OPENING_STONE: usize = 25;
/// How much of its rate a safe or a tricky player gives for a move of its kind.
const PRICE_OF_STYLE: f32 = 0.03;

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

/// A request for a move.
#[derive(Clone, Copy)]
pub struct MoveRequest<'a> {
    pub game: &'a Game,
    pub color: Color,
    pub clock: Option<Budget>,
    /// Whether the dead stones are disputed, and so have to be captured.
    pub is_cleanup: bool,
    pub bans: &'a [AvoidMoves],
}

impl<'a> MoveRequest<'a> {
    /// Without a clock, a dispute or bans.
    pub fn plain(game: &'a Game, color: Color) -> Self {
        Self { game, color, clock: None, is_cleanup: false, bans: &[] }
    }
}

impl Engine {
    /// The decision, and the search behind it if it took one.
    pub(crate) fn decide(
        &mut self,
        turn: MoveRequest<'_>,
        watch: &mut Watch<'_>,
    ) -> Result<(Decision, Option<Analysis>)> {
        let level = self.config.level;
        let limits = match level {
            Some(_) => Limits::of_level(&self.config, turn.clock),
            None => Limits::new(&self.config, turn.clock),
        };
        let mut request = self.request(turn.game, turn.color, limits);
        request.options.bans = turn.bans.to_vec();
        if turn.is_cleanup {
            request.options.scoring = Scoring::Area;
        } else if level.is_none()
            && let Some(proof) = self.quick_proof(&request, &watch.stop)
            && let Some(decision) = self.follow(turn, proof)
        {
            log::info!("{} {decision}: proven, {}", turn.color, proof.score);
            return Ok((decision, None));
        }
        let searches = level.is_some() || self.config.playouts != Some(0);
        let ending = self.ending(turn, &request, searches);
        if let Some(ending) = &ending {
            if ending.is_won_by_passing() && turn.bans.is_empty() {
                return Ok((Decision::Move(Move::Pass), None));
            }
            request.options.is_ending = searches;
            request.options.favoured.clone_from(&ending.cleanup_moves);
        } else if searches && level.is_none() {
            request.options.favoured = self.mirror_breakers(turn);
        }
        let (decision, analysis) = match level {
            Some(level) => self.decide_at(level, turn, request, ending.as_ref(), watch)?,
            None => {
                let analysis = self.search(request, watch)?;
                (self.choose(turn, &analysis, ending.as_ref()), analysis)
            }
        };
        report(turn.color, &analysis, decision);
        Ok((decision, Some(analysis)))
    }

    /// What a proof makes the engine do. A lost game may still be tried, by a tricky player or
    /// against one who has passed.
    fn follow(&mut self, turn: MoveRequest<'_>, proof: Proof) -> Option<Decision> {
        let lead = proof.score.points_for(turn.color);
        if lead >= 0.0 {
            return Some(Decision::Move(proof.mv));
        }
        let has_hope = self.config.style == PlayStyle::Tricky || turn.game.passes() > 0;
        let outlook = Outlook { win_rate: 0.0, lead, deviation: 0.0 };
        (!has_hope).then(|| self.unless_hopeless(turn, proof.mv, Some(outlook)))
    }

    fn ending(
        &self,
        turn: MoveRequest<'_>,
        request: &SearchRequest<'_>,
        searches: bool,
    ) -> Option<Ending> {
        let (game, follows_pass) = (turn.game, turn.game.passes() > 0);
        let seconds = request.limits.most().unwrap_or(f64::INFINITY);
        let may_judge = searches && (follows_pass || seconds >= SECONDS_TO_JUDGE);
        // Rough fates differ from the full ones only where they are not clear, and that matters
        // only if this move may end the game.
        let verdict = || match (follows_pass || turn.is_cleanup)
            && seconds >= SECONDS_TO_JUDGE_FULLY
        {
            true => self.judge(game),
            false => {
                Verdict::new(game, ChainStatuses::roughly(game.position(), &self.model, seconds))
            }
        };
        let is_ending = turn.is_cleanup || may_judge && is_nearly_over(game, &self.model);
        is_ending.then(|| Ending::new(turn, &verdict(), request.options.scoring))
    }

    fn choose(
        &mut self,
        turn: MoveRequest<'_>,
        analysis: &Analysis,
        ending: Option<&Ending>,
    ) -> Decision {
        let MoveRequest { game, color, .. } = turn;
        let is_playable =
            |stone: &&Candidate| stone.mv != Move::Pass && game.is_legal(color, stone.mv);
        let stones = analysis.candidates.iter().filter(is_playable);
        let Some(best) = stones.clone().next() else { return Decision::Move(Move::Pass) };
        let first = &analysis.candidates[0];
        let mv = match ending {
            Some(ending) => ending.choose(analysis, best),
            // While the game is not over, a pass has to be clearly better than a move.
            None if first.mv == Move::Pass && !best.rivals(first, 0.02, 20) => Move::Pass,
            None => break_mirror(&self.mirror_breakers(turn), analysis, best)
                .filter(|&mv| game.is_legal(color, mv))
                .or_else(|| self.in_style(best, stones.clone()))
                .unwrap_or_else(|| self.vary(game, best, stones)),
        };

        let outlook = match self.config.level {
            // A level's search is too short for any one move to have enough visits.
            Some(_) => analysis.outlook,
            None if first.visits < VISITS_TO_RESIGN => None,
            None => analysis.candidate(mv).and_then(|chosen| analysis.outlook_of(chosen)),
        };
        self.unless_hopeless(turn, mv, outlook.filter(|_| !ending.is_some_and(Ending::is_not_lost)))
    }

    fn unless_hopeless(
        &mut self,
        turn: MoveRequest<'_>,
        mv: Move,
        outlook: Option<Outlook>,
    ) -> Decision {
        let MoveRequest { game, color, is_cleanup, .. } = turn;
        let may_resign =
            self.config.resign && self.config.style != PlayStyle::Points && !is_cleanup;
        let threshold = self.config.resign_threshold;
        let is_hopeless =
            |outlook| self.resign_tracker.should_resign(game, color, outlook, threshold);
        if may_resign && outlook.is_some_and(is_hopeless) {
            Decision::Resign
        } else {
            Decision::Move(mv)
        }
    }

    /// Of the stones that are about as good as `best`, the calmest or the wildest, if the style cares.
    fn in_style<'a>(
        &self,
        best: &Candidate,
        stones: impl Iterator<Item = &'a Candidate>,
    ) -> Option<Move> {
        let liking = match self.config.style {
            PlayStyle::Safe => -1.0,
            PlayStyle::Tricky if best.outlook?.win_rate < 0.5 => 1.0,
            _ => return None,
        };
        let rivals = stones.take(8).filter(|stone| stone.rivals(best, PRICE_OF_STYLE, 6));
        let liked = rivals.filter_map(|stone| Some((liking * stone.outlook?.deviation, stone.mv)));
        liked.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, mv)| mv)
    }

    /// In the opening, any of the stones that are about as good as `best`.
    fn vary<'a>(
        &mut self,
        game: &Game,
        best: &Candidate,
        stones: impl Iterator<Item = &'a Candidate>,
    ) -> Move {
        let margin = self.config.variety;
        let stones_so_far = game.moves().len() + game.start().stones().count();
        if margin == 0.0 || stones_so_far * POINTS_PER_OPENING_STONE > game.size().area() {
            return best.mv;
        }
        let lots: Vec<_> = stones.take(8).filter(|stone| stone.rivals(best, margin, 8)).collect();
        let lot = scramble(self.seed_for(game)) as usize % lots.len().max(1);
        lots.get(lot).map_or(best.mv, |stone| stone.mv)
    }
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
