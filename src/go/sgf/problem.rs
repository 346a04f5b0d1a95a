//! Finds the problems of an SGF file.

use super::games;
use super::tree::{GameTree, Value};
use crate::error::Result;
use crate::go::Color;

/// Hands over each problem of a file, for as long as `visit` says yes.
pub fn visit_problems(text: &str, mut visit: impl FnMut(Result<GameTree<'_>>) -> bool) {
    games(text).all(|tree| match tree {
        Ok(tree) => tree.problems().all(|problem| visit(Ok(problem))),
        Err(error) => visit(Err(error)),
    });
}

impl<'a> GameTree<'a> {
    /// The problems of this tree, each with its main line alone. Some collections are one tree with
    /// an empty root, and a variation for each problem.
    pub fn problems(&self) -> impl Iterator<Item = Self> {
        let mut values: Vec<&[Value<'a>]> = vec![&[]; self.parents.len()];
        for of_node in self.values.chunk_by(|a, b| a.node == b.node) {
            values[of_node[0].node] = of_node;
        }
        let mut first_child = vec![None; values.len()];
        let (mut has_begun, mut starts) = (vec![false; values.len()], Vec::new());
        for (node, &parent) in self.parents.iter().enumerate() {
            let sets_up = values[node].iter().any(|value| value.is("AB") || value.is("AW"));
            let had_begun = parent.is_some_and(|parent| has_begun[parent]);
            has_begun[node] =
                had_begun || sets_up || values[node].iter().any(|value| value.mover().is_some());
            starts.extend((sets_up && !had_begun).then_some(node));
            parent.map(|parent| first_child[parent].get_or_insert(node));
        }
        if starts.len() < 2 {
            starts = (0..values.len().min(1)).collect();
        }
        starts.into_iter().map(move |start| {
            let mut line: Vec<_> =
                std::iter::successors(Some(start), |&node| self.parents[node]).collect();
            line.reverse();
            line.extend(std::iter::successors(first_child[start], |&node| first_child[node]));
            let values: Vec<_> = line.into_iter().flat_map(|node| values[node]).copied().collect();
            Self { in_main_line: values.len(), values, ..Self::default() }
        })
    }

    /// The colour of each move of the main line.
    pub fn movers(&self) -> impl Iterator<Item = Color> {
        self.main_line().flatten().filter_map(Value::mover)
    }

    /// Whether the record says who is to play before its first move.
    pub fn names_player(&self) -> bool {
        let mut before_moves =
            self.main_line().flatten().take_while(|value| value.mover().is_none());
        before_moves.any(|value| value.is("PL") && !value.word().is_empty())
    }
}
