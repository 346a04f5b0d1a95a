//! A problem as we put it to a reader, on a page, on a sheet or as SGF.

use serde::{Serialize, Serializer};
use serde_json::json;

use super::coordinates::letters;
use super::tree::escape;
use super::write::{move_node, opening};
use crate::go::variation::Step;
use crate::go::{Color, Crop, Point, Position};

/// A position with a task and its answers. It serializes as `docs/reference/json.md` describes.
pub struct Card {
    pub position: Position,
    pub to_play: Color,
    /// It may be empty.
    pub title: String,
    /// It gives no move away, since a problem program shows it at once.
    pub task: String,
    pub crop: Crop,
    /// The stones at stake.
    pub group: Vec<Point>,
    /// The opponent's last move.
    pub last: Option<Point>,
    /// The right ones first.
    pub answers: Vec<Answer>,
    /// Whether a right first move solves it, because the rest of its line is only likely.
    pub is_one_move: bool,
    /// Whether every first move that is not among the right answers is known to fail.
    pub is_complete: bool,
}

/// One line of a problem's answer.
#[derive(Serialize)]
pub struct Answer {
    /// It has at least one move.
    pub variation: Vec<Step>,
    pub is_right: bool,
    pub comment: String,
}

impl Card {
    /// The whole of `position` with a `task`, and nothing else yet.
    pub fn new(position: &Position, to_play: Color, task: String) -> Self {
        Self {
            position: position.clone(),
            to_play,
            title: String::new(),
            task,
            crop: Crop::whole(position.size()),
            group: Vec::new(),
            last: None,
            answers: Vec::new(),
            is_one_move: false,
            is_complete: false,
        }
    }

    /// The group has triangles and the last move a circle, and each answer is a variation.
    pub fn to_sgf(&self) -> String {
        let size = self.position.size();
        let mut sgf = format!("{}PL[{}]", opening(size), self.to_play);
        sgf.extend((!self.title.is_empty()).then(|| format!("GN[{}]", escape(&self.title))));
        let of = |color| self.position.stones().filter(|it| it.0 == color).map(|it| it.1).collect();
        for (id, points) in [
            ("AB", of(Color::Black)),
            ("AW", of(Color::White)),
            ("TR", self.group.clone()),
            ("CR", Vec::from_iter(self.last)),
        ] {
            sgf.extend((!points.is_empty()).then_some(id));
            sgf.extend(points.into_iter().map(|point| format!("[{}]", letters(point, size))));
        }
        if self.crop != Crop::whole(size) {
            // SGF gives a rectangle by its upper left and its lower right corner.
            let Crop(low, high) = self.crop;
            let [from, to] = [(low, high), (high, low)]
                .map(|(across, up)| letters(Point::at(across.column(), up.row()), size));
            sgf += &format!("VW[{from}:{to}]");
        }
        sgf += &format!("\nC[{}]", escape(&without_keyword(&self.task)));
        sgf.extend(self.answers.iter().map(|answer| self.variation(answer)));
        sgf + ")\n"
    }

    /// Programs differ in how they know a right line, so it has all of their marks: `TE` on its
    /// first move, and a last comment that starts with `Correct` and has the word `RIGHT`. A wrong
    /// one has `BM` and `WV` on its first move, and a last comment that starts with `Wrong`.
    fn variation(&self, Answer { variation, is_right, comment }: &Answer) -> String {
        let node = |step: &Step| move_node((step.color, step.mv), self.position.size());
        let mut nodes: Vec<_> = variation.iter().map(node).collect();
        let (mark, verdict) =
            if *is_right { ("TE[1]", "Correct (RIGHT)") } else { ("BM[1]WV[]", "Wrong") };
        nodes[0] += mark;
        let mut text = format!("C[{verdict}. {}]", escape(&without_keyword(comment)));
        if *is_right && self.is_one_move && nodes.len() > 1 {
            nodes[0] += &text;
            text = format!("C[{verdict}. This is how it may go on.]");
        }
        format!("\n({}{text})", nodes.concat())
    }
}

impl Serialize for Card {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let card = json!({
            "title": self.title,
            "task": self.task,
            "to_play": self.to_play,
            "stones": self.position.rows(),
            "view": self.crop,
            "group": self.group,
            "last": self.last,
            "answers": self.answers,
            "is_one_move": self.is_one_move,
            "is_complete": self.is_complete,
            "sgf": self.to_sgf(),
        });
        card.serialize(serializer)
    }
}

/// gobandroid takes any comment with the letters "right" for the correct answer, even in "lower
/// right" or in a player's name. A word joiner, which is invisible, keeps it from finding them.
fn without_keyword(comment: &str) -> String {
    let mut text = comment.to_string();
    for (at, _) in comment.to_ascii_lowercase().rmatch_indices("right") {
        text.insert(at + 1, '\u{2060}');
    }
    text
}
