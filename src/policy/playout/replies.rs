//! The short list of local candidates among which a playout chooses.

use std::hint::select_unpredictable;

use crate::board::{Bitboard, Board, Cell, Content, Geometry, Grid, Side, ones};
use crate::policy::features::Reason;
use crate::tactics::{is_laddered_after, vital_point};

/// Far more than real positions give; any further replies are dropped.
pub const MAX_REPLIES: usize = 32;

/// An empty point that answers the last move. It may be illegal.
#[derive(Clone, Copy)]
pub struct Reply {
    pub cell: Cell,
    /// Where it lies from the last move, if it touches that.
    pub direction: Option<u8>,
    /// A mask of [`Reason`]s.
    pub reasons: u64,
}

/// The replies in one position. Entries are written first and counted only if they are wanted,
/// since a branch would often be mispredicted.
pub struct Replies<G: Geometry> {
    cells: [Cell; ROOM],
    reasons: [u64; ROOM],
    length: usize,
    /// The first so many touch the last move, in these directions.
    touching: usize,
    directions: [u8; 8],
    /// Where a cell is in the list, if it is. Stale entries are harmless, so it is never cleared.
    slots: Grid<G, u8>,
    /// Whether a race's shared liberties are left until the rival has no others. To fill one
    /// takes a liberty from both sides.
    pub outside_first: bool,
}

/// More than the most replies, as a power of two so that indices need no check.
const ROOM: usize = (MAX_REPLIES + 1).next_power_of_two();

impl<G: Geometry> Replies<G> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            cells: [Cell::NOWHERE; ROOM],
            reasons: [0; ROOM],
            length: 0,
            touching: 0,
            directions: [0; 8],
            slots: Grid::filled(0),
            outside_first: false,
        }
    }

    #[inline(always)]
    pub fn list(&self) -> impl Iterator<Item = Reply> {
        (0..self.length).map(
            #[inline(always)]
            |slot| Reply {
                cell: self.cells[slot % ROOM],
                direction: (slot < self.touching).then_some(self.directions[slot % 8]),
                reasons: self.reasons[slot % ROOM],
            },
        )
    }

    /// Why `cell` is listed, or 0.
    #[inline(always)]
    pub fn reasons(&self, cell: Cell) -> u64 {
        let slot = usize::from(self.slots[cell]) % ROOM;
        select_unpredictable(
            (slot < self.length) & (self.cells[slot] == cell),
            self.reasons[slot],
            0,
        )
    }

    /// Replaces the list with the replies on `board`.
    #[inline(always)]
    pub fn find(&mut self, board: &Board<G>) {
        (self.length, self.touching) = (0, 0);
        let (mover, last) = (board.to_move(), board.recent(0));
        if last != Cell::PASS {
            let ring = board.ring(last);
            for direction in 0..8 {
                let reason =
                    if direction < 4 { Reason::BesideLast } else { Reason::DiagonalToLast };
                self.directions[self.length % 8] = direction as u8;
                self.write(self.length, last.step::<G>(direction), reason.bit());
                self.length += usize::from(ring.find(Content::Empty).has(direction));
            }
            self.touching = self.length;
            match board.liberty_count(last) {
                1 => self.capture(board, last, Reason::CapturesLast.sized(board.chain_size(last))),
                2 => self.atari(board, last, 0),
                _ => {}
            }
            for chain in board.chains_beside(last, mover).iter() {
                self.help(board, chain);
            }
            let supports =
                ring.find(Content::of(!mover)).count() + ring.find(Content::Edge).count();
            let has_captured = board.captured(0) >= 3;
            if has_captured | (supports >= 2) {
                let reason =
                    if has_captured { Reason::KillsEyeAfterCapture } else { Reason::KillsEye };
                self.nakade(board, 0, reason);
            }
        }
        for prey in board.in_atari(!mover).cells() {
            self.capture(board, prey, Reason::Captures.sized(board.chain_size(prey) - 1));
        }
        let previous = board.recent(1);
        if board.content(previous) == Content::of(mover) {
            for side in board.shape(previous).find(Side::EnemyInAtari).iter() {
                let prey = previous.step::<G>(side);
                self.capture(board, prey, Reason::CapturesAbandoned.sized(board.chain_size(prey)));
            }
            if board.captured(1) >= 3 {
                self.nakade(board, 1, Reason::SavesEye);
            }
        }
    }

    /// Lists the recapture of a ko that the enemy took before the mover's threat and its answer.
    /// It is no part of [`Self::find`], because the weights were learned without it.
    #[inline(always)]
    pub fn add_ko_recapture(&mut self, board: &Board<G>) {
        let stone = board.recent(2);
        let is_lone_in_atari = (board.liberty_count(stone) == 1) & (board.chain_size(stone) == 1);
        if is_lone_in_atari & (board.content(stone) == Content::of(!board.to_move())) {
            self.capture(board, stone, Reason::CapturesAbandoned.sized(1));
        }
    }

    #[inline(always)]
    fn capture(&mut self, board: &Board<G>, prey: Cell, reasons: u64) {
        self.add(board.liberties(prey).first(), reasons);
    }

    /// Both ataris on a chain of two liberties, each graded by how well the chain can run.
    #[inline(always)]
    fn atari(&mut self, board: &Board<G>, prey: Cell, reasons: u64) {
        let mover = board.to_move();
        let [a, b] = board.liberties(prey).ends();
        for (atari, exit) in [(a, b), (b, a)] {
            let after_running =
                (board.liberties_of_stone(exit, !mover) - board.liberties(atari)).len();
            let kind = [Reason::Traps, Reason::Traps, Reason::Chases, Reason::Atari];
            self.add(atari, reasons | kind[after_running.min(3)].sized(board.chain_size(prey)));
            if reasons != 0 {
                let own = board.liberties_of_stone(atari, mover);
                if own.len() == 1 && own.first() != exit {
                    self.add(own.first(), Reason::Approaches.bit());
                }
            }
        }
    }

    /// For an own chain that the last move touches, if it is short of liberties for its size.
    #[inline(always)]
    fn help(&mut self, board: &Board<G>, chain: Cell) {
        /// By liberties, the fewest stones that are worth it.
        const WORTH_HELP: [u16; 7] = [0, 1, 1, 2, 4, 5, u16::MAX];
        let liberties = board.liberty_count(chain);
        if board.chain_size(chain) >= WORTH_HELP[liberties.min(6)].into() {
            let rivals = board.weak_neighbors(chain, board.to_move(), liberties);
            match liberties {
                1 => self.rescue(board, chain, rivals),
                2 | 3 => self.race(board, chain, rivals, liberties),
                _ => self.long_race(board, chain, rivals, liberties),
            }
        }
    }

    #[inline(always)]
    fn rescue(&mut self, board: &Board<G>, chain: Cell, rivals: Bitboard<G>) {
        let stones = board.chain_size(chain);
        for prey in rivals.cells() {
            self.capture(board, prey, Reason::RescuesByCapture.sized(stones));
        }
        let exit = board.liberties(chain).first();
        let reason = match board.liberties_of_stone(exit, board.to_move()).len() {
            0 | 1 => return,
            2 if is_laddered_after(board, exit, board.shape(exit)) => Reason::RunsIntoLadder.bit(),
            2 => Reason::EscapesNarrowly.sized(stones),
            _ => Reason::Escapes.sized(stones),
        };
        self.add(exit, reason);
    }

    /// For an own chain of two or three liberties: attack its weak neighbours, or gain liberties.
    #[inline(always)]
    fn race(&mut self, board: &Board<G>, chain: Cell, rivals: Bitboard<G>, liberties: usize) {
        let (mover, stones) = (board.to_move(), board.chain_size(chain));
        let mut contested = liberties == 2;
        for rival in rivals.cells() {
            match board.liberty_count(rival) {
                1 => self.capture(board, rival, Reason::RelievesByCapture.sized(stones)),
                2 => self.atari(board, rival, Reason::RacesFromTwo.sized(stones)),
                _ if board.chain_size(rival) > 1 => {
                    contested = true;
                    for cell in self.liberties_to_fill(board, chain, rival).cells() {
                        self.add(cell, Reason::RacesFromThree.sized(stones));
                    }
                }
                _ => {}
            }
        }
        if contested {
            let gain = if liberties == 2 { Reason::GainsFromTwo } else { Reason::GainsFromThree };
            for cell in board.liberties(chain).cells() {
                if board.liberties_of_stone(cell, mover).len() > liberties {
                    self.add(cell, gain.sized(stones));
                }
            }
        }
    }

    /// For a large own chain of four or five liberties: attack a large neighbour that has no more.
    #[inline(always)]
    fn long_race(&mut self, board: &Board<G>, chain: Cell, rivals: Bitboard<G>, liberties: usize) {
        for rival in rivals.cells() {
            if board.chain_size(rival) >= 3 {
                let lead = liberties - board.liberty_count(rival);
                for cell in self.liberties_to_fill(board, chain, rival).cells() {
                    let is_shared = board.liberties(chain).contains(cell);
                    let reason =
                        if is_shared { Reason::FillsSharedLiberty } else { Reason::RacesFromMore };
                    self.add(cell, reason.sized(1 + lead));
                }
            }
        }
    }

    #[inline(always)]
    fn liberties_to_fill(&self, board: &Board<G>, chain: Cell, rival: Cell) -> Bitboard<G> {
        let outside = board.liberties(rival) - board.liberties(chain);
        if self.outside_first && !outside.is_empty() { outside } else { board.liberties(rival) }
    }

    /// The vital point of any eye space that the move of this `age` closed or emptied.
    #[inline(always)]
    fn nakade(&mut self, board: &Board<G>, age: usize, reason: Reason) {
        let stone = board.recent(age);
        let owner = if age == 0 { !board.to_move() } else { board.to_move() };
        // Nearly every side fails this test, which is far cheaper than tracing the space.
        let mut hemmed_in = 0;
        for side in 0..4 {
            let start = stone.step::<G>(side);
            let (open, enemies) = (
                board.ring(start).find(Content::Empty),
                board.ring(start).find(Content::of(!owner)),
            );
            let may_be_inside = (board.content(start) == Content::Empty)
                & open.sides().any()
                & (open.count() <= 4)
                & !enemies.sides().any()
                & (enemies.count() <= 1);
            hemmed_in |= u64::from(may_be_inside) << side;
        }
        for side in ones(hemmed_in) {
            if let Some(vital) = vital_point(board, stone.step::<G>(side), owner) {
                self.add(vital, reason.bit());
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, cell: Cell, reasons: u64) {
        let known = self.reasons(cell);
        let slot = select_unpredictable(known != 0, self.slots[cell].into(), self.length);
        self.write(slot, cell, known | reasons);
        self.length = MAX_REPLIES.min(self.length + usize::from(known == 0));
    }

    #[inline(always)]
    fn write(&mut self, slot: usize, cell: Cell, reasons: u64) {
        (self.cells[slot % ROOM], self.reasons[slot % ROOM], self.slots[cell]) =
            (cell, reasons, slot as u8);
    }
}
