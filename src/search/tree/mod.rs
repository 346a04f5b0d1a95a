//! The search tree that all threads share. It knows nothing of Go.
//!
//! All of it is atomic words in one arena. While threads search they only add: totals by relaxed
//! atomic adds, nodes by the claim-and-publish of [`arena`]. Whatever moves or rewrites nodes
//! takes `&mut self`, so the compiler proves that no thread is searching.

mod arena;
mod node;
mod reuse;
mod statistics;
#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicU64;

use arena::Arena;
pub use node::{Edge, MovePrior, Node};
pub use statistics::{EdgeStats, ScoreSummary};

use crate::error::{Error, Result};
use crate::go::{Color, Size};

/// Room for a node with every point of the largest board and the pass.
const LARGEST_NODE: usize = Node::words_for(Size::MAX_SIDE * Size::MAX_SIDE + 1);

pub struct Tree {
    /// The root is at address 0, in room for the largest node. The other nodes follow without
    /// gaps, each after its parent.
    arena: Arena,
}

impl Tree {
    /// The system hands out the zeroed pages only as they are touched. One that will not promise so
    /// many gets a smaller tree, with room left for all else.
    pub fn new(megabytes: u32) -> Result<Self> {
        let length = (megabytes as usize).saturating_mul((1 << 20) / size_of::<AtomicU64>());
        match bytemuck::try_zeroed_slice_box(length) {
            Ok(words) => Ok(Self { arena: Arena::new(words, LARGEST_NODE) }),
            Err(()) if megabytes >= 4 => {
                log::warn!(
                    "cannot reserve {megabytes} MB for the tree, so it gets less (see `memory`)"
                );
                Self::new(megabytes / 4)
            }
            Err(()) => Err(Error::Search("there is no memory left for the tree".into())),
        }
    }

    pub fn bytes_used(&self) -> usize {
        self.arena.used() * size_of::<AtomicU64>()
    }

    /// From 0 to 1 when it is full.
    pub fn share_used(&self) -> f32 {
        self.arena.used() as f32 / self.arena.words().len() as f32
    }

    #[inline(always)]
    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }

    #[inline(always)]
    pub fn child(&self, edge: Edge<'_>) -> Option<Node<'_>> {
        Arena::child(edge.link).map(|address| self.node(address))
    }

    /// Gives `edge` a child with the moves that `list_moves` lists, unless the tree is full or another
    /// thread got there first. Returns the child if it made one. The child is narrow if there are
    /// fewer moves than `room`.
    #[inline(always)]
    pub fn expand<'s>(
        &self,
        edge: Edge<'_>,
        mover: Color,
        room: usize,
        list_moves: impl FnOnce() -> &'s [MovePrior],
    ) -> Option<Node<'_>> {
        if self.arena.used() + LARGEST_NODE > self.arena.words().len() {
            return None;
        }
        let claim = Arena::claim(edge.link)?;
        let move_priors = list_moves();
        let room = room.max(move_priors.len());
        let write = |words: &[_]| Node::write(words, mover, move_priors, room);
        self.arena.publish(claim, Node::words_for(room), write);
        self.child(edge)
    }

    /// Adds the moves that `list_moves` lists to the narrow child of `edge`, unless another thread
    /// got there first. Returns the child if it widened it.
    #[inline(always)]
    pub fn widen<'s>(
        &self,
        edge: Edge<'_>,
        list_moves: impl FnOnce() -> &'s [MovePrior],
    ) -> Option<Node<'_>> {
        let words = &self.arena.words()[Arena::child(edge.link)?..];
        Node::widen(words, list_moves).then(|| Node::at(words))
    }

    /// The node that the moves of `path` lead to from the root.
    fn follow(&self, path: &[u16]) -> Option<Node<'_>> {
        path.iter().try_fold(self.root(), |node, &code| {
            self.child(node.edges().find(|edge| edge.code() == code)?)
        })
    }

    #[inline(always)]
    fn node(&self, address: usize) -> Node<'_> {
        Node::at(&self.arena.words()[address..])
    }
}
