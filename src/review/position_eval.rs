//! What a review keeps of one search.

use crate::engine::Analysis;
use crate::error::{Error, Result};
use crate::go::{Color, Game, Move};

/// How many of the best moves keep their variations. One of two is not the move played.
const LINES: usize = 2;
/// A variation ends where its moves have had fewer visits than this.
const MIN_VISITS: u32 = 10;
const LONGEST_LINE: usize = 10;
/// How many times more a search's lead varies than a mean of independent playouts would. The
/// playouts of one search share the moves that it happens to believe in.
const INFLATION: f32 = 2.5;
/// A move with a prior up to this is odd.
const ODD_PRIOR: f32 = 0.004;

/// Black's lead, and how much it varies from one review to another.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub lead: f32,
    pub variance: f32,
}

/// All figures are Black's.
#[derive(Clone)]
pub struct PositionEval {
    pub to_move: Color,
    pub lead: f32,
    /// Of the playouts' leads.
    pub deviation: f32,
    pub win_rate: f32,
    pub playouts: u64,
    /// For each point of the board, from -1 if it is White's to 1.
    pub ownership: Vec<f32>,
    /// The best legal moves, each with what follows.
    pub lines: Vec<Vec<Move>>,
    priors: Vec<(Move, f32)>,
}

impl PositionEval {
    pub fn new(game: &Game, to_move: Color, analysis: &Analysis) -> Result<Self> {
        let too_short = || Error::Search("the search was too short to judge a move".into());
        let outlook = analysis.outlook.ok_or_else(too_short)?;
        let legal = analysis.candidates.iter().filter(|it| game.is_legal(to_move, it.mv));
        let lines = legal.take(LINES).map(|candidate| {
            let answers = candidate.variation.iter().skip(1).take(LONGEST_LINE - 1);
            let trusted = answers.take_while(|&&(_, visits)| visits >= MIN_VISITS);
            [candidate.mv].into_iter().chain(trusted.map(|&(mv, _)| mv)).collect()
        });
        Ok(Self {
            to_move,
            lead: to_move.sign() * outlook.lead,
            deviation: outlook.deviation,
            win_rate: to_move.share(outlook.win_rate),
            playouts: analysis.playouts.max(1),
            ownership: analysis.ownership.iter().map(|&(_, own)| to_move.sign() * own).collect(),
            lines: lines.collect(),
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

    /// The best line that does not start with `mv`.
    pub fn line_without(&self, mv: Move) -> Option<&[Move]> {
        self.lines.iter().find(|line| line[0] != mv).map(Vec::as_slice)
    }

    /// The logarithm of how many times likelier the prior finds `mv` than an odd move.
    pub fn plausibility(&self, mv: Move) -> f32 {
        let prior = self.priors.iter().find(|it| it.0 == mv).map_or(0.0, |it| it.1);
        (prior / ODD_PRIOR).max(1.0).ln()
    }
}
