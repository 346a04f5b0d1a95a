//! What a player who reads a little sees in the fights of a game.

use super::{Fight, FightTable, Reader};
use crate::board::{Board, Cell, UpTo25};
use crate::go::{Color, Game, Point};
use crate::platform::cpu::Tier;

/// What the fights on a board ask of the player to move.
#[derive(Default)]
pub struct FightAdvice {
    /// The move that cannot wait, in the largest fight that has one.
    pub urgent: Option<Point>,
    /// A stone of each chain whose fate this move, or another that cannot wait, decides.
    pub at_stake: Vec<Point>,
    /// The moves that would lose a fight.
    pub harmful: Vec<Point>,
}

impl FightAdvice {
    /// For `color`, who reads at most so many `nodes` in each fight.
    pub fn new(game: &Game, color: Color, nodes: u32) -> Self {
        let board = Board::<UpTo25>::of_game(game, color, Tier::detect());
        let (table, mut fights, mut advice) = (FightTable::default(), Vec::new(), Self::default());
        Fight::all(&board, &mut fights);
        for fight in &fights {
            let mut reader = Reader::new(&table, &board, nodes);
            if let Some(urgent) = reader.urgent_move(&board, fight) {
                advice.urgent.get_or_insert(urgent.point::<UpTo25>());
                let stones = fight.anchors.iter().filter_map(|it| it.to_move::<UpTo25>().point());
                advice.at_stake.extend(stones);
            }
            let harmful = reader.harmful_moves(&board, fight, fight.zone & board.empty_points());
            advice.harmful.extend(harmful.cells().map(Cell::point::<UpTo25>));
        }
        advice
    }
}
