//! From text to game trees. Nothing recurses, and the time taken grows with the length alone.

use super::tree::{GameTree, Value, at_line};
use crate::error::{Error, Result};

/// The most nodes and values that a game may hold, far above any real one.
const MAX_ITEMS: usize = 2_000_000;
/// How deep variations may nest. Some servers open one for each move.
const MAX_DEPTH: usize = 50_000;

/// Each game of a collection. Text around the games, such as a mail header, is passed over.
pub fn games(text: &str) -> impl Iterator<Item = Result<GameTree<'_>>> {
    let mut reader = Reader { rest: text, line: 1 };
    std::iter::from_fn(move || reader.find_game().then(|| reader.game()))
}

enum Token<'a> {
    Open,
    Close,
    Node,
    Name(&'a str),
    Value(&'a str),
    StrayBracket,
}

struct Reader<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        let bytes = self.rest.as_bytes();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n')
        };
        self.line += (0..length).filter(ends_line).count();
        self.rest = rest;
        taken
    }

    /// Moves past the next parenthesis that opens a game. Some servers omit the first semicolon.
    fn find_game(&mut self) -> bool {
        while let Some(parenthesis) = self.rest.find('(') {
            self.take(parenthesis + 1);
            let next = self.rest.trim_start();
            // In a mail, `(;-)` is a face and `(see [1])` a remark.
            let opens_game = match next.strip_prefix(';') {
                Some(node) => !node.starts_with('-'),
                None => next.starts_with(|c: char| c.is_ascii_uppercase()) && is_property(next),
            };
            if opens_game {
                return true;
            }
        }
        false
    }

    /// Reads up to the parenthesis that closes the game, even after a fault, so that the games
    /// that follow are not lost with it.
    fn game(&mut self) -> Result<GameTree<'a>> {
        let mut builder = Builder::default();
        let (mut depth, mut fault) = (1usize, None);
        while depth > 0 {
            let (line, token) = match self.token() {
                Ok(found) => found,
                Err(error) => return Err(fault.unwrap_or(error)),
            };
            match token {
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                _ => {}
            }
            fault = fault.or_else(|| builder.add(token, line).err());
        }
        fault.map_or(Ok(builder.tree), Err)
    }

    /// The next token and its line. Whatever else stands between values is passed over.
    fn token(&mut self) -> Result<(usize, Token<'a>)> {
        let starts_token = |byte: u8| byte.is_ascii_alphabetic() || b"();[]".contains(&byte);
        let Some(start) = self.rest.bytes().position(starts_token) else {
            self.rest = "";
            return Err(at_line(self.line, "the game is cut short: a ')' is missing"));
        };
        self.take(start);
        let line = self.line;
        let token = match self.take(name_length(self.rest).max(1)) {
            "(" => Token::Open,
            ")" => Token::Close,
            ";" => Token::Node,
            "[" => Token::Value(self.value()?),
            "]" => Token::StrayBracket,
            name => Token::Name(name),
        };
        Ok((line, token))
    }

    fn value(&mut self) -> Result<&'a str> {
        let (mut is_escaped, mut has_bracket) = (false, false);
        let end = self.rest.bytes().enumerate().position(|(at, byte)| {
            let closes = byte == b']' && !is_escaped && closes(&self.rest[at + 1..], has_bracket);
            has_bracket = byte == b'[' || has_bracket && byte != b']';
            is_escaped = byte == b'\\' && !is_escaped;
            closes
        });
        let Some(end) = end else {
            self.rest = "";
            return Err(at_line(self.line, "a '[' is never closed"));
        };
        Ok(&self.take(end + 1)[..end])
    }
}

/// Whether a `]` before `rest` ends its value. Some programs forget to escape those in a text, as
/// in `C[ann [3k]: hi]`.
fn closes(rest: &str, follows_bracket: bool) -> bool {
    let is_last = || rest.bytes().find(|byte| b"[]".contains(byte)) != Some(b']');
    if follows_bracket { is_syntax(rest) && is_last() } else { is_syntax(rest) || is_last() }
}

/// How many values in any piece of a record end as they should.
pub(super) fn closed_values(text: &str) -> usize {
    let is_sound = |&(at, _): &(usize, &str)| {
        let escapes = text[..at].bytes().rev().take_while(|&byte| byte == b'\\').count();
        escapes % 2 == 0 && is_syntax(&text[at + 1..])
    };
    text.match_indices(']').filter(is_sound).count()
}

/// Whether `text` starts with something that may follow a value.
fn is_syntax(text: &str) -> bool {
    text.trim_start().starts_with(['[', ';', '(', ')']) || is_property(text.trim_start())
}

fn name_length(text: &str) -> usize {
    let length = text.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if text.starts_with(|c: char| c.is_ascii_alphabetic()) { length.count() } else { 0 }
}

fn is_property(text: &str) -> bool {
    let (name, rest) = text.split_at(name_length(text));
    let is_in_capitals = name.bytes().all(|byte| byte.is_ascii_uppercase());
    !name.is_empty() && (if is_in_capitals { rest.trim_start() } else { rest }).starts_with('[')
}

#[derive(Default)]
struct Builder<'a> {
    tree: GameTree<'a>,
    /// The node that the next one follows.
    latest: Option<usize>,
    /// Whether values may still be added to that node.
    is_open: bool,
    has_move: bool,
    name: &'a str,
    /// For each open variation, the node that it follows.
    forks: Vec<Option<usize>>,
    has_left_main_line: bool,
}

impl<'a> Builder<'a> {
    fn add(&mut self, token: Token<'a>, line: usize) -> Result<()> {
        let refuse = |cause: &str| Err::<(), Error>(at_line(line, cause));
        match token {
            Token::Open if self.forks.len() == MAX_DEPTH => {
                return refuse(&format!("variations nest deeper than the limit of {MAX_DEPTH}"));
            }
            Token::Open => {
                self.forks.push(self.latest);
                self.is_open = false;
            }
            Token::Close => {
                let fork = self.forks.pop().flatten();
                // An empty pair of parentheses is no variation.
                self.has_left_main_line |= fork != self.latest;
                (self.latest, self.is_open) = (fork, false);
            }
            Token::Node => {
                self.open_node();
                self.name = "";
            }
            Token::Name(name) => self.name = name,
            Token::Value(_) if self.name.is_empty() => return refuse("a value has no name"),
            Token::Value(raw) => {
                let value = Value { node: 0, name: self.name, raw, line };
                // A node's properties have no order, so each move needs one of its own.
                let is_move = value.mover().is_some();
                if !self.is_open || is_move && self.has_move {
                    self.open_node();
                }
                self.has_move |= is_move;
                self.tree.values.push(Value { node: self.tree.parents.len() - 1, ..value });
                self.tree.in_main_line += usize::from(!self.has_left_main_line);
            }
            Token::StrayBracket => return refuse("a ']' has no '['"),
        }
        if self.tree.parents.len() + self.tree.values.len() > MAX_ITEMS {
            return refuse(&format!("the game passes the limit of {MAX_ITEMS} nodes and values"));
        }
        Ok(())
    }

    fn open_node(&mut self) {
        self.tree.parents.push(self.latest);
        (self.latest, self.is_open) = (Some(self.tree.parents.len() - 1), true);
        self.has_move = false;
    }
}
