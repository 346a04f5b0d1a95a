//! What the guide sees of a position and of its moves.

use super::SLOTS;
use super::patterns::{Kind, Picture};
use crate::board::{Bitboard, Cell, Geometry};
use crate::life::prover::eyes::EyeSpace;
use crate::life::prover::node::{Node, Terms};

/// A hash of something that is true of a move or a position.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Feature(u32);

/// Those of a stone begin with its patterns. Those of the pass describe the whole position.
pub type Features = [Feature; 15];

impl Feature {
    /// Each of the `parts` but the first is less than 256.
    #[inline(always)]
    fn new<const N: usize>(family: usize, parts: [usize; N]) -> Self {
        let packed = parts.into_iter().fold(0, |packed: u64, part| packed << 8 ^ part as u64);
        let hash = (packed ^ (family as u64) << 56).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self((hash.rotate_left(29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32)
    }

    #[inline(always)]
    pub fn slot(self) -> usize {
        self.0 as usize % SLOTS
    }

    /// Tells it from the other features of its slot.
    #[inline(always)]
    pub fn check(self) -> [u8; 2] {
        ((self.0 as usize / SLOTS) as u16).to_le_bytes()
    }
}

/// What the moves of one position have in common.
pub struct Outlook<G: Geometry> {
    /// The moves to try while nothing is known.
    pub candidates: Bitboard<G>,
    picture: Picture,
    group: Bitboard<G>,
    space: EyeSpace<G>,
    potential: i32,
    /// The attacker's unsafe chains that have one, two and three liberties.
    short: [Bitboard<G>; 3],
    is_defender: bool,
    last: Cell,
}

impl<G: Geometry> Outlook<G> {
    /// `blank` is the picture of the empty board.
    #[inline(always)]
    pub fn new(node: &Node<G>, terms: &Terms<G>, last: Cell, blank: &Picture) -> Self {
        let (empty, group) = (node.position.empty_points(), node.group(terms));
        let liberties = group.dilate() & empty;
        let walls = node.stones(!terms.defender) & node.safe;
        let home = liberties.flood(terms.home - walls) | (liberties - terms.home).dilate();
        let near = (home | Bitboard::single(last)).dilate();
        let (mut short, mut candidates) = ([[Bitboard::EMPTY; 3]; 2], home & empty);
        let colors = [terms.defender, !terms.defender];
        for (short, color) in short.iter_mut().zip(colors) {
            let stones = node.stones(color) - node.safe;
            let mut rest = stones & near;
            while !rest.is_empty() {
                let chain = Bitboard::single(rest.first()).flood(stones);
                let liberties = chain.dilate() & empty;
                if let Some(chains) = short.get_mut(liberties.len().wrapping_sub(1)) {
                    (*chains, candidates) = (*chains | chain, candidates | liberties);
                }
                rest = rest - chain;
            }
        }
        let (space, mut picture) = (EyeSpace::new(node, terms), blank.clone());
        let seen = candidates.dilate().dilate().dilate();
        let kinds = [[Kind::Defender, Kind::SafeDefender], [Kind::Attacker, Kind::SafeAttacker]];
        for ((short, color), [kind, safe_kind]) in short.iter().zip(colors).zip(kinds) {
            picture.paint(node.stones(color) & seen & node.safe, safe_kind, 0);
            picture.paint((node.stones(color) & seen) - node.safe, kind, short.len());
            for (detail, &chains) in short.iter().enumerate() {
                picture.paint(chains, kind, detail);
            }
        }
        picture.paint((space.reach & empty) - space.eyes, Kind::Empty, 1);
        picture.paint(space.eyes & empty, Kind::Empty, 2);
        let (is_defender, potential) =
            (node.mover() == terms.defender, space.potential(node, terms));
        Self { candidates, picture, group, space, potential, short: short[1], is_defender, last }
    }

    /// Those of the move that leads from `node` to `next`.
    #[inline(always)]
    pub fn of_move(&self, [node, next]: [&Node<G>; 2], cell: Cell, terms: &Terms<G>) -> Features {
        match cell {
            Cell::PASS => self.of_position(node, terms),
            _ => self.of_stone([node, next], cell, terms),
        }
    }

    /// Some of a move's `features` once more, tied to its very point, for what holds in one fight.
    #[inline(always)]
    pub fn local(&self, features: &Features, cell: Cell) -> [Feature; 5] {
        let [a, b, c] = [1, 2, 4].map(|index| features[index].0 as usize);
        let after_last = usize::from(self.last.0) + 1;
        [a, b, c, 0, after_last].map(
            #[inline(always)]
            |context| {
                self.feature(0, [context, usize::from(cell.0 >> 8), usize::from(cell.0 % 256)])
            },
        )
    }

    #[inline(always)]
    fn feature<const N: usize>(&self, family: usize, parts: [usize; N]) -> Feature {
        Feature::new(2 * family + usize::from(self.is_defender), parts)
    }

    #[inline(always)]
    fn of_position(&self, node: &Node<G>, terms: &Terms<G>) -> Features {
        let (empty, enemy) = (node.position.empty_points(), node.stones(!terms.defender));
        let (around, space) = (self.group.dilate(), &self.space);
        let (liberties, exits) = ((around & empty).len(), up_to(5, (around & empty) - terms.home));
        let potential = (self.potential.clamp(0, 48) / 2) as usize;
        let [achieves, threats, passes] = node.standing(terms);
        let has_ko = usize::from(node.position.ko != Cell::NOWHERE);
        let weakest = self.short.iter().position(|&it| !(it & around).is_empty()).unwrap_or(3);
        let is_closed = usize::from(!node.space.is_empty());
        let (by_friends, further) =
            ((node.safe - enemy).dilate() & empty, (around & empty).dilate());
        let links =
            [around, further, (further & empty).dilate()].map(|it| up_to(2, it & by_friends));
        let weak_wall = up_to(4, (around & enemy) - node.safe - space.reach);
        let inside = up_to(5, around & space.eyes & enemy);
        let [first, second, third] = space.best_eyes();
        let rank = |eye: Bitboard<G>| {
            8 * up_to(4, eye & space.real) + up_to(5, eye & space.sheltered) + up_to(1, eye)
        };
        let [[first_size, first_shape], [second_size, second_shape], [third_size, _]] =
            [first, second, third].map(
                #[inline(always)]
                |eye| self.of_eye(eye, node, terms),
            );
        [
            self.feature(1, [achieves, threats, passes, has_ko]),
            self.feature(2, [potential, is_closed]),
            self.feature(3, [rank(first), rank(second), rank(third)]),
            self.feature(4, [rank(first), rank(second), achieves, threats]),
            self.feature(5, [liberties.min(10), weakest]),
            self.feature(6, [exits, is_closed, potential.min(6)]),
            self.feature(7, links),
            self.feature(8, [weak_wall, weakest, liberties.min(5)]),
            self.feature(9, [achieves, inside, liberties.min(5)]),
            self.feature(10, [first_shape.0 as usize, rank(second)]),
            first_size,
            first_shape,
            second_size,
            second_shape,
            third_size,
        ]
    }

    /// One for the size of a connected part of the eye space, and one for its shape.
    #[inline(always)]
    fn of_eye(&self, eye: Bitboard<G>, node: &Node<G>, terms: &Terms<G>) -> [Feature; 2] {
        let (enemy, joints) = (node.stones(!terms.defender), eye.seen_twice(0) & eye);
        let (size, real) = (up_to(9, eye), up_to(6, eye & self.space.real));
        let gaps = up_to(4, (eye.dilate() & self.space.reach & node.position.empty_points()) - eye);
        let [inside, on_joints] = [up_to(5, eye & enemy), up_to(3, joints & enemy)];
        [
            self.feature(11, [size, up_to(7, eye & self.space.sheltered), real, gaps]),
            self.feature(12, [size, real, inside, up_to(6, joints), on_joints, gaps.min(2)]),
        ]
    }

    #[inline(always)]
    fn of_stone(&self, [node, next]: [&Node<G>; 2], cell: Cell, terms: &Terms<G>) -> Features {
        let (mover, stone) = (node.mover(), Bitboard::single(cell));
        let (empty, own) = (next.position.empty_points(), next.stones(terms.defender));
        let chain = stone.flood(next.stones(mover) - next.safe);
        let breath = if next.safe.contains(cell) { 0 } else { up_to(4, chain.dilate() & empty) };
        let captured = up_to(5, node.stones(!mover) - next.stones(!mover));
        let ko = [cell == node.position.ko, next.position.ko != Cell::NOWHERE].map(usize::from);
        let group = (self.group & own).flood(own);
        let (liberties, joined) = (group.dilate() & empty, up_to(3, group - self.group));
        let exits = up_to(3, liberties - terms.home);
        let space = match captured {
            0 => self.space.after_placing(next, terms),
            _ => EyeSpace::new(next, terms),
        };
        let (potential, room) = (space.potential(next, terms), space.eyes & empty);
        let gain = (12 + (potential - self.potential).clamp(-12, 12)) as usize;
        let parts = [count_parts(space.eyes), count_parts(space.real), count_parts(room)];
        let sizes = [up_to(10, space.eyes), up_to(6, space.real), up_to(3, space.eyes - room)];
        let (centre, beside) = (self.picture.at::<G>(cell), up_to(1, stone.dilate() & self.group));
        let [sides, ring, star, square, diamond, disk] = self.picture.patterns::<G>(cell);
        let step = self.step_from_last(cell);
        let seals = usize::from(node.space.is_empty() && !next.space.is_empty());
        let [achieves, threats, _] = node.standing(terms);
        [
            self.feature(13, [sides, centre, beside]),
            self.feature(14, [ring]),
            self.feature(15, [square, centre]),
            self.feature(16, [diamond, centre]),
            self.feature(17, [disk]),
            self.feature(18, [star]),
            self.feature(19, [square, step.min(9)]),
            self.feature(20, [step, centre, breath]),
            self.feature(21, [breath, up_to(6, chain), captured, centre, beside]),
            self.feature(22, [gain, centre, self.potential.clamp(0, 24) as usize / 6]),
            self.feature(23, [up_to(6, liberties), exits, beside, seals, joined]),
            self.feature(24, [parts[0], parts[1], parts[2], sizes[0], sizes[1], sizes[2]]),
            self.feature(25, [ko[0], ko[1], captured, achieves, threats]),
            self.feature(26, [potential.clamp(0, 40) as usize, exits.min(1), seals]),
            self.feature(27, [sides, parts[1], sizes[1].min(4)]),
        ]
    }

    /// Tells apart the steps of up to three lines, however they are turned. It is 0 after a pass.
    #[inline(always)]
    fn step_from_last(&self, cell: Cell) -> usize {
        let (point, Some(last)) = (cell.point::<G>(), self.last.to_move::<G>().point()) else {
            return 0;
        };
        let [x, y] = [point.column().abs_diff(last.column()), point.row().abs_diff(last.row())];
        (4 * x.max(y) + x.min(y)).min(16)
    }
}

#[inline(always)]
fn up_to<G: Geometry>(most: usize, set: Bitboard<G>) -> usize {
    set.len().min(most)
}

/// The connected parts of `set` less its holes, up to three. Euler's formula needs no flood fill.
#[inline(always)]
fn count_parts<G: Geometry>(set: Bitboard<G>) -> usize {
    let (up, right) = (set & set.seen_toward(0), set & set.seen_toward(1));
    (set.len() + (up & up.seen_toward(1)).len()).saturating_sub(up.len() + right.len()).min(3)
}
