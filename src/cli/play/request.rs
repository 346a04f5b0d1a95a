//! What the player types.

use std::io::{self, BufRead, Read};

use crate::go::Move;

/// The rest of a longer line is dropped.
const LINE_LIMIT: u64 = 200;

pub const HELP: &str = "\
Type a point, such as D4, or one of these:
  pass    play no stone; two passes in a row end the game
  undo    take back your last move
  hint    ask what the engine would play, at full strength
  board   show the board again
  resign  give up
  quit    leave the game unfinished";

#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Move(Move),
    Undo,
    Hint,
    Board,
    Resign,
    Help,
    Quit,
    /// An empty line.
    Nothing,
    Unknown(String),
}

impl Request {
    /// The next line. The end of input is [`Self::Quit`].
    pub fn read(input: &mut impl BufRead) -> io::Result<Self> {
        let mut bytes = Vec::new();
        if input.take(LINE_LIMIT).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(Self::Quit);
        }
        if bytes.len() as u64 == LINE_LIMIT && !bytes.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        Ok(Self::parse(&String::from_utf8_lossy(&bytes)))
    }

    /// Case, spaces and punctuation do not matter, and the row may come before the column.
    fn parse(line: &str) -> Self {
        let word: String =
            line.to_lowercase().chars().filter(|&c| c.is_alphanumeric() || c == '?').collect();
        let (row, column) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
        match &*word {
            "" => Self::Nothing,
            "p" => Self::Move(Move::Pass),
            "undo" | "u" => Self::Undo,
            "hint" => Self::Hint,
            "board" | "showboard" => Self::Board,
            "resign" => Self::Resign,
            "help" | "h" | "?" => Self::Help,
            "quit" | "exit" | "q" => Self::Quit,
            _ => match word.parse() {
                Ok(mv) => Self::Move(mv),
                Err(_)
                    if column.len() == 1
                        && let Ok(mv) = format!("{column}{row}").parse() =>
                {
                    Self::Move(mv)
                }
                Err(_) => Self::Unknown(line.trim().chars().filter(|c| !c.is_control()).collect()),
            },
        }
    }
}
