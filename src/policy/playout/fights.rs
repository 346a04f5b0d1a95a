//! Keeps a decided fight decided while a playout runs.
//!
//! Left to their weights, playouts give a race or a living group to the wrong side far too often,
//! and a longer search cannot mend that. So whoever is sure of something in a fight answers when
//! the answer is needed, and makes no move that would throw it away.

use crate::board::{Bitboard, Board, Cell, Geometry};
use crate::tactics::fight::{Fight, FightTable, Reader};

/// A playout keeps at most this many fights, the largest first. Each has a bit of a word.
const MAX_FIGHTS: usize = 31;
/// The reader gets its nodes in lots of this size. To take up a reading again costs as much as
/// several nodes, so smaller lots would be spent on little else.
const LOT: u32 = 128;
/// A group without a rival earns this share of the nodes that a race does. Playouts misjudge it less
/// often, and such groups are far more common.
const SHARE_WITHOUT_RIVAL: f32 = 1.0 / 16.0;

/// The fights of the playout that one thread is running.
pub struct FightKeeper<'a, G: Geometry> {
    reader: Reader<'a, G>,
    /// The `fight_nodes` setting. With 0, no fight is kept.
    nodes_a_playout: u32,
    /// The nodes that have been earned towards the next lot.
    savings: f32,
    fights: Vec<Fight<G>>,
    /// The zones of all the fights.
    zones: Bitboard<G>,
    /// For each colour, a bit for each fight that it has to look at on its next turn.
    due: [u32; 2],
    /// For each colour, the moves that were found to be harmful since their fight last changed.
    barred: [Bitboard<G>; 2],
}

impl<'a, G: Geometry> FightKeeper<'a, G> {
    pub fn new(table: &'a FightTable, board: &Board<G>, nodes_a_playout: u32) -> Self {
        Self {
            reader: Reader::new(table, board, 0),
            nodes_a_playout,
            savings: 0.0,
            fights: Vec::with_capacity(MAX_FIGHTS),
            zones: Bitboard::EMPTY,
            due: [0; 2],
            barred: [Bitboard::EMPTY; 2],
        }
    }

    /// The fights on `board`, with the reader to ask about them.
    #[inline(never)]
    pub fn find(&mut self, board: &Board<G>) -> (&[Fight<G>], &mut Reader<'a, G>) {
        if self.nodes_a_playout > 0 {
            board.tier().run(
                #[inline(always)]
                || Fight::all(board, &mut self.fights),
            );
        }
        (&self.fights, &mut self.reader)
    }

    /// Begins a playout from `board`. Reading is slow beside a playout's moves, so a fight earns
    /// nodes by the square of its share in the rest of the game. Early on, little is read.
    #[inline(never)]
    pub(super) fn start(&mut self, board: &Board<G>) {
        self.find(board);
        for fight in &self.fights {
            let share = fight.stones_at_stake(board) as f32 / f32::from(board.empty_count().max(1));
            let weight = if fight.is_race() { 1.0 } else { SHARE_WITHOUT_RIVAL };
            self.savings += weight * (share * share).min(1.0) * self.nodes_a_playout as f32;
        }
        if self.savings >= LOT as f32 {
            self.reader.nodes = std::mem::take(&mut self.savings) as u32;
        }
        // A race that cannot be read yet may become countable as its liberties are filled.
        self.fights.retain(|fight| fight.is_race() || self.reader.knows_fate(board, fight));
        self.fights.truncate(MAX_FIGHTS);
        self.zones = self.fights.iter().fold(Bitboard::EMPTY, |zones, fight| zones | fight.zone);
        self.due = [(1 << self.fights.len()) - 1; 2];
        self.barred = [Bitboard::EMPTY; 2];
    }

    /// The move that the mover has to make now, so as not to lose something in a fight.
    #[inline(always)]
    pub(super) fn urgent_move(&mut self, board: &Board<G>) -> Option<Cell> {
        let due = &mut self.due[board.to_move() as usize];
        while *due != 0 {
            let fight = &self.fights[due.trailing_zeros() as usize];
            *due &= *due - 1;
            if let Some(cell) = self.reader.answer(board, fight) {
                return Some(cell);
            }
        }
        None
    }

    /// The moves that the mover is known to be better off without.
    #[inline(always)]
    pub(super) fn barred(&self, board: &Board<G>) -> Bitboard<G> {
        self.barred[board.to_move() as usize]
    }

    /// Whether a stone on `cell` would throw away what the mover is sure of in a fight. If so, it
    /// is barred.
    #[inline(always)]
    pub(super) fn forbids(&mut self, board: &Board<G>, cell: Cell) -> bool {
        if self.zones.contains(cell) && !self.barred(board).contains(cell) {
            for fight in self.fights.iter().filter(|fight| fight.zone.contains(cell)) {
                let barred = &mut self.barred[board.to_move() as usize];
                *barred = *barred | self.reader.harmful_moves(board, fight, Bitboard::single(cell));
            }
        }
        self.barred(board).contains(cell)
    }

    /// For a mover who would pass, the next move in a capture that is still to be made. Such a move
    /// may be a sacrifice or an approach move, which the weights never choose.
    #[inline(never)]
    pub(super) fn last_resort(&mut self, board: &Board<G>) -> Option<Cell> {
        let mut open = self.fights.iter().filter(|fight| !fight.zone.is_empty());
        open.find_map(|fight| self.reader.killing_move(board, fight))
    }

    /// Notes the move that has just been played on `board`. A fight ends when a chain that was at
    /// stake is captured.
    #[inline(always)]
    pub(super) fn played(&mut self, board: &Board<G>, cell: Cell) {
        if !self.zones.contains(cell) && (board.captured(0) == 0 || self.zones.is_empty()) {
            return;
        }
        for (index, fight) in self.fights.iter_mut().enumerate() {
            let is_over = fight.is_over(board);
            if is_over || fight.zone.contains(cell) {
                self.due[board.to_move() as usize] |= 1 << index;
                self.barred = [self.barred[0] - fight.zone, self.barred[1] - fight.zone];
            }
            if is_over {
                self.zones = self.zones - fight.zone;
                self.due = self.due.map(|due| due & !(1 << index));
                *fight = Fight { zone: Bitboard::EMPTY, anchors: [Cell::NOWHERE; 2] };
            }
        }
    }
}
