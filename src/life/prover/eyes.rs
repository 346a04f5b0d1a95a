//! Life and death by shape alone, which is what keeps a proof short.

use super::node::{Node, Terms};
use crate::board::{Bitboard, Cell, Geometry};
use crate::go::Color;
use crate::tactics::benson::pass_alive_stones;

/// The winner, if the shape alone tells.
pub fn winner<G: Geometry>(node: &Node<G>, terms: &Terms<G>) -> Option<Color> {
    if is_dead(node, terms) {
        return Some(!terms.defender);
    }
    is_alive(node, terms).then_some(terms.defender)
}

/// Whether a stone of the target is pass-alive, or connected to a friend outside.
fn is_alive<G: Geometry>(node: &Node<G>, terms: &Terms<G>) -> bool {
    let (own, points) = (node.stones(terms.defender), node.position.points());
    let friends = terms.friends & node.space;
    let enclosed = eye_points(node, terms);
    if enclosed.len() < 2 && friends.is_empty() {
        return false;
    }
    let eyes = enclosed - ((node.space - own - enclosed).dilate() & enclosed).flood(enclosed);
    let may_live = eyes.len() >= 2 || !friends.is_empty();
    may_live && !(pass_alive_stones(own, friends, eyes, points) & node.survivors).is_empty()
}

/// Whether the target is captured, or has room for neither two eyes nor a seki.
///
/// The attacker can fill every point beside a safe stone at no risk, so only the others can keep a
/// chain alive. One eye's worth of them is not enough, whoever moves and whoever wins the kos.
fn is_dead<G: Geometry>(node: &Node<G>, terms: &Terms<G>) -> bool {
    if !(terms.friends & node.space).is_empty() {
        return node.survivors.is_empty();
    }
    let mut eyes = eye_points(node, terms);
    if node.survivors.is_empty() || is_one_eye(node, terms, eyes) {
        return true;
    }
    let lone = (0..4).fold(eyes, |lone, side| lone - eyes.seen_toward(side));
    let suspects = lone & node.position.empty_points() & beside_diagonally(node.safe());
    if suspects.is_empty() || (eyes - suspects).len() > LARGEST_SINGLE_EYE {
        return false;
    }
    for cell in suspects.cells().filter(|&cell| is_false_eye(node, cell)) {
        eyes.remove(cell);
    }
    is_one_eye(node, terms, eyes)
}

/// How much room for eyes the defender has. This orders moves, and proves nothing.
pub fn potential<G: Geometry>(node: &Node<G>, terms: &Terms<G>) -> i32 {
    let (own, eyes) = (node.stones(terms.defender), eye_points(node, terms));
    let sheltered = eyes - (node.space - own - eyes).dilate();
    let real = sheltered - beside_diagonally(node.safe());
    let closed = (0..4).fold(real, |closed, side| closed - eyes.seen_toward(side));
    let occupied = eyes & node.stones(!terms.defender);
    (eyes.len() + sheltered.len() + real.len() + 2 * closed.len()) as i32 - occupied.len() as i32
}

/// The crossed five.
const LARGEST_SINGLE_EYE: usize = 5;

/// The points without a stone of the defender's that no safe stone touches.
fn eye_points<G: Geometry>(node: &Node<G>, terms: &Terms<G>) -> Bitboard<G> {
    node.space - node.safe().dilate() - node.stones(terms.defender)
}

/// Up to two points side by side, or a nakade whose centre the attacker holds, inside one chain.
fn is_one_eye<G: Geometry>(node: &Node<G>, terms: &Terms<G>, eyes: Bitboard<G>) -> bool {
    let surrounds = |cell| (eyes - Bitboard::single(cell).dilate()).is_empty();
    match eyes.len() {
        0..=2 => eyes.is_empty() || surrounds(eyes.first()),
        3..=LARGEST_SINGLE_EYE if (eyes & node.stones(!terms.defender)).cells().any(surrounds) => {
            let own = node.stones(terms.defender);
            Bitboard::single(own.first()).flood(own) == own
        }
        _ => false,
    }
}

/// Whether `cell` is all that joins some stones to the rest, and safe stones touch all that lies
/// behind it. The attacker then puts those stones in atari, and `cell` is filled by one or the other.
fn is_false_eye<G: Geometry>(node: &Node<G>, cell: Cell) -> bool {
    let (eye, exposed) = (Bitboard::single(cell), node.safe().dilate());
    let rest = node.space - eye;
    let is_cut_off = |side| {
        let behind = Bitboard::single(side).flood(rest & exposed);
        (behind.dilate() & (rest - exposed)).is_empty()
    };
    (eye.dilate() & rest & exposed).cells().any(is_cut_off)
}

fn beside_diagonally<G: Geometry>(cells: Bitboard<G>) -> Bitboard<G> {
    (4..8).fold(Bitboard::EMPTY, |all, diagonal| all | cells.seen_toward(diagonal))
}
