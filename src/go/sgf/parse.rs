//! From text to game trees. Nothing recurses, and the time taken grows with the length alone.

use super::tree::{GameTree, Key, Value, at_line};
use crate::error::{Error, Result};

/// The most nodes and values that a game may hold, far above any real one.
const MAX_ITEMS: usize = 2_000_000;
/// How deep variations may nest. Some servers open one for each move.
const MAX_DEPTH: usize = 50_000;

/// Each game of a collection. Text around the games, such as a mail header, is passed over.
pub fn games(text: &str) -> impl Iterator<Item = Result<GameTree<'_>>> {
    let mut reader = Reader { rest: text, line: 1 };
    let mut is_at_game = reader.find_game();
    std::iter::from_fn(move || {
        let tree = is_at_game.then(|| reader.game())?;
        let Reader { rest: after, line } = reader;
        is_at_game = reader.find_game();
        let between = &after[..after.len() - reader.rest.len()];
        let closes_early = (between.contains("B[") || between.contains("W[")).then_some(line);
        Some(tree.map(|tree| GameTree { closes_early, ..tree }))
    })
}

/// The text up to the first game, or all of it if it has none.
pub(super) fn before_games(text: &str) -> &str {
    let mut reader = Reader { rest: text, line: 1 };
    reader.find_game();
    &text[..text.len() - reader.rest.len()]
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
    line: u32,
}

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        let bytes = self.rest.as_bytes();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n')
        };
        self.line += (0..length).filter(ends_line).count() as u32;
        self.rest = rest;
        taken
    }

    /// Moves past the next parenthesis that opens a game, or to the end of the text.
    fn find_game(&mut self) -> bool {
        let mut follows_text = false;
        while let Some(parenthesis) = self.rest.find('(') {
            let before = self.take(parenthesis + 1)[..parenthesis].trim_end_matches([' ', '\t']);
            follows_text |= !before.trim().is_empty();
            let next = self.rest.trim_start();
            let opens_game = match next.strip_prefix(';') {
                // In a mail, `(;-)` and `(;)` are faces.
                Some(node) if !follows_text => !node.starts_with('-'),
                Some(node) => {
                    let first =
                        node.trim_start_matches(|c: char| c.is_whitespace() || ";(".contains(c));
                    if !is_property(first) {
                        // No parenthesis before `first` opens a game either.
                        self.take(self.rest.len() - first.len());
                    }
                    is_property(first)
                }
                // Some servers omit the first semicolon, but `(KGS [3k] room)` is only a remark.
                None => (!follows_text || before.ends_with(['\n', '\r'])) && is_root_property(next),
            };
            if opens_game {
                return true;
            }
            follows_text = true;
        }
        self.rest = "";
        false
    }

    /// Reads up to the parenthesis that closes the game, even after a fault, so that the games
    /// that follow are not lost with it.
    fn game(&mut self) -> Result<GameTree<'a>> {
        let mut builder = Builder::default();
        let (mut depth, mut fault) = (1usize, None);
        while depth > 0 {
            let (line, token) = match self.token(builder.is_in_text()) {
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
    fn token(&mut self, is_in_text: bool) -> Result<(u32, Token<'a>)> {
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
            "[" => Token::Value(self.value(is_in_text)?),
            "]" => Token::StrayBracket,
            name => Token::Name(name),
        };
        Ok((line, token))
    }

    fn value(&mut self, is_text: bool) -> Result<&'a str> {
        let (mut is_escaped, mut has_bracket) = (false, false);
        let end = self.rest.bytes().enumerate().position(|(at, byte)| {
            let rest = || &self.rest[at + 1..];
            let closes = byte == b']'
                && !is_escaped
                && closes(rest(), has_bracket)
                && !(is_text && text_goes_on(rest()));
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

/// Whether a `]` before `rest` is part of a face, as in `C[good :]) yes];W[cc]`. What follows would
/// close the game, but the next bracket can only be the text's own end.
fn text_goes_on(rest: &str) -> bool {
    let Some(next) = rest.find(['[', ']']) else { return false };
    rest.trim_start().starts_with(')') && rest[next..].strip_prefix(']').is_some_and(is_syntax)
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

/// Whether `text` starts with a property as the standard has them, and goes on as a game does.
fn is_root_property(text: &str) -> bool {
    let capitals = text[..name_length(text)].bytes().filter(u8::is_ascii_uppercase).count();
    let goes_on = || {
        let value = text.split_once('[').map_or("", |(_, value)| value);
        let end = value.find(['[', ']']).map_or("", |bracket| &value[bracket..]);
        end.strip_prefix(']').is_none_or(|rest| is_syntax(rest) && !rest.starts_with(')'))
    };
    text.starts_with(|c: char| c.is_ascii_uppercase())
        && capitals <= 2
        && is_property(text)
        && goes_on()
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
    key: Key,
    /// For each open variation, the node that it follows.
    forks: Vec<Option<usize>>,
    has_left_main_line: bool,
}

impl<'a> Builder<'a> {
    fn add(&mut self, token: Token<'a>, line: u32) -> Result<()> {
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
            Token::Name(name) => (self.name, self.key) = (name, Key::of(name)),
            Token::Value(_) if self.name.is_empty() => return refuse("a value has no name"),
            Token::Value(raw) => {
                let value = Value { node: 0, name: self.name, key: self.key, raw, line };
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

    /// Whether the next value is free text, in which people write what they like.
    fn is_in_text(&self) -> bool {
        ["C", "GC", "N", "GN", "PB", "PW", "EV", "PC"].into_iter().any(|id| self.key.is(id))
    }

    fn open_node(&mut self) {
        self.tree.parents.push(self.latest);
        (self.latest, self.is_open) = (Some(self.tree.parents.len() - 1), true);
        self.has_move = false;
    }
}
