//! The advice in a lesson: warnings, reasons, hints and the score, from an engine of its own.

use std::sync::Arc;

use crate::config::Config;
use crate::engine::{Decision, Engine};
use crate::error::Result;
use crate::go::{Color, Game, Move, Point};
use crate::policy::model::Model;
use crate::review::plan::for_points;
use crate::review::position_eval::PositionEval;
use crate::review::report::{MoveReview, Verdict};
use crate::review::single_move::MoveStudy;
use crate::search::window::PlayStyle;

/// One piece of advice takes up to this many searches, which share the time for a move.
const SEARCHES: f32 = 5.0;
const DEFAULT_SECONDS: f32 = 3.0;
/// However little the opponent may think, a search of the coach has this much.
const MIN_PLAYOUTS: u64 = 1000;
const MIN_SECONDS: f32 = 0.2;
const MAX_MEMORY_MB: u32 = 64;
/// A blunder loses this many points even if the loss is two errors smaller than it seems.
const MIN_BLUNDER: f32 = 5.0;

/// A move that the coach would play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// The move.
    pub mv: Move,
    /// What it achieves and what it prevents, in a sentence or two.
    pub reason: String,
    /// The person's lead in points, komi included.
    pub lead: f32,
}

/// How a game stands for the person.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ScoreEstimate {
    /// Their lead in points, komi included.
    pub lead: f32,
    /// The standard error of that lead.
    pub error: f32,
    /// For each point, from -1 if it is sure to be the engine's to 1 if it is sure to be theirs.
    pub ownership: Vec<(Point, f32)>,
}

pub struct Coach {
    engine: Engine,
    /// The blunder that was warned of last, with the moves before it. Asked why, the coach repeats it.
    warned: Option<(Vec<(Color, Move)>, MoveReview)>,
}

impl Coach {
    pub fn new(model: Arc<Model>, opponent: &Config) -> Result<Self> {
        let seconds = opponent.seconds.or(opponent.playouts.is_none().then_some(DEFAULT_SECONDS));
        let config = Config {
            level: None,
            style: PlayStyle::Balanced,
            resign: false,
            seconds: seconds.map(|seconds| (seconds / SEARCHES).max(MIN_SECONDS)),
            playouts: opponent.playouts.map(|playouts| playouts.max(MIN_PLAYOUTS)),
            memory: opponent.memory.min(MAX_MEMORY_MB),
            solver_nodes: opponent.solver_nodes,
            ..for_points(opponent.clone())
        };
        Ok(Self { engine: Engine::with_model(model, config)?, warned: None })
    }

    pub fn warning(&mut self, game: &Game, color: Color, mv: Move) -> Result<Option<MoveReview>> {
        let blunder = self.blunder(game, color, mv)?;
        self.warned = blunder.clone().map(|review| (game.moves().to_vec(), review));
        Ok(blunder)
    }

    /// Whether the move is a blunder that leaves stones to be caught.
    pub fn can_be_punished(&mut self, game: &Game, color: Color, mv: Move) -> Result<bool> {
        let cause = self.blunder(game, color, mv)?.and_then(|review| review.cause);
        Ok(cause.is_some_and(|cause| cause.can_be_punished()))
    }

    /// A move is judged twice before it is called a blunder, and most moves are cleared sooner.
    fn blunder(&mut self, game: &Game, color: Color, mv: Move) -> Result<Option<MoveReview>> {
        let mut study = self.study(game, color)?;
        if study.first_choice() == Some(mv) {
            return Ok(None);
        }
        let mut review = study.judge(mv)?;
        if review.loss >= MIN_BLUNDER && !review.is_futile {
            review = study.judge(mv)?;
        }
        let is_blunder = review.is_futile
            || review.is_mistake && review.loss - 2.0 * review.error >= MIN_BLUNDER;
        Ok(is_blunder.then_some(review))
    }

    /// A sound move gets its purpose, where a bad one gets its refutation.
    pub fn explain(&mut self, game: &Game, color: Color, mv: Move) -> Result<MoveReview> {
        if let Some((moves, review)) = &self.warned
            && (&moves[..], review.color, review.played()) == (game.moves(), color, mv)
        {
            return Ok(review.clone());
        }
        let mut study = self.study(game, color)?;
        let mut review = study.judge(mv)?;
        if review.verdict == Verdict::Fine {
            review.sentences.extend(study.purpose(mv)?);
        }
        Ok(review)
    }

    pub fn hint(&mut self, game: &Game, color: Color) -> Result<Hint> {
        if let Some(proof) = self.engine.solve(game, color) {
            let reason = format!("Best play is proven to end {}.", proof.score);
            return Ok(Hint { mv: proof.mv, reason, lead: proof.score.points_for(color) });
        }
        let mv = match self.engine.best_move(game, color)? {
            Decision::Move(mv) => mv,
            Decision::Resign => Move::Pass,
        };
        let mut study = self.study(game, color)?;
        let reason = match study.purpose(mv)?.join(" ") {
            reason if !reason.is_empty() => reason,
            _ if mv == Move::Pass => "Nothing is left to gain.".into(),
            _ => "It is the first choice of the search, which cannot say what it gains.".into(),
        };
        Ok(Hint { mv, reason, lead: color.sign() * study.lead() })
    }

    pub fn estimate(&mut self, game: &Game, person: Color) -> Result<ScoreEstimate> {
        let to_move = game.to_move();
        let eval = PositionEval::new(game, to_move, &self.engine.analyze(game, to_move)?)?;
        let ownership = eval.ownership.iter().map(|own| person.sign() * own);
        Ok(ScoreEstimate {
            lead: person.sign() * eval.lead,
            error: eval.variance().sqrt(),
            ownership: game.size().points().zip(ownership).collect(),
        })
    }

    fn study<'a>(&'a mut self, game: &'a Game, color: Color) -> Result<MoveStudy<'a>> {
        MoveStudy::with_engine(game, color, &mut self.engine)
    }
}
