//! The conditions of which conjunctions are made, evaluated for all points of a board at once.

use serde::{Deserialize, Serialize};

use super::{COMPASS, transform};
use crate::board::{Bitboard, Board, Cell, Geometry};

macro_rules! predicates {
    ($($name:ident: $words:literal,)*) => {
        /// Something that is true of a point near the move, or of the move itself. Files store its
        /// number, so new ones go last.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Predicate {
            $($name,)*
        }

        impl Predicate {
            const ALL: &[Self] = &[$(Self::$name),*];

            pub fn words(self) -> &'static str {
                [$($words),*][self as usize]
            }
        }
    };
}

predicates! {
    Empty: "empty",
    Own: "own stone",
    Enemy: "enemy stone",
    Edge: "off the board",
    LastMove: "the last move",
    OwnLastMove: "own last move",
    OwnInAtari: "own stone in atari",
    EnemyInAtari: "enemy stone in atari",
    OwnWithTwo: "own stone with two liberties",
    EnemyWithTwo: "enemy stone with two liberties",
    OwnWithThree: "own stone with three liberties",
    EnemyWithThree: "enemy stone with three liberties",

    Captures: "captures",
    Escapes: "runs from atari",
    Ataris: "gives atari",
    StartsLadder: "starts a ladder that works",
    SelfAtari: "self-atari",
    LeavesTwo: "has two liberties",
    Laddered: "can be caught in a ladder",
    LeavesThree: "has three liberties",
    Connects: "joins chains",
    Separates: "touches two enemy chains",
    LeadsRace: "takes a liberty in a race that it leads",
    TakesKo: "takes a ko",
    NearLast: "near the last move",
    FarFromLast: "far from the last move",
    NearOwnLast: "near its own last move",
    InLastFight: "a liberty of a chain at the last move",
    Unfamiliar: "in a rare shape",
    Familiar: "in a well-known shape",
    FirstLine: "on the first line",
    SecondLine: "on the second line",
    ThirdLine: "on the third line",
    FourthLine: "on the fourth line",
    Opening: "in the opening",
    MiddleGame: "in the middle game",
    Endgame: "in the endgame",
    SmallBoard: "on a small board",
    KoFight: "during a ko",
    AfterCapture: "after a capture",
    AfterPass: "after a pass",
}

/// How many predicates are about a nearby point. The rest are about the move itself.
const OF_POINTS: usize = Predicate::Captures as usize;

/// The move, then the points that a condition can look at. Each is one step from an earlier one.
#[rustfmt::skip]
const PLACES: [(i8, i8); 29] = [
    (0, 0), (0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1),
    (0, 2), (2, 0), (0, -2), (-2, 0),
    (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2),
    (2, 2), (2, -2), (-2, -2), (-2, 2), (0, 3), (3, 0), (0, -3), (-3, 0),
];

/// For each place, an earlier place and the direction that leads on from there.
const PATHS: [(usize, usize); PLACES.len()] = {
    let (mut paths, mut index) = ([(0, 0); PLACES.len()], 0);
    while index < PLACES.len() * PLACES.len() * 8 {
        let (place, from, direction) =
            (index / 8 / PLACES.len(), index / 8 % PLACES.len(), index % 8);
        let ((x, y), (dx, dy)) = (PLACES[place], COMPASS[direction]);
        if (dx == x.signum())
            & (dy == y.signum())
            & (PLACES[from].0 == x - dx)
            & (PLACES[from].1 == y - dy)
        {
            paths[place] = (from, direction);
        }
        index += 1;
    }
    paths
};

/// A predicate at a step from the move. Predicates about the move itself have the step (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Condition {
    pub what: Predicate,
    pub step: (i8, i8),
}

impl Condition {
    /// More than the highest [`Self::number`].
    pub const COUNT: usize = PLACES.len() * OF_POINTS + Predicate::ALL.len() - OF_POINTS;

    pub fn all() -> impl Iterator<Item = Self> {
        let everywhere = |&what: &Predicate| PLACES.map(|step| Self { what, step });
        Predicate::ALL.iter().flat_map(everywhere).filter(|condition| condition.number().is_some())
    }

    /// Its index in [`Conditions`], or `None` if the predicate does not apply at that step.
    pub fn number(self) -> Option<usize> {
        match (PLACES.iter().position(|&place| place == self.step)?, self.what as usize) {
            (0, what @ OF_POINTS..) => Some((PLACES.len() - 1) * OF_POINTS + what),
            (place @ 1.., what @ ..OF_POINTS) => Some(place * OF_POINTS + what),
            _ => None,
        }
    }

    /// Whether it only looks at one point, and counts no liberties.
    pub fn is_plain(self) -> bool {
        self.what < Predicate::OwnInAtari
    }

    pub fn turned(self, symmetry: usize) -> Self {
        Self { step: transform(self.step, symmetry), ..self }
    }
}

/// For each [`Condition`], the moves of one position at which it holds.
pub struct Conditions<G: Geometry>([Bitboard<G>; Condition::COUNT]);

impl<G: Geometry> Conditions<G> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([Bitboard::EMPTY; Condition::COUNT])
    }

    #[inline(always)]
    pub fn passing(&self, number: usize) -> Bitboard<G> {
        self.0[number]
    }

    /// The moves for which `what`, a predicate about the move itself, holds.
    #[inline(always)]
    pub(in crate::policy) fn of_moves(&mut self, what: Predicate) -> &mut Bitboard<G> {
        &mut self.0[(PLACES.len() - 1) * OF_POINTS + what as usize]
    }

    #[inline(always)]
    pub(in crate::policy) fn note(&mut self, what: Predicate, cell: Cell, holds: bool) {
        if holds {
            self.of_moves(what).insert(cell);
        }
    }

    /// Evaluates the conditions on nearby points; with `is_plain`, only the plain ones.
    #[inline(always)]
    pub(in crate::policy) fn look_round(&mut self, board: &Board<G>, is_plain: bool) {
        let (points, mover) = (board.points(), board.to_move());
        let stones = [board.stones(mover), board.stones(!mover)];
        let recent = |age| Bitboard::single(board.recent(age));
        self.0[..6].copy_from_slice(&[
            board.empty_points(),
            stones[0],
            stones[1],
            Bitboard::EMPTY,
            recent(0) & stones[1],
            recent(1) & stones[0],
        ]);
        for (side, stones) in stones.into_iter().enumerate().filter(|_| !is_plain) {
            for stone in stones.cells() {
                if let liberties @ 1..=3 = board.liberty_count(stone) {
                    self.0[Predicate::OwnInAtari as usize + 2 * (liberties - 1) + side]
                        .insert(stone);
                }
            }
        }
        for (place, &(from, direction)) in PATHS.iter().enumerate().skip(1) {
            let (earlier, here) = self.0.split_at_mut(place * OF_POINTS);
            for what in 0..if is_plain { Predicate::OwnInAtari as usize } else { OF_POINTS } {
                here[what] = earlier[from * OF_POINTS + what].seen_toward(direction) & points;
            }
            here[Predicate::Edge as usize] = points - (here[0] | here[1] | here[2]);
        }
    }
}
