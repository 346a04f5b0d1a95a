//! What a colour keeps even if it passes from now on, by David Benson's test ("Life in the game of
//! Go", 1976).

use crate::board::{Bitboard, Geometry};

#[derive(Clone, Copy)]
pub struct PassAlive<G: Geometry> {
    /// The stones that cannot be captured.
    pub stones: Bitboard<G>,
    /// Those, and what they enclose so tightly that the enemy cannot make two eyes there.
    pub area: Bitboard<G>,
}

impl<G: Geometry> PassAlive<G> {
    pub const NONE: Self = Self { stones: Bitboard::EMPTY, area: Bitboard::EMPTY };

    /// All that is safe once the colour has the stones `own`, on a board of these `points`.
    pub fn grown(self, own: Bitboard<G>, points: Bitboard<G>) -> Self {
        let stones = self.benson(own, points);
        if stones == self.stones {
            return self;
        }
        let inland = points - stones.dilate();
        let regions = (points - stones - self.area).components();
        let enclosed = regions.filter(|&region| (region & inland).len() <= 1);
        Self { stones, area: enclosed.fold(self.area | stones, |area, region| area | region) }
    }

    /// The largest set of chains that each have two eyes which only chains of the set border. An
    /// eye is a region that touches the chain with every point. Benson asks that only of its empty
    /// points, which does not hold up where suicide is allowed.
    fn benson(self, own: Bitboard<G>, points: Bitboard<G>) -> Bitboard<G> {
        let known = self.stones.flood(own);
        let mut eyes = avoiding(points - own - self.area, points - own.dilate());
        let mut hopeful = (eyes.dilate() & own).flood(own) - known;
        loop {
            let has_two_eyes = |chain: &Bitboard<G>| {
                avoiding(eyes, points - chain.dilate()).components().nth(1).is_some()
            };
            let lasting =
                hopeful.components().filter(has_two_eyes).fold(Bitboard::EMPTY, |a, b| a | b);
            if lasting == hopeful || lasting.is_empty() {
                return known | lasting;
            }
            eyes = avoiding(eyes, (hopeful - lasting).dilate());
            hopeful = lasting;
        }
    }
}

/// The connected parts of `set` that have no point in `shunned`.
fn avoiding<G: Geometry>(set: Bitboard<G>, shunned: Bitboard<G>) -> Bitboard<G> {
    set - (set & shunned).flood(set)
}
