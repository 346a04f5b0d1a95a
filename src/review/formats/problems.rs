//! The quiz as a collection of problems.

use crate::go::sgf::{self, write_problem};
use crate::go::{Color, Position};
use crate::review::explanation::Line;
use crate::review::quiz::{Answer, Quiz};
use crate::review::report::{MoveReview, Review};

/// Every problem's comment ends with this.
const PROBLEMS_MARK: &str = "From a review by mokumado.";

impl Review {
    /// The position before each mistake as a problem, in one SGF collection.
    pub fn to_problems(&self) -> String {
        let problem = |turn: &MoveReview| Some(self.problem(turn, turn.quiz.as_ref()?));
        let problems: String = self.moves.iter().filter_map(problem).collect();
        if problems.is_empty() {
            // A file without any game is not SGF.
            let comment = format!("No mistake with a clear answer was found. {PROBLEMS_MARK}");
            return write_problem(
                &Position::empty(self.record.size()),
                Color::Black,
                &[],
                &comment,
                &[],
            );
        }
        problems
    }

    /// The opponent's last move is marked.
    fn problem(&self, turn: &MoveReview, quiz: &Quiz) -> String {
        let (game, name) = (self.record.before(turn.number - 1), turn.color.name());
        let (number, player) = (turn.number, self.record.header.player(turn.color));
        let mut task = format!("{name} to play. Improve on move {number} of {player}.");
        // A setup has no history, so no app would know of the ko.
        task.extend(
            game.ko_point(turn.color).map(|ko| format!(" {name} may not retake the ko at {ko}.")),
        );
        let last = Vec::from_iter(game.moves().last().and_then(|(_, mv)| mv.point()));
        let known = quiz.answers.iter().filter(|answer| answer.is_right || answer.is_wrong);
        let lines: Vec<_> = known.map(|answer| line(turn, answer)).collect();
        write_problem(
            game.position(),
            turn.color,
            &last,
            &format!("{task}\n{PROBLEMS_MARK}"),
            &lines,
        )
    }
}

/// A right answer is a single move, since an app would demand every move of a longer line. The
/// move of the game goes on to its refutation.
fn line(turn: &MoveReview, &Answer { mv, loss, is_right, .. }: &Answer) -> sgf::Answer {
    let mut moves = vec![mv];
    let comment = if mv == turn.played.mv {
        let remarks = || turn.explanation.iter().filter(|remark| remark.line == Line::Played);
        let steps = remarks().map(|remark| remark.steps).fold(2, usize::max);
        moves = turn.played.variation.iter().take(steps).map(|step| step.mv).collect();
        remarks()
            .fold("This is the move of the game.".into(), |text: String, it| text + " " + &it.text)
    } else if turn.better() == Some(mv) {
        turn.sentences.join(" ")
    } else if is_right {
        "This is about as good as the reviewer's choice.".into()
    } else {
        format!("This loses about {loss:.0} points.")
    };
    sgf::Answer { moves, is_right, comment }
}
