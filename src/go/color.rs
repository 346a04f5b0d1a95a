use std::fmt;
use std::ops::Not;
use std::str::FromStr;

use crate::error::Error;

/// A player, or the colour of a stone. `!color` is the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Moves first in an even game.
    Black,
    /// Receives komi.
    White,
}

impl Color {
    pub(crate) const BOTH: [Self; 2] = [Self::Black, Self::White];

    pub(crate) fn name(self) -> &'static str {
        ["Black", "White"][self as usize]
    }

    /// Its stones in a diagram.
    pub(crate) fn mark(self) -> char {
        ['X', 'O'][self as usize]
    }

    /// What turns Black's lead into this player's.
    pub(crate) fn sign(self) -> f32 {
        match self {
            Self::Black => 1.0,
            Self::White => -1.0,
        }
    }

    /// This player's share of a game of which Black gets `for_black`.
    pub(crate) fn share(self, for_black: f32) -> f32 {
        match self {
            Self::Black => for_black,
            Self::White => 1.0 - for_black,
        }
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

/// `B` or `W`, which both GTP and SGF understand.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Black { "B" } else { "W" })
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.to_ascii_lowercase().as_str() {
            "b" | "black" => Ok(Self::Black),
            "w" | "white" => Ok(Self::White),
            _ => Err(Error::Invalid(format!("'{text}' is not a colour (use black or white)"))),
        }
    }
}
