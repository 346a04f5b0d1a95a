//! The answers to "find a better move", each with what it was measured to lose.

use serde::Serialize;

use super::comparison::{CLEARANCE, Comparison, Gap};
use crate::go::variation::{Step, steps};
use crate::go::{Game, Move};

/// An answer may lose this many points, or this share of what the move of the game lost.
const TOLERANCE: f32 = 2.0;
const TOLERATED_SHARE: f32 = 0.3;
/// A right answer wins back this share of the loss, even if its measure is one error too kind.
const WON_BACK: f32 = 0.5;

#[derive(Clone, Debug, Serialize)]
pub struct Quiz {
    /// The best first.
    pub answers: Vec<Answer>,
}

/// An answer that is neither right nor wrong is too close to call.
#[derive(Clone, Debug, Serialize)]
pub struct Answer {
    #[serde(rename = "move")]
    pub mv: Move,
    /// The points by which it trails the reviewer's choice.
    pub loss: f32,
    pub is_right: bool,
    pub is_wrong: bool,
    /// The move, and what the search expects to follow.
    pub variation: Vec<Step>,
}

impl Answer {
    fn new(mv: Move, loss: f32, is_right: bool, is_wrong: bool) -> Self {
        Self { mv, loss, is_right, is_wrong, variation: Vec::new() }
    }
}

/// What the move of the game loses, which is what the answers are held against.
#[derive(Clone, Copy)]
struct Standard {
    /// By all that is known.
    loss: f32,
    /// By the trials alone, which is how the answers are measured.
    gap: Gap,
}

impl Quiz {
    /// There is a quiz only if the move is a sure mistake, and the trials by themselves show that
    /// the better move mends it. A fall of the lead says nothing of which move would.
    pub fn new(comparison: &Comparison) -> Option<Self> {
        let [played, best, rivals @ ..] = &comparison.sides[..] else { return None };
        let loss = comparison.loss();
        let standard = Standard { loss: loss.points, gap: comparison.gap(played) };
        if loss.points < loss.threshold || !standard.is_clear() {
            return None;
        }
        let mut answers = vec![
            Answer::new(best.mv, 0.0, true, false),
            Answer::new(played.mv, loss.points, false, true),
        ];
        answers.extend(rivals.iter().map(|side| standard.answer(side.mv, comparison.gap(side))));
        answers.sort_by(|a, b| a.loss.total_cmp(&b.loss));
        Some(Self { answers })
    }

    /// `game` is the position in which the `comparison` was made.
    pub fn with_variations(mut self, game: &Game, comparison: &Comparison) -> Self {
        for side in &comparison.sides {
            for answer in self.answers.iter_mut().filter(|answer| answer.mv == side.mv) {
                answer.variation = steps(game, side.color, &side.line());
            }
        }
        self
    }

    /// The answers that are too close to call.
    pub fn doubts(&self) -> impl Iterator<Item = Move> {
        self.answers.iter().filter(|it| !it.is_right && !it.is_wrong).map(|it| it.mv)
    }
}

impl Standard {
    fn is_clear(self) -> bool {
        self.gap.points >= (WON_BACK * self.loss).max(CLEARANCE * self.gap.error)
    }

    fn answer(self, mv: Move, Gap { points, error }: Gap) -> Answer {
        let tolerance = TOLERANCE.max(TOLERATED_SHARE * self.loss);
        let limit = self.gap.points.min(self.loss) - WON_BACK * self.loss;
        let is_right = points <= tolerance && points + error <= limit;
        Answer::new(mv, points.max(0.0), is_right, points - error > tolerance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn standard(loss: f32, points: f32, error: f32) -> Standard {
        Standard { loss, gap: Gap { points, error } }
    }

    #[test]
    fn an_answer_is_right_or_wrong_only_if_that_is_clear_of_the_noise() {
        let cases = [
            ("nearly as good", 20.0, 3.0, 2.0, [true, false]),
            ("as good, but roughly measured", 20.0, 0.0, 12.0, [false, false]),
            ("on the edge", 20.0, 7.0, 2.0, [false, false]),
            ("clearly worse", 20.0, 12.0, 2.0, [false, true]),
            ("as good by trials that see little of the loss", 11.0, 1.0, 2.0, [false, false]),
        ];
        for (case, seen, points, error, expected) in cases {
            let answer = standard(20.0, seen, 2.0).answer(Move::Pass, Gap { points, error });
            assert_eq!([answer.is_right, answer.is_wrong], expected, "{case}");
        }
    }

    #[test]
    fn a_position_is_asked_only_if_the_trials_confirm_the_better_move() {
        let clear = [(18.0, 3.0), (4.0, 1.0), (18.0, 10.0)];
        let clear = clear.map(|(points, error)| standard(20.0, points, error).is_clear());
        assert_eq!(clear, [true, false, false]);
    }
}
