use super::*;
use crate::board::{Board, Cell, UpTo10};
use crate::go::Color::{self, Black, White};
use crate::go::Game;
use crate::platform::cpu::Tier;

fn board(diagram: &str, to_move: Color) -> Board<UpTo10> {
    Board::of_game(&Game::from_diagram(diagram, to_move), to_move, Tier::detect())
}

fn cell(vertex: &str) -> Cell {
    Cell::of::<UpTo10>(vertex.parse().unwrap())
}

#[test]
fn real_eyes_are_kept_and_false_ones_may_be_filled() {
    let cases = [
        ("one enemy diagonal", ". . . .\n. X O .\nX . X .\n. X . .", "B2", true),
        ("two enemy diagonals", ". . . .\n. O X .\n. X . X\n. . X O\n. . . .", "C3", false),
        ("one enemy diagonal on the edge", "X . X .\nX X O .\n. . . .", "B3", false),
        ("a side in atari", ". . O . .\n. O X O .\n. X . X .\n. X X X .", "C2", false),
    ];
    for (case, diagram, vertex, expected) in cases {
        let board = board(diagram, Black);
        assert_eq!(is_own_eye(&board, cell(vertex), board.shape(cell(vertex))), expected, "{case}");
    }
}

#[test]
fn only_nakade_shapes_have_a_vital_point() {
    let cases = [
        ("straight three", ". . . X X\nX X X X X\nX X X X X", Some("B3")),
        ("pyramid four", ". . . X X\nX . X X X\nX X X X X", Some("B3")),
        ("bulky five", ". . . X X\n. . X X X\nX X X X X", Some("B3")),
        ("rabbity six", ". . X X X\n. . . X X\nX . X X X", Some("B2")),
        ("bent four in the corner", ". . . X X\n. X X X X\nX X X X X", Some("B3")),
        ("straight four", ". . . . X\nX X X X X\nX X X X X", None),
        ("square four", ". . X X X\n. . X X X\nX X X X X", None),
        ("rectangular six", ". . . X X\n. . . X X\nX X X X X", None),
        ("seven points", ". . . X X\n. . . X X\nX . X X X", None),
        ("an open space", ". . . O .\nX X X X X\nX X X X X", None),
    ];
    for (case, diagram, expected) in cases {
        let found = vital_point(&board(diagram, White), cell("A3"), Black);
        assert_eq!(found, expected.map(cell), "{case}");
    }
}

#[test]
fn sacrifices_are_told_from_blunders() {
    use SelfAtari::*;
    let cases = [
        ("two liberties", ". . . . .\nO O O O O\n. . . . .", "B3", None),
        ("a throw-in", ". . . . .\nO O O O O\n. . . . .", "A3", Some(ThrowIn)),
        ("two stones", "X . . O .\nO O O O O\n. . . . .", "B3", Some(TwoStones)),
        ("a ko", "O . O . .\nX O . . .\n. . . . .", "B3", Some(Ko)),
        ("a square four", "X X . O X\nX . O O X\nO O O X X\nX X X X .", "B3", Some(Nakade)),
        ("the same, too early", "X X . O .\nX . O O X\nO O O X X\nX X X X .", "B3", Some(Blunder)),
        ("a straight four", "X X X . . O X\nO O O O O O X\nX X X X X X .", "D3", Some(Blunder)),
        (
            "a bent four in the corner",
            "X X . O X\nX O O O X\n. O X X X\nO O X . .",
            "C4",
            Some(Nakade),
        ),
        ("leaving only its own eye", ". X . O .\nX O O O O\nO O . . .", "C3", Some(Blunder)),
    ];
    for (case, diagram, vertex, expected) in cases {
        let board = board(diagram, Black);
        let found = SelfAtari::of(&board, cell(vertex), board.shape(cell(vertex)));
        assert_eq!(found, expected, "{case}");
    }
}

#[test]
fn a_ladder_works_unless_a_stone_stands_in_its_way() {
    let ladder = "
        . . . . . . . . .
        . . X . . . . . .
        . X O . . . . . .
        . X . . . . . . .
        . . . . . . . . .
        . . . . . . . . .
        . . . . . . ? . .
        . . . . . . . . .
        . . . . . . . . .";
    for (stone, works) in [(".", true), ("X", true), ("O", false)] {
        let mut board = board(&ladder.replace('?', stone), Black);
        assert!(!atari_starts_ladder(&board, cell("C6"), cell("C7")), "from the wrong side");
        assert_eq!(atari_starts_ladder(&board, cell("D7"), cell("C7")), works, "{stone}");
        board.play(cell("D7"));
        assert_eq!(
            is_laddered_after(&board, cell("C6"), board.shape(cell("C6"))),
            works,
            "{stone}"
        );
    }
}
