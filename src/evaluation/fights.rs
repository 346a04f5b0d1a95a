//! What the reader of fights knows of the stones in a race, which the learned weights cannot count.

use super::AnyBoard;
use crate::board::{Bitboard, Board};
use crate::tactics::fight::{Fight, FightTable, Reader, Standing};

/// How far a stone's ownership moves from the learned value to the one that was read. The reader
/// assumes that the walls round a race are safe, and sometimes they are not.
pub const TRUST: f32 = 0.8;
/// The most positions that are read, which take about as long as the rest of an evaluation.
const NODES: u32 = 32;

/// The stones in races that will be the mover's, and those that will be the enemy's.
pub fn owners(board: &Board<AnyBoard>) -> [Bitboard<AnyBoard>; 2] {
    let (mut fights, mut owned) = (Vec::new(), [Bitboard::EMPTY; 2]);
    Fight::all(board, &mut fights);
    let colors = [board.to_move(), !board.to_move()];
    for race in fights.iter().filter(|fight| fight.is_race()) {
        let table = FightTable::default();
        let mut reader = Reader::new(&table, board, NODES);
        let [own, enemy] = colors
            .map(|color| Bitboard::single(race.anchors[color as usize]).flood(board.stones(color)));
        match colors.map(|color| reader.standing(board, race, color)) {
            [Some(Standing::Kills), _] => owned[0] = owned[0] | own | enemy,
            [_, Some(Standing::Kills)] => owned[1] = owned[1] | own | enemy,
            [Some(Standing::Lives), Some(Standing::Lives)] => {
                owned = [owned[0] | own, owned[1] | enemy]
            }
            _ => {}
        }
    }
    owned
}
