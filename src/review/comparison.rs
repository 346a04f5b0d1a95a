//! The move played against the best other move.
//!
//! The change of the lead from one position to the next is a poor measure, since the two searches
//! have different players to move and see different dangers. After two moves of one player, both
//! searches have the same task, and most of their bias cancels.

use super::glance::Glance;
use crate::engine::Analysis;
use crate::error::Result;
use crate::game::Game;
use crate::rules::Legality;
use crate::types::{Color, Move};

/// A smaller loss is no mistake, however sure it is.
pub const LEAST_MISTAKE: f32 = 3.0;
/// By how many standard errors a mistake's loss has to clear zero.
const CLEARANCE: f32 = 2.0;

pub struct Comparison {
    /// The move played, then the other.
    pub sides: [Side; 2],
    /// Where the search condemns a natural move, it is often the search that errs. So the more
    /// plausible the move, the more it has to lose.
    least_mistake: f32,
}

/// One move, and the independent searches of the position after it.
pub struct Side {
    color: Color,
    pub mv: Move,
    /// Black's lead, as far as it was known before those searches.
    guess: f32,
    pub searches: Vec<Glance>,
}

impl Comparison {
    /// `lead_after` is a guess at Black's lead after `mv`. A forced move has no comparison.
    pub fn new(before: &Glance, mv: Move, lead_after: f32) -> Option<Self> {
        let side = |mv, guess| Side { color: before.to_move, mv, guess, searches: Vec::new() };
        Some(Self {
            sides: [side(mv, lead_after), side(before.line_without(mv)?[0], before.lead)],
            least_mistake: LEAST_MISTAKE + before.plausibility(mv),
        })
    }

    /// How many points better for the mover the other move is.
    pub fn loss(&self) -> f32 {
        let [played, other] = &self.sides;
        played.color.sign() * (other.lead() - played.lead())
    }

    /// The same by each pair of searches, with their playouts.
    pub fn trials(&self) -> impl Iterator<Item = (f32, u64)> {
        let [played, other] = &self.sides;
        let pairs = played.searches.iter().zip(&other.searches);
        pairs.map(|(played, other)| (played.fall_to(other), played.playouts + other.playouts))
    }

    /// The standard error of the loss: what the playouts' spread predicts, or what the trials
    /// show if they disagree by more.
    pub fn error(&self) -> f32 {
        let predicted: f32 = self.sides.iter().map(Side::variance).sum();
        let playouts: u64 = self.trials().map(|(_, playouts)| playouts).sum();
        let square = |(loss, weight): (f32, u64)| (loss - self.loss()).powi(2) * weight as f32;
        let scatter = self.trials().map(square).sum::<f32>() / playouts.max(1) as f32;
        let freedom = self.trials().count().saturating_sub(1).max(1);
        predicted.max(scatter / freedom as f32).sqrt()
    }

    /// The loss from which the move is a mistake.
    pub fn threshold(&self) -> f32 {
        self.least_mistake.max(CLEARANCE * self.error())
    }

    /// How much the move is worth another trial; below zero, its verdict is in. No mistake rests
    /// on one trial if the budget allows two.
    pub fn urgency(&self) -> f32 {
        let (excess, margin) = (self.loss() - self.least_mistake, CLEARANCE * self.error());
        let is_certain = self.trials().count() > 1 && excess > 2.0 * margin;
        if is_certain { -1.0 } else { excess + margin }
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
        let shift = if self.searches.is_empty() { self.guess } else { self.lead() }.round();
        game.set_komi(game.komi() + shift)?;
        let mut glance = Glance::new(&game, !self.color, &search(&game, !self.color)?)?;
        glance.lead += shift;
        self.searches.push(glance);
        Ok(())
    }

    /// Black's lead after the move.
    pub fn lead(&self) -> f32 {
        self.weighted().map(|(weight, glance)| weight * glance.lead).sum()
    }

    /// For each point after the move, from -1 if it is White's to 1.
    pub fn ownership(&self) -> Vec<f32> {
        let of_point = |index: usize| self.weighted().map(|(w, it)| w * it.ownership[index]).sum();
        (0..self.searches[0].ownership.len()).map(of_point).collect()
    }

    /// The move, and what the longest search expects to follow.
    pub fn line(&self) -> Vec<Move> {
        let longest = self.searches.iter().max_by_key(|glance| glance.playouts);
        let answers = longest.and_then(|glance| glance.lines.first()).into_iter().flatten();
        [self.mv].into_iter().chain(answers.copied()).collect()
    }

    fn variance(&self) -> f32 {
        self.weighted().map(|(weight, glance)| weight * weight * glance.variance()).sum()
    }

    /// Each search with its share of the playouts.
    fn weighted(&self) -> impl Iterator<Item = (f32, &Glance)> {
        let total: u64 = self.searches.iter().map(|glance| glance.playouts).sum();
        self.searches.iter().map(move |glance| (glance.playouts as f32 / total as f32, glance))
    }
}
