//! The branches of a record: its lines from the root to each end, counted from 1 in the file's order.

use super::tree::GameTree;
use crate::error::{Error, Result};

impl GameTree<'_> {
    /// How many moves each branch has. The first is the file's main line.
    pub(super) fn branch_lengths(&self) -> Vec<usize> {
        let mut moves = vec![0; self.parents.len()];
        self.values
            .iter()
            .filter(|value| value.mover().is_some())
            .for_each(|it| moves[it.node] += 1);
        for (node, parent) in self.parents.iter().enumerate() {
            moves[node] += parent.map_or(0, |parent| moves[parent]);
        }
        self.ends().into_iter().map(|end| moves[end]).collect()
    }

    /// Makes the branch of this number the main line.
    pub(super) fn follow(&mut self, number: usize) -> Result<()> {
        let ends = self.ends();
        let &end = ends.get(number - 1).ok_or_else(|| {
            Error::Sgf(format!("there is no branch {number}: the last is number {}", ends.len()))
        })?;
        let mut is_off_line = vec![true; self.parents.len()];
        let line = std::iter::successors(Some(end), |&node| self.parents[node]);
        line.for_each(|node| is_off_line[node] = false);
        self.values.sort_by_key(|value| is_off_line[value.node]);
        self.in_main_line = self.values.partition_point(|value| !is_off_line[value.node]);
        Ok(())
    }

    /// The nodes that nothing follows. A node's first child comes right after it.
    fn ends(&self) -> Vec<usize> {
        let is_end = |&node: &usize| self.parents.get(node + 1) != Some(&Some(node));
        (0..self.parents.len()).filter(is_end).collect()
    }
}
