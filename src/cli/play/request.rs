//! What the player types.

use std::io::{self, BufRead};

use crate::go::{Move, Point};
use crate::platform::fs::read_line;

/// The rest of a longer line is dropped.
const LINE_LIMIT: usize = 200;

pub const HELP: &str = "\
Type a point, such as D4, or one of these:
  pass       play no stone; two passes in a row end the game
  undo       take back your last move
  hint       ask what the engine would play, and why
  why        ask about your last move; 'why D4' asks about any other
  score      ask who is ahead
  territory  show who is likely to get each point
  board      show the board again
  resign     give up
  quit       leave the game unfinished";

pub const COUNTING_HELP: &str = "\
Press Enter to accept the count, or type one of these:
  dead D4    count the stones at D4 as dead
  alive D4   count them as alive
  play on    go back to the game";

#[derive(Debug, PartialEq, Eq)]
pub enum Request {
    Move(Move),
    Undo,
    Hint,
    Why(Option<Move>),
    Score,
    Territory,
    Board,
    Save,
    Resign,
    Help,
    Quit,
    Mark {
        stone: Point,
        is_dead: bool,
    },
    PlayOn,
    Yes,
    No,
    /// An empty line.
    Nothing,
    /// What to answer to any other line.
    Unknown(String),
}

impl Request {
    /// The next line. The end of input is [`Self::Quit`].
    pub fn read(input: &mut impl BufRead) -> io::Result<Self> {
        Ok(read_line(input, LINE_LIMIT)?.map_or(Self::Quit, |(line, _)| Self::parse(&line)))
    }

    /// Case, spaces and punctuation do not matter.
    fn parse(line: &str) -> Self {
        let word: String = line.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
        let mark = |command, is_dead| {
            Some(Self::Mark { stone: vertex(word.strip_prefix(command)?)?.point()?, is_dead })
        };
        match &*word {
            "" if line.contains('?') => Self::Help,
            "" => Self::Nothing,
            "p" => Self::Move(Move::Pass),
            "undo" | "u" | "takeback" => Self::Undo,
            "hint" => Self::Hint,
            "why" => Self::Why(None),
            "score" | "count" => Self::Score,
            "territory" => Self::Territory,
            "board" | "showboard" => Self::Board,
            "save" => Self::Save,
            "resign" => Self::Resign,
            "help" | "h" => Self::Help,
            "quit" | "exit" | "q" => Self::Quit,
            "playon" | "resume" | "continue" => Self::PlayOn,
            "yes" | "y" | "ok" | "done" | "accept" => Self::Yes,
            "no" | "n" => Self::No,
            _ => (vertex(&word).map(Self::Move))
                .or_else(|| Some(Self::Why(Some(vertex(word.strip_prefix("why")?)?))))
                .or_else(|| mark("dead", true))
                .or_else(|| mark("alive", false))
                .unwrap_or_else(|| Self::Unknown(objection(line, &word))),
        }
    }
}

/// The row may come before the column.
fn vertex(word: &str) -> Option<Move> {
    let (row, column) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    let swapped = || format!("{column}{row}").parse().ok().filter(|_| column.len() == 1);
    word.parse().ok().or_else(swapped)
}

fn objection(line: &str, word: &str) -> String {
    let text: String = line.trim().chars().filter(|c| !c.is_control()).collect();
    let argument = ["why", "dead", "alive"].iter().find_map(|command| word.strip_prefix(command));
    match argument.unwrap_or(word) {
        "" => format!("'{text}' needs a point, such as '{word} D4'."),
        point if vertex(&point.replace('i', "j")).is_some() => {
            format!("'{text}' names no point. There is no column I.")
        }
        _ => format!("'{text}' is no point and no command. Try 'help'."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_point_in_column_i_is_told_that_there_is_none() {
        let is_told =
            |line| matches!(Request::parse(line), Request::Unknown(it) if it.contains("column I"));
        for line in ["I5", "5 i", "why i12", "dead I1"] {
            assert!(is_told(line), "{line}");
        }
        for line in ["score", "why", "save", "hi", "I", "dead", "I resign", "win 5"] {
            assert!(!is_told(line), "{line}");
        }
    }
}
