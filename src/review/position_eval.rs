//! What a review keeps of one search.

use serde::{Deserialize, Serialize};

use super::futility::Futility;
use crate::engine::{Analysis, Candidate};
use crate::error::{Error, Result};
use crate::go::{Color, Game, Move};

/// How many of the best moves are kept: the move played, the best other one, and rivals of that.
const BEST_MOVES: usize = 5;
/// A variation ends where its moves have had fewer visits than this.
const MIN_VISITS: u32 = 10;
const LONGEST_LINE: usize = 10;
/// A move's own lead is trusted only if the move had at least one in this many of the playouts.
const TELLING_SHARE: u64 = 8;
/// How many times more a search's lead varies than a mean of independent playouts would. The
/// playouts of one search share the moves that it happens to believe in.
const INFLATION: f32 = 2.5;
/// A move whose prior is at most this counts as one that strong players would hardly consider.
const ODD_PRIOR: f32 = 0.004;

/// Black's lead, and how much it varies from one review to another.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub lead: f32,
    pub variance: f32,
}

/// One of the best moves of a position.
#[derive(Serialize)]
pub struct Alternative {
    #[serde(rename = "move")]
    mv: Move,
    /// The points by which it trails the first choice, if it was searched enough to tell.
    loss: Option<f32>,
}

/// All figures are Black's.
#[derive(Clone, Serialize, Deserialize)]
pub struct PositionEval {
    pub to_move: Color,
    pub lead: f32,
    /// The standard deviation of the playouts' leads.
    pub deviation: f32,
    pub win_rate: f32,
    pub playouts: u64,
    /// For each point of the board, from -1 if it is White's to 1.
    pub ownership: Vec<f32>,
    /// The best legal move, and what follows it.
    pub line: Vec<Move>,
    /// The best legal moves, each with its lead if it was searched enough to have one.
    best_moves: Vec<(Move, Option<f32>)>,
    priors: Vec<(Move, f32)>,
}

impl PositionEval {
    pub fn new(game: &Game, to_move: Color, analysis: &Analysis) -> Result<Self> {
        let too_short = || Error::Search("the search was too short to judge a move".into());
        let outlook = analysis.outlook.ok_or_else(too_short)?;
        // The noise of a short search can put any move on top, even one that does nothing.
        let is_sensible = |it: &&Candidate| {
            game.is_legal(to_move, it.mv) && Futility::of(game.position(), to_move, it.mv).is_none()
        };
        let best: Vec<_> =
            analysis.candidates.iter().filter(is_sensible).take(BEST_MOVES).collect();
        let line = |candidate: &&Candidate| {
            let answers = candidate.variation.iter().skip(1).take(LONGEST_LINE - 1);
            let trusted = answers.take_while(|&&(_, visits)| visits >= MIN_VISITS);
            [candidate.mv].into_iter().chain(trusted.map(|&(mv, _)| mv)).collect()
        };
        let with_lead = |candidate: &&Candidate| {
            let is_telling = u64::from(candidate.visits) * TELLING_SHARE >= analysis.playouts;
            let outlook = candidate.outlook.filter(|_| is_telling);
            (candidate.mv, outlook.map(|outlook| to_move.sign() * outlook.lead))
        };
        Ok(Self {
            to_move,
            lead: to_move.sign() * outlook.lead,
            deviation: outlook.deviation,
            win_rate: to_move.share(outlook.win_rate),
            playouts: analysis.playouts.max(1),
            ownership: analysis.ownership.iter().map(|&(_, own)| to_move.sign() * own).collect(),
            line: best.first().map(line).unwrap_or_default(),
            best_moves: best.iter().map(with_lead).collect(),
            priors: analysis.candidates.iter().map(|it| (it.mv, it.prior)).collect(),
        })
    }

    /// The variance of the lead from one search to another, as the playouts' spread predicts it.
    pub fn variance(&self) -> f32 {
        (INFLATION * self.deviation).powi(2) / self.playouts as f32
    }

    pub fn estimate(&self) -> Estimate {
        Estimate { lead: self.lead, variance: self.variance() }
    }

    /// The points that the player to move has lost when the game stands as in `next`.
    pub fn fall_to(&self, next: &Self) -> f32 {
        self.to_move.sign() * (self.lead - next.lead)
    }

    pub fn first_choice(&self) -> Option<Move> {
        self.line.first().copied()
    }

    /// The best moves that are not among the `excluded`, in order.
    pub fn moves_but(&self, excluded: &[Move]) -> impl Iterator<Item = Move> {
        self.best_moves.iter().map(|it| it.0).filter(|mv| !excluded.contains(mv))
    }

    /// The best moves, in order.
    pub fn alternatives(&self) -> Vec<Alternative> {
        let best = self.best_moves.first().and_then(|it| it.1);
        let behind = |(best, lead): (f32, f32)| (self.to_move.sign() * (best - lead)).max(0.0);
        let alternative = |&(mv, lead)| Alternative { mv, loss: best.zip(lead).map(behind) };
        self.best_moves.iter().map(alternative).collect()
    }

    /// The lead after `mv`, if this search measured it.
    pub fn lead_after(&self, mv: Move) -> Option<f32> {
        self.best_moves.iter().find(|it| it.0 == mv)?.1
    }

    /// The logarithm of how many times likelier the prior finds `mv` than an odd move.
    pub fn plausibility(&self, mv: Move) -> f32 {
        let prior = self.priors.iter().find(|it| it.0 == mv).map_or(0.0, |it| it.1);
        (prior / ODD_PRIOR).max(1.0).ln()
    }

    /// A long search of an open 9x9 position, of which only the lead matters.
    #[cfg(test)]
    pub fn of_lead(to_move: Color, lead: f32) -> Self {
        let (ownership, line, best_moves, priors) = Default::default();
        let (deviation, win_rate, playouts) = (25.0, 0.5, 5000);
        Self { to_move, lead, deviation, win_rate, playouts, ownership, line, best_moves, priors }
    }
}
