use std::fmt;
use std::str::FromStr;

use super::Color;
use crate::error::Error;

/// GTP's column letters, which skip I.
const COLUMNS: &[u8; 25] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// An intersection. It parses from and prints as a GTP vertex such as `D4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    row: u8,
    column: u8,
}

impl Point {
    /// The point counted from zero at the lower left, or `None` if no board is that large.
    pub fn new(column: usize, row: usize) -> Option<Self> {
        (column < COLUMNS.len() && row < COLUMNS.len()).then(|| Self::at(column, row))
    }

    pub(crate) fn at(column: usize, row: usize) -> Self {
        debug_assert!(column < COLUMNS.len() && row < COLUMNS.len());
        Self { row: row as u8, column: column as u8 }
    }

    /// Counted from zero at the left.
    pub fn column(self) -> usize {
        self.column.into()
    }

    /// Counted from zero at the bottom.
    pub fn row(self) -> usize {
        self.row.into()
    }

    pub(crate) fn column_letter(self) -> char {
        COLUMNS[self.column()].into()
    }

    /// The Zobrist key of a stone here. A position's hash is the XOR over its stones.
    pub(crate) fn key(self, color: Color) -> u64 {
        scramble(u64::from(self.row) << 16 | u64::from(self.column) << 8 | color as u64)
    }
}

/// The SplitMix64 mixer: fixed keys that look random, without a table to ship.
pub(crate) const fn scramble(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.column_letter(), self.row + 1))
    }
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = || {
            let (letter, digits) = text.as_bytes().split_first()?;
            let column = COLUMNS.iter().position(|known| known.eq_ignore_ascii_case(letter))?;
            digits.iter().all(u8::is_ascii_digit).then_some(())?;
            Self::new(column, text[1..].parse::<usize>().ok()?.checked_sub(1)?)
        };
        parse().ok_or_else(|| {
            Error::Invalid(format!("'{text}' is not a vertex (use A1 to Z25, without I)"))
        })
    }
}

/// A turn. It parses from and prints as a GTP vertex or `pass`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// A stone on this point.
    Play(Point),
    /// No stone.
    Pass,
}

impl Move {
    /// Where the stone goes, unless this is a pass.
    pub fn point(self) -> Option<Point> {
        match self {
            Self::Play(point) => Some(point),
            Self::Pass => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Play(point) => point.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.eq_ignore_ascii_case("pass") {
            Ok(Self::Pass)
        } else {
            text.parse().map(Self::Play)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vertices_parse_in_any_case_and_print_in_upper_case() {
        for (text, printed) in [("a1", "A1"), ("J10", "J10"), ("z25", "Z25"), ("PASS", "pass")] {
            assert_eq!(text.parse::<Move>().unwrap().to_string(), printed);
        }
        assert_eq!("J10".parse::<Point>().ok(), Point::new(8, 9));
    }

    #[test]
    fn what_is_not_a_vertex_is_refused() {
        for text in ["", "A", "I5", "A0", "A26", "A+1", "4D", "é4", "A99999999999999999999"] {
            assert!(text.parse::<Move>().is_err(), "{text}");
        }
    }
}
