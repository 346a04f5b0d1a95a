//! The latest proofs, as patterns. A proof holds in any position that agrees with it on its zone,
//! so it need not be repeated after an exchange of moves elsewhere.

use super::node::Node;
use super::table::Entry;
use crate::board::{Bitboard, Geometry};
use crate::go::Color;

/// How many are kept for each player to move.
const KEPT: usize = 128;

#[derive(Clone, Copy)]
struct Pattern<G: Geometry> {
    situation: u64,
    zone: Bitboard<G>,
    /// Each colour's stones in the zone.
    stones: [Bitboard<G>; 2],
    /// The winner's safe stones, on which a proof counts without having them in its zone.
    safe: Bitboard<G>,
    winner: Color,
}

pub struct RecentProofs<G: Geometry> {
    /// For each player to move, a ring with the index of its next slot.
    rings: [(Vec<Pattern<G>>, usize); 2],
}

impl<G: Geometry> RecentProofs<G> {
    pub fn new() -> Self {
        Self { rings: [(Vec::new(), 0), (Vec::new(), 0)] }
    }

    pub fn add(&mut self, node: &Node<G>, winner: Color, zone: Bitboard<G>) {
        let (stones, safe) =
            (node.position.stones.map(|it| it & zone), node.safe & node.stones(winner));
        let pattern = Pattern { situation: node.situation(), zone, stones, safe, winner };
        let (patterns, next) = &mut self.rings[node.mover() as usize];
        match patterns.get_mut(*next) {
            Some(oldest) => *oldest = pattern,
            None => patterns.push(pattern),
        }
        *next = (*next + 1) % KEPT;
    }

    #[inline(always)]
    pub fn find(&self, node: &Node<G>) -> Option<Entry<G>> {
        let (situation, [black, white]) = (node.situation(), node.position.stones);
        for pattern in &self.rings[node.mover() as usize].0 {
            if pattern.situation == situation
                && black & pattern.zone == pattern.stones[0]
                && white & pattern.zone == pattern.stones[1]
                && (pattern.safe - (node.safe & node.stones(pattern.winner))).is_empty()
            {
                return Some(Entry::solved(pattern.winner == node.mover(), pattern.zone));
            }
        }
        None
    }
}
