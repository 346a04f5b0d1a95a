//! The rich features that give the tree its prior.

mod contact;
pub mod groups;

use self::contact::Contacts;
use self::groups::Groups;
use super::features::{
    Conditions, Family, FeatureId, FeatureSet, LocalTables, Predicate, distance, phase, size_class,
};
use super::model::{Logit, Model};
use super::playout::Replies;
use crate::board::{Bitboard, Board, Cell, Geometry, Grid, ones};
use crate::go::Point;
use crate::tactics::is_own_eye;

/// The stones `among` these points that the tree considers: every legal one that fills no own eye.
#[inline(always)]
pub fn sensible_moves<G: Geometry>(board: &Board<G>, among: Bitboard<G>) -> Bitboard<G> {
    let mut moves = board.empty_points() & among;
    for cell in moves.cells() {
        if !board.is_legal(cell) || is_own_eye(board, cell, board.shape(cell)) {
            moves.remove(cell);
        }
    }
    moves
}

/// The logarithm of the gamma of each of `moves`, and of the pass. `ownership` is as for
/// [`prior_features`]. Not inlined, since each copy of it takes long to compile.
#[inline(never)]
pub fn prior_logits<G: Geometry>(
    board: &Board<G>,
    model: &Model,
    moves: Bitboard<G>,
    ownership: &[u8],
) -> Grid<G, f32> {
    board.tier().run(
        #[inline(always)]
        || {
            let mut logits = Grid::<G, Logit>::filled(Logit::default());
            prior_features(
                board,
                model.feature_set(),
                moves,
                ownership,
                #[inline(always)]
                |cell, feature| model.add(&mut logits[cell], feature),
            );
            let mut values = Grid::filled(0.0);
            for cell in moves.cells().chain([Cell::PASS]) {
                values[cell] = logits[cell].value();
            }
            values
        },
    )
}

/// Hands over each feature of each of `moves`, and that of the pass, and returns the tests that
/// they passed. `ownership` is empty, or grades each point from 0 (White's) to 8 (Black's) by the
/// playouts of this position or of one a few moves earlier.
#[inline(always)]
pub fn prior_features<G: Geometry>(
    board: &Board<G>,
    feature_set: &FeatureSet,
    moves: Bitboard<G>,
    ownership: &[u8],
    mut emit: impl FnMut(Cell, FeatureId),
) -> Conditions<G> {
    emit(Cell::PASS, Family::Pass.at([board.passes().into(), phase(board)]));
    let mut conditions = Conditions::new();
    if !feature_set.is_plain() {
        let levels = feature_set.match_patterns(board, moves, &mut emit);
        let context = PriorContext::new(board, ownership, levels);
        for cell in moves.cells() {
            context.describe(
                cell,
                &mut conditions,
                #[inline(always)]
                |feature| emit(cell, feature),
            );
        }
        context.contacts.describe_second_liberties(moves, &mut emit);
        context.note_circumstances(&mut conditions);
    }
    conditions.look_round(board, feature_set.is_plain());
    for &(feature, ref matcher) in feature_set.matchers() {
        for cell in matcher.matches(&conditions, moves).cells() {
            emit(cell, feature);
        }
    }
    conditions
}

/// What all the moves of one position share.
struct PriorContext<'a, G: Geometry> {
    board: &'a Board<G>,
    tables: LocalTables,
    /// How many patterns each move matches, without and with the last move marked.
    levels: [Grid<G, u8>; 2],
    replies: Replies<G>,
    contacts: Contacts<'a, G>,
    groups: Groups<G>,
    recent: [Option<Point>; 4],
    /// To the last move and the one before it, less one, if crossing a chain is one step.
    chain_steps: [Grid<G, u8>; 2],
    /// To the nearest own stone and the nearest enemy stone, less one.
    stone_steps: [Grid<G, u8>; 2],
    size_class: usize,
    phase: usize,
}

impl<'a, G: Geometry> PriorContext<'a, G> {
    #[inline(always)]
    fn new(board: &'a Board<G>, ownership: &'a [u8], levels: [Grid<G, u8>; 2]) -> Self {
        let mut replies = Replies::new();
        replies.find(board);
        let stones = [board.stones(board.to_move()), board.stones(!board.to_move())];
        let from_move = |age| Bitboard::single(board.recent(age));
        let contacts = Contacts::new(board, ownership);
        Self {
            board,
            tables: LocalTables::get(),
            levels,
            replies,
            groups: Groups::new(board, |stone| contacts.ownership(stone)),
            contacts,
            recent: [0, 1, 2, 3].map(|age| board.recent(age).to_move::<G>().point()),
            chain_steps: [
                steps(board, from_move(0), stones, 4),
                steps(board, from_move(1), stones, 4),
            ],
            stone_steps: [
                steps(board, stones[0], [Bitboard::EMPTY; 2], 6),
                steps(board, stones[1], [Bitboard::EMPTY; 2], 6),
            ],
            size_class: size_class(board.size()),
            phase: phase(board),
        }
    }

    #[inline(always)]
    fn describe(
        &self,
        cell: Cell,
        conditions: &mut Conditions<G>,
        mut emit: impl FnMut(FeatureId),
    ) {
        let (board, emit) = (self.board, &mut emit);
        let (point, shape) = (cell.point::<G>(), board.shape(cell));
        let distances = self.recent.map(|earlier| earlier.map_or(1, |to| distance(point, to)));
        for (age, distance) in distances.into_iter().enumerate() {
            emit(Family::Distance.at([self.size_class, age, distance]));
        }
        emit(Family::Distances.at([distances[0], distances[1]]));
        for (age, steps) in self.chain_steps.iter().enumerate() {
            if steps[cell] < 4 {
                emit(Family::ChainDistance.at([age, steps[cell].into(), distances[age]]));
            }
        }
        let is_near_last = (2..=6).contains(&distances[0]);
        conditions.note(Predicate::NearLast, cell, is_near_last);
        conditions.note(Predicate::FarFromLast, cell, distances[0] > 10);
        conditions.note(Predicate::NearOwnLast, cell, (2..=6).contains(&distances[1]));
        conditions.note(
            Predicate::InLastFight,
            cell,
            self.chain_steps[0][cell] <= 1 && shape.touches_stone(),
        );

        let [line, farther_line] = board.size().lines(point);
        emit(Family::Place.at([self.size_class, self.phase, line, farther_line]));
        let [own, enemy] = [self.stone_steps[0][cell], self.stone_steps[1][cell]];
        emit(Family::Nearness.at([own.into(), enemy.into(), line]));
        let lines = [
            Predicate::FirstLine,
            Predicate::SecondLine,
            Predicate::ThirdLine,
            Predicate::FourthLine,
        ];
        conditions.note(lines[line.min(3)], cell, line < 4);

        let touches_last = matches!(distances[0], 2 | 3);
        emit(Family::Shape.at([touches_last.into(), self.tables.shape(shape)]));
        ones(self.replies.reasons(cell)).for_each(|reason| emit(Family::Reason.at([reason])));

        let levels = self.levels[0][cell].into();
        emit(Family::Familiarity.at([levels, distances[0]]));
        conditions.note(Predicate::Unfamiliar, cell, levels <= 2);
        conditions.note(Predicate::Familiar, cell, levels >= 5);
        if (2..=9).contains(&distances[0]) {
            emit(Family::ResponseFamiliarity.at([self.levels[1][cell].into(), distances[0]]));
        }

        if let Some(grade) = self.contacts.ownership(cell) {
            emit(Family::Ownership.at([self.phase / 3, is_near_last.into(), grade]));
        }
        self.groups.describe(cell, line, distances[0], emit);
        if shape.touches_stone() {
            self.contacts.describe(cell, shape, line, conditions, emit);
        }
    }

    /// The predicates that all moves have, or none.
    #[inline(always)]
    fn note_circumstances(&self, conditions: &mut Conditions<G>) {
        let board = self.board;
        for (what, holds) in [
            (Predicate::Opening, self.phase < 2),
            (Predicate::MiddleGame, (2..5).contains(&self.phase)),
            (Predicate::Endgame, self.phase >= 5),
            (Predicate::SmallBoard, self.size_class == 0),
            (Predicate::KoFight, board.ko() != Cell::NOWHERE),
            (Predicate::AfterCapture, board.captured(0) > 0),
            (Predicate::AfterPass, board.passes() > 0),
        ] {
            *conditions.of_moves(what) = if holds { board.points() } else { Bitboard::EMPTY };
        }
    }
}

/// For each empty point, the steps from `start` less one, or `most`. A step onto one of `chains`
/// reaches all of that chain.
#[inline(always)]
fn steps<G: Geometry>(
    board: &Board<G>,
    start: Bitboard<G>,
    chains: [Bitboard<G>; 2],
    most: u8,
) -> Grid<G, u8> {
    let (mut steps, mut reached) = (Grid::filled(most), start & board.points());
    for count in 0..most {
        reached = reached
            | (reached & chains[0]).flood(chains[0])
            | (reached & chains[1]).flood(chains[1]);
        let fresh = (reached.dilate() & board.points()) - reached;
        for cell in (fresh & board.empty_points()).cells() {
            steps[cell] = count;
        }
        reached = reached | fresh;
    }
    steps
}
