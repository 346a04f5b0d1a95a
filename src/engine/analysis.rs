//! What a search found.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::forecast::{Outlook, correction, forecast, shrink};
use crate::evaluation::Evaluator;
use crate::go::{Color, Move, Point};
use crate::search::tree::{Edge, EdgeStats, Node};
use crate::search::{Ownership, Search, SearchPosition};
use crate::tactics::solver::Proof;

/// With fewer playouts than this, an outlook would be mostly noise.
const MIN_PLAYOUTS: u32 = 8;
const LONGEST_VARIATION: usize = 20;

/// The result of a search, as the player to move sees it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Analysis {
    /// How many playouts this search added to the tree.
    pub playouts: u64,
    /// The prospects of the position, once there are playouts.
    pub outlook: Option<Outlook>,
    /// The moves considered, the most visited first. On a finished board the move to play is first.
    pub candidates: Vec<Candidate>,
    /// For each point, from -1 if the playouts all gave it to the opponent, to 1. Before the first
    /// playout it is that of [`super::Engine::evaluate`].
    pub ownership: Vec<(Point, f32)>,
    /// Each lead with which one of this search's playouts ended, from the lowest, and its share.
    pub distribution: Vec<(f32, f32)>,
    /// The score window in force, once there are playouts.
    pub window: Option<ScoreWindow>,
    /// The exact result, if the solver proved it.
    pub proof: Option<Proof>,
    /// Whether the outlook is a known result, such as the count of a finished board. Otherwise it is
    /// an estimate by playouts.
    #[serde(default)]
    pub is_exact: bool,
    #[serde(skip)]
    pub(crate) time_on_priors: Duration,
    #[serde(skip)]
    pub(crate) ownership_counts: Option<OwnershipCounts>,
}

/// The range of leads over which a playout's reward rises. Of a blend of windows, it is the one
/// that follows the score.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ScoreWindow {
    /// The lead at which the reward begins to rise.
    pub low: f32,
    /// The lead at which it stops.
    pub high: f32,
    /// The mean reward of this search's playouts, through the whole blend.
    pub rate: f32,
}

/// One move at the root.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    pub mv: Move,
    /// Its playouts, those kept from earlier searches included.
    pub visits: u32,
    /// The probability that the learned features give it, with what the playouts show is at stake.
    pub prior: f32,
    /// Its mean reward through the score window, once it has visits. This is no chance of winning.
    pub rate: Option<f32>,
    /// Its prospects, once it has had enough visits to get a node of its own.
    pub outlook: Option<Outlook>,
    /// The move and the most visited answers that follow, each with its visits.
    pub variation: Vec<(Move, u32)>,
}

/// The counts from which [`Analysis::ownership_after`] and the deviations are made.
#[derive(Clone, Debug)]
pub(crate) struct OwnershipCounts {
    pub mover: Color,
    pub all: Ownership,
    pub by_move: Vec<(Move, Ownership)>,
}

impl Candidate {
    /// Whether its rate is at most `margin` below that of `other`.
    pub(super) fn keeps_up(&self, other: &Self, margin: f32) -> bool {
        self.rate.zip(other.rate).is_some_and(|(own, other)| own >= other - margin)
    }

    /// Whether its mean reward is within `margin` of the best move's, with at least 1/`one_in` of
    /// that move's visits.
    pub(super) fn rivals(&self, best: &Self, margin: f32, one_in: u32) -> bool {
        self.visits >= best.visits / one_in && self.keeps_up(best, margin)
    }
}

impl Analysis {
    /// What `search` has found so far.
    pub(crate) fn of(search: &Search) -> Self {
        let (tree, kernel, results) = (search.tree(), search.kernel(), search.results());
        let SearchPosition { ref game, to_move: color, .. } = *search.position();
        let (root, window, playouts) = (tree.root(), search.window(), search.playouts());
        // Local means compare the moves with less noise, but the plain mean is the truer level.
        let level = root.scores.summary(kernel.origin()).map_or(0.0, |it| it.mean - it.local_mean);
        let correction = color.sign() * level
            + correction(game.position(), color, &results.ownership, &results.leads);
        let outlook = |node: Node<'_>| {
            let summary = node.scores.summary(kernel.origin())?;
            let is_telling = node.scores.count() >= MIN_PLAYOUTS;
            is_telling.then(|| Outlook::new(summary, color, correction))
        };
        let visits = |edge: &Edge<'_>| EdgeStats::load(edge.stats).count();
        let variation = |first| {
            let answer = |&edge: &_| {
                tree.child(edge)?.edges().max_by_key(visits).filter(|edge| visits(edge) > 1)
            };
            let line = std::iter::successors(Some(first), answer).take(LONGEST_VARIATION);
            line.map(|edge| (kernel.decode(edge.code()), visits(&edge))).collect()
        };
        let mut candidates: Vec<_> = (root.edges())
            .map(|edge| Candidate {
                mv: kernel.decode(edge.code()),
                visits: visits(&edge),
                prior: edge.sqrt_prior().powi(2),
                rate: EdgeStats::load(edge.stats).mean(),
                outlook: tree.child(edge).and_then(outlook),
                variation: variation(edge),
            })
            .collect();
        // The sort is stable, so the prior's order breaks ties.
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.visits));
        // Adding zero keeps a draw from printing as -0.
        let own = |lead: f32| color.sign() * lead + 0.0;
        let outcome = |(lead, count)| (own(lead), count as f32 / playouts as f32);
        let mut distribution: Vec<_> = results.leads.leads().map(outcome).collect();
        let mut ends = window.ends().map(own);
        if color == Color::White {
            distribution.reverse();
            ends.reverse();
        }
        let ([low, high], rate) = (ends, color.share(window.mean_rate(&results.leads)));
        Self {
            playouts,
            outlook: outlook(root),
            candidates,
            ownership: match playouts {
                0 => Evaluator::embedded().ownership(game, color),
                _ => results.ownership.balance(color),
            },
            distribution,
            window: (playouts > 0).then_some(ScoreWindow { low, high, rate }),
            proof: None,
            is_exact: false,
            time_on_priors: results.time_on_priors,
            ownership_counts: Some(OwnershipCounts {
                mover: color,
                all: results.ownership.clone(),
                by_move: results.ownership_by_move.clone(),
            }),
        }
    }

    /// The same with each outlook as a forecast of a real game, to show to a player. The deviation
    /// is what the final score varies by, and the win rate follows from that and the lead. A move
    /// with few playouts gets a lead nearer to the position's.
    #[must_use]
    pub fn into_forecast(mut self) -> Self {
        let Some(position) = self.outlook.filter(|_| !self.is_exact) else { return self };
        for Candidate { outlook, visits, .. } in &mut self.candidates {
            *outlook = outlook.map(|outlook| forecast(shrink(outlook, *visits, position)));
        }
        self.outlook = Some(forecast(position));
        self
    }

    /// Puts known results in place of the playouts' figures. The first move gets the lead that
    /// `best_lead` gives for it, and no other gets more than that gives for it.
    pub(super) fn settle(&mut self, best_lead: impl Fn(Move) -> f32) {
        for (order, candidate) in self.candidates.iter_mut().enumerate() {
            let lead = best_lead(candidate.mv) + 0.0;
            let win_rate = if lead == 0.0 { 0.5 } else { f32::from(lead > 0.0) };
            match &mut candidate.outlook {
                None if order > 0 && candidate.visits == 0 => {}
                Some(worse) if order > 0 && worse.lead < lead => {
                    worse.win_rate = worse.win_rate.min(win_rate);
                }
                outlook => *outlook = Some(Outlook { win_rate, lead, deviation: 0.0 }),
            }
        }
        self.outlook = self.candidates.first().and_then(|first| first.outlook);
        self.is_exact = true;
    }

    /// The candidate that is `mv`.
    pub(crate) fn candidate(&self, mv: Move) -> Option<&Candidate> {
        self.candidates.iter().find(|candidate| candidate.mv == mv)
    }

    /// The prospects of `candidate`, or those of the position if it has none of its own.
    pub(crate) fn outlook_of(&self, candidate: &Candidate) -> Option<Outlook> {
        candidate.outlook.or(self.outlook)
    }
}
