//! Writing a record back with remarks added, and with all that it held before.

use std::collections::BTreeMap;

use super::coordinates::{move_letters, parse_move};
use super::tree::{GameTree, Value, escape, identifier};
use super::write::move_node;
use crate::go::{Color, Move, Size};
use crate::platform::output::STAMP_PROPERTY;

/// A move can have only one of these.
const JUDGEMENTS: [&str; 4] = ["BM", "DO", "IT", "TE"];

/// What to add to the node of one move, or to the root.
#[derive(Default)]
pub struct Note {
    /// It follows the record's own comment.
    pub comment: String,
    /// These replace the record's own, except that its judgement of a move stands.
    pub properties: Vec<(&'static str, String)>,
    /// What could have been played instead of the move, and the comment on that.
    pub variation: Option<(Vec<(Color, Move)>, String)>,
}

/// A node as it will be written.
#[derive(Default)]
struct Node {
    /// Each name once, with its values in their brackets.
    properties: Vec<(String, String)>,
    children: Vec<usize>,
    /// Variations that are already text. They follow the children.
    additions: Vec<String>,
}

impl GameTree<'_> {
    /// The record as FF\[4\] in UTF-8, with a note for the start and then one for each move.
    pub fn annotated(&self, notes: &[Note], size: Size) -> String {
        // One more node stands above the root.
        let top = self.parents.len();
        let mut nodes: Vec<_> = (0..=top).map(|_| Node::default()).collect();
        for (node, parent) in self.parents.iter().enumerate() {
            nodes[parent.unwrap_or(top)].children.push(node);
        }
        for values in self.values.chunk_by(|a, b| a.node == b.node) {
            nodes[values[0].node].properties = properties(values, size);
        }
        let moves = self.main_line().flatten().filter(|value| value.mover().is_some());
        for (node, note) in [0].into_iter().chain(moves.map(|value| value.node)).zip(notes) {
            nodes[node].add(note);
            let fork = self.parents[node].filter(|_| nodes[node].changes_board_once());
            if let Some(((line, comment), parent)) = note.variation.as_ref().zip(fork) {
                let mut line: Vec<_> = line.iter().map(|&mv| move_node(mv, size)).collect();
                line.insert(line.len().min(1), format!("C[{}]", escape(comment)));
                nodes[parent].additions.push(format!("\n({})", line.concat()));
            }
        }
        // In front, since a reader may look for the encoding only before the first text.
        let format = [("GM", "[1]"), ("FF", "[4]"), ("CA", "[UTF-8]")];
        let root = &mut nodes[0].properties;
        // The stamp of an earlier review does not hold for this one.
        root.retain(|(id, _)| id != STAMP_PROPERTY && format.iter().all(|(fixed, _)| id != fixed));
        root.splice(..0, format.map(|(id, value)| (id.into(), value.into())));
        text_of(&nodes, top)
    }
}

impl Node {
    /// Whether the node is a move and nothing else on the board. Only then does a sibling start
    /// from the position before that move.
    fn changes_board_once(&self) -> bool {
        let changes = |id: &str| ["B", "W", "AB", "AW", "AE"].contains(&id);
        self.properties.iter().filter(|(id, _)| changes(id)).count() == 1
    }

    fn add(&mut self, note: &Note) {
        let is_judged = self.properties.iter().any(|(id, _)| JUDGEMENTS.contains(&id.as_str()));
        for (id, value) in &note.properties {
            if !(is_judged && JUDGEMENTS.contains(id)) {
                self.properties.retain(|(old, _)| old != id);
                self.properties.push(((*id).into(), format!("[{}]", escape(value))));
            }
        }
        if !note.comment.is_empty() {
            let comment = escape(&note.comment);
            match self.properties.iter_mut().find(|(id, _)| id == "C") {
                Some((_, old)) => old.insert_str(old.len() - 1, &format!("\n\n{comment}")),
                None => self.properties.push(("C".into(), format!("[{comment}]"))),
            }
        }
    }
}

/// The values of one node, by name.
fn properties(values: &[Value<'_>], size: Size) -> Vec<(String, String)> {
    let (mut properties, mut places) = (Vec::<(String, String)>::new(), BTreeMap::new());
    // The values of one property share its name, which may be long, so it is looked up once.
    for values in values.chunk_by(|a, b| std::ptr::eq(a.name, b.name)) {
        let id: String = identifier(values[0].name).map(char::from).collect();
        let place = *places.entry(id.clone()).or_insert_with(|| {
            properties.push((id, String::new()));
            properties.len() - 1
        });
        for value in values {
            let mv = value.mover().and_then(|_| parse_move(value, value.word(), size).ok());
            let text = mv.map_or_else(|| with_escapes(value.raw), |mv| move_letters(mv, size));
            properties[place].1 += &format!("[{text}]");
        }
    }
    properties
}

/// A value as it was written, but with every `]` escaped.
fn with_escapes(raw: &str) -> String {
    let (mut text, mut is_escaped) = (String::new(), false);
    for letter in raw.chars() {
        text.extend((letter == ']' && !is_escaped).then_some('\\'));
        text.push(letter);
        is_escaped = letter == '\\' && !is_escaped;
    }
    text
}

/// The trees below `top`. Records nest too deeply for recursion.
fn text_of(nodes: &[Node], top: usize) -> String {
    enum Task<'a> {
        Node(usize),
        Text(&'a str),
    }
    let variations = |node: &Node| -> Vec<_> {
        let enclosed = |&child| [Task::Text("\n("), Task::Node(child), Task::Text(")")];
        node.children.iter().flat_map(enclosed).rev().collect()
    };
    let (mut sgf, mut tasks) = (String::new(), variations(&nodes[top]));
    while let Some(task) = tasks.pop() {
        let node = match task {
            Task::Text(text) => {
                sgf += text;
                continue;
            }
            Task::Node(node) => &nodes[node],
        };
        sgf.push(';');
        sgf.extend(node.properties.iter().flat_map(|(id, values)| [id.as_str(), values]));
        tasks.extend(node.additions.iter().rev().map(|text| Task::Text(text)));
        match node.children[..] {
            [only] if node.additions.is_empty() => {
                tasks.extend([Task::Node(only), Task::Text("\n")])
            }
            _ => tasks.extend(variations(node)),
        }
    }
    format!("{}\n", sgf.trim_start())
}
