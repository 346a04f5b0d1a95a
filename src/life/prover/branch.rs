//! The moves of one position while it is searched: which are refuted, and which still matter.

use super::node::Node;
use super::rating::{chance, rough_exp};
use super::table::{Entry, Numbers};
use super::zone;
use crate::board::{Bitboard, Cell, Geometry};

/// The share of its own work that each move but the hardest adds to the work of refuting them all.
const OVERLAP: f32 = 0.7;
/// For a new move, by its gap to the guide's first choice: what its odds lose, and the work that
/// it adds. Its first numbers are this work, times or over its odds to this power.
const ODDS_PER_GAP: f32 = 0.5;
const WORK_PER_GAP: f32 = 4.0;
const FIRST_WORK: f32 = 4.0;
const EASE_PER_ODDS: f32 = 0.3;
/// The largest gap of the pass in an even position.
const PASS_GAP: f32 = 3.0;
/// A move is searched until its work is as many times another's as its promise is. These make up
/// the logarithm of the promise: its gap, its value, and whether it has refuted another move.
const PROMISE_PER_GAP: f32 = 0.28;
const PROMISE_OF_VALUE: f32 = 2.4;
const PROMISE_OF_REPLY: f32 = 1.0;
/// What another thread in a move takes off that logarithm, times the chance that the move fails. So
/// threads share out the moves that must all be refuted, and work together on one that wins.
const CROWDING: f32 = 6.0;
/// In a position's value, a sure win counts e to this power times as much as a sure loss.
const WEIGHT_OF_VALUE: f32 = 5.0;
/// The work that a repetition counts as at first. It doubles whenever nothing else is cheaper.
const REPETITION_WORK: f32 = 100.0;

/// A move that is neither proven nor refuted.
pub struct Child {
    pub cell: Cell,
    /// That of the position after it.
    pub key: u64,
    /// For the opponent, who moves next.
    pub numbers: Numbers,
    /// Whether it repeats a position of the line that is being read.
    pub repeats: bool,
    /// The chance that it wins, and the nodes spent on it.
    value: f32,
    pub work: u32,
    /// How much the guide likes it, which is 1 for its first choice.
    favour: f32,
}

impl Child {
    /// A move that has not been searched. Its logit falls short of the best by `gap`, in a position
    /// that the mover wins at these `odds`.
    #[inline(always)]
    pub fn new(cell: Cell, key: u64, gap: f32, odds: f32) -> Self {
        let own_odds = odds - ODDS_PER_GAP * gap;
        // To refute the pass rules out most other moves, so in a bad position it comes early.
        let gap =
            if cell == Cell::PASS { gap.min(PASS_GAP + ODDS_PER_GAP * odds).max(0.0) } else { gap };
        let ease = rough_exp(EASE_PER_ODDS * own_odds);
        let numbers = Numbers {
            to_win: 1.0 + FIRST_WORK * ease,
            to_lose: 1.0 + FIRST_WORK / ease + WORK_PER_GAP * gap,
        };
        let (value, favour) = (chance(own_odds), rough_exp(-PROMISE_PER_GAP * gap));
        Self { cell, key, numbers, repeats: false, value, work: 0, favour }
    }

    /// The same move, if it repeats a position.
    pub fn repeating(self) -> Self {
        let numbers = Numbers { to_win: REPETITION_WORK, to_lose: REPETITION_WORK };
        Self { numbers, repeats: true, ..self }
    }

    /// Takes in what is known of the position after it.
    #[inline(always)]
    pub fn update<G: Geometry>(&mut self, next: &Entry<G>) {
        (self.numbers, self.value, self.work) = (next.numbers, 1.0 - next.value, next.work);
    }
}

/// The move that is the nearest to winning, and the work up to which it stays so.
pub struct Lead {
    pub index: usize,
    /// What its work is multiplied by, since it is not the most promising move.
    pub doubt: f32,
    pub runner_up: f32,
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
    /// The opponent's stones that have refuted a move. They are often the mover's key points too.
    replies: Bitboard<G>,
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
            replies: Bitboard::EMPTY,
        }
    }

    /// The points that may still win, if that is known.
    #[inline(always)]
    pub fn must_play(&self) -> Option<Bitboard<G>> {
        self.must_play
    }

    /// Notes that `cell` loses. It leads to `next`, which has this `proof`.
    #[inline(always)]
    pub fn refute(&mut self, node: &Node<G>, cell: Cell, next: &Node<G>, proof: &Entry<G>) {
        let zone = proof.zone;
        self.replies = self.replies | Bitboard::single(proof.winner);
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

    /// The position's numbers, and the move to search next. There must be an open move.
    /// `visitors` gives the number of other threads that are searching a move.
    #[inline(always)]
    pub fn combine(&self, visitors: impl Fn(&Child) -> u16) -> (Numbers, Lead) {
        let (mut index, mut least, mut runner_up, mut own_promise) = (0, f32::MAX, f32::MAX, 0.0);
        let (mut hardest, mut sum, mut most_promise) = (0.0, 0.0, 0.0);
        for (place, child) in self.open.iter().enumerate() {
            let as_reply = PROMISE_OF_REPLY * f32::from(self.replies.contains(child.cell));
            let crowd = f32::from(visitors(child)) * CROWDING * (1.0 - child.value);
            let promise =
                child.favour * rough_exp(PROMISE_OF_VALUE * child.value + as_reply - crowd);
            let work = child.numbers.to_lose / promise;
            runner_up = runner_up.min(work.max(least));
            if work < least {
                (index, least, own_promise) = (place, work, promise);
            }
            most_promise = promise.max(most_promise);
            (hardest, sum) = (child.numbers.to_win.max(hardest), sum + child.numbers.to_win);
        }
        let to_lose = hardest + OVERLAP * (sum - hardest) + (self.open.len() - 1) as f32;
        let lead =
            Lead { index, doubt: most_promise / own_promise, runner_up: runner_up * most_promise };
        (Numbers { to_win: least * most_promise, to_lose }, lead)
    }

    /// The chance that the mover wins. It is a mean of the open moves', in which a move counts the
    /// more, the better it is and the longer it has been searched.
    pub fn value(&self) -> f32 {
        let (mut sum, mut total) = (0.0, f32::MIN_POSITIVE);
        for child in self.open.iter().filter(|child| !child.repeats) {
            let work = child.work as f32 + 0.3 * child.favour * child.favour * child.favour;
            let weight = work.sqrt() * rough_exp(WEIGHT_OF_VALUE * child.value);
            (sum, total) = (sum + weight * child.value, total + weight);
        }
        sum / total
    }
}
