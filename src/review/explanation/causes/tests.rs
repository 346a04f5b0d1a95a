//! Each cause on a diagram, with Black to play.
//!
//! The marks stand in for the searches. `x` and `o` are stones, and `?` is a point, that White gets
//! after the move played and Black after the other. `#` is a black stone and `@` a white one that
//! dies either way, and `+` is Black's territory.

use super::Cause;
use crate::go::variation::steps;
use crate::go::{Color, Game, Move};
use crate::review::explanation::Evidence;
use crate::review::futility::Futility;
use crate::review::groups::stakes;
use crate::review::regions::swings;

/// The cause and the sentences, for the variations of the move played and of the better one.
fn explain(diagram: &str, lines: [&str; 2]) -> (Option<Cause>, String) {
    let game = Game::from_diagram(
        &diagram.replace(['x', '#'], "X").replace(['o', '@'], "O"),
        Color::Black,
    );
    let marks = diagram.lines().rev().flat_map(str::chars).filter(|it| !it.is_whitespace());
    let (played, other): (Vec<f32>, Vec<f32>) = marks
        .map(|mark| match mark {
            'x' | 'o' | '?' => (-0.9, 0.9),
            'X' | '@' | '+' => (0.9, 0.9),
            'O' | '#' => (-0.9, -0.9),
            _ => (0.0, 0.0),
        })
        .unzip();
    let losses: Vec<_> = other.iter().zip(&played).map(|(a, b)| a - b).collect();
    let variations = lines.map(|line| {
        let moves: Vec<Move> = line.split(' ').map(|it| it.parse().unwrap()).collect();
        steps(&game, Color::Black, &moves)
    });
    let (cause, remarks) = Evidence {
        game: &game,
        mover: Color::Black,
        variations: variations.each_ref().map(Vec::as_slice),
        ownerships: [&played, &other],
        stakes: &stakes(game.position(), Color::Black, [&other, &played, &other]),
        swing: swings(game.size(), &losses).first(),
        futility: Futility::of(game.position(), Color::Black, variations[0][0].mv),
    }
    .explanation();
    (cause, Vec::from_iter(remarks.into_iter().map(|it| it.text)).join(" "))
}

/// A 9x9 board whose lowest rows are these, separated by slashes.
fn board(rows: &str) -> String {
    let rows: Vec<_> = rows.split('/').map(|row| format!("{row:.<9}")).collect();
    [vec![".".repeat(9); 9 - rows.len()], rows].concat().join("\n")
}

/// Each case is a board, the two variations, the cause and a part of the sentences.
fn check(cases: &[(&str, [&str; 2], Cause, &str)]) {
    let mut failures = Vec::new();
    for &(rows, lines, cause, words) in cases {
        let found = explain(&board(rows), lines);
        if found.0 != Some(cause) || !found.1.contains(words) {
            failures.push(format!("{rows} {lines:?}: {found:?}"));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
#[rustfmt::skip]
fn ataris_and_liberties() {
    check(&[
        ("..O/.Ox/..O/", ["G7 D3", "D3"], Cause::Atari, "ignores the atari on Black's stone at C3. Then White captures a stone with D3."),
        ("..X/.Xo/..X/", ["G7 D3", "D3"], Cause::MissedCapture, "misses the capture of White's stone at C3"),
        ("..O/.O?/..O/", ["C3 D3", "G7"], Cause::Liberties, "C3 puts itself in atari"),
        ("OOO/xx?O/OO", ["C2 C1", "C1"], Cause::Liberties, "runs from atari, but still has only one liberty"),
        ("OOO/xx?O/.OO", ["C2 A1", "G7"], Cause::Liberties, "puts 3 of Black's own stones in atari"),
        ("OOOO/xxxxO/x?oxO", ["B1 C1", "G7"], Cause::Liberties, "in a snapback. Then White captures 7 stones"),
        (".XO/XO.O/.XO/", ["G7", "C3"], Cause::Ko, "leaves the ko at C3"),
        (".XO/XO.O/.XO/", ["C3", "G7"], Cause::Ko, "a ko that is worth less than G7"),
    ]);
}

#[test]
#[rustfmt::skip]
fn ladders_nets_and_cuts() {
    check(&[
        ("...O/..O#O/...?O//", ["D3", "G7"], Cause::Ladder, "D3 runs from atari, but the ladder catches it"),
        ("...X/...oX/....X//", ["G7", "C4"], Cause::Ladder, "misses the ladder that catches White's stone at D4"),
        ("...X/...OX/....X/.OO/", ["C4", "G7"], Cause::Ladder, "the ladder does not work"),
        ("..XX/...oX/....X//", ["G7", "C3"], Cause::Net, "misses the net that catches White's stone at D4"),
        ("..OO/...xO/....O//", ["G7 C3", "C3"], Cause::Net, "leaves Black's stone at D4 to be caught in a net"),
        ("..XO/...X//", ["G7 C3", "C3"], Cause::Cut, "leaves a cutting point at C3. Then White cuts at C3. Instead, Black connects"),
        ("..OX/...O//", ["G7", "C3"], Cause::Cut, "misses the cut at C3"),
    ]);
}

#[test]
#[rustfmt::skip]
fn races_and_eye_shapes() {
    check(&[
        ("OOOOXXXXX/O.OOXX.XX/OOOOOXXXX/OOxxxoooX/OO..xo..X", ["E9", "G1"], Cause::Race, "liberties stood at 2 to 2"),
        ("XXXXX/ooooX/???oX", ["G7 B1", "B1"], Cause::Kill, "a straight three, whose vital point is B1"),
        ("OOOOO/xxxxO/??xxO/???xO", ["G7 B1", "B1"], Cause::Life, "a bulky five, whose vital point is B1. Then White plays B1 and kills that group."),
        ("..xx//", ["G7", "C5"], Cause::LostStones, "gives up Black's 2 stones"),
    ]);
}

#[test]
#[rustfmt::skip]
fn moves_that_are_worth_too_little() {
    check(&[
        ("....O///", ["A1", "G7"], Cause::FirstLine, "A1 is the 1-1 point"),
        ("..XO/", ["C1", "G7"], Cause::FirstLine, "too small this early"),
        ("XXXX/+@+X/+++X", ["C2", "G7"], Cause::DeadStones, "White's stone at B2, which Black has caught already"),
        ("OOOOO/.#?.O/....O", ["C2", "G7"], Cause::DeadStones, "adds to Black's stone at B2"),
        ("XXXX/+++X/+++X/+++X", ["B2", "G7"], Cause::Territory, "an area that Black keeps anyway"),
        ("", ["C3 G7", "G7 G6 C3"], Cause::Gote, "C3 is gote. G7 is sente: White answers at G6"),
        ("", ["C3 G7", "G7 C3"], Cause::Small, "an urgent point elsewhere. The reviewer would play G7."),
        ("..XX//", ["C4", "C5"], Cause::Shape, "empty triangle"),
        ("", ["pass", "C5"], Cause::Pass, "too early"),
    ]);
}

#[test]
fn without_a_cause_only_the_better_move_is_named() {
    // The stone in atari dies either way, so leaving it is not the mistake.
    for rows in ["", "..O/.O#/..O/"] {
        let found = explain(&board(rows), ["G7 G5", "F6"]);
        assert_eq!(found, (None, "The reviewer would play F6.".into()));
    }
}
