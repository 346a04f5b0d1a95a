use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::bits::{Cell, UpTo10};
use crate::cpu::Tier;
use crate::game::Game;
use crate::model::Model;
use crate::types::{Color, Move, Point, Size};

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

fn sorted_features(board: &Board<G>, vocabulary: &Vocabulary, cell: Cell) -> Vec<FeatureId> {
    let mut features = Vec::new();
    PriorFeatures::new(board, vocabulary).of(cell, |feature| features.push(feature));
    playout_features(board, vocabulary, cell, Origin::Random, |feature| features.push(feature));
    features.sort();
    features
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
            let moves: Vec<_> = PriorFeatures::moves(&board).collect();
            let cell = moves[rng.random_range(0..moves.len())];
            board.play(cell);
            image.play(turn(cell));
        }
        for cell in PriorFeatures::moves(&board).filter(|&cell| cell != Cell::NOWHERE) {
            prop_assert_eq!(
                sorted_features(&board, model.vocabulary(), cell),
                sorted_features(&image, model.vocabulary(), turn(cell))
            );
        }
    }
}
