//! The properties that say what a search or a network thinks of a position: `XP`, `XW`, `XS`, `XO`.

use super::coordinates::{move_letters, parse_move};
use super::tree::{GameTree, Value};
use crate::error::Result;
use crate::go::{Move, Size};

/// The most moves that a written label lists.
const MAX_MOVES: usize = 10;

/// An opinion of one position. Any part may be missing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    /// The likeliest next moves. What their probabilities leave belongs to the other moves.
    pub moves: Vec<(Move, f32)>,
    /// Black's chance to win.
    pub win: Option<f32>,
    /// Black's lead, komi included.
    pub lead: Option<f32>,
    /// For each point of [`Size::points`], from 0 if it is White's to 8 if it is Black's.
    pub ownership: Vec<u8>,
}

impl GameTree<'_> {
    /// A label for the start and one after each move, or none if the game has no `XP`. Other
    /// programs have their own uses for the other three names.
    pub fn labels(&self, size: Size) -> Result<Vec<Label>> {
        if self.find("XP").is_none() {
            return Ok(Vec::new());
        }
        let mut labels = vec![Label::default()];
        for node in self.main_line() {
            labels.extend(node.iter().filter_map(Value::mover).map(|_| Label::default()));
            let label = labels.last_mut().expect("the start has one");
            for value in node.iter().filter(|value| !value.word().is_empty()) {
                label.read(value, size)?;
            }
            // Rounded percentages can add up to a little over a hundred.
            let total: f32 = label.moves.iter().map(|&(_, share)| share).sum();
            label.moves.iter_mut().for_each(|(_, share)| *share /= total.max(1.0));
        }
        Ok(labels)
    }
}

impl Label {
    fn read(&mut self, value: &Value<'_>, size: Size) -> Result<()> {
        let number = |text: &str| text.trim().parse::<f32>().ok().filter(|x| x.abs() <= 1000.0);
        let share = |text| number(text).map(|x| x / 100.0).filter(|x| (0.0..=1.0).contains(x));
        if value.is("XP") {
            let parts =
                value.word().split_once(':').and_then(|(mv, x)| Some((mv.trim(), share(x)?)));
            let (mv, share) = parts.ok_or_else(|| value.is_not("a move and a percentage"))?;
            self.moves.push((parse_move(value, mv, size)?, share));
        } else if value.is("XW") {
            self.win = Some(share(value.word()).ok_or_else(|| value.is_not("a percentage"))?);
        } else if value.is("XS") {
            self.lead =
                Some(number(value.word()).ok_or_else(|| value.is_not("a number of points"))?);
        } else if value.is("XO") {
            let digits = value.word().bytes().filter(|byte| !byte.is_ascii_whitespace());
            let grades: Vec<_> = digits.map(|digit| digit.wrapping_sub(b'0')).collect();
            if grades.len() != size.area() || grades.iter().any(|&grade| grade > 8) {
                return Err(value.is_not("a digit from 0 to 8 for each point"));
            }
            self.ownership = grades.rchunks(size.width()).flatten().copied().collect();
        }
        Ok(())
    }

    /// Its properties. The moves must be in order, the likeliest first.
    pub(super) fn write(&self, size: Size) -> String {
        let mut sgf = String::new();
        for (rank, &(mv, share)) in self.moves.iter().enumerate().take(MAX_MOVES) {
            if rank == 0 || share >= 0.01 {
                let point = move_letters(mv, size);
                let id = if rank == 0 { "XP" } else { "" };
                sgf += &format!("{id}[{point}:{:.0}]", (100.0 * share).max(1.0));
            }
        }
        sgf.extend(self.win.map(|win| format!("XW[{:.0}]", 100.0 * win)));
        sgf.extend(self.lead.map(|lead| format!("XS[{lead:.1}]")));
        if !self.ownership.is_empty() {
            let grades = self.ownership.rchunks(size.width()).flatten();
            let digits: String = grades.map(|grade| char::from(b'0' + grade)).collect();
            sgf += &format!("XO[{digits}]");
        }
        sgf
    }
}
