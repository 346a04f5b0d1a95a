use super::*;
use crate::go::{Move, Size};

/// A finished game. Each side has a dead stone in the other's area.
const FINISHED: &str = "\
    . . . . X O . . .
    . X . X X O . O .
    O X . . X O . . .
    . X . . X O O . O
    . . . X X O . . .
    . X . X O O . O .
    . . . X O . . O X
    . X . X O . . O .
    . . . X O . . . .";
/// White's corner has no room for two eyes, and its other group has.
const FIGHT: &str = "\
    . . . . . . . . .
    . . . X . O . . .
    . . X . . O . O .
    . . . . X O . . .
    . . X . X O . O .
    X X . . X O . . .
    O X X . X X O . .
    O O X . . X O . .
    . O X . . X O . .";

fn ownership(diagram: &str, mover: Color) -> Vec<(Point, f32)> {
    Evaluator::embedded().ownership(&Game::from_diagram(diagram, mover), mover)
}

fn black_owns(diagram: &str, mover: Color, vertex: &str) -> f32 {
    let point: Point = vertex.parse().unwrap();
    mover.sign() * ownership(diagram, mover).into_iter().find(|it| it.0 == point).unwrap().1
}

#[test]
fn dead_stones_and_the_points_round_them_go_to_the_other_side() {
    for mover in Color::BOTH {
        for (diagram, blacks, whites) in [
            (FINISHED, ["A7", "A8", "E9"], ["J3", "J2", "E1"]),
            (FIGHT, ["A2", "A1", "C1"], ["H7", "J1", "F6"]),
        ] {
            for (vertices, sign) in [(blacks, 1.0), (whites, -1.0)] {
                for vertex in vertices {
                    let owner = black_owns(diagram, mover, vertex);
                    assert!(sign * owner > 0.75, "{vertex} with {mover} to move: {owner}");
                }
            }
        }
    }
}

#[test]
fn colours_and_mirror_images_make_no_difference() {
    let plain = ownership(FIGHT, Color::Black);
    let swapped = FIGHT.replace('X', "x").replace('O', "X").replace('x', "O");
    assert_eq!(ownership(&swapped, Color::White), plain);

    let upside_down = FIGHT.lines().rev().collect::<Vec<_>>().join("\n");
    let mirrored = ownership(&upside_down, Color::Black);
    assert!(mirrored.rchunks(9).flatten().map(|it| it.1).eq(plain.iter().map(|it| it.1)));
}

#[test]
fn a_crowded_board_of_any_size_is_evaluated() {
    for (width, height) in [(2, 2), (2, 25), (25, 25)] {
        let mut game = Game::new(Size::new(width, height).unwrap());
        for turn in 0..2 * game.size().area() as u64 {
            let index = crate::go::scramble(turn) as usize % game.size().area();
            // An illegal move is left out.
            _ = game.play(game.to_move(), Move::Play(game.size().points().nth(index).unwrap()));
        }
        let ownership = Evaluator::embedded().ownership(&game, game.to_move());
        assert_eq!(ownership.len(), width * height);
        assert!(ownership.iter().all(|(_, owner)| (-1.0..=1.0).contains(owner)));
    }
}

#[test]
fn the_embedded_weights_are_written_back_as_they_were_read() {
    assert!(Evaluator::embedded().encode() == include_bytes!("default.evaluation"));
}
