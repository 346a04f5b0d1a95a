//! Problems as SGF: finding those of a file, and writing one with its answers.

use super::coordinates::move_letters;
use super::games;
use super::tree::{GameTree, Value, escape};
use super::write::{move_node, opening};
use crate::error::Result;
use crate::go::{Color, Move, Point, Position};

/// Hands over each problem of a file, for as long as `visit` says yes.
pub fn visit_problems(text: &str, mut visit: impl FnMut(Result<GameTree<'_>>) -> bool) {
    games(text).all(|tree| match tree {
        Ok(tree) => tree.problems().all(|problem| visit(Ok(problem))),
        Err(error) => visit(Err(error)),
    });
}

impl<'a> GameTree<'a> {
    /// The problems of this tree, each with its main line alone. Some collections are one tree with
    /// an empty root, and a variation for each problem.
    pub fn problems(&self) -> impl Iterator<Item = Self> {
        let mut values: Vec<&[Value<'a>]> = vec![&[]; self.parents.len()];
        for of_node in self.values.chunk_by(|a, b| a.node == b.node) {
            values[of_node[0].node] = of_node;
        }
        let mut first_child = vec![None; values.len()];
        let (mut has_begun, mut starts) = (vec![false; values.len()], Vec::new());
        for (node, &parent) in self.parents.iter().enumerate() {
            let sets_up = values[node].iter().any(|value| value.is("AB") || value.is("AW"));
            let had_begun = parent.is_some_and(|parent| has_begun[parent]);
            has_begun[node] =
                had_begun || sets_up || values[node].iter().any(|value| value.mover().is_some());
            starts.extend((sets_up && !had_begun).then_some(node));
            parent.map(|parent| first_child[parent].get_or_insert(node));
        }
        if starts.len() < 2 {
            starts = (0..values.len().min(1)).collect();
        }
        starts.into_iter().map(move |start| {
            let mut line: Vec<_> =
                std::iter::successors(Some(start), |&node| self.parents[node]).collect();
            line.reverse();
            line.extend(std::iter::successors(first_child[start], |&node| first_child[node]));
            let values: Vec<_> = line.into_iter().flat_map(|node| values[node]).copied().collect();
            Self { in_main_line: values.len(), values, ..Self::default() }
        })
    }

    /// The colour of each move of the main line.
    pub fn movers(&self) -> impl Iterator<Item = Color> {
        self.main_line().flatten().filter_map(Value::mover)
    }

    /// Whether the record says who is to play before its first move.
    pub fn names_player(&self) -> bool {
        let mut before_moves =
            self.main_line().flatten().take_while(|value| value.mover().is_none());
        before_moves.any(|value| value.is("PL") && !value.word().is_empty())
    }
}

/// One line of a problem's answer.
pub struct Answer {
    /// At least one. They alternate, from the player whose problem it is.
    pub moves: Vec<Move>,
    pub is_right: bool,
    pub comment: String,
}

/// A problem with the `marked` stones in triangles, and a variation for each answer.
///
/// Programs differ in how they know a right line, so it has all of their marks: `TE` on its first
/// move, and a last comment that starts with `Correct` and has the word `RIGHT`. A wrong one has `BM`
/// and `WV` on its first move, and a last comment that starts with `Wrong`.
pub fn write_problem(
    position: &Position,
    to_play: Color,
    marked: &[Point],
    comment: &str,
    answers: &[Answer],
) -> String {
    let size = position.size();
    let mut sgf = format!("{}PL[{to_play}]", opening(size));
    let of =
        |color| position.stones().filter(|stone| stone.0 == color).map(|stone| stone.1).collect();
    for (id, points) in
        [("AB", of(Color::Black)), ("AW", of(Color::White)), ("TR", marked.to_vec())]
    {
        let value = |point| format!("[{}]", move_letters(Move::Play(point), size));
        sgf.extend((!points.is_empty()).then_some(id));
        sgf.extend(points.into_iter().map(value));
    }
    sgf += &format!("\nC[{}]", escape(&without_keyword(comment)));
    for Answer { moves, is_right, comment } in answers {
        let colors = [to_play, !to_play].into_iter().cycle();
        let mut nodes: Vec<_> =
            colors.zip(moves).map(|(color, &mv)| move_node((color, mv), size)).collect();
        let (mark, verdict) =
            if *is_right { ("TE[1]", "Correct (RIGHT)") } else { ("BM[1]WV[]", "Wrong") };
        nodes[0] += mark;
        let mut sentence = without_keyword(comment);
        if let Some(initial) = sentence.get_mut(..1) {
            initial.make_ascii_uppercase();
        }
        sgf += &format!("\n({}C[{verdict}. {}])", nodes.concat(), escape(&sentence));
    }
    sgf + ")\n"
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
