//! One game as its file has it, with every variation and property.

use std::fmt::Display;

use crate::error::Error;
use crate::go::{Color, Rules};

/// Nodes are numbered in the order of the file, so the main line comes first.
#[derive(Debug, Default)]
pub struct GameTree<'a> {
    pub(super) values: Vec<Value<'a>>,
    /// For each node. The root has none.
    pub(super) parents: Vec<Option<usize>>,
    /// How many of the values are those of the main line.
    pub(super) in_main_line: usize,
    /// The komi and the rules that overrule the record's.
    pub(super) komi: Option<f32>,
    pub(super) rules: Option<Rules>,
    /// The line on which the game closes, if moves that belong to no game follow it.
    pub(super) closes_early: Option<u32>,
}

/// One value of a property. A property with several values gives several of these.
#[derive(Clone, Copy, Debug)]
pub struct Value<'a> {
    pub node: usize,
    /// As written.
    pub name: &'a str,
    pub key: Key,
    /// As written, escapes and spaces included.
    pub raw: &'a str,
    /// The line of the file, for error messages.
    pub line: u32,
}

/// A property's identifier, in a form that compares at once however long its name was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Key([u8; 4]);

impl Key {
    /// No property that we read has more than four letters, so longer ones share the default key.
    pub fn of(name: &str) -> Self {
        let mut letters = identifier(name);
        let key = [(); 4].map(|()| letters.next().unwrap_or_default());
        if letters.next().is_none() { Self(key) } else { Self::default() }
    }

    pub fn is(self, id: &str) -> bool {
        self.0.into_iter().take_while(|&letter| letter != 0).eq(id.bytes())
    }
}

/// The identifier that a property's name stands for. Old files spell names out, as in `AddBlack`,
/// and then only the capitals count. A name that was typed with none stands for itself.
pub(super) fn identifier(name: &str) -> impl Iterator<Item = u8> {
    let has_capitals = name.bytes().any(|byte| byte.is_ascii_uppercase());
    let kept = name.bytes().filter(move |byte| !has_capitals || !byte.is_ascii_lowercase());
    kept.skip_while(|byte| !byte.is_ascii_alphabetic()).map(|byte| byte.to_ascii_uppercase())
}

impl<'a> GameTree<'a> {
    /// The nodes of the first variation throughout, but for empty ones.
    pub(super) fn main_line(&self) -> impl Iterator<Item = &[Value<'a>]> {
        self.values[..self.in_main_line].chunk_by(|a, b| a.node == b.node)
    }

    /// The main line's first value of the property `id` that is not blank.
    pub(super) fn find(&self, id: &str) -> Option<&Value<'a>> {
        self.main_line().flatten().find(|value| value.is(id) && !value.word().is_empty())
    }

    /// The text of a property such as `PB`, on one line. It is empty if the record has none.
    pub fn info(&self, id: &str) -> String {
        let text = self.find(id).map(Value::text).unwrap_or_default();
        let words = text.split(|letter: char| letter.is_control() || letter == ' ');
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// The comments on the start, then those on each move and the nodes up to the next.
    pub fn comments(&self) -> Vec<String> {
        let mut comments = vec![Vec::new()];
        for node in self.main_line() {
            comments.extend(node.iter().filter_map(Value::mover).map(|_| Vec::new()));
            let texts = node.iter().filter(|value| value.is("C")).map(Value::text);
            comments.last_mut().expect("the start has one").extend(texts);
        }
        comments.into_iter().map(|texts| texts.join("\n").trim().into()).collect()
    }

    /// For each move, whether the record marks it as bad (`BM`).
    pub fn bad_moves(&self) -> impl Iterator<Item = bool> {
        self.main_line().flat_map(|node| {
            let bad = node.iter().any(|value| value.is("BM"));
            node.iter().filter_map(Value::mover).map(move |_| bad)
        })
    }
}

impl<'a> Value<'a> {
    /// Whether the property is `id`, which has at most four letters.
    pub fn is(&self, id: &str) -> bool {
        self.key.is(id)
    }

    /// Whose move this is, if it is one.
    pub fn mover(&self) -> Option<Color> {
        [("B", Color::Black), ("W", Color::White)].into_iter().find(|x| self.is(x.0)).map(|x| x.1)
    }

    /// For numbers and points, which have no escapes.
    pub fn word(&self) -> &'a str {
        self.raw.trim()
    }

    /// Without escapes, and with `\n` for every kind of line break.
    pub fn text(&self) -> String {
        let raw = self.raw.replace("\r\n", "\n").replace('\r', "\n");
        let (mut text, mut letters) = (String::new(), raw.chars());
        while let Some(letter) = letters.next() {
            match letter {
                '\\' => text.extend(letters.next().filter(|&escaped| escaped != '\n')),
                _ => text.push(letter),
            }
        }
        text
    }

    pub fn fault(&self, cause: impl Display) -> Error {
        at_line(self.line, cause)
    }

    /// The error for a value that is not what was `wanted`.
    pub fn is_not(&self, wanted: impl Display) -> Error {
        self.fault(format!(
            "{:.20}[{:.20}] is not {wanted}",
            self.name,
            self.word().chars().take(20).collect::<String>().escape_debug().to_string()
        ))
    }
}

pub(super) fn at_line(line: u32, cause: impl Display) -> Error {
    Error::Sgf(format!("line {line}: {cause}"))
}

/// A text as the value of a property.
pub(super) fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}
