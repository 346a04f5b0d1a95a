//! From text to the main line of each game. Nothing recurses, so nesting has no limit.

use crate::error::{Error, Result};

/// The most values that a main line may hold, far above any real game.
const MAX_VALUES: usize = 1_000_000;

/// One value of a property. A property with several values gives several of these.
#[derive(Clone, Copy, Debug)]
pub struct Value<'a> {
    /// Which node of the main line it belongs to.
    node: usize,
    name: &'a str,
    /// As written, escapes included.
    pub text: &'a str,
    /// The line of the file, for error messages.
    pub line: usize,
}

impl Value<'_> {
    /// Whether this is the property `id`. Old files spell names out, as in `AddBlack`, and only
    /// the capitals count.
    pub fn is(&self, id: &str) -> bool {
        self.name.bytes().filter(u8::is_ascii_uppercase).eq(id.bytes())
    }
}

/// A game followed along its first variation throughout.
#[derive(Debug, Default)]
pub struct MainLine<'a> {
    values: Vec<Value<'a>>,
}

impl<'a> MainLine<'a> {
    pub(super) fn nodes(&self) -> impl Iterator<Item = &[Value<'a>]> {
        self.values.chunk_by(|a, b| a.node == b.node)
    }

    /// The first value of the property `id` that is not blank.
    pub(super) fn find(&self, id: &str) -> Option<&Value<'a>> {
        self.values.iter().find(|value| value.is(id) && !value.text.is_empty())
    }
}

/// Each game of a collection. Text around the games, such as a mail header, is passed over.
pub fn games(text: &str) -> impl Iterator<Item = Result<MainLine<'_>>> {
    let mut reader = Reader { rest: text, line: 1 };
    std::iter::from_fn(move || reader.find_game().then(|| reader.game()))
}

struct Reader<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    /// Moves past the next parenthesis that opens a game. Some servers omit the first semicolon.
    fn find_game(&mut self) -> bool {
        while let Some(parenthesis) = self.rest.find('(') {
            self.take(parenthesis + 1);
            let next = self.rest.trim_start();
            let after_name = next.trim_start_matches(|c: char| c.is_ascii_uppercase());
            if next.starts_with(';') || next.len() > after_name.len() && after_name.starts_with('[')
            {
                return true;
            }
        }
        false
    }

    /// Reads up to the parenthesis that closes the game. The main line ends at the first one.
    fn game(&mut self) -> Result<MainLine<'a>> {
        let first_line = self.line;
        let mut values = Vec::new();
        let (mut depth, mut node, mut name, mut on_main_line) = (1usize, 0, "", true);
        while depth > 0 {
            let Some(next) = self.rest.chars().next() else {
                return Err(Error::Sgf(format!("line {first_line}: the game is cut short")));
            };
            if next.is_ascii_alphabetic() {
                name = self.take(self.rest.bytes().take_while(u8::is_ascii_alphabetic).count());
                continue;
            }
            self.take(next.len_utf8());
            match next {
                '(' => depth += 1,
                ')' => (depth, on_main_line) = (depth - 1, false),
                ';' => (node, name) = (node + 1, ""),
                '[' => {
                    let line = self.line;
                    let text = self.value()?.trim();
                    if on_main_line && values.len() <= MAX_VALUES {
                        values.push(Value { node, name, text, line });
                    }
                }
                _ => {}
            }
        }
        if values.len() > MAX_VALUES {
            let cause = format!("the game has more than the limit of {MAX_VALUES} values");
            return Err(Error::Sgf(format!("line {first_line}: {cause}")));
        }
        Ok(MainLine { values })
    }

    fn value(&mut self) -> Result<&'a str> {
        let mut escaped = false;
        let end = self.rest.bytes().position(|byte| {
            let closes = byte == b']' && !escaped;
            escaped = byte == b'\\' && !escaped;
            closes
        });
        let Some(end) = end else {
            self.rest = "";
            return Err(Error::Sgf(format!("line {}: a '[' is never closed", self.line)));
        };
        Ok(&self.take(end + 1)[..end])
    }
}
