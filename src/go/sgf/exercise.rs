//! What the author of a problem wrote beside its position: the question, the marks and the answers.

use serde::Serialize;

use super::coordinates::{parse_move, parse_point, parse_rectangle};
use super::tree::{GameTree, Value};
use crate::error::Result;
use crate::go::{Color, Move, Point, Size};

pub const TRIANGLE: &str = "△";
const SHAPES: [(&str, &str); 4] = [("TR", TRIANGLE), ("SQ", "□"), ("CR", "○"), ("MA", "×")];
/// How the comment on a right answer begins, and that on a wrong one.
const RIGHT_OPENINGS: [&str; 7] =
    ["correct", "also correct", "success", "solved", "正解", "成功", "정답"];
const WRONG_OPENINGS: [&str; 7] = ["wrong", "incorrect", "fail", "失敗", "失败", "不正解", "실패"];

/// A symbol that a problem's author put on a point.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mark {
    /// Where it is.
    pub point: Point,
    /// One of `△`, `□`, `○` and `×`, or the text of a label.
    pub symbol: String,
}

/// One move in the tree of a problem's answers.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct AnswerMove {
    /// The index of the move before it. A first move has none.
    pub parent: Option<usize>,
    /// Who plays it.
    pub color: Color,
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// The author's comment, or an empty text.
    pub comment: String,
    /// Whether a right line goes through it. It is `None` if the file does not say.
    pub is_right: Option<bool>,
    /// Whether the problem is solved here, even if the line goes on. The word `RIGHT` says so.
    pub solves: bool,
}

impl GameTree<'_> {
    /// The values of the main line before its first move.
    fn before_moves(&self) -> impl Iterator<Item = &Value<'_>> {
        self.main_line().flatten().take_while(|value| value.mover().is_none())
    }

    /// The name of the problem's node, or else that of the game.
    pub fn title(&self) -> String {
        let name = self.before_moves().filter(|value| value.is("N")).last();
        name.map_or_else(|| self.info("GN"), Value::text)
    }

    /// The marks of the position before the first move. Those off the board are left out.
    pub fn marks(&self, size: Size) -> Vec<Mark> {
        let mut marks = Vec::new();
        for value in self.before_moves() {
            if let Some(&(_, symbol)) = SHAPES.iter().find(|(id, _)| value.is(id)) {
                let points = parse_rectangle(value, size).into_iter().flatten();
                marks.extend(points.map(|point| Mark { point, symbol: symbol.into() }));
            } else if let Some((at, label)) = value.text().split_once(':')
                && value.is("LB")
                && let Ok(point) = parse_point(value, at, size)
            {
                marks.push(Mark { point, symbol: label.into() });
            }
            // Rectangles that overlap could otherwise make a small file fill the memory.
            marks.truncate(size.area());
        }
        marks
    }

    /// The points that the problem asks to have shown. There are none if it leaves that open.
    pub fn view(&self, size: Size) -> Vec<Point> {
        let values = self.before_moves().filter(|value| value.is("VW"));
        let points = values.flat_map(|value| parse_rectangle(value, size).into_iter().flatten());
        points.take(size.area()).collect()
    }

    /// The answers to `problem`, which is one of this tree's, in the order of the file. A variation
    /// that sets up other stones is a diagram, and no answer.
    pub fn answers(&self, problem: &Self, size: Size, solver: Color) -> Result<Vec<AnswerMove>> {
        let is_setup = |value: &Value<'_>| ["AB", "AW", "AE"].iter().any(|id| value.is(id));
        let start = problem.before_moves().filter(|it| is_setup(it)).last().map_or(0, |it| it.node);
        let mut rest = &self.values[self.values.partition_point(|value| value.node < start)..];
        let mut moves: Vec<AnswerMove> = Vec::new();
        // For each node from the start: the last move so far, or nothing within a diagram.
        let mut latest: Vec<Option<Option<usize>>> = Vec::new();
        for (node, &parent) in self.parents.iter().enumerate().skip(start) {
            let values;
            (values, rest) = rest.split_at(rest.partition_point(|value| value.node == node));
            let mut line = match parent.and_then(|parent| parent.checked_sub(start)) {
                _ if node == start => Some(None),
                Some(parent) => latest[parent].filter(|_| !values.iter().any(is_setup)),
                None => break,
            };
            if let Some(last) = &mut line {
                for (color, value) in values.iter().filter_map(|it| Some((it.mover()?, it))) {
                    let mv = parse_move(value, value.word(), size)?;
                    let (parent, comment) = (last.replace(moves.len()), String::new());
                    let (is_right, solves) = (None, false);
                    moves.push(AnswerMove { parent, color, mv, comment, is_right, solves });
                }
                if let Some(last) = *last {
                    values.iter().for_each(|value| moves[last].note(value, solver));
                }
            }
            latest.push(line);
        }
        judge_lines(&mut moves, solver);
        Ok(moves)
    }
}

impl AnswerMove {
    /// Takes in a property of the move's node. Programs differ in how they mark a right answer.
    fn note(&mut self, value: &Value<'_>, solver: Color) {
        let text = value.text();
        let lowercase = text.trim().to_lowercase();
        let is_text = value.is("C") || value.is("N");
        let opens = |words: &[&str]| is_text && words.iter().any(|it| lowercase.starts_with(it));
        let is_own = self.color == solver;
        if opens(&WRONG_OPENINGS) || value.is("WV") || is_own && value.is("BM") {
            self.is_right = Some(false);
        } else if opens(&RIGHT_OPENINGS)
            || is_text && text.contains("RIGHT")
            || is_own && value.is("TE")
        {
            self.is_right.get_or_insert(true);
        }
        if value.is("C") {
            self.solves |= text.contains("RIGHT");
            // The capitals are a signal to programs, and no part of the sentence.
            let comment = text.replace(" (RIGHT)", "").replace("RIGHT", "");
            self.comment = format!("{}\n{comment}", self.comment).trim().into();
        }
    }
}

/// Gives each line the verdict of its last mark, and each move the best verdict of its lines.
///
/// A file marks either its right lines or its wrong ones, so an unmarked line is of the other kind.
/// In a file without any mark the main line is right, and nothing is known of the others.
fn judge_lines(moves: &mut [AnswerMove], solver: Color) {
    let unmarked = moves.iter().filter_map(|it| it.is_right).max().map(|has_right| !has_right);
    if let (None, Some(first)) = (unmarked, moves.first_mut()) {
        first.is_right = Some(true);
    }
    for index in 0..moves.len() {
        let AnswerMove { parent: Some(parent), is_right: None, color, .. } = moves[index] else {
            continue;
        };
        // The solver's second choice is not right just because the moves before it were.
        let is_alternative = color == solver && parent + 1 != index;
        moves[index].is_right = moves[parent].is_right.filter(|&right| !(right && is_alternative));
    }
    let rank = |verdict: &Option<bool>| verdict.map_or(1, |is_right| 2 * u8::from(is_right));
    let mut best_below = vec![None; moves.len()];
    for (index, answer) in moves.iter_mut().enumerate().rev() {
        answer.is_right = best_below[index].unwrap_or(answer.is_right.or(unmarked));
        if let Some(parent) = answer.parent {
            let verdicts = best_below[parent].into_iter().chain([answer.is_right]);
            best_below[parent] = verdicts.max_by_key(rank);
        }
    }
}
