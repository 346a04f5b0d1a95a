//! What a colour keeps even if it passes from now on, by David Benson's test ("Life in the game of
//! Go", 1976).

use crate::bits::{Bits, Geometry};

#[derive(Clone, Copy)]
pub struct Safety<G: Geometry> {
    /// The stones that cannot be captured.
    pub stones: Bits<G>,
    /// Those, and what they enclose so tightly that the enemy cannot make two eyes there.
    pub area: Bits<G>,
}

impl<G: Geometry> Safety<G> {
    pub const NONE: Self = Self { stones: Bits::EMPTY, area: Bits::EMPTY };

    /// All that is safe once the colour has the stones `own`, on a board of these `points`.
    pub fn grown(self, own: Bits<G>, points: Bits<G>) -> Self {
        let stones = self.lasting_stones(own, points);
        if stones == self.stones {
            return self;
        }
        let inland = points - stones.dilate();
        let regions = parts(points - stones - self.area);
        let enclosed = regions.filter(|&region| (region & inland).len() <= 1);
        Self { stones, area: enclosed.fold(self.area | stones, |area, region| area | region) }
    }

    /// The largest set of chains that each have two eyes which only chains of the set border. An
    /// eye is a region that touches the chain with every point. Benson asks that only of its empty
    /// points, which does not hold up where suicide is allowed.
    fn lasting_stones(self, own: Bits<G>, points: Bits<G>) -> Bits<G> {
        let known = self.stones.flood(own);
        let mut eyes = avoiding(points - own - self.area, points - own.dilate());
        let mut hopeful = (eyes.dilate() & own).flood(own) - known;
        loop {
            let has_two_eyes =
                |chain: &Bits<G>| parts(avoiding(eyes, points - chain.dilate())).nth(1).is_some();
            let lasting = parts(hopeful).filter(has_two_eyes).fold(Bits::EMPTY, |a, b| a | b);
            if lasting == hopeful || lasting.is_empty() {
                return known | lasting;
            }
            eyes = avoiding(eyes, (hopeful - lasting).dilate());
            hopeful = lasting;
        }
    }
}

/// The connected parts of a set.
pub fn parts<G: Geometry>(mut rest: Bits<G>) -> impl Iterator<Item = Bits<G>> {
    std::iter::from_fn(move || {
        let part = (!rest.is_empty()).then(|| Bits::single(rest.first()).flood(rest))?;
        rest = rest - part;
        Some(part)
    })
}

/// The connected parts of `set` that have no point in `shunned`.
fn avoiding<G: Geometry>(set: Bits<G>, shunned: Bits<G>) -> Bits<G> {
    set - (set & shunned).flood(set)
}
