//! The records that Tygem (GIB), WBaduk (NGF) and Pandanet (UGF) save, converted to SGF so that one
//! reader serves them all. They are told apart by their contents, since bytes in memory have no name.

mod gib;
mod ngf;
#[cfg(test)]
mod tests;
mod ugf;

use std::collections::BTreeMap;
use std::fmt::Display;

use super::coordinates::move_letters;
use super::parse::before_games;
use super::tree::escape;
use super::write::{move_node, size_value};
use crate::go::{Color, Game, Move, Point, Size, fixed_handicap};

/// The property that carries the cause for which a record could not be converted.
pub(super) const FAULT: &str = "XERR";
/// The property that carries a remark on the conversion.
pub(super) const REMARK: &str = "XREM";
/// How many of the first lines are searched for the marks of a format.
const MAX_HEADER_LINES: usize = 200;

type Result<T> = std::result::Result<T, String>;

/// `text` as SGF if it is in one of the three formats, and otherwise as it is.
pub(super) fn to_sgf(text: String) -> String {
    // An SGF comment may quote another format, so only the text before a game is looked at.
    let head: Vec<_> = lines(before_games(&text)).take(MAX_HEADER_LINES).collect();
    let (format, record) = if gib::recognizes(&head) {
        ("GIB", gib::read(lines(&text)))
    } else if ugf::recognizes(&head) {
        ("UGF", ugf::read(lines(&text)))
    } else if ngf::recognizes(&head) {
        ("NGF", ngf::read(&head, lines(&text)))
    } else {
        return text;
    };
    match record {
        Ok(record) => record.to_sgf(),
        Err(cause) => format!("(;{FAULT}[{}])", escape(&format!("{format} record, {cause}"))),
    }
}

/// A line without the spaces round it.
#[derive(Clone, Copy)]
struct Line<'a> {
    /// Counted from 1, blank lines included.
    number: usize,
    text: &'a str,
}

/// Every line, blank ones included, whatever ends it.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.split("\r\n").flat_map(|piece| piece.split(['\r', '\n']));
    lines.zip(1..).map(|(text, number)| Line { number, text: text.trim() })
}

impl Line<'_> {
    fn is_not(self, wanted: impl Display) -> String {
        format!("line {}: '{:.40}' is not {wanted}", self.number, self.text)
    }

    /// A finite number in this line, with a decimal point or comma.
    fn number(self, text: &str, wanted: &str) -> Result<f32> {
        let number = text.trim().replace(',', ".").parse().ok();
        number.filter(|number: &f32| number.is_finite()).ok_or_else(|| self.is_not(wanted))
    }

    fn size(self, text: &str) -> Result<Size> {
        text.trim().parse().map_err(|cause| format!("line {}: {cause}", self.number))
    }
}

/// What the three formats have in common.
#[derive(Default)]
struct ImportedGame {
    size: Size,
    /// The root's SGF properties, with their values as plain text.
    properties: BTreeMap<&'static str, String>,
    remarks: Vec<String>,
    stones: Vec<(Color, Point)>,
    moves: Vec<(Color, Move)>,
    /// By the number of moves played.
    comments: BTreeMap<usize, String>,
}

impl ImportedGame {
    /// The first value of a property stands, and a blank one is none.
    fn set(&mut self, id: &'static str, value: impl ToString) {
        let value = value.to_string();
        if !value.trim().is_empty() {
            self.properties.entry(id).or_insert_with(|| value.trim().into());
        }
    }

    fn set_player(&mut self, color: Color, name: &str, rank: &str) {
        let [name_id, rank_id] = [["PB", "BR"], ["PW", "WR"]][color as usize];
        self.set(name_id, name);
        self.set(rank_id, rank);
    }

    /// GIB and NGF give only the number of stones. Their points are GTP's.
    fn set_handicap(&mut self, line: Line<'_>, text: &str) -> Result<()> {
        let refusal = || line.is_not(format!("a handicap for the {} board", self.size));
        let count: usize = text.trim().parse().map_err(|_| refusal())?;
        if count >= 2 {
            let stones = fixed_handicap(self.size, count).ok_or_else(refusal)?;
            self.stones = stones.into_iter().map(|stone| (Color::Black, stone)).collect();
            self.set("HA", count);
        }
        Ok(())
    }

    /// The point in this column and row, both from 0 at the top left, if it is on the board.
    fn point(&self, column: usize, from_top: usize) -> Option<Point> {
        let row = (self.size.height() - 1).checked_sub(from_top)?;
        (column < self.size.width()).then(|| Point::at(column, row))
    }

    /// Whose turn it is, for a pass that does not say.
    fn to_move(&self) -> Color {
        let first = if self.stones.is_empty() { Color::Black } else { Color::White };
        self.moves.last().map_or(first, |&(last, _)| !last)
    }

    /// Sets the result that was `read` from a `text`. One that could not be read gets a remark.
    fn set_result(&mut self, text: &str, read: Option<String>) {
        match read {
            Some(result) => self.set("RE", result),
            None if !text.contains(char::is_alphanumeric) => {}
            None => {
                self.remarks.push(format!("The record's result, '{text:.40}', is not understood."))
            }
        }
    }

    /// Remarks on a header that counts more moves than there are.
    fn expect_moves(&mut self, format: &str, announced: &str) {
        let found = self.moves.len();
        if let Some(announced) = announced.parse().ok().filter(|&count: &usize| count > found) {
            self.remarks
                .push(format!("The {format} record announces {announced} moves, and has {found}."));
        }
    }

    /// Adds the move that `line` holds. `None` stands for one that could not be read.
    fn play(&mut self, line: Line<'_>, mv: Option<(Color, Move)>) -> Result<()> {
        if self.moves.len() == Game::MAX_MOVES {
            let limit = Game::MAX_MOVES;
            return Err(format!(
                "line {}: the game passes the limit of {limit} moves",
                line.number
            ));
        }
        self.moves
            .push(mv.ok_or_else(|| line.is_not(format!("a move on the {} board", self.size)))?);
        Ok(())
    }

    fn to_sgf(&self) -> String {
        let property = |id: &str, text: &str| format!("{id}[{}]", escape(text));
        let comment = |moves| self.comments.get(&moves).map(|text| property("C", text.trim()));
        let mut sgf = format!("(;GM[1]FF[4]CA[UTF-8]SZ[{}]", size_value(self.size));
        sgf.extend(self.properties.iter().map(|(id, text)| property(id, text)));
        sgf.extend(self.remarks.iter().map(|text| property(REMARK, text)));
        for &(color, stone) in &self.stones {
            sgf += &format!("A{color}[{}]", move_letters(Move::Play(stone), self.size));
        }
        sgf.extend(comment(0));
        for (&mv, number) in self.moves.iter().zip(1..) {
            sgf += &move_node(mv, self.size);
            sgf.extend(comment(number));
        }
        sgf + ")\n"
    }
}

/// The day in a text such as `20210304 [12:00]`, `2016- 3-26-17-29` or `2019/03/08`, as SGF has it.
fn date(text: &str) -> Option<String> {
    let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty());
    let (year, month, day) = match numbers.next()? {
        whole if whole.len() == 8 => (&whole[..4], &whole[4..6], &whole[6..]),
        year => (year, numbers.next()?, numbers.next()?),
    };
    (year.len() == 4).then(|| format!("{year}-{month:0>2}-{day:0>2}"))
}
