//! The moves with which a node starts.
//!
//! Most nodes get only a few visits, and to weigh every legal move for them would take a third of a
//! search's time. So a new node is narrow: it weighs only the moves that are obvious, and the rest
//! once it has had `widen_after` visits.

use super::tree::{Edge, EdgeStats, Node};
use crate::board::{Bitboard, Board, Cell, Geometry};
use crate::policy::playout::Replies;

/// How many of their likeliest moves the parent and the grandparent hand down.
const HANDED_DOWN: [usize; 2] = [4, 8];

/// The answers to the last move, the points round the mover's own last move, and the moves that
/// were likely or were tried twice just before. `path` has led to `board`.
#[inline(always)]
pub fn obvious_moves<G: Geometry>(board: &Board<G>, path: &[(Node<'_>, Edge<'_>)]) -> Bitboard<G> {
    let square = |age| {
        let stone = Bitboard::single(board.recent(age));
        let column = stone | stone.seen_toward(0) | stone.seen_toward(2);
        (column | column.seen_toward(1) | column.seen_toward(3)) & board.points()
    };
    let mut moves = square(0).dilate() | square(1);
    let mut replies = Replies::new();
    replies.find(board);
    replies.add_ko_recapture(board);
    for reply in replies.list() {
        moves.insert(reply.cell);
    }
    for (&(node, _), likeliest) in path.iter().rev().zip(HANDED_DOWN) {
        for (rank, edge) in node.edges().enumerate() {
            let is_wanted = (rank < likeliest) | (EdgeStats::load(edge.stats).count() >= 2);
            moves.insert_if(Cell(edge.code()), is_wanted & (Cell(edge.code()) != Cell::PASS));
        }
    }
    moves
}
