//! The answers to "find a better move", each with what it was measured to lose.

use serde::Serialize;

use crate::go::Move;

/// An answer is right if it loses at most this many points, or this share of what the move of the
/// game lost.
const TOLERANCE: f32 = 2.0;
const TOLERATED_SHARE: f32 = 0.3;

#[derive(Clone, Debug, Serialize)]
pub struct Quiz {
    /// The best first.
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Answer {
    #[serde(rename = "move")]
    pub mv: Move,
    /// The points by which it trails the reviewer's choice.
    pub loss: f32,
    pub is_right: bool,
}

impl Quiz {
    /// `played` and each of the `rivals` come with their loss against `best`.
    pub fn new(best: Move, played: (Move, f32), rivals: &[(Move, f32)]) -> Self {
        let tolerance = TOLERANCE.max(TOLERATED_SHARE * played.1).min(played.1 / 2.0);
        let answer = |&(mv, loss): &(Move, f32)| Answer {
            mv,
            loss: loss.max(0.0),
            is_right: mv != played.0 && loss <= tolerance,
        };
        let mut answers: Vec<_> = [(best, 0.0), played].iter().chain(rivals).map(answer).collect();
        answers.sort_by(|a, b| a.loss.total_cmp(&b.loss));
        Self { answers }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_right_if_it_wins_back_most_of_the_loss() {
        let mv = |vertex: &str| vertex.parse().unwrap();
        let rivals = [(mv("C1"), 7.0), (mv("D1"), 5.0), (mv("E1"), -1.0)];
        let quiz = Quiz::new(mv("A1"), (mv("B1"), 20.0), &rivals);
        let found: Vec<_> =
            quiz.answers.iter().map(|it| format!("{} {}", it.mv, it.is_right)).collect();
        assert_eq!(found, ["A1 true", "E1 true", "D1 true", "C1 false", "B1 false"]);
    }
}
