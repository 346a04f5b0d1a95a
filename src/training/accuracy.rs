//! How well a model predicts games that it has not seen.

use std::fmt;

use rayon::prelude::*;

use super::corpus::TrainingGame;
use super::example::Example;
use super::extraction::{Selection, prior_examples};
use super::seeded_rng;
use crate::policy::model::Model;

/// Top-1 hits, top-10 hits and log-loss, summed over positions. Where the target is a distribution,
/// the move to predict is its likeliest.
#[derive(Clone, Copy, Default)]
pub struct Accuracy {
    moves: u64,
    top_1: u64,
    top_10: u64,
    loss: f64,
}

impl Accuracy {
    /// The accuracy over every position, of the prior without its ownership features.
    pub fn measure(model: &Model, records: &[TrainingGame]) -> Self {
        let of_game = |record| Self::of_game(model, record, &Selection::every(1, 0));
        records.par_iter().map(of_game).reduce(Self::default, Self::plus)
    }

    /// The accuracy over a few positions of each game: with ownership from playouts, then without.
    pub fn measure_with_ownership(model: &Model, records: &[TrainingGame]) -> [Self; 2] {
        let of_game = |(number, record): (usize, _)| {
            let selection =
                Selection::with_ownership(record, model, &mut seeded_rng(&[number as u64]));
            [&selection, &selection.without_ownership()].map(|it| Self::of_game(model, record, it))
        };
        let plus = |a: [Self; 2], b: [Self; 2]| [a[0].plus(b[0]), a[1].plus(b[1])];
        records.par_iter().enumerate().map(of_game).reduce(Default::default, plus)
    }

    fn of_game(model: &Model, record: &TrainingGame, selection: &Selection) -> Self {
        let examples = prior_examples(record, model.feature_set(), selection);
        examples
            .iter()
            .map(|example| Self::of_example(model, example))
            .fold(Self::default(), Self::plus)
    }

    fn of_example(model: &Model, example: &Example) -> Self {
        let chances =
            example.probabilities(&example.logits(|logit, feature| model.add(logit, feature)));
        let rank = example.best_target().map_or(usize::MAX, |best| {
            // As in play, the earlier of two equal moves comes first.
            let ahead = |&(index, &chance): &(usize, &f32)| (chance, best) > (chances[best], index);
            chances.iter().enumerate().filter(ahead).count()
        });
        let loss = example.loss(&chances).into();
        Self { moves: 1, top_1: (rank == 0).into(), top_10: (rank < 10).into(), loss }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            moves: self.moves + other.moves,
            top_1: self.top_1 + other.top_1,
            top_10: self.top_10 + other.top_10,
            loss: self.loss + other.loss,
        }
    }
}

impl fmt::Display for Accuracy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = self.moves.max(1) as f64;
        let [top_1, top_10] = [self.top_1, self.top_10].map(|hits| 100.0 * hits as f64 / moves);
        let loss = self.loss / moves;
        write!(
            f,
            "top-1 {top_1:.2}%, top-10 {top_10:.2}%, log-loss {loss:.3}, {} moves",
            self.moves
        )
    }
}
