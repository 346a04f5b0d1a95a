//! How well a model predicts games that it has not seen.

use std::fmt;

use rayon::prelude::*;

use super::corpus::Record;
use super::examples::{Choice, Policy, choices};
use super::learner::probabilities;
use crate::model::Model;

/// The probability charged for a recorded move that the prior does not offer.
const UNOFFERED: f32 = 1e-6;

/// Totals over every move of some games.
#[derive(Clone, Copy, Default)]
pub struct Accuracy {
    moves: u64,
    first: u64,
    among_ten: u64,
    loss: f64,
}

impl Accuracy {
    pub fn measure(model: &Model, records: &[Record]) -> Self {
        let of_game = |record| {
            let choices = choices(record, model.vocabulary(), usize::MAX, 0);
            let priors = choices.iter().filter(|choice| choice.policy == Policy::Prior);
            priors.map(|choice| Self::of_choice(model, choice)).fold(Self::default(), Self::plus)
        };
        records.par_iter().map(of_game).reduce(Self::default, Self::plus)
    }

    fn of_choice(model: &Model, choice: &Choice) -> Self {
        let chances = probabilities(choice, |feature| model.weight(feature));
        let (rank, chance) = choice.taken.map_or((usize::MAX, UNOFFERED), |taken| {
            // As in play, the earlier of two equal moves comes first.
            let ahead =
                |&(index, &chance): &(usize, &f32)| (chance, taken) > (chances[taken], index);
            (chances.iter().enumerate().filter(ahead).count(), chances[taken])
        });
        let loss = -f64::from(chance.max(f32::MIN_POSITIVE)).ln();
        Self { moves: 1, first: (rank == 0).into(), among_ten: (rank < 10).into(), loss }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            moves: self.moves + other.moves,
            first: self.first + other.first,
            among_ten: self.among_ten + other.among_ten,
            loss: self.loss + other.loss,
        }
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = self.moves.max(1) as f64;
        let [first, among_ten] =
            [self.first, self.among_ten].map(|hits| 100.0 * hits as f64 / moves);
        let loss = self.loss / moves;
        write!(
            f,
            "top-1 {first:.2}%, top-10 {among_ten:.2}%, log-loss {loss:.3}, {} moves",
            self.moves
        )
    }
}
