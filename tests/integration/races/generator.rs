//! Random capturing races in a corner, on a side or in the centre, labelled by exhaustive search.
//!
//! A window of the board is filled with White's stones on the left and Black's on the right, each
//! inside a living wall of the other colour. Random points are then emptied or change colour, which
//! makes liberties, eyes, cuts and approach moves.

use mokumado::{Color, Game, Point, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::exhaustive::{STRIDE, Shape, bits, chain, neighbors};

const SIDE: usize = 10;
pub const COLORS: [Color; 2] = [Color::Black, Color::White];

pub struct LabelledRace {
    pub shape: Shape,
    /// Whose chain is captured if Black begins, and if White does. `None` if both live.
    pub losers: [Option<usize>; 2],
}

impl LabelledRace {
    pub fn game(&self, first: Color) -> Game {
        let mut game = Game::new(Size::square(SIDE).unwrap());
        let of_side =
            |side: usize| points(self.shape.stones[side]).map(move |at| (at, Some(COLORS[side])));
        game.place_stones(&of_side(0).chain(of_side(1)).collect::<Vec<_>>(), first).unwrap();
        game
    }

    /// The stones of the chain of `side`, where 0 is Black.
    pub fn chain(&self, side: usize) -> Vec<Point> {
        points(chain(self.shape.anchors[side], self.shape.stones[side])).collect()
    }

    pub fn diagram(&self) -> String {
        let [black, white] = self.shape.stones;
        let mark = |at: u128| {
            if black & at != 0 {
                "X "
            } else if white & at != 0 {
                "O "
            } else {
                ". "
            }
        };
        let row = |y| (0..SIDE).map(|x| mark(bit(x, y))).chain(["\n"]).collect::<String>();
        (0..SIDE).rev().map(row).collect()
    }
}

/// Races with so many `empty` points, in which moving first matters or both chains live. One in
/// four of the others is kept too.
pub fn races(
    seed: u64,
    empty: std::ops::RangeInclusive<usize>,
) -> impl Iterator<Item = LabelledRace> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let draw = move || {
        let shape = random_shape(rng.random_range(empty.clone()), &mut rng)?;
        let losers = [shape.loser(0)?, shape.loser(1)?];
        let is_close = losers[0] != losers[1] || losers[0].is_none();
        (is_close || rng.random_ratio(1, 4)).then_some(LabelledRace { shape, losers })
    };
    std::iter::repeat_with(draw).flatten()
}

pub fn points(set: u128) -> impl Iterator<Item = Point> {
    bits(set).map(|bit| {
        let (x, y) =
            (bit.trailing_zeros() as usize % STRIDE, bit.trailing_zeros() as usize / STRIDE);
        format!("{}{}", &"ABCDEFGHJK"[x..=x], y + 1).parse().unwrap()
    })
}

fn bit(x: usize, y: usize) -> u128 {
    1 << (y * STRIDE + x)
}

fn rectangle(columns: std::ops::Range<usize>, rows: std::ops::Range<usize>) -> u128 {
    rows.flat_map(|y| columns.clone().map(move |x| bit(x, y))).sum()
}

fn random_shape(empty: usize, rng: &mut Xoshiro256PlusPlus) -> Option<Shape> {
    let (width, height) = (rng.random_range(6..=8), rng.random_range(3..=4));
    let (left, bottom) = [(0, 0), (1, 0), (1, 2)][rng.random_range(0..3)];
    let (middle, all) = (left + width / 2, rectangle(0..SIDE, 0..SIDE));
    let (window, left_half) =
        (rectangle(left..left + width, bottom..bottom + height), rectangle(0..middle, 0..SIDE));
    let eyes = bit(0, 9) | bit(1, 8) | bit(9, 9) | bit(8, 8);
    let black = (left_half & !window | window & !left_half) & !eyes;
    let mut stones = [black, all & !black & !eyes];
    // Where the walls meet, a group could otherwise connect to the wall of its own colour.
    let joints = rectangle(middle - 1..middle + 1, 0..SIDE) & neighbors(all & !window);
    let mut random_point = |among: u128| bits(among & window & !joints).choose(rng);
    for _ in 0..empty {
        let point = random_point(stones[0] | stones[1])?;
        stones = stones.map(|of_color| of_color & !point);
    }
    for _ in 0..random_point(window)?.trailing_zeros() % 4 {
        let point = random_point(stones[0] | stones[1])?;
        stones = stones.map(|of_color| of_color ^ point);
    }
    let liberties = |chain: u128| (neighbors(chain) & all & !(stones[0] | stones[1])).count_ones();
    let chains =
        |side: usize| bits(stones[side] & window).map(move |stone| chain(stone, stones[side]));
    let largest =
        |side| chains(side).filter(|chain| chain & !window == 0).max_by_key(|it| it.count_ones());
    let in_race = [largest(0)?, largest(1)?];
    let is_legal = chains(0).chain(chains(1)).all(|chain| liberties(chain) > 0);
    let is_race = in_race.iter().all(|&chain| chain.count_ones() >= 4 && liberties(chain) >= 3)
        && neighbors(in_race[0]) & in_race[1] != 0;
    let anchors = in_race.map(|chain| chain & chain.wrapping_neg());
    (is_legal && is_race).then_some(Shape { points: all, stones, window, anchors })
}
