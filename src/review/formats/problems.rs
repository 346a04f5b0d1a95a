//! What a review gives to practise: its clear mistakes, and the life and death that was missed.

use crate::go::sgf::{self, Card};
use crate::go::{Color, Position, Size};
use crate::review::explanation::Line;
use crate::review::quiz::{Answer, Quiz};
use crate::review::report::{MoveReview, Review};

impl Review {
    /// The position before each clear mistake, and each problem of life and death that a player
    /// missed, in one SGF collection.
    pub fn to_problems(&self) -> String {
        collection(self.cards().iter().map(Card::to_sgf).collect(), self.record.size())
    }

    /// In the order of the game. A move that has a proof against it is asked as life and death.
    pub(crate) fn cards(&self) -> Vec<Card> {
        let card = |(index, turn): (usize, &MoveReview)| {
            let missed = self.missed_problems.iter().filter(|it| it.after == index);
            let mut card = match missed.max_by_key(|it| it.solution.group.stones.len()) {
                Some(missed) => missed.solution.card(&self.record.before(index), ""),
                None => self.mistake(turn, turn.quiz.as_ref()?),
            };
            card.title = format!("{}, move {}", self.record.header.title(), turn.number);
            Some(card)
        };
        self.moves.iter().enumerate().filter_map(card).collect()
    }

    fn mistake(&self, turn: &MoveReview, quiz: &Quiz) -> Card {
        let (game, color) = (self.record.before(turn.number - 1), turn.color);
        let task = format!(
            "{} to play. Improve on move {} of {}, which lost about {:.0} points.{}",
            color.name(),
            turn.number,
            self.record.header.player(color),
            turn.loss,
            game.ko_ban(color),
        );
        let known = quiz.answers.iter().filter(|it| it.is_right || it.is_wrong);
        let mut answers: Vec<_> = known.map(|answer| line(turn, answer)).collect();
        answers.sort_by_key(|answer| !answer.is_right);
        let last = game.moves().last().and_then(|(_, mv)| mv.point());
        Card { last, answers, is_one_move: true, ..Card::new(game.position(), color, task) }
    }
}

/// The `problems` as a file. SGF has to hold a game, so with none it holds a remark on that.
pub fn collection(problems: String, size: Size) -> String {
    if !problems.is_empty() {
        return problems;
    }
    let remark = "No mistake with a clear answer was found.".into();
    Card::new(&Position::empty(size), Color::Black, remark).to_sgf()
}

fn line(turn: &MoveReview, answer: &Answer) -> sgf::Answer {
    let Answer { mv, loss, is_right, ref variation, .. } = *answer;
    let mut variation = variation.clone();
    let comment = if mv == turn.played.mv {
        // A proof may have given the move a better refutation than the search did.
        variation.clone_from(&turn.played.variation);
        let remarks = turn.explanation.iter().filter(|remark| remark.line == Line::Played);
        remarks
            .fold("This is the move of the game.".into(), |text: String, it| text + " " + &it.text)
    } else if turn.better() == Some(mv) {
        let reasons = turn.explanation.iter().filter(|_| turn.cause.is_some());
        let opening =
            format!("In the game, {}", turn.sentences[0].replacen("The pass", "the pass", 1));
        reasons.fold(opening, |text, it| text + " " + &it.text)
    } else if is_right {
        "This is about as good as the reviewer's choice.".into()
    } else {
        format!("This loses about {loss:.0} points.")
    };
    sgf::Answer { variation, is_right, comment }
}
