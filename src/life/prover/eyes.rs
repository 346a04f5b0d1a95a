//! Life and death by shape alone, which is what keeps a proof short.

use super::node::{Node, Terms};
use super::zone;
use crate::board::{Bitboard, Cell, Geometry};
use crate::go::Color;
use crate::tactics::benson::pass_alive_stones;

/// The crossed five.
const LARGEST_SINGLE_EYE: usize = 5;

/// The winner and the zone of the proof, if the game is over or the shape alone tells.
#[inline(always)]
pub fn winner<G: Geometry>(node: &Node<G>, terms: &Terms<G>) -> Option<(Color, Bitboard<G>)> {
    let (winner, zone) = if let Some(zone) = death(node, terms) {
        (!terms.defender, zone)
    } else if let Some(zone) = life(node, terms) {
        (terms.defender, zone)
    } else {
        node.ended_by_passing(terms)?
    };
    Some((winner, zone::anchored(node, winner, zone)))
}

/// The stones and eyes that keep the target alive, if it is pass-alive or connected to safe stones.
#[inline(always)]
fn life<G: Geometry>(node: &Node<G>, terms: &Terms<G>) -> Option<Bitboard<G>> {
    if !(node.survivors & node.safe).is_empty() {
        return Some(node.survivors & node.safe);
    }
    // Only the defender's own move completes two eyes.
    if node.mover() == terms.defender {
        return None;
    }
    let (own, points) = (node.stones(terms.defender), node.position.points());
    let outside = (points - own.dilate()) | (node.safe - own);
    let (holes, group) = (points - own - outside.dilate(), node.group(terms));
    if (holes & group.dilate()).len() < 2 {
        return None;
    }
    let eyes = points - own - outside.flood(points - own);
    let eyes = (eyes & (terms.home | group.dilate())).flood(eyes);
    if eyes.len() < 2 {
        return None;
    }
    let alive = pass_alive_stones(own, own & node.safe, eyes, points) - node.safe;
    (!(alive & node.survivors).is_empty()).then(|| alive | (alive.dilate() & eyes).flood(eyes))
}

/// The points that show it, if the target is captured or has room for neither two eyes nor a seki.
///
/// The attacker can fill every point beside a safe stone at no risk, so only the others can keep a
/// chain alive. One eye's worth of them is not enough, whoever moves and whoever wins the kos.
#[inline(always)]
fn death<G: Geometry>(node: &Node<G>, terms: &Terms<G>) -> Option<Bitboard<G>> {
    if node.survivors.is_empty() {
        return Some(Bitboard::EMPTY);
    }
    if node.space.is_empty() || !(node.space & node.safe).is_empty() {
        return None;
    }
    let (own, wall) =
        (node.stones(terms.defender) & node.space, node.position.points() - node.space);
    let inside = node.space - wall.dilate();
    let mut eyes = inside - own;
    let suspects = lone_points(eyes) & node.position.empty_points() & beside_diagonally(wall);
    if (eyes - suspects).len() > LARGEST_SINGLE_EYE {
        return None;
    }
    for cell in suspects.cells() {
        eyes.set(cell, !is_false_eye(node.space, node.space - inside, cell));
    }
    let surrounds = |cell| (eyes - Bitboard::single(cell).dilate()).is_empty();
    if eyes.len() <= 2 {
        return (eyes.is_empty() || surrounds(eyes.first())).then_some((own & inside) | suspects);
    }
    // A nakade whose centre the attacker holds, inside one chain.
    let is_nakade = (eyes & node.stones(!terms.defender)).cells().any(surrounds)
        && Bitboard::single(own.first()).flood(own) == own;
    is_nakade.then_some(own | inside)
}

/// Whether `cell` is all that joins some stones to the rest, and all that lies behind it is
/// `exposed` to safe stones. The attacker then puts those stones in atari, and `cell` is filled by
/// one player or the other.
#[inline(always)]
fn is_false_eye<G: Geometry>(space: Bitboard<G>, exposed: Bitboard<G>, cell: Cell) -> bool {
    let eye = Bitboard::single(cell);
    let is_cut_off = |side| {
        let behind = Bitboard::single(side).flood(exposed);
        (behind.dilate() & (space - eye - exposed)).is_empty()
    };
    (eye.dilate() & exposed).cells().any(is_cut_off)
}

/// Where the defender may make eyes at home, as far as a glance can tell. This proves nothing.
pub struct EyeSpace<G: Geometry> {
    /// What lies beyond the home, with the attacker's chains that reach there.
    outside: Bitboard<G>,
    /// What the target reaches without crossing the attacker's outside stones.
    pub reach: Bitboard<G>,
    /// Those of its points that are not the defender's, and touch no outside stone.
    pub eyes: Bitboard<G>,
    /// Those of the eyes that the attacker cannot touch with one more move.
    pub sheltered: Bitboard<G>,
    /// Those of the sheltered points that have no outside stone on a diagonal.
    pub real: Bitboard<G>,
}

impl<G: Geometry> EyeSpace<G> {
    #[inline(always)]
    pub fn new(node: &Node<G>, terms: &Terms<G>) -> Self {
        let (own, enemy) = (node.stones(terms.defender), node.stones(!terms.defender));
        let outside = (node.position.points() - terms.home - own).flood(enemy);
        Self::within(node, terms, outside, node.survivors)
    }

    /// The same for `next`, which has one stone more. Starting from what is known saves most of the work.
    #[inline(always)]
    pub fn after_placing(&self, next: &Node<G>, terms: &Terms<G>) -> Self {
        let (own, enemy) = (next.stones(terms.defender), next.stones(!terms.defender));
        let outside = (self.outside - own).flood(enemy);
        Self::within(
            next,
            terms,
            outside,
            if outside == self.outside { self.reach } else { next.survivors },
        )
    }

    #[inline(always)]
    fn within(node: &Node<G>, terms: &Terms<G>, outside: Bitboard<G>, start: Bitboard<G>) -> Self {
        let own = node.stones(terms.defender);
        let reach = start.flood((terms.home - outside) | own);
        let eyes = reach - own - outside.dilate();
        let sheltered = eyes - (reach - own - eyes).dilate();
        Self { outside, reach, eyes, sheltered, real: sheltered - beside_diagonally(outside) }
    }

    /// The three connected parts that are likeliest to give eyes. Those that are missing are empty.
    #[inline(always)]
    pub fn best_eyes(&self) -> [Bitboard<G>; 3] {
        let (mut best, mut rest) = ([([0; 3], Bitboard::EMPTY); 3], self.eyes);
        while !rest.is_empty() {
            let part = Bitboard::single(rest.first()).flood(rest);
            let mut eye =
                ([part & self.real, part & self.sheltered, part].map(|it| it.len()), part);
            for kept in &mut best {
                if eye.0 > kept.0 {
                    std::mem::swap(kept, &mut eye);
                }
            }
            rest = rest - part;
        }
        best.map(|(_, part)| part)
    }

    /// All of that in one number.
    #[inline(always)]
    pub fn potential(&self, node: &Node<G>, terms: &Terms<G>) -> i32 {
        let Self { eyes, sheltered, real, .. } = *self;
        let closed = real & lone_points(eyes);
        (eyes.len() + sheltered.len() + real.len() + 2 * closed.len()) as i32
            - (eyes & node.stones(!terms.defender)).len() as i32
    }
}

#[inline(always)]
fn lone_points<G: Geometry>(set: Bitboard<G>) -> Bitboard<G> {
    set - set.seen_toward(0) - set.seen_toward(1) - set.seen_toward(2) - set.seen_toward(3)
}

#[inline(always)]
fn beside_diagonally<G: Geometry>(cells: Bitboard<G>) -> Bitboard<G> {
    let sideways = cells.seen_toward(1) | cells.seen_toward(3);
    sideways.seen_toward(0) | sideways.seen_toward(2)
}
