//! Decides a race by trying every move, with no knowledge of liberties or eyes.

use std::collections::HashMap;

/// Boards are at most 10x10, in rows of 11 bits.
pub const STRIDE: usize = 11;
/// A race that needs more positions than this is given up.
const MAX_POSITIONS: usize = 400_000;

/// Each pair has Black's first.
#[derive(Clone, Copy)]
pub struct Shape {
    pub points: u128,
    pub stones: [u128; 2],
    /// Where moves may be played. The stones outside have two eyes.
    pub window: u128,
    /// A stone of each chain in the race.
    pub anchors: [u128; 2],
}

pub fn neighbors(set: u128) -> u128 {
    set << 1 | set >> 1 | set << STRIDE | set >> STRIDE
}

pub fn chain(mut stones: u128, within: u128) -> u128 {
    while neighbors(stones) & within & !stones != 0 {
        stones |= neighbors(stones) & within;
    }
    stones
}

pub fn bits(mut set: u128) -> impl Iterator<Item = u128> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

impl Shape {
    /// Whose chain is captured if `first` begins: `Some(None)` if neither's. It is `None` if that
    /// depends on who has ko threats, or if there is too much to search.
    pub fn loser(&self, first: usize) -> Option<Option<usize>> {
        for killer in 0..2 {
            let [without_threats, with_threats] = [1 - killer, killer].map(|ko_master| {
                let mut search = Search { shape: self, killer, ko_master, known: HashMap::new() };
                search.kills(self.stones, first, 0)
            });
            if without_threats? != with_threats? {
                return None;
            } else if with_threats? {
                return Some(Some(1 - killer));
            }
        }
        Some(None)
    }

    /// The stones after `mover` plays `point`, and the point of a ko. `None` for a suicide.
    pub fn play(
        &self,
        mut stones: [u128; 2],
        mover: usize,
        point: u128,
    ) -> Option<([u128; 2], u128)> {
        stones[mover] |= point;
        let (before, empty) = (stones[1 - mover], self.points & !(stones[0] | stones[1]));
        for enemy in bits(neighbors(point) & before).map(|stone| chain(stone, before)) {
            if neighbors(enemy) & empty == 0 {
                stones[1 - mover] &= !enemy;
            }
        }
        let (own, captured) = (chain(point, stones[mover]), before ^ stones[1 - mover]);
        let liberties = neighbors(own) & (empty | captured);
        let is_ko = own == point && liberties == captured && captured.count_ones() == 1;
        (liberties != 0).then_some((stones, if is_ko { captured } else { 0 }))
    }
}

struct Search<'a> {
    shape: &'a Shape,
    killer: usize,
    /// This player may retake a ko at once.
    ko_master: usize,
    known: HashMap<([u128; 2], usize, u128), bool>,
}

impl Search<'_> {
    fn kills(&mut self, stones: [u128; 2], mover: usize, ko: u128) -> Option<bool> {
        let Shape { window, anchors, .. } = *self.shape;
        if let Some(captured) = (0..2).find(|&side| stones[side] & anchors[side] == 0) {
            return Some(captured != self.killer);
        }
        let ko = if mover == self.ko_master { 0 } else { ko };
        if let Some(&known) = self.known.get(&(stones, mover, ko)) {
            return Some(known);
        } else if self.known.len() > MAX_POSITIONS {
            return None;
        }
        // A line that comes back to this position has captured nothing.
        self.known.insert((stones, mover, ko), false);
        let wanted = mover == self.killer;
        let empty = window & !(stones[0] | stones[1] | ko);
        let urgent = empty & neighbors(chain(anchors[1 - mover], stones[1 - mover]));
        let moves = bits(urgent).chain(bits(empty & !urgent));
        let shape = self.shape;
        let pass = (!wanted).then_some((stones, 0));
        let mut result = !wanted;
        for (next, ko) in moves.filter_map(|point| shape.play(stones, mover, point)).chain(pass) {
            if self.kills(next, 1 - mover, ko)? == wanted {
                result = wanted;
                break;
            }
        }
        self.known.insert((stones, mover, ko), result);
        Some(result)
    }
}
