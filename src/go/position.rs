//! Stones on a plain array, where every question is answered by flood fill.

use crate::go::{Color, Point, Size};

/// The stones on the board, without history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    hash: u64,
    size: Size,
    stones: Vec<Option<Color>>,
}

impl Position {
    pub fn empty(size: Size) -> Self {
        Self { hash: 0, size, stones: vec![None; size.area()] }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn hash(&self) -> u64 {
        self.hash
    }

    pub fn at(&self, point: Point) -> Option<Color> {
        self.stones[self.size.index(point)]
    }

    pub fn stones(&self) -> impl Iterator<Item = (Color, Point)> {
        self.size.points().filter_map(|point| Some((self.at(point)?, point)))
    }

    pub fn set(&mut self, point: Point, stone: Option<Color>) {
        let old = std::mem::replace(&mut self.stones[self.size.index(point)], stone);
        for color in old.into_iter().chain(stone) {
            self.hash ^= point.key(color);
        }
    }

    /// The chain, or the empty region, that holds `start`.
    pub fn block(&self, start: Point) -> Vec<Point> {
        self.flood(start).collect()
    }

    /// Every chain and every empty region.
    pub fn blocks(&self) -> Vec<Vec<Point>> {
        let mut seen = vec![false; self.size.area()];
        let mut blocks = Vec::new();
        for point in self.size.points() {
            if !seen[self.size.index(point)] {
                let block = self.block(point);
                block.iter().for_each(|&member| seen[self.size.index(member)] = true);
                blocks.push(block);
            }
        }
        blocks
    }

    /// The points beside `block` that hold something else, each once.
    pub fn border(&self, block: &[Point]) -> Vec<Point> {
        let around = block.iter().flat_map(|&point| self.size.neighbors(point));
        let mut border: Vec<_> =
            around.filter(|&near| self.at(near) != self.at(block[0])).collect();
        border.sort();
        border.dedup();
        border
    }

    /// Whose area `block` is: a chain is its colour's, and so is a region that only it borders.
    pub fn owner(&self, block: &[Point]) -> Option<Color> {
        self.at(block[0]).or_else(|| {
            let mut colors = self.border(block).into_iter().map(|stone| self.at(stone));
            colors.next()?.filter(|&first| colors.all(|color| color == Some(first)))
        })
    }

    /// The [`Self::owner`] of every point, in the order of [`Size::points`].
    pub fn owners(&self) -> Vec<Option<Color>> {
        let mut owners = vec![None; self.size.area()];
        for block in self.blocks() {
            let owner = self.owner(&block);
            block.iter().for_each(|&point| owners[self.size.index(point)] = owner);
        }
        owners
    }

    /// Where the enemy can capture the lone `stone` as a ko.
    pub fn ko_mouth(&self, stone: Point) -> Option<Point> {
        let color = self.at(stone)?;
        let mouth = self.size.neighbors(stone).find(|&near| self.at(near) != Some(!color))?;
        let surrounds = |center, but, color| {
            self.size.neighbors(center).all(|near| near == but || self.at(near) == Some(color))
        };
        let is_ko = self.at(mouth).is_none()
            && surrounds(stone, mouth, !color)
            && surrounds(mouth, stone, color)
            && self.clone().place(!color, mouth)[color as usize] == 1;
        is_ko.then_some(mouth)
    }

    /// The board with these stones taken off.
    pub fn without(&self, stones: &[Point]) -> Self {
        let mut rest = self.clone();
        for &stone in stones.iter().filter(|&&stone| self.size.contains(stone)) {
            rest.set(stone, None);
        }
        rest
    }

    /// The stones that are solidly connected to `stone`, itself first.
    pub fn chain(&self, stone: Point) -> Vec<Point> {
        self.flood(stone).collect()
    }

    /// Every chain of either colour.
    pub fn chains(&self) -> impl Iterator<Item = Vec<Point>> {
        self.blocks().into_iter().filter(|points| self.at(points[0]).is_some())
    }

    /// The empty points beside the chain of `stone`.
    pub fn liberties(&self, stone: Point) -> Vec<Point> {
        let mut border = self.border(&self.chain(stone));
        border.retain(|&point| self.at(point).is_none());
        border
    }

    /// Whether the chain of `stone` has exactly one liberty.
    pub fn is_in_atari(&self, stone: Point) -> bool {
        self.liberties(stone).len() == 1
    }

    pub fn has_liberty(&self, stone: Point) -> bool {
        let breathes = |point| self.size.neighbors(point).any(|near| self.at(near).is_none());
        breathes(stone) || self.flood(stone).any(breathes)
    }

    /// A stone whose chain has no liberty, which no legal position has.
    pub fn smothered_stone(&self) -> Option<Point> {
        self.stones().map(|(_, stone)| stone).find(|&stone| !self.has_liberty(stone))
    }

    /// Puts a stone on an empty point, then clears the enemy chains without a liberty, then its
    /// own if it has none. Returns how many stones of each colour left the board.
    pub fn place(&mut self, color: Color, point: Point) -> [usize; 2] {
        self.set(point, Some(color));
        let mut removed = [0; 2];
        for stone in self.size.neighbors(point).chain([point]) {
            let owner = if stone == point { color } else { !color };
            if self.at(stone) == Some(owner) && !self.has_liberty(stone) {
                for captured in self.chain(stone) {
                    self.set(captured, None);
                    removed[owner as usize] += 1;
                }
            }
        }
        removed
    }

    fn flood(&self, start: Point) -> impl Iterator<Item = Point> {
        self.size.flood(start, move |point| self.at(point) == self.at(start))
    }
}
