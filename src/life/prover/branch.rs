//! The moves of one position while it is searched: which are refuted, and which still matter.

use super::node::Node;
use super::order::Rating;
use super::table::Numbers;
use super::zone;
use crate::board::{Bitboard, Cell, Geometry};

/// The share of its own work that each move but the hardest adds to the work of refuting them all.
const OVERLAP: f32 = 0.3;

/// A move that is neither proven nor refuted.
pub struct Child {
    pub cell: Cell,
    /// For the opponent, who moves next.
    pub numbers: Numbers,
    pub is_searched: bool,
    /// Whether it repeats a position of the line that is being read.
    pub repeats: bool,
    pub rating: Rating,
}

pub struct Branch<G: Geometry> {
    pub open: Vec<Child>,
    /// The points that have been looked at.
    pub seen: Bitboard<G>,
    /// Each refuted stone with the zone that this takes.
    refuted: Vec<(Cell, Bitboard<G>)>,
    /// Once a move that changes nothing is refuted, the points outside which every move loses.
    must_play: Option<Bitboard<G>>,
    /// The zones that show this.
    waiting_zones: Bitboard<G>,
    /// In a standoff the winner answers a move elsewhere by passing, and so gains no move. Then
    /// every point that any refutation needs must be refuted in its turn.
    is_growing: bool,
}

impl<G: Geometry> Branch<G> {
    pub fn new() -> Self {
        Self {
            open: Vec::with_capacity(24),
            seen: Bitboard::EMPTY,
            refuted: Vec::new(),
            must_play: None,
            waiting_zones: Bitboard::EMPTY,
            is_growing: false,
        }
    }

    /// The points that may still win, if that is known.
    #[inline(always)]
    pub fn must_play(&self) -> Option<Bitboard<G>> {
        self.must_play
    }

    /// Notes that `cell` loses. It leads to `next`, whose proof has this `zone`.
    #[inline(always)]
    pub fn refute(&mut self, node: &Node<G>, cell: Cell, next: &Node<G>, zone: Bitboard<G>) {
        let captures = node.stones(next.mover()) != next.stones(next.mover());
        if cell == Cell::PASS && node.is_standoff() {
            (self.must_play, self.is_growing) = (Some(zone), true);
            self.waiting_zones = zone;
        } else if !self.is_growing && !captures && !zone.contains(cell) {
            self.must_play = Some(self.must_play.map_or(zone, |points| points & zone));
            self.waiting_zones = self.waiting_zones | zone;
        } else {
            self.add_refutation(cell, zone::of_refutation(node, cell, next, zone));
        }
        let must_play = self.must_play;
        self.open.retain(|child| {
            child.cell != cell && must_play.is_none_or(|points| points.contains(child.cell))
        });
    }

    #[inline(always)]
    pub fn add_refutation(&mut self, cell: Cell, zone: Bitboard<G>) {
        self.refuted.push((cell, zone));
        if self.is_growing {
            self.must_play = self.must_play.map(|points| points | zone);
        }
    }

    /// The zone of the proof that every move loses.
    #[inline(always)]
    pub fn zone_of_loss(&self) -> Bitboard<G> {
        let must_play = self.must_play.expect("the pass is open until it is refuted");
        let needed = self.refuted.iter().filter(|(cell, _)| must_play.contains(*cell));
        needed.fold(self.waiting_zones, |all, &(_, zone)| all | zone)
    }

    /// The position's numbers, the index of the move that is the nearest to winning, and the work
    /// for the second nearest. There must be an open move.
    #[inline(always)]
    pub fn combine(&self) -> (Numbers, usize, u16) {
        let (mut best, mut to_win, mut runner_up, mut hardest) =
            (0, Numbers::NEVER, Numbers::NEVER, 0);
        let mut sum = 0;
        for (index, Child { numbers, .. }) in self.open.iter().enumerate() {
            if numbers.to_lose < to_win {
                (best, runner_up, to_win) = (index, to_win, numbers.to_lose);
            } else {
                runner_up = runner_up.min(numbers.to_lose);
            }
            hardest = hardest.max(numbers.to_win);
            sum += u32::from(numbers.to_win);
        }
        let to_lose = (f32::from(hardest)
            + (self.open.len() - 1) as f32
            + OVERLAP * (sum - u32::from(hardest)) as f32)
            .min(Numbers::HOPELESS.into()) as u16;
        (Numbers { to_win, to_lose }, best, runner_up)
    }
}
