//! What a simulation scores, by the same count as `final_score`.
//!
//! A playout always fills the board, so it only tells which of the leaf's stones live and who gets
//! the points still open. The count of the leaf follows from that.

use crate::board::{Bitboard, Board, Cell, Geometry};
use crate::go::{Color, Game, Lead};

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
}

impl<G: Geometry> Leaf<G> {
    /// `moves` have led from the root to `board`.
    #[inline(always)]
    pub fn new(board: &Board<G>, moves: &[Cell]) -> Self {
        let stones = [board.stones(Color::Black), board.stones(Color::White)];
        let (mut sign, mut surplus) = (board.to_move().sign() as i32, 0);
        for &cell in moves.iter().rev() {
            sign = -sign;
            surplus += sign * i32::from(cell != Cell::PASS);
        }
        let points = board.points();
        Self { stones, points, to_move: board.to_move(), is_over: board.passes() >= 2, surplus }
    }
}

pub struct Scorer {
    /// The lead when both colours have the same area.
    pub origin: Lead,
    /// Whether dead stones come off after two passes.
    pub removes_dead_stones: bool,
    scoring: Scoring,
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
        if !by_territory && !leaf.is_over {
            return self.by_area(areas);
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
        if !by_territory {
            return self.by_area(owned);
        }

        // Only a seki leaves a point to nobody, and its eyes are no territory.
        let beside_shared = (leaf.points - (areas[0] | areas[1])).dilate();
        for color in 0..2 {
            let seki = (beside_shared & areas[color]).flood(areas[color]);
            owned[color] = owned[color] - (seki - living[color]);
        }
        // Each stone costs a point. A playout's stones cancel out, but for the even chance that
        // its first player also takes the last open point.
        let last_move = if is_open { leaf.to_move.sign() as i32 } else { 0 };
        Lead(self.by_area(owned).0 - 2 * (self.surplus + leaf.surplus) - last_move)
    }
}
