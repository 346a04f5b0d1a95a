//! The position at the root of a search, on the fast board.

use super::SearchOptions;
use super::evaluate::{Scorer, Scoring};
use super::expand::MoveFilter;
use super::superko::SuperkoHistory;
use crate::board::{Board, Geometry};
use crate::go::{Color, Game};
use crate::platform::cpu::Tier;
use crate::tactics::fight::FightTable;

/// What every simulation of a search starts from.
pub struct Root<G: Geometry> {
    pub board: Board<G>,
    pub history: SuperkoHistory<G>,
    pub scorer: Scorer,
    pub filter: MoveFilter<G>,
    pub fight_table: FightTable,
    pub ownership_by_move: bool,
    pub carelessness: f32,
}

impl<G: Geometry> Root<G> {
    pub fn new(game: &Game, to_move: Color, options: &SearchOptions, tier: Tier) -> Self {
        let mut board = Board::of_game(game, to_move, tier);
        if game.rules().removes_dead_stones() {
            // The opponent can dispute the count, so a pass has to stand up to a further move.
            board.resume();
        }
        let avoids_cycles = options.scoring == Scoring::Either;
        Self {
            board,
            history: SuperkoHistory::of_game(game, to_move, avoids_cycles),
            scorer: Scorer::new(game, options.scoring),
            filter: MoveFilter::new(options),
            fight_table: FightTable::default(),
            ownership_by_move: options.ownership_by_move,
            carelessness: options.carelessness,
        }
    }
}
