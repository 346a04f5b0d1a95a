//! What a simulation scores, by the same count as `final_score`.
//!
//! A playout always fills the board, so it only tells which of the leaf's stones live and who gets
//! the points still open. The count of the leaf follows from that.

use crate::board::{Bitboard, Board, Cell, Geometry};
use crate::go::{Color, Game, Lead, Tax};

/// Which count the search plays for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scoring {
    #[default]
    Area,
    Territory,
    /// Each in half of the simulations, for a game whose rules are not known.
    Either,
}

/// What the count needs to know of the position where the tree ends.
pub struct Leaf<G: Geometry> {
    stones: [Bitboard<G>; 2],
    points: Bitboard<G>,
    to_move: Color,
    is_over: bool,
    /// How many more stones Black has played on the way here than White.
    surplus: i32,
    /// 1 if Black was the first to pass on the way here, -1 if White was, and 0 if neither.
    first_pass: i32,
}

impl<G: Geometry> Leaf<G> {
    /// `moves` have led from the root to `board`.
    #[inline(always)]
    pub fn new(board: &Board<G>, moves: &[Cell]) -> Self {
        let stones = [board.stones(Color::Black), board.stones(Color::White)];
        let (mut sign, mut surplus, mut first_pass) = (board.to_move().sign() as i32, 0, 0);
        for &cell in moves.iter().rev() {
            sign = -sign;
            surplus += sign * i32::from(cell != Cell::PASS);
            first_pass = if cell == Cell::PASS { sign } else { first_pass };
        }
        let (points, is_over) = (board.points(), board.passes() >= 2);
        Self { stones, points, to_move: board.to_move(), is_over, surplus, first_pass }
    }
}

pub struct Scorer {
    /// The lead when both colours have the same area.
    pub origin: Lead,
    /// Whether dead stones come off after two passes.
    pub removes_dead_stones: bool,
    scoring: Scoring,
    tax: Tax,
    has_button: bool,
    /// How far the territory count lies below the area count at the root.
    surplus: i32,
}

impl Scorer {
    pub fn new(game: &Game, scoring: Scoring) -> Self {
        let compensation = game.rules().compensation(game.handicap()) as i32;
        Self {
            origin: Lead::near(-game.komi_with_compensation()),
            removes_dead_stones: game.rules().removes_dead_stones(),
            scoring,
            tax: game.rules().tax(),
            has_button: game.has_button_left(),
            surplus: game.stone_surplus() as i32 - compensation,
        }
    }

    #[inline(always)]
    pub fn by_area<G: Geometry>(&self, [black, white]: [Bitboard<G>; 2]) -> Lead {
        Lead(self.origin.0 + 2 * (black.len() as i32 - white.len() as i32))
    }

    /// The lead at `leaf`, given the `areas` at the end of its playout. `coin` settles
    /// [`Scoring::Either`].
    #[inline(always)]
    pub fn lead<G: Geometry>(&self, leaf: &Leaf<G>, areas: [Bitboard<G>; 2], coin: bool) -> Lead {
        let by_territory =
            self.scoring == Scoring::Territory || self.scoring == Scoring::Either && coin;
        // Territory that stands in for unknown rules is counted the Japanese way.
        let is_japanese = by_territory && self.scoring == Scoring::Either;
        let tax = if is_japanese { Tax::Seki } else { self.tax };
        let button = i32::from(self.has_button) * leaf.first_pass;
        if !by_territory && !leaf.is_over && tax == Tax::None {
            return Lead(self.by_area(areas).0 + button);
        }
        let living = [leaf.stones[0] & areas[0], leaf.stones[1] & areas[1]];
        let vacant = leaf.points - (living[0] | living[1]);
        let reach = [living[0].flood(vacant), living[1].flood(vacant)];
        let unenclosed = reach[0] & reach[1];
        let (mut owned, mut is_open) = ([reach[0] - unenclosed, reach[1] - unenclosed], false);
        if !leaf.is_over {
            // A region that is nowhere more than a step from both walls is dame.
            let between = living[0].dilate() & living[1].dilate() & unenclosed;
            let open = (unenclosed - between.dilate()).flood(unenclosed);
            owned = [areas[0] - (unenclosed - open), areas[1] - (unenclosed - open)];
            is_open = !open.is_empty();
        }
        if by_territory {
            for color in 0..2 {
                owned[color] = owned[color] - false_eyes(living[color], owned[color], unenclosed);
            }
        }
        let mut half_points = button;
        // Only a seki leaves a point to nobody.
        let beside_shared = (leaf.points - (areas[0] | areas[1])).dilate();
        for (color, sign) in [(0, 1), (1, -1)].into_iter().filter(|_| tax != Tax::None) {
            let seki = (beside_shared & areas[color]).flood(areas[color]);
            owned[color] = owned[color] - (seki - living[color]);
            if by_territory && leaf.is_over {
                // Nobody captured these, and there is no territory to take them off from.
                owned[1 - color] = owned[1 - color] | (seki & leaf.stones[1 - color]);
            }
            if tax == Tax::All {
                half_points -= 4 * sign * (areas[color] - seki).components().count() as i32;
            }
        }
        if by_territory {
            // Each stone costs a point. A playout's stones cancel out, but for the even chance
            // that its first player also takes the last open point.
            let last_move = if is_open { leaf.to_move.sign() as i32 } else { 0 };
            half_points -= 2 * (self.surplus + leaf.surplus) + last_move;
        }
        Lead(self.by_area(owned).0 + half_points)
    }
}

/// The one-point eyes in `owned` that have to be filled to connect `stones` which have no other
/// eye, such as the mouth of a ko.
#[inline(always)]
fn false_eyes<G: Geometry>(
    stones: Bitboard<G>,
    owned: Bitboard<G>,
    neutral: Bitboard<G>,
) -> Bitboard<G> {
    let space = owned - stones;
    let eyes = (0..4).fold(space, |eyes, side| eyes - (space | neutral).seen_toward(side));
    let linked = stones | (stones.dilate() & neutral);
    let fed = ((space - eyes).dilate() & stones).flood(linked);
    let mut false_eyes = Bitboard::EMPTY;
    for part in (eyes.dilate() & (stones - fed)).flood(linked).components() {
        let eye = part.dilate() & eyes;
        if eye.len() == 1 && !(eye.dilate() & (stones - part)).is_empty() {
            false_eyes = false_eyes | eye;
        }
    }
    false_eyes
}
