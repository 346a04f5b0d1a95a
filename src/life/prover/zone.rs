//! Relevance zones (Shih and others, "A novel approach to solving goal-achieving problems for board
//! games", 2022).
//!
//! The zone of a proof is a set of points such that the same moves still win whatever happens
//! outside it. So if a pass loses, so does every move outside the zone of that proof.
//!
//! A zone holds the winner's moves, all that touches a captured chain, and a liberty for each of
//! the winner's unsafe chains in it, so that no move outside can capture them.

use super::node::Node;
use crate::board::{Bitboard, Cell, Geometry};
use crate::go::Color;

/// The zone of `node`, whose mover wins by `cell`. That leads to `next`, which has this `zone`.
#[inline(always)]
pub fn of_win<G: Geometry>(
    node: &Node<G>,
    cell: Cell,
    next: &Node<G>,
    zone: Bitboard<G>,
) -> Bitboard<G> {
    if cell == Cell::PASS {
        return zone;
    }
    let (winner, stone) = (node.mover(), Bitboard::single(cell));
    let mut zone =
        zone | stone.flood(next.stones(winner) - node.safe) | around_captures(node, next);
    if next.position.ko != Cell::NOWHERE {
        zone = zone | (stone.dilate() & node.position.points());
    }
    // The move must not capture more than it did, unless that is the whole target.
    let beside = (stone.dilate() & next.stones(!winner)).flood(next.stones(!winner));
    let spared = (beside & zone).flood(beside) - sole_target(next, beside);
    zone = with_liberties(next, spared - next.safe, zone, Bitboard::EMPTY);
    anchored(node, winner, anchored(next, winner, zone))
}

/// What `node` needs so that `cell` loses there. It leads to `next`, which has this `zone`.
#[inline(always)]
pub fn of_refutation<G: Geometry>(
    node: &Node<G>,
    cell: Cell,
    next: &Node<G>,
    zone: Bitboard<G>,
) -> Bitboard<G> {
    let zone = zone | Bitboard::single(cell) | around_captures(node, next);
    anchored(node, !node.mover(), zone)
}

/// What `node` needs so that `cell` stays illegal.
#[inline(always)]
pub fn of_illegal_move<G: Geometry>(node: &Node<G>, cell: Cell) -> Bitboard<G> {
    let stone = Bitboard::single(cell);
    if cell == node.position.ko {
        return stone;
    }
    let zone = stone.flood(node.stones(node.mover())).dilate() & node.position.points();
    with_liberties(node, unsafe_chains(node, !node.mover(), zone), zone, stone)
}

/// `zone` with the whole of the winner's unsafe chains in it, and a liberty for each.
#[inline(always)]
pub fn anchored<G: Geometry>(node: &Node<G>, winner: Color, zone: Bitboard<G>) -> Bitboard<G> {
    with_liberties(node, unsafe_chains(node, winner, zone), zone, Bitboard::EMPTY)
}

#[inline(always)]
fn unsafe_chains<G: Geometry>(node: &Node<G>, color: Color, zone: Bitboard<G>) -> Bitboard<G> {
    let stones = node.stones(color) - node.safe;
    (zone & stones).flood(stones)
}

/// Adds these `chains` to `zone`, and for each a liberty that is not `taken`.
#[inline(always)]
fn with_liberties<G: Geometry>(
    node: &Node<G>,
    mut chains: Bitboard<G>,
    zone: Bitboard<G>,
    taken: Bitboard<G>,
) -> Bitboard<G> {
    let (empty, mut zone) = (node.position.empty_points() - taken, zone | chains);
    loop {
        chains = chains - ((zone & empty).dilate() & chains).flood(chains);
        if chains.is_empty() {
            return zone;
        }
        let chain = Bitboard::single(chains.first()).flood(chains);
        chains = chains - chain;
        // A liberty that another chain shares serves both.
        let liberties = chain.dilate() & empty;
        let shared = liberties & chains.dilate();
        zone = zone | Bitboard::single(if shared.is_empty() { liberties } else { shared }.first());
    }
}

#[inline(always)]
fn around_captures<G: Geometry>(node: &Node<G>, next: &Node<G>) -> Bitboard<G> {
    (node.stones(next.mover()) - next.stones(next.mover())).dilate() & node.position.points()
}

/// The chain among `stones` that holds all the survivors, if there is one.
#[inline(always)]
fn sole_target<G: Geometry>(node: &Node<G>, stones: Bitboard<G>) -> Bitboard<G> {
    let chain = (Bitboard::single(node.survivors.first()) & stones).flood(stones);
    if (node.survivors - chain).is_empty() { chain } else { Bitboard::EMPTY }
}
