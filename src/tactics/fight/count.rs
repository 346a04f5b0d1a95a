//! Sorts the empty points of a fight, and counts the race if none of them is irregular.
//!
//! The classes and the formula are those of Martin Müller, "Race to Capture" (1999).

use super::node::Node;
use crate::board::{Bitboard, Geometry};
use crate::go::{Color, scramble};
use crate::tactics::eyes::{EyeShape, enclosed_points};

/// By the size of an eye, how many more moves the attacker needs to fill it than the owner spends
/// on capturing the attacker's stones. Larger eyes are read out until they are this small.
const EYE_LIBERTIES: [usize; 6] = [0, 1, 2, 3, 5, 8];
/// From this size up, the larger of two eyes gets the shared liberties.
const BIG_EYE: usize = 4;

/// The empty points of a fight by their part in it. Each pair has Black's chain's first.
pub struct Liberties<G: Geometry> {
    /// Those that the attacker can fill at any time, and on which the owner gains nothing.
    pub outside: [Bitboard<G>; 2],
    /// Those of both chains, on which neither gains anything.
    pub shared: Bitboard<G>,
    /// Each chain's eye with the enemy stones in it, if it cannot become two eyes.
    pub eyes: [Bitboard<G>; 2],
    /// All others. They have to be read.
    pub irregular: Bitboard<G>,
    /// The stones and points that matter, but for the chains at stake and their outside liberties.
    details: Bitboard<G>,
}

impl<G: Geometry> Liberties<G> {
    /// None if a chain has a way out of the zone.
    #[inline(always)]
    pub fn of(node: &Node<G>) -> Option<Self> {
        let Node { position, zone, chains, walls, .. } = *node;
        let (empty, both) = (position.empty_points(), chains[0] | chains[1]);
        let stones = position.stones[0] | position.stones[1];
        let liberties = [chains[0].dilate() & empty, chains[1].dilate() & empty];
        let [mut outside, mut eyes] = [[Bitboard::EMPTY; 2]; 2];
        for (own, enemy) in [(0, 1), (1, 0)] {
            if !chains[own].is_empty() {
                let other_stones = stones - chains[own] - walls[enemy];
                let gainful = (empty - liberties[own]).seen_twice(0);
                outside[own] =
                    (liberties[own] & walls[enemy].dilate()) - other_stones.dilate() - gainful;
                if !(liberties[own] - outside[own] - zone).is_empty() {
                    return None;
                }
                eyes[own] = single_eye(node, own);
            }
        }
        let mut shared = liberties[0] & liberties[1];
        shared = shared - (position.points() - both - shared).dilate();

        let plain = outside[0] | outside[1] | shared;
        let details = both.flood(zone - walls[0] - walls[1] - plain) - both;
        let mut irregular = (details & empty) - eyes[0] - eyes[1];
        // A stone on such a point would change what an irregular point is worth.
        let entangled = plain & irregular.dilate();
        irregular = irregular | entangled;
        let (outside, shared) =
            ([outside[0] - entangled, outside[1] - entangled], shared - entangled);
        Some(Self { outside, shared, eyes, irregular, details: details | entangled })
    }

    /// Whether `killer` captures the enemy's chain, if that can be told without reading.
    #[inline(always)]
    pub fn count(&self, node: &Node<G>, killer: Color) -> Option<bool> {
        let (own, enemy) = (killer as usize, !killer as usize);
        if node.chains[own].is_empty() {
            return (self.irregular.is_empty() || self.has_no_room(node, enemy)).then_some(true);
        }
        if !self.irregular.is_empty() {
            return None;
        }
        let [(own_count, own_rank), (enemy_count, enemy_rank)] =
            [self.exclusive(node, own), self.exclusive(node, enemy)];
        let shared = self.shared.len() as i32;
        let lead = own_count - enemy_count
            + match own_rank.cmp(&enemy_rank) {
                std::cmp::Ordering::Greater => shared,
                // Without eyes, the last shared liberty is filled by the move that captures.
                std::cmp::Ordering::Equal if own_rank == 0 => -(shared - 1).max(0),
                _ => -shared,
            };
        Some(lead >= i32::from(node.mover() != killer))
    }

    /// The same for any two positions that differ only in which plain liberties have been filled.
    #[inline(always)]
    pub fn key(&self, node: &Node<G>, killer: Color) -> u64 {
        let Node { position, chains, spare, .. } = node;
        let outside = [0, 1].map(|side| self.outside[side].len() as u64 + u64::from(spare[side]));
        let turn = u64::from(position.ko.0) << 2 | (killer as u64) << 1 | position.mover as u64;
        let mut key = turn << 24 | outside[0] << 16 | outside[1] << 8 | self.shared.len() as u64;
        let (near, [black, white]) = (self.details.dilate(), position.stones);
        for set in [chains[0], chains[1], self.details, near & black, near & white] {
            key = set.hash(key);
        }
        scramble(key)
    }

    /// The liberties that are the chain's alone, and the rank of its eye.
    #[inline(always)]
    fn exclusive(&self, node: &Node<G>, side: usize) -> (i32, usize) {
        let (eye, spare) = (self.eyes[side], usize::from(node.spare[side]));
        let (size, filled) = (eye.len(), (eye & node.position.stones[1 - side]).len());
        let rank = if size >= BIG_EYE { size } else { size.min(1) };
        ((self.outside[side].len() + spare + EYE_LIBERTIES[size] - filled) as i32, rank)
    }

    /// Whether the chain of `side` can reach no wall and no open space, and the points that the
    /// enemy's walls do not touch are too few for two eyes.
    #[inline(always)]
    fn has_no_room(&self, node: &Node<G>, side: usize) -> bool {
        let ways_out = node.walls[side] | (node.position.empty_points() - node.zone);
        let space = self.details - node.position.stones[side] - node.walls[1 - side].dilate();
        (self.details.dilate() & ways_out).is_empty()
            && (space - Bitboard::single(space.first()).dilate()).is_empty()
            && space.len() <= 2
    }
}

/// The eye of the chain of `side`, if that chain alone encloses it and the attacker can reduce it to
/// one point whatever the owner does.
#[inline(always)]
fn single_eye<G: Geometry>(node: &Node<G>, side: usize) -> Bitboard<G> {
    let Node { position, zone, chains, .. } = *node;
    let enclosed =
        enclosed_points(position.stones[side], zone - chains[1 - side], position.points());
    let eye = Bitboard::single((enclosed & chains[side].dilate()).first()).flood(enclosed);
    let (size, inside) = (eye.len(), eye & position.stones[1 - side]);
    let is_plain = (eye.dilate() & (position.stones[side] - chains[side])).is_empty()
        && size < EYE_LIBERTIES.len();
    if is_plain && (size <= 2 || is_nakade(eye, inside, position.points())) {
        eye
    } else {
        Bitboard::EMPTY
    }
}

/// Whether the attacker's stones `inside` the `eye` hold its vital point, and can grow into a
/// killing shape that leaves one point empty. A big eye in the corner has fewer liberties than one
/// elsewhere, so it is left to be read.
#[inline(never)]
fn is_nakade<G: Geometry>(eye: Bitboard<G>, inside: Bitboard<G>, points: Bitboard<G>) -> bool {
    let shape = EyeShape::of(eye, points);

    let can_be_last = |last| EyeShape::of(eye - Bitboard::single(last), points).is_killing_shape();
    shape.is_killing_shape()
        && shape.vital_point().is_none_or(|vital| inside.contains(vital))
        && (eye.len() < BIG_EYE || !shape.holds_corner())
        && !inside.is_split()
        && (eye - inside).cells().any(can_be_last)
}
