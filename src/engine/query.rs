//! Analysis for a client that also plays from it, by taking the first move or drawing from the
//! policy. So it has to pass when the engine would, and to agree with the count at the end.

use super::driver::RunningSearch;
use super::player::Ending;
use super::{Analysis, Engine, Outlook};
use crate::error::Result;
use crate::go::{Color, Game, Move, Point, Score};
use crate::scoring::{ChainStatuses, Status, Verdict};
use crate::search::tree::Tree;
use crate::search::{AvoidMoves, Hints, SearchOptions, SearchPosition, kernel};

/// The time given to finding the dead stones after a pass.
const SECONDS_TO_COUNT: f64 = 0.1;
/// The policy's probability for a legal move that the search leaves out, such as filling an eye.
const MIN_PROBABILITY: f32 = 1e-6;
/// The share of the policy that goes to the engine's own choice as the game ends. The learned
/// features cannot tell whether a game is over.
const ENDING_SHARE: f32 = 0.6;

/// A search with a tree of its own, so that one engine can run several by turns.
pub(crate) struct QuerySearch {
    running: RunningSearch,
    ending: Option<Ending>,
    /// The count, if the game is over or a pass now would end it.
    verdict: Option<Verdict>,
}

impl QuerySearch {
    pub fn playouts(&self) -> u64 {
        self.running.search.playouts()
    }

    pub fn position(&self) -> &SearchPosition {
        self.running.search.position()
    }

    /// What has been found, with the move to play first. Its outlooks are forecasts.
    pub fn analysis(&self) -> Analysis {
        let SearchPosition { ref game, to_move, .. } = *self.position();
        let mut analysis = self.running.analysis();
        analysis.candidates.retain(|candidate| game.is_legal(to_move, candidate.mv));
        let choice = self.choice(&analysis);
        analysis.candidates.sort_by_key(|candidate| Some(candidate.mv) != choice);
        if self.ending.is_some() {
            // Such a search tries the pass more than it deserves. That drags the root's mean down,
            // and would list the pass as a good move.
            analysis.candidates.retain(|it| it.mv != Move::Pass || choice == Some(Move::Pass));
            analysis.outlook = analysis.candidates.first().and_then(|it| analysis.outlook_of(it));
        }
        let mut analysis = analysis.into_forecast();
        match (&self.verdict, analysis.proof) {
            (Some(verdict), _) if game.is_over() || choice == Some(Move::Pass) => {
                analysis.ownership = counted_ownership(game, verdict, to_move);
                settle(&mut analysis, verdict.score(), to_move);
            }
            (_, Some(proof)) => settle(&mut analysis, proof.score, to_move),
            _ => {}
        }
        analysis
    }

    fn choice(&self, analysis: &Analysis) -> Option<Move> {
        if let Some(proof) = analysis.proof {
            return Some(proof.mv);
        }
        let ending = self.ending.as_ref()?;
        let is_over = self.position().game.is_over() && !ending.must_capture();
        match analysis.candidates.iter().find(|candidate| candidate.mv != Move::Pass) {
            Some(best) if !is_over && !ending.is_won_by_passing() => {
                Some(ending.choose(analysis, best))
            }
            _ => Some(Move::Pass),
        }
    }
}

impl Engine {
    /// Starts a search that will run at most so many `playouts`, in a tree of so many megabytes.
    pub(crate) fn start_query(
        &mut self,
        game: &Game,
        color: Color,
        bans: Vec<AvoidMoves>,
        playouts: u64,
        megabytes: u32,
    ) -> Result<QuerySearch> {
        let mut request = self.untimed_request(game, color, playouts);
        request.options.bans = bans;
        let ending = self.prepare_ending(&mut request);
        let verdict = (game.passes() > 0 && ending.is_some()).then(|| {
            let statuses = ChainStatuses::roughly(game.position(), &self.model, SECONDS_TO_COUNT);
            Verdict::by_playouts(game, statuses)
        });
        self.forget();
        self.tree = Some(Tree::new(megabytes)?);
        Ok(QuerySearch { running: self.start_untimed(request)?, ending, verdict })
    }

    /// Runs one round of at most so many playouts.
    pub(crate) fn step_query(&self, search: &mut QuerySearch, max_playouts: u64) -> Result<()> {
        self.step(&mut search.running, max_playouts)
    }

    /// A probability for every legal move, whatever the search's bans. `analysis` is the search's.
    pub(crate) fn policy(&self, search: &QuerySearch, analysis: &Analysis) -> Vec<(Move, f32)> {
        let SearchPosition { ref game, to_move, ref options, .. } = *search.position();
        let kernel = kernel(game, to_move, &SearchOptions::default(), self.config.tier());
        let ownership = search.running.search.results().ownership.grades();
        let hints = Hints { ownership, ..Hints::default() };
        let priors = kernel.move_priors(Some(&self.model), &hints, 0);
        let prior = |mv| {
            let code = kernel.code(mv);
            priors.iter().find(|it| it.code == code).map_or(0.0, |it| it.prior).max(MIN_PROBABILITY)
        };
        let moves = game.size().points().map(Move::Play).chain([Move::Pass]);
        let legal = moves.filter(|&mv| game.is_legal(to_move, mv));
        let mut policy: Vec<_> = legal.map(|mv| (mv, prior(mv))).collect();

        let is_ending = options.bans.is_empty() && search.ending.is_some();
        let choice = analysis.candidates.first().map(|best| best.mv).filter(|_| is_ending);
        let (total, share) =
            (policy.iter().map(|it| it.1).sum::<f32>(), choice.map_or(0.0, |_| ENDING_SHARE));
        for (mv, probability) in &mut policy {
            *probability *= (1.0 - share) / total;
            *probability += if Some(*mv) == choice { share } else { 0.0 };
        }
        policy
    }
}

/// Makes a known `score` the outlook of the position and of its first move. No other move is better.
fn settle(analysis: &mut Analysis, score: Score, color: Color) {
    let win_rate = score.winner().map_or(0.5, |winner| f32::from(winner == color));
    let exact = Outlook { win_rate, lead: score.points_for(color), deviation: 0.0 };
    analysis.outlook = Some(exact);
    for (order, candidate) in analysis.candidates.iter_mut().enumerate() {
        if order == 0 || candidate.outlook.is_some_and(|outlook| outlook.lead >= exact.lead) {
            candidate.outlook = Some(exact);
        } else if let Some(outlook) = &mut candidate.outlook {
            outlook.win_rate = outlook.win_rate.min(win_rate);
        }
    }
}

/// For each point, 1 if the count gives it to `color`, -1 if to the opponent, and otherwise 0.
fn counted_ownership(game: &Game, verdict: &Verdict, color: Color) -> Vec<(Point, f32)> {
    let dead: Vec<_> = verdict.chains(Status::Dead).flatten().copied().collect();
    let mut owners = game.position().without(&dead);
    game.territory(&dead).into_iter().for_each(|(point, owner)| owners.set(point, Some(owner)));
    let worth = |point| owners.at(point).map_or(0.0, |owner| owner.sign() * color.sign());
    game.size().points().map(|point| (point, worth(point))).collect()
}
