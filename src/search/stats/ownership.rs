//! Who ends up with each point.

use crate::board::{Bitboard, Geometry};
use crate::go::{Color, Point, Size};

/// How often each colour owned each point at the end of some playouts.
#[derive(Clone, Debug)]
pub struct Ownership {
    size: Size,
    playouts: u64,
    owned: Vec<[u64; 2]>,
}

impl Ownership {
    pub fn new(size: Size) -> Self {
        Self { size, playouts: 0, owned: vec![[0; 2]; size.area()] }
    }

    #[inline(always)]
    pub fn record<G: Geometry>(&mut self, areas: [Bitboard<G>; 2]) {
        self.playouts += 1;
        for (color, area) in areas.into_iter().enumerate() {
            for cell in area.cells() {
                self.owned[self.size.index(cell.point::<G>())][color] += 1;
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.playouts += other.playouts;
        let counts = self.owned.as_flattened_mut().iter_mut();
        counts.zip(other.owned.as_flattened()).for_each(|(count, more)| *count += more);
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The standard deviation of what `point` is worth, from 0 to 1.
    pub fn deviation(&self, point: Point) -> f32 {
        let [black, white] = Color::BOTH.map(|owner| self.share(point, Some(owner)));
        (black + white - (black - white).powi(2)).max(0.0).sqrt()
    }

    /// The share of playouts that gave `point` to `owner`, or to nobody.
    pub fn share(&self, point: Point, owner: Option<Color>) -> f32 {
        let [black, white] = self.owned[self.size.index(point)];
        let count = match owner {
            Some(Color::Black) => black,
            Some(Color::White) => white,
            None => self.playouts - black - white,
        };
        count as f32 / self.playouts.max(1) as f32
    }

    /// For each point, from -1 if it is always the enemy's to 1 if it is always `color`'s.
    pub fn balance(&self, color: Color) -> Vec<(Point, f32)> {
        let balance = |point| self.share(point, Some(color)) - self.share(point, Some(!color));
        self.size.points().map(|point| (point, balance(point))).collect()
    }

    /// From 0 for a balance of -1, to 8.
    pub fn grade(balance: f32) -> u8 {
        (4.0 * balance + 4.0).round() as u8
    }

    /// For each point, from 0 if it is always White's to 8. Empty without playouts.
    pub fn grades(&self) -> Vec<u8> {
        let grade = |(_, balance)| Self::grade(balance);
        self.balance(Color::Black).into_iter().filter(|_| self.playouts > 0).map(grade).collect()
    }

    /// How many points have no fate that four playouts in five agree on.
    pub fn unsettled(&self) -> usize {
        let statuses = [Some(Color::Black), Some(Color::White), None];
        self.size
            .points()
            .filter(|&point| statuses.iter().all(|&fate| self.share(point, fate) < 0.8))
            .count()
    }
}
