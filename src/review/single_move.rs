//! The review of one move, without the rest of a game to lean on.

use std::sync::Arc;

use super::comparison::{Comparison, Loss};
use super::findings::Findings;
use super::position_eval::PositionEval;
use super::reasons::Explainer;
use super::report::{Context, MoveReview};
use crate::engine::{Analysis, Engine};
use crate::error::Result;
use crate::go::{Color, Game, Move};
use crate::policy::model::Model;

/// A move that is worth fewer points than this has no purpose worth telling.
const MIN_PURPOSE: f32 = 1.0;

/// Searches a position with the given colour to move.
type Analyzer<'a> = Box<dyn FnMut(&Game, Color) -> Result<Analysis> + 'a>;

/// A position that has been searched once, and whose moves can be judged.
pub struct MoveStudy<'a> {
    game: &'a Game,
    model: Arc<Model>,
    search: Analyzer<'a>,
    before: PositionEval,
    /// The comparison for the move that was judged last, which judging it again adds to.
    comparison: Option<Comparison>,
}

impl Engine {
    /// Judges a move of `color` against the best other one, and says why it is worse if it is.
    /// This takes three searches within the configured limits.
    pub fn explain(&mut self, game: &Game, color: Color, mv: Move) -> Result<MoveReview> {
        game.clone().accept(color, mv, self.config().legality)?;
        MoveStudy::with_engine(game, color, self)?.judge(mv)
    }
}

impl<'a> MoveStudy<'a> {
    pub fn new(
        game: &'a Game,
        color: Color,
        model: Arc<Model>,
        mut search: impl FnMut(&Game, Color) -> Result<Analysis> + 'a,
    ) -> Result<Self> {
        let before = PositionEval::new(game, color, &search(game, color)?)?;
        Ok(Self { game, model, search: Box::new(search), before, comparison: None })
    }

    pub fn with_engine(game: &'a Game, color: Color, engine: &'a mut Engine) -> Result<Self> {
        Self::new(game, color, engine.model(), |game, color| {
            // A kept tree would make two searches of one position agree by construction.
            engine.forget();
            engine.analyze(game, color)
        })
    }

    pub fn first_choice(&self) -> Option<Move> {
        self.before.first_choice()
    }

    /// Black's lead before any move.
    pub fn lead(&self) -> f32 {
        self.before.lead
    }

    /// Takes two searches. Judging the same move again adds two more to those.
    pub fn judge(&mut self, mv: Move) -> Result<MoveReview> {
        let earlier = self.comparison.take().filter(|it| it.sides[0].mv == mv);
        let comparison = earlier.or_else(|| Comparison::new(self.game, &self.before, mv, None));
        self.comparison = comparison.map(|it| self.with_trial(it)).transpose()?;
        let (game, before, explainer) = (self.game, &self.before, &Explainer::new(&self.model));
        let context = Context { game, before, explainer, is_unclear: false };
        Ok(match &self.comparison {
            Some(comparison) => context.compared(&Findings::new(game, before, comparison)),
            None => context.uncompared(mv, before),
        })
    }

    /// What `mv` achieves and what it prevents, in two searches. There may be nothing to say.
    pub fn purpose(&mut self, mv: Move) -> Result<Vec<String>> {
        if mv == Move::Pass {
            return Ok(Vec::new());
        }
        let comparison = Comparison::between(self.game.size(), &self.before, [Move::Pass, mv]);
        let comparison = self.with_trial(comparison)?;
        let findings = Findings::new(self.game, &self.before, &comparison);
        let Loss { points, error, .. } = findings.loss;
        if points < MIN_PURPOSE.max(error) {
            return Ok(Vec::new());
        }
        let deeds = findings.evidence().purpose().into_iter().map(|remark| remark.text);
        Ok(deeds
            .chain([format!("It gains {points:.1} ± {error:.1} points over a pass.")])
            .collect())
    }

    fn with_trial(&mut self, mut comparison: Comparison) -> Result<Comparison> {
        for side in &mut comparison.sides {
            let eval = side.search(self.game, &mut self.search)?;
            side.searches.push(eval);
        }
        Ok(comparison)
    }
}

/// The game as it stood before `color` played `mv`, if that stone is on the board.
pub fn before_stone(game: &Game, color: Color, mv: Move) -> Option<Game> {
    let mut game = (game.stone(mv.point()?) == Some(color)).then(|| game.clone())?;
    std::iter::from_fn(|| game.undo()).find(|&last| last == (color, mv))?;
    Some(game)
}
