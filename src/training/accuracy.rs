//! How well a model predicts games that it has not seen.

use std::fmt;

use rayon::prelude::*;

use super::corpus::TrainingGame;
use super::example::Example;
use super::extraction::{Selection, prior_choices};
use super::generator;
use crate::policy::model::Model;

/// Totals over some positions. With a soft target, the move to find is its likeliest.
#[derive(Clone, Copy, Default)]
pub struct Accuracy {
    moves: u64,
    first: u64,
    among_ten: u64,
    loss: f64,
}

impl Accuracy {
    /// Over every position, by the prior as a search has it before any playout.
    pub fn measure(model: &Model, records: &[TrainingGame]) -> Self {
        let of_game = |record| Self::of_game(model, record, &Selection::every(1, 0));
        records.par_iter().map(of_game).reduce(Self::default, Self::plus)
    }

    /// Over a few positions of each game: with the ownership of some playouts, then without.
    pub fn measure_with_ownership(model: &Model, records: &[TrainingGame]) -> [Self; 2] {
        let of_game = |(number, record): (usize, _)| {
            let selection = Selection::surveyed(record, model, &mut generator(&[number as u64]));
            [&selection, &selection.without_ownership()].map(|it| Self::of_game(model, record, it))
        };
        let plus = |a: [Self; 2], b: [Self; 2]| [a[0].plus(b[0]), a[1].plus(b[1])];
        records.par_iter().enumerate().map(of_game).reduce(Default::default, plus)
    }

    fn of_game(model: &Model, record: &TrainingGame, selection: &Selection) -> Self {
        let choices = prior_choices(record, model.feature_set(), selection);
        choices
            .iter()
            .map(|choice| Self::of_choice(model, choice))
            .fold(Self::default(), Self::plus)
    }

    fn of_choice(model: &Model, choice: &Example) -> Self {
        let chances = choice.probabilities(|feature| model.weight(feature));
        let rank = choice.favourite().map_or(usize::MAX, |best| {
            // As in play, the earlier of two equal moves comes first.
            let ahead = |&(index, &chance): &(usize, &f32)| (chance, best) > (chances[best], index);
            chances.iter().enumerate().filter(ahead).count()
        });
        let loss = choice.loss(&chances).into();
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
