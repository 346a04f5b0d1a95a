//! The move played against the best other move.
//!
//! The change of the lead from one position to the next is a poor measure alone, since the two
//! searches have different players to move and see different dangers. After two moves of one
//! player, both searches have the same task, and most of their bias cancels. But they cannot see a
//! punishment that only the game's next moves show. So the two measures are pooled.

use super::position_eval::{Estimate, PositionEval};
use super::smoothed_leads::SmoothedLeads;
use crate::engine::Analysis;
use crate::error::Result;
use crate::go::{Color, Game, Legality, Move};

/// A smaller loss is no mistake, however sure it is.
pub const MIN_MISTAKE: f32 = 3.0;
/// By how many standard errors a mistake's loss has to clear zero.
const CLEARANCE: f32 = 2.0;
/// The share of hindsight in a loss, as fitted to model-labelled training games.
const HINDSIGHT_SHARE: f32 = 2.0 / 3.0;

pub struct Comparison {
    /// The move played, then the other.
    pub sides: [Side; 2],
    /// Where the search condemns a natural move, it is often the search that errs. So the more
    /// plausible the move, the more it has to lose.
    least_mistake: f32,
    /// The weight of the sides' guesses against their searches.
    trust: f32,
}

/// One move, and the independent searches of the position after it.
pub struct Side {
    color: Color,
    pub mv: Move,
    /// Black's lead, as far as it was known before those searches.
    guess: Estimate,
    pub searches: Vec<PositionEval>,
}

impl Comparison {
    /// A forced move has no comparison.
    pub fn new(
        before: &PositionEval,
        mv: Move,
        smoothed_leads: Option<SmoothedLeads>,
    ) -> Option<Self> {
        let side = |mv, guess| Side { color: before.to_move, mv, guess, searches: Vec::new() };
        let now = before.estimate();
        let guesses = smoothed_leads.unwrap_or(SmoothedLeads { before: now, after: now });
        let other = before.line_without(mv)?[0];
        // The lead before the move is that of the search's first choice, and of no other move.
        let is_telling = smoothed_leads.is_some() && other == before.lines[0][0];
        Some(Self {
            sides: [side(mv, guesses.after), side(other, guesses.before)],
            least_mistake: MIN_MISTAKE + before.plausibility(mv),
            trust: if is_telling { HINDSIGHT_SHARE } else { 0.0 },
        })
    }

    /// Black's lead after the move played, and after the other.
    pub fn leads(&self) -> [f32; 2] {
        let pooled = |side: &Side| self.trust * side.guess.lead + (1.0 - self.trust) * side.lead();
        self.sides.each_ref().map(pooled)
    }

    /// How many points better for the mover the other move is.
    pub fn loss(&self) -> f32 {
        let [played, other] = self.leads();
        self.sides[0].color.sign() * (other - played)
    }

    /// The loss by each pair of searches alone, with their playouts.
    pub fn trials(&self) -> impl Iterator<Item = (f32, u64)> {
        let [played, other] = &self.sides;
        let pairs = played.searches.iter().zip(&other.searches);
        pairs.map(|(played, other)| (played.fall_to(other), played.playouts + other.playouts))
    }

    /// The standard error of the loss.
    pub fn error(&self) -> f32 {
        let of_guesses: f32 = self.sides.iter().map(|side| side.guess.variance).sum();
        (self.trust * of_guesses.sqrt()).hypot((1.0 - self.trust) * self.error_of_trials())
    }

    /// What the playouts' spread predicts, or what the trials show if they disagree by more.
    fn error_of_trials(&self) -> f32 {
        let [played, other] = &self.sides;
        let mean = played.color.sign() * (other.lead() - played.lead());
        let playouts: u64 = self.trials().map(|(_, playouts)| playouts).sum();
        let square = |(loss, weight): (f32, u64)| (loss - mean).powi(2) * weight as f32;
        let scatter = self.trials().map(square).sum::<f32>() / playouts.max(1) as f32;
        let freedom = self.trials().count().saturating_sub(1).max(1);
        (played.variance() + other.variance()).max(scatter / freedom as f32).sqrt()
    }

    /// The loss from which the move is a mistake.
    pub fn threshold(&self) -> f32 {
        self.least_mistake.max(CLEARANCE * self.error())
    }

    /// How much the move is worth another trial; below zero, it is clearly no mistake.
    pub fn urgency(&self) -> f32 {
        self.loss() - self.least_mistake + CLEARANCE * self.error()
    }
}

impl Side {
    /// Searches the position that the move leads to from `game`, once more.
    pub fn examine(
        &mut self,
        game: &Game,
        search: impl FnOnce(&Game, Color) -> Result<Analysis>,
    ) -> Result<()> {
        let mut game = game.clone();
        game.accept(self.color, self.mv, Legality::Lenient)?;
        // With a komi that evens the game, both sides fight for every point.
        let batch = if self.searches.is_empty() { self.guess.lead } else { self.lead() }.round();
        game.set_komi(game.komi() + batch)?;
        let mut eval = PositionEval::new(&game, !self.color, &search(&game, !self.color)?)?;
        eval.lead += batch;
        self.searches.push(eval);
        Ok(())
    }

    /// Black's lead after the move, by its searches.
    fn lead(&self) -> f32 {
        self.weighted().map(|(weight, eval)| weight * eval.lead).sum()
    }

    /// For each point after the move, from -1 if it is White's to 1.
    pub fn ownership(&self) -> Vec<f32> {
        let of_point = |index: usize| self.weighted().map(|(w, it)| w * it.ownership[index]).sum();
        (0..self.searches[0].ownership.len()).map(of_point).collect()
    }

    /// The move, and what the longest search expects to follow.
    pub fn line(&self) -> Vec<Move> {
        let longest = self.searches.iter().max_by_key(|eval| eval.playouts);
        let answers = longest.and_then(|eval| eval.lines.first()).into_iter().flatten();
        [self.mv].into_iter().chain(answers.copied()).collect()
    }

    fn variance(&self) -> f32 {
        self.weighted().map(|(weight, eval)| weight * weight * eval.variance()).sum()
    }

    /// Each search with its share of the playouts.
    fn weighted(&self) -> impl Iterator<Item = (f32, &PositionEval)> {
        let total: u64 = self.searches.iter().map(|eval| eval.playouts).sum();
        self.searches.iter().map(move |eval| (eval.playouts as f32 / total as f32, eval))
    }
}
