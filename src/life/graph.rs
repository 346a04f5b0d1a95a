//! The statistics of a local search. Positions that transpose share a node, which matters in a
//! small region, where most lines do.

use std::ops::Range;

use crate::board::Cell;
use crate::life::prover::KeyMap;

/// The weight of PUCT's term, and that at the root, whose move is all that counts.
const EXPLORATION: f32 = 0.7;
const ROOT_EXPLORATION: f32 = 2.8;
/// The term also grows in proportion to the visits. By their root alone, a move that looks bad
/// until its follow-up is found would get only some dozens of visits, however long the search.
const STEADY_SHARE: f32 = 0.03;
const ROOT_STEADY_SHARE: f32 = 0.05;
/// How fast a move's weight in its node's value falls, with the evidence that it is a mistake.
const DOUBT: f32 = 3.0;
/// The most visits that a move's RAVE results count as, and the fewest results that count for much.
const RAVE_VISITS: f32 = 20.0;
const FEW_RESULTS: f32 = 4.0;
/// The visits that a node's first value counts as.
const FIRST_VISITS: f32 = 2.0;

/// Values are the mover's, in units of what is at stake.
#[derive(Clone, Copy)]
pub struct Edge {
    pub cell: Cell,
    pub prior: f32,
    pub visits: f32,
    /// That of the child when it was last visited this way. Without a child, the playouts' mean.
    pub value: f32,
    /// What the solver has shown that it is worth at most.
    pub ceiling: f32,
    /// By how much the simulations in which the mover took this point later on beat the node's value.
    rave_sum: f32,
    rave_visits: f32,
    pub child: Option<NodeId>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NodeId(u32);

struct Node {
    edges: Range<u32>,
    visits: f32,
    value: f32,
    /// The mean of the playouts made before it had edges.
    first_value: f32,
}

pub struct Graph {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    by_key: KeyMap<NodeId>,
    most_bytes: usize,
}

impl Graph {
    pub fn new(most_bytes: usize) -> Self {
        Self { nodes: Vec::new(), edges: Vec::new(), by_key: KeyMap::default(), most_bytes }
    }

    pub fn find(&self, key: u64) -> Option<NodeId> {
        self.by_key.get(&key).copied()
    }

    /// The lists double as they grow, so they stop at a third of the memory.
    pub fn is_full(&self) -> bool {
        3 * (size_of_val(&*self.edges) + 2 * size_of_val(&*self.nodes)) >= self.most_bytes
    }

    pub fn add(&mut self, key: u64, value: f32, priors: &[(Cell, f32)]) -> NodeId {
        let (id, start) = (NodeId(self.nodes.len() as u32), self.edges.len() as u32);
        self.edges.extend(priors.iter().map(|&(cell, prior)| Edge {
            cell,
            prior,
            visits: 0.0,
            value: 0.0,
            ceiling: f32::MAX,
            rave_sum: 0.0,
            rave_visits: 0.0,
            child: None,
        }));
        let edges = start..self.edges.len() as u32;
        self.nodes.push(Node { edges, visits: 0.0, value, first_value: value });
        self.by_key.insert(key, id);
        id
    }

    #[inline(always)]
    pub fn edges(&self, node: NodeId) -> &[Edge] {
        let Range { start, end } = self.nodes[node.0 as usize].edges;
        &self.edges[start as usize..end as usize]
    }

    #[inline(always)]
    pub fn edges_mut(&mut self, node: NodeId) -> &mut [Edge] {
        let Range { start, end } = self.nodes[node.0 as usize].edges;
        &mut self.edges[start as usize..end as usize]
    }

    pub fn value(&self, node: NodeId) -> f32 {
        self.nodes[node.0 as usize].value
    }

    /// The index of the edge to try next, by PUCT with RAVE for the moves that have few visits.
    #[inline(always)]
    pub fn select(&self, node: NodeId, is_root: bool) -> usize {
        let Node { visits, value, .. } = self.nodes[node.0 as usize];
        let exploration = match is_root {
            true => ROOT_EXPLORATION * ((visits + 1.0).sqrt() + ROOT_STEADY_SHARE * visits),
            false => EXPLORATION * ((visits + 1.0).sqrt() + STEADY_SHARE * visits),
        };
        let (mut best, mut best_score) = (0, f32::MIN);
        for (index, edge) in self.edges(node).iter().enumerate() {
            let guess = value + edge.rave_sum / (edge.rave_visits + FEW_RESULTS);
            let weight = 1.0
                + RAVE_VISITS * edge.rave_visits / (edge.rave_visits + FEW_RESULTS * RAVE_VISITS);
            let mean = (edge.value * edge.visits + guess * weight) / (edge.visits + weight);
            let score = mean + exploration * edge.prior / (1.0 + edge.visits);
            if score > best_score {
                (best, best_score) = (index, score);
            }
        }
        best
    }

    /// Counts a simulation that went by the edge of this `index`, and gave the mover `reward`.
    ///
    /// A node's value is a mean of its edges', in which a move counts the less, the more surely it
    /// is worse than the most visited one. So a refutation reaches the root soon after it is found.
    #[inline(always)]
    pub fn update(
        &mut self,
        node: NodeId,
        index: usize,
        reward: f32,
        took_later: impl Fn(Cell) -> bool,
    ) {
        let of_child = self.edges(node)[index].child.map(|child| -self.value(child));
        let Node { value, first_value, .. } = self.nodes[node.0 as usize];
        let edges = self.edges_mut(node);
        let edge = &mut edges[index];
        edge.visits += 1.0;
        edge.value =
            of_child.unwrap_or(edge.value + (reward - edge.value) / edge.visits).min(edge.ceiling);
        let (mut most_visits, mut standard) = (0.0, 0.0);
        for edge in edges.iter_mut() {
            let share = f32::from(took_later(edge.cell));
            edge.rave_sum += share * (reward - value);
            edge.rave_visits += share;
            if edge.visits > most_visits {
                (most_visits, standard) = (edge.visits, edge.value);
            }
        }
        let (mut sum, mut total) = (FIRST_VISITS * first_value, FIRST_VISITS);
        for edge in edges.iter().filter(|edge| edge.visits > 0.0) {
            let shortfall = (standard - edge.value).max(0.0);
            let weight = edge.visits
                / (1.0 + DOUBT * shortfall * shortfall * most_visits.min(4.0 * edge.visits));
            sum += weight * edge.value;
            total += weight;
        }
        let node = &mut self.nodes[node.0 as usize];
        (node.visits, node.value) = (node.visits + 1.0, sum / total);
    }
}
