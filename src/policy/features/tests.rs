use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::board::{Cell, Content, UpTo10, with_geometry};
use crate::go::{Color, Game, Move, Point, Size};
use crate::platform::cpu::Tier;
use crate::policy::model::Model;
use crate::policy::playout::{LastMove, Origin, Replies, playout_features};
use crate::policy::prior::{prior_features, sensible_moves};

type G = UpTo10;

#[test]
fn each_tactic_puts_its_point_among_the_replies() {
    // White makes the last move, and Black replies.
    let cases = [
        (
            "escape",
            ". . . . .\n. O . . .\nO X . . .\n. . . . .\n. . . . .",
            "B2",
            "C3",
            Reason::Escapes.sized(1),
        ),
        (
            "rescue",
            ". . . . .\nX O X . .\nO X . . .\n. . . . .\n. . . . .",
            "C3",
            "B5",
            Reason::RescuesByCapture.sized(1),
        ),
        (
            "nakade",
            ". . . . O\nO O O O O\n. . . . .\n. . . . .\n. . . . .",
            "D5",
            "B5",
            Reason::KillsEye.bit(),
        ),
        (
            "race",
            ". O X . .\n. O X . .\nX X X O .\nO O O O .\n. . . . .",
            "D4",
            "A4",
            Reason::RacesFromTwo.sized(5),
        ),
        (
            "capture",
            ". . . . .\n. X . . .\nX . . . .\n. X . . .\n. . . . .",
            "B3",
            "C3",
            Reason::CapturesLast.sized(1),
        ),
    ];
    for (case, diagram, last, reply, reason) in cases {
        let game = Game::from_diagram(diagram, Color::White).then(last);
        let mut replies = Replies::<G>::new();
        replies.find(&Board::of_game(&game, Color::Black, Tier::detect()));
        assert!(replies.reasons(Cell::of::<G>(reply.parse().unwrap())) & reason != 0, "{case}");
    }
}

/// The features of each sensible move, by the move's image under `turn`.
fn all_features(
    board: &Board<G>,
    model: &Model,
    ownership: &[u8],
    turn: impl Fn(Cell) -> Cell,
) -> Vec<(u16, FeatureId)> {
    let (mut features, moves, feature_set) =
        (Vec::new(), sensible_moves(board, board.points()), model.feature_set());
    let mut emit = |cell, feature| features.push((turn(cell).0, feature));
    prior_features(board, feature_set, moves, ownership, &mut emit);
    for cell in moves.cells() {
        playout_features(board, LocalTables::get(), cell, Origin::Random, |feature| {
            emit(cell, feature)
        });
    }
    let mut replies = Replies::new();
    replies.find(board);
    for reply in replies.list().filter(|reply| reply.direction.is_some()) {
        playout_features(
            board,
            LocalTables::get(),
            reply.cell,
            Origin::Reply(reply, &LastMove::of(board, LocalTables::get())),
            |feature| emit(reply.cell, feature),
        );
    }
    features.sort();
    features
}

fn random_move<G: Geometry>(board: &Board<G>, rng: &mut Xoshiro256PlusPlus) -> Cell {
    let moves: Vec<_> = sensible_moves(board, board.points()).cells().chain([Cell::PASS]).collect();
    moves[rng.random_range(0..moves.len())]
}

/// Compares each condition on a nearby point with a direct look at that point.
fn check_conditions_on_points<G: Geometry>(size: Size, seed: u64) {
    let mut board = Board::<G>::of_game(&Game::new(size), Color::Black, Tier::detect());
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..size.area() * 2 / 3).for_each(|_| board.play(random_move(&board, &mut rng)));
    let conditions = prior_features(
        &board,
        Model::embedded().feature_set(),
        sensible_moves(&board, board.points()),
        &[],
        |_, _| {},
    );
    let [own, enemy] = [board.to_move(), !board.to_move()].map(Content::of);
    for (point, condition) in
        size.points().flat_map(|point| Condition::all().map(move |condition| (point, condition)))
    {
        let moved = |from: usize, by: i8| from.wrapping_add_signed(by.into());
        let there = Point::new(
            moved(point.column(), condition.step.0),
            moved(point.row(), condition.step.1),
        );
        let there =
            there.filter(|&there| size.contains(there)).map_or(Cell::NOWHERE, Cell::of::<G>);
        let (content, liberties) = (board.content(there), board.liberty_count(there));
        let expected = match condition.what {
            Predicate::Empty => content == Content::Empty,
            Predicate::Own => content == own,
            Predicate::Edge => content == Content::Edge,
            Predicate::LastMove => content == enemy && there == board.recent(0),
            Predicate::OwnInAtari => (content, liberties) == (own, 1),
            Predicate::EnemyWithThree => (content, liberties) == (enemy, 3),
            _ => continue,
        };
        let passes = conditions.passing(condition.number().unwrap()).contains(Cell::of::<G>(point));
        assert_eq!(passes, expected, "{condition:?} at {point} of {size}");
    }
}

#[test]
fn conditions_on_points_are_right_on_every_geometry() {
    for (seed, (width, height)) in
        (0..).zip([(2, 2), (3, 7), (10, 10), (15, 4), (15, 15), (19, 19), (25, 25)])
    {
        let size = Size::new(width, height).unwrap();
        with_geometry!(size, G => check_conditions_on_points::<G>(size, seed));
    }
}

#[test]
fn a_conjunction_matches_in_any_orientation_whatever_the_other_points_hold() {
    let condition = |what, x, y| Condition { what, step: (x, y) };
    let mut feature_set = FeatureSet::new(Vec::new(), true).unwrap();
    let hane = feature_set.add(Conjunction::new([
        condition(Predicate::Enemy, 0, 1),
        condition(Predicate::Own, 1, 1),
        condition(Predicate::Empty, 1, 0),
    ]));
    let game =
        Game::from_diagram(". . . . .\n. . X . .\n. . O X .\n. . . . O\n. . . . .", Color::Black);
    let board = Board::<G>::of_game(&game, Color::Black, Tier::detect());
    let mut matches = Vec::new();
    prior_features(
        &board,
        &feature_set,
        sensible_moves(&board, board.points()),
        &[],
        |cell, feature| {
            matches.extend((Some(feature) == hane).then(|| cell.point::<G>().to_string()));
        },
    );
    assert_eq!(matches, ["C2", "B3"]);
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn features_ignore_orientation_and_colour(seed: u64, symmetry in 0..8usize, length in 0..90) {
        let model = Model::embedded();
        let turn = |cell: Cell| match cell.to_move::<G>() {
            Move::Pass => cell,
            Move::Play(point) => {
                let flip = |value, bit| if symmetry & bit != 0 { 8 - value } else { value };
                let (x, y) = (flip(point.column(), 1), flip(point.row(), 2));
                Cell::of::<G>(if symmetry & 4 != 0 { Point::at(y, x) } else { Point::at(x, y) })
            }
        };
        let empty = Game::new(Size::square(9).unwrap());
        let [mut board, mut image] =
            Color::BOTH.map(|first| Board::<G>::of_game(&empty, first, Tier::detect()));
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        for _ in 0..length {
            let cell = random_move(&board, &mut rng);
            board.play(cell);
            image.play(turn(cell));
        }
        let (mut ownership, mut its_image) = ([0; 81], [0; 81]);
        for (index, point) in empty.size().points().enumerate() {
            ownership[index] = rng.random_range(0..=8);
            its_image[empty.size().index(turn(Cell::of::<G>(point)).point::<G>())] = 8 - ownership[index];
        }
        prop_assert_eq!(
            all_features(&board, &model, &ownership, turn),
            all_features(&image, &model, &its_image, |cell| cell)
        );
    }
}

#[test]
fn the_phase_counts_whole_tenths_of_the_board() {
    for side in [2, 9, 13, 19] {
        let size = Size::square(side).unwrap();
        let mut position = Game::new(size).position().clone();
        for (stones, point) in size.points().enumerate() {
            let board = Board::<crate::board::UpTo19>::new(&position, Color::Black, Tier::detect());
            assert_eq!(phase(&board), 10 * stones / size.area());
            position.set(point, Some(Color::Black));
        }
    }
}
