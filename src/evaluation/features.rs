//! The features of a point. Side 0 is the mover's, and "own" means the same.

use super::AnyBoard;
use super::chains::{self, ChainSummary, LADDERED};
use super::groups::{self, Groups, KnownGroup};
use super::influence::{SURE, Values, grade, influence, mean};
use crate::board::{Bitboard, Board, Cell, Grid};
use crate::policy::features::{
    FeatureId, LocalTables, SHAPES, SIZES, distance, families, phase, size_class,
};
use crate::tactics::groups::{EYE_SPACES, ROOMS, WAYS_OUT};

/// How many features a point has in each pass.
pub const FIRST_PASS: usize = 17;
pub const SECOND_PASS: usize = 6;

/// Empty, an own stone or an enemy stone.
const CONTENTS: usize = 3;
/// For an empty point, one, two or more steps to an own stone, and the same to an enemy stone; then
/// an own stone; then an enemy stone.
const PLACES: usize = 11;
/// The classes of a group. Those with one more have a last for no group.
const ROOM: usize = ROOMS.len() + 1;
const EYE_SPACE: usize = EYE_SPACES.len() + 1;
const LIBERTIES: usize = groups::LIBERTIES.len() + 1;
const EYES: usize = groups::EYES.len();
const STONES: usize = groups::SIZES.len();
/// The grades of the first pass's chance for some stones to live.
const LIFE: usize = 9;

families! {
    /// A table of features of a point. Its groups are the nearest of each side, or for a stone its
    /// own group and that group's weakest rival.
    OwnerFamily;

    /// The content; the 3x3 shape.
    Shape: [CONTENTS, SHAPES],
    /// The content; the own stones within a large knight's move; the enemy stones there; the line.
    Surroundings: [CONTENTS, 16, 16, 4],
    /// The content; the board's size; half the own stones within five points; half the enemy's.
    Disk: [CONTENTS, SIZES, 20, 20],
    /// The content; the stones' influence; the line; the phase.
    Influence: [CONTENTS, 33, 4, 8],
    /// The content; the steps to an own group; to an enemy group; the two lines; the board's size.
    Nearness: [CONTENTS, 5, 5, 5, 5, SIZES],
    /// The content; half the distance to the last move; the stones' influence; half the phase.
    LastMove: [CONTENTS, 8, 9, 4],
    /// The content; the board's size; the phase.
    Tempo: [CONTENTS, SIZES, 10],
    /// The point's own chain, the weakest beside it, or none; then its [`ChainSummary`].
    Chain: [3, chains::LIBERTIES, 2, 4, chains::LIBERTIES, 2, LADDERED + 1],
    /// The side; the place; its group's room; ways out; stones; whether the last move is near it.
    GroupRoom: [2, PLACES, ROOM, WAYS_OUT.len(), STONES, 2],
    /// The side; the place; its group's eyes; eye space; liberties; half the phase.
    GroupEyes: [2, PLACES, EYES, EYE_SPACE, LIBERTIES, 4],
    /// The side; the place; its group's room; the room of that group's weakest rival; its stones.
    GroupRival: [2, PLACES, ROOM, ROOM, STONES],
    /// The place; the room of both groups; half the class of the stones of both.
    Rooms: [PLACES, ROOM, ROOM, STONES / 2, STONES / 2],
    /// The place; the liberties of both groups; the eyes of both.
    Race: [PLACES, LIBERTIES, LIBERTIES, EYES, EYES],
    /// The content; the eyes of both groups; the stones' influence; the line.
    EyesAndInfluence: [CONTENTS, EYES, EYES, 17, 3],

    /// The content; the first pass's ownership; the influence of its living stones; the line.
    Agreement: [CONTENTS, 21, 21, 3],
    /// The content; that influence; the phase.
    LivingInfluence: [CONTENTS, 41, 8],
    /// The content; the first pass's ownership; half the phase.
    FirstOwnership: [CONTENTS, 65, 4],
    /// The side; the place; the life of its nearest group; of that group's attackers, if any; of the
    /// weakest of them that is no lone stone.
    GroupLife: [2, PLACES, LIFE, LIFE + 1, LIFE + 1],
    /// The place; the life of the nearest group of each side; the influence of the living stones.
    Lives: [PLACES, LIFE, LIFE, 9],
}

/// What the first pass knows of a position.
pub struct Features<'a> {
    board: &'a Board<AnyBoard>,
    stones: [Bitboard<AnyBoard>; 2],
    chains: Grid<AnyBoard, ChainSummary>,
    groups: Groups,
    influence: Values,
}

/// What the second pass knows beside that.
pub struct Prospects<'a> {
    features: &'a Features<'a>,
    /// The first pass's, with each chain at the mean of its stones.
    ownership: Values,
    influence: Values,
    /// For each group, the last three axes of [`OwnerFamily::GroupLife`].
    lives: Vec<[usize; 3]>,
}

impl<'a> Features<'a> {
    pub fn new(board: &'a Board<AnyBoard>) -> Self {
        let stones = [board.stones(board.to_move()), board.stones(!board.to_move())];
        let of_stone = |stone| if stones[0].contains(stone) { SURE } else { -SURE };
        let (chains, groups) = (chains::summarize(board), Groups::new(board));
        Self { board, stones, chains, groups, influence: influence(board, of_stone) }
    }

    pub fn first_pass(&self, cell: Cell) -> [FeatureId; FIRST_PASS] {
        use OwnerFamily::*;
        let (board, point) = (self.board, cell.point::<AnyBoard>());
        let (content, place) = (self.content(cell), self.place(cell));
        let (size, phase) = (size_class(board.size()), phase(board));
        let [line, farther_line] = board.size().lines(point);
        let [own_near, enemy_near] = board.stones_surrounding(cell);
        let in_disk = self.stones.map(|stones| (Bitboard::disk(cell) & stones).len() / 2);
        let steps = self.groups.nearest[cell].map(|nearest| usize::from(nearest.steps));
        let last = board.recent(0).to_move::<AnyBoard>().point();
        let to_last = last.map_or(usize::MAX, |last| distance(last, point) / 2);
        let influence = |grades| grade(self.influence[cell], grades);
        let groups = self.groups_of(cell);
        let [own, enemy] = groups.map(|group| group.summary);
        let [[a, b, c], [d, e, f]] = [0, 1].map(|side| {
            let (it, rival) = (groups[side].summary, self.groups.all[groups[side].rival].summary);
            [
                GroupRoom.at([side, place, it.room, it.ways_out, it.size, it.is_near_last.into()]),
                GroupEyes.at([side, place, it.eyes, it.eye_space, it.liberties, phase / 2]),
                GroupRival.at([side, place, it.room, rival.room, rival.size]),
            ]
        });
        [
            Shape.at([content, LocalTables::get().shape(board.shape(cell))]),
            Surroundings.at([content, own_near, enemy_near, line]),
            Disk.at([content, size, in_disk[0], in_disk[1]]),
            Influence.at([content, influence(33), line, phase]),
            Nearness.at([content, steps[0], steps[1], line, farther_line, size]),
            LastMove.at([content, to_last, influence(9), phase / 2]),
            Tempo.at([content, size, phase]),
            self.chain_feature(cell),
            Rooms.at([place, own.room, enemy.room, own.size / 2, enemy.size / 2]),
            Race.at([place, own.liberties, enemy.liberties, own.eyes, enemy.eyes]),
            EyesAndInfluence.at([content, own.eyes, enemy.eyes, influence(17), line]),
            a,
            b,
            c,
            d,
            e,
            f,
        ]
    }

    /// Sums up the `first` pass's ownership by chains and by groups.
    pub fn prospects(&self, first: &Values) -> Prospects<'_> {
        let (board, mut ownership) = (self.board, *first);
        let stones = self.stones[0] | self.stones[1];
        for head in stones.cells().filter(|&stone| board.head(stone) == stone) {
            let of_chain = mean(first, board.chain(head)).expect("a chain has stones");
            board.chain(head).for_each(|stone| ownership[stone] = of_chain);
        }
        let lives = |group: &KnownGroup| {
            let sign = if group.side == 0 { 1 } else { -1 };
            let of_attacker = |value: i32| grade(-sign * value, LIFE);
            let large = group.attackers.cells().filter(|&stone| board.chain_size(stone) > 1);
            [
                mean(&ownership, group.stones.cells()).map_or(0, |value| grade(sign * value, LIFE)),
                mean(&ownership, group.attackers.cells()).map_or(LIFE, of_attacker),
                large.map(|stone| of_attacker(ownership[stone])).min().unwrap_or(LIFE),
            ]
        };
        let lives = self.groups.all.iter().map(lives).collect();
        let influence = influence(board, |stone| ownership[stone]);
        Prospects { features: self, ownership, influence, lives }
    }

    fn content(&self, cell: Cell) -> usize {
        self.stones.iter().position(|stones| stones.contains(cell)).map_or(0, |side| 1 + side)
    }

    fn place(&self, cell: Cell) -> usize {
        let steps = |side: usize| usize::from(self.groups.nearest[cell][side].steps.min(3)) - 1;
        match self.content(cell) {
            0 => 3 * steps(0) + steps(1),
            stone => 8 + stone,
        }
    }

    fn groups_of(&self, cell: Cell) -> [&KnownGroup; 2] {
        let all = &self.groups.all;
        let [own, enemy] = self.groups.nearest[cell].map(|it| &all[usize::from(it.group)]);
        match self.content(cell) {
            0 => [own, enemy],
            1 => [own, &all[own.rival]],
            _ => [&all[enemy.rival], enemy],
        }
    }

    fn chain_feature(&self, cell: Cell) -> FeatureId {
        let chain_at = |cell| (self.content(cell) > 0).then(|| self.chains[self.board.head(cell)]);
        let weakest_beside = cell.sides::<AnyBoard>().into_iter().filter_map(chain_at).min();
        let (relation, chain) = match (chain_at(cell), weakest_beside) {
            (Some(chain), _) => (0, chain),
            (None, Some(chain)) => (1, chain),
            (None, None) => return OwnerFamily::Chain.at([2, 0, 0, 0, 0, 0, 0]),
        };
        OwnerFamily::Chain.at([
            relation,
            usize::from(chain.liberties) - 1,
            chain.is_enemy.into(),
            chain.size.into(),
            usize::from(chain.rival_liberties) - 1,
            chain.is_rival_small.into(),
            chain.escape.into(),
        ])
    }
}

impl Prospects<'_> {
    pub fn second_pass(&self, cell: Cell) -> [FeatureId; SECOND_PASS] {
        use OwnerFamily::*;
        let Features { board, groups, .. } = self.features;
        let (content, place) = (self.features.content(cell), self.features.place(cell));
        let ownership = |grades| grade(self.ownership[cell], grades);
        let influence = |grades| grade(self.influence[cell], grades);
        let [own, enemy] = groups.nearest[cell].map(|it| self.lives[usize::from(it.group)]);
        [
            Agreement.at([content, ownership(21), influence(21), board.line(cell)]),
            LivingInfluence.at([content, influence(41), phase(board)]),
            FirstOwnership.at([content, ownership(65), phase(board) / 2]),
            GroupLife.at([0, place, own[0], own[1], own[2]]),
            GroupLife.at([1, place, enemy[0], enemy[1], enemy[2]]),
            Lives.at([place, own[0], enemy[0], influence(9)]),
        ]
    }
}
