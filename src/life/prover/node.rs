//! The rules of the games that the solver reads.
//!
//! One player, the achiever, has a goal: the attacker's is to capture the target, and in
//! [`Test::TwoEyes`] the defender's is to make it safe. The other player, the holder, wins if both
//! keep passing. Ko is simple ko, and one side may have a few threats that each buy a retake.
//!
//! The defender's threats are gone once both keep passing, because the attacker could wait until
//! the end of the game and remove them. That is why the bent four in the corner is dead.

use super::window::Window;
use crate::board::{Bitboard, Cell, Geometry};
use crate::go::{Color, Move, scramble};
use crate::life::fight::Fight;
use crate::life::sets::{StoneSets, reach};
use crate::platform::cpu::Tier;
use crate::tactics::solver::position::SolverPosition;

/// How many ko threats the side that has them is given. An approach ko takes two or more.
pub const KO_THREATS: u8 = 3;
/// A space that reaches further than this from the group's home is treated as open.
const SPACE_MARGIN: usize = 3;

/// What a group may be asked to do, from the easiest to the hardest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Test {
    /// To survive if its owner has the ko threats.
    WithThreats,
    /// To survive if nobody has any.
    NoThreats,
    /// To survive if the attacker has them.
    AgainstThreats,
    /// To make two eyes or connect to safe stones, though the attacker has them.
    TwoEyes,
}

impl Test {
    pub const ALL: [Self; 4] =
        [Self::WithThreats, Self::NoThreats, Self::AgainstThreats, Self::TwoEyes];
}

/// What is the same in every position of one game.
#[derive(Clone, Copy)]
pub struct Terms<G: Geometry> {
    pub defender: Color,
    achiever: Color,
    threatener: Color,
    pub home: Bitboard<G>,
    /// The points that are too far away to be part of a closed space.
    far: Bitboard<G>,
    /// Where the window cuts the board.
    pub rim: Bitboard<G>,
    pub window: Window,
    pub tier: Tier,
}

impl<G: Geometry> Terms<G> {
    #[inline(always)]
    fn hash(&self, color: Color, cell: Cell) -> u64 {
        self.window.point::<G>(cell).key(color)
    }

    #[inline(always)]
    fn ban(&self, ko: Cell) -> u64 {
        if ko == Cell::NOWHERE { 0 } else { scramble(self.hash(Color::Black, ko) ^ 1) }
    }
}

#[derive(Clone, Copy)]
pub struct Node<G: Geometry> {
    pub position: SolverPosition<G>,
    /// The target's stones that have never been captured.
    pub survivors: Bitboard<G>,
    /// The stones of both colours that are safe, or connected to safe ones.
    pub safe: Bitboard<G>,
    /// What the survivors can reach without crossing a safe stone of the attacker's, if those
    /// shut them in. Otherwise it is empty.
    pub space: Bitboard<G>,
    /// Hashes that are the same in every window: of the stones that have changed since the start, of
    /// the ko ban, and of the test with the target's captured stones.
    pub changes: u64,
    ban: u64,
    tag: u64,
    threats: u8,
    /// The passes in a row, counted from the achiever's first.
    passes: u8,
}

impl<G: Geometry> Node<G> {
    /// The start of each game in a `window` on `fight`: for each colour that starts, and each test.
    pub fn roots(fight: &Fight, window: &Window) -> [[(Self, Terms<G>); 4]; 2] {
        let (defender, sets) = (fight.target.color, StoneSets::new(&fight.position));
        let start = SolverPosition::<G>::new(&window.crop(&fight.position), Color::Black);
        let far = window.cells(sets.board - reach(fight.home, SPACE_MARGIN, sets.board));
        let (home, rim, tier) = (window.cells(fight.home), window.rim(), Tier::detect());
        let (survivors, safe) =
            (window.cells(fight.target.stones), window.cells(sets.chains(fight.safe)));
        let root = |mover: Color, test: Test| {
            let ban = fight.ban.filter(|ban| ban.0 == mover);
            let ko = ban.and_then(|(_, ko)| window.cell::<G>(Move::Play(ko)));
            let mut position = start;
            (position.mover, position.ko) = (mover, ko.unwrap_or(Cell::NOWHERE));
            let terms = Terms {
                defender,
                achiever: if test == Test::TwoEyes { defender } else { !defender },
                threatener: if test == Test::WithThreats { defender } else { !defender },
                home,
                far: far | rim,
                rim,
                window: *window,
                tier,
            };
            let root = Self {
                position,
                survivors,
                safe,
                space: Bitboard::EMPTY,
                changes: 0,
                ban: terms.ban(position.ko),
                tag: scramble(1 << 42 | test as u64),
                threats: if test == Test::NoThreats { 0 } else { KO_THREATS },
                passes: 0,
            };
            (Self { space: root.closed_space(&terms), ..root }, terms)
        };
        Color::BOTH.map(|first| Test::ALL.map(|test| root(first, test)))
    }

    /// Stands for all that decides the rest of the game.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        self.changes ^ self.situation()
    }

    /// Stands for all of that but the stones.
    #[inline(always)]
    pub fn situation(&self) -> u64 {
        let counts = u64::from(self.threats) << 8 | u64::from(self.passes);
        self.tag ^ self.ban ^ scramble(1 << 40 | counts << 1 | self.mover() as u64)
    }

    #[inline(always)]
    pub fn mover(&self) -> Color {
        self.position.mover
    }

    #[inline(always)]
    pub fn stones(&self, color: Color) -> Bitboard<G> {
        self.position.stones[color as usize]
    }

    /// The survivors with the stones that are connected to them.
    #[inline(always)]
    pub fn group(&self, terms: &Terms<G>) -> Bitboard<G> {
        self.survivors.flood(self.stones(terms.defender))
    }

    /// Whether the mover is the achiever, whose the ko threats are if any are left, and the passes.
    #[inline(always)]
    pub fn standing(&self, terms: &Terms<G>) -> [usize; 3] {
        let owner = 1 + usize::from(self.mover() == terms.threatener);
        [
            usize::from(self.mover() == terms.achiever),
            owner * usize::from(self.threats > 0),
            self.passes.into(),
        ]
    }

    /// Whether both have passed, so that one more pass gives up more than a move elsewhere would.
    #[inline(always)]
    pub fn is_standoff(&self) -> bool {
        self.passes >= 2
    }

    /// If passing has ended the game, the holder and the points that must stay as they are.
    #[inline(always)]
    pub fn ended_by_passing(&self, terms: &Terms<G>) -> Option<(Color, Bitboard<G>)> {
        let kept = if terms.achiever == terms.defender { self.space } else { self.survivors };
        let can_wait = terms.threatener == terms.defender && self.threats > 0;
        (self.passes == 3 && !can_wait).then_some((!terms.achiever, kept))
    }

    /// The position after a pass or a stone on an empty point, unless that is illegal.
    #[inline(never)]
    pub fn play(&self, cell: Cell, terms: &Terms<G>) -> Option<Self> {
        terms.tier.run(
            #[inline(always)]
            || self.after(cell, terms),
        )
    }

    /// The same, for code that already runs in its tier.
    #[inline(always)]
    pub fn after(&self, cell: Cell, terms: &Terms<G>) -> Option<Self> {
        if cell == Cell::PASS {
            return Some(self.after_pass(terms));
        }
        let (mover, stone, mut next) = (self.mover(), Bitboard::single(cell), *self);
        if cell == self.position.ko {
            next.threats = self.threats.checked_sub(1).filter(|_| mover == terms.threatener)?;
        }
        (next.position, next.passes) = (self.position.after_stone_beside(cell, self.safe), 0);
        if !next.stones(mover).contains(cell) {
            return None;
        }
        let captured = (self.stones(!mover) - next.stones(!mover)).cells();
        next.changes ^=
            captured.fold(terms.hash(mover, cell), |all, it| all ^ terms.hash(!mover, it));
        next.ban = terms.ban(next.position.ko);
        for lost in (self.survivors - next.stones(terms.defender)).cells() {
            next.survivors.remove(lost);
            next.tag ^= scramble(terms.hash(terms.defender, lost));
        }
        if !(stone.dilate() & self.safe & self.stones(mover)).is_empty() {
            next.safe = self.safe | stone.flood(next.stones(mover) - self.safe);
            if mover != terms.defender {
                next.space = next.closed_space(terms);
            }
        }
        Some(next)
    }

    #[inline(always)]
    fn after_pass(&self, terms: &Terms<G>) -> Self {
        let (passes, threats) = match self.passes {
            _ if self.position.ko != Cell::NOWHERE => (0, self.threats),
            0 => (u8::from(self.mover() == terms.achiever), self.threats),
            // An attacker cannot wait for ever beside a group that has a way out.
            1 if terms.achiever == terms.defender && self.space.is_empty() => (0, self.threats),
            3 => (2, 0),
            passes => (passes + 1, self.threats),
        };
        Self { position: self.position.after_pass(), ban: 0, passes, threats, ..*self }
    }

    #[inline(always)]
    fn closed_space(&self, terms: &Terms<G>) -> Bitboard<G> {
        let open = self.position.points() - (self.safe & self.stones(!terms.defender));
        let mut space = self.survivors;
        while (space & terms.far).is_empty() {
            let grown = space.dilate() & open;
            if grown == space {
                return space;
            }
            space = grown;
        }
        Bitboard::EMPTY
    }
}
