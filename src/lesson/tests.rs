use super::*;
use crate::go::{Rules, Size};

/// Black has the left side, with a dead white stone in it, and White the right.
const FINISHED: &[u8] = b"(;SZ[6:5]KM[0.5]RU[Japanese]AB[ca][bb][cb][cc][bd][cd][ce]\
    AW[da][db][eb][dc][dd][ed][de];W[ac];B[];W[])";

fn config() -> Config {
    Config::from_toml("threads = 1\nplayouts = 200\nseed = 1\nmemory = 16").unwrap()
}

fn point(vertex: &str) -> Point {
    vertex.parse().unwrap()
}

#[test]
fn the_person_can_change_the_dead_stones_and_the_count_follows() {
    let mut lesson = Lesson::resume(FINISHED, usize::MAX, Color::Black, config()).unwrap();
    assert_eq!((lesson.phase(), lesson.dead_stones()), (Phase::Counting, vec![point("A3")]));
    assert_eq!(lesson.score().to_string(), "B+0.5");
    assert!(lesson.mark(point("A1"), true).is_err() && lesson.play(Move::Pass).is_err());

    lesson.mark(point("A3"), false).unwrap();
    lesson.accept_count().unwrap();
    assert_eq!((lesson.phase(), lesson.result()), (Phase::Over, Some("W+8.5")));
    assert!(lesson.to_sgf().contains("RE[W+8.5]"));
}

#[test]
fn playing_on_gives_the_turn_to_the_person_whoever_passed_first() {
    for (person, moves_left) in [(Color::Black, 1), (Color::White, 2)] {
        let mut lesson = Lesson::resume(FINISHED, usize::MAX, person, config()).unwrap();
        lesson.play_on().unwrap();
        assert_eq!(
            (lesson.phase(), lesson.game().moves().len()),
            (Phase::PersonToMove, moves_left)
        );
        assert!(lesson.dead_stones().is_empty() && lesson.to_sgf().contains("RE[?]"));
    }
}

#[test]
fn a_resignation_is_kept_in_the_record_and_can_be_undone() {
    let mut lesson =
        Lesson::new(Game::new(Size::square(5).unwrap()), Color::Black, config()).unwrap();
    lesson.play(Move::Play(point("C3"))).unwrap();
    lesson.resign();
    let mut lesson = Lesson::resume(lesson.to_sgf().as_bytes(), 1, Color::Black, config()).unwrap();
    assert_eq!(lesson.result(), Some("W+R"));
    assert!(lesson.undo() && lesson.phase() == Phase::EngineToMove);
    assert!(lesson.undo() && lesson.phase() == Phase::PersonToMove && !lesson.undo());
}

#[test]
fn a_win_suggests_a_harder_game_and_a_heavy_loss_an_easier_one() {
    let cases = [
        (Some(3), "B+0.5", Some(NextGame::Level(Some(4)))),
        (Some(10), "B+R", Some(NextGame::Level(None))),
        (None, "B+R", None),
        (Some(3), "W+5.5", None),
        (Some(3), "W+30.5", Some(NextGame::Level(Some(2)))),
        (None, "W+R", Some(NextGame::Level(Some(10)))),
        (Some(0), "W+R", Some(NextGame::Handicap(2))),
        (Some(3), "0", None),
    ];
    for (level, result, expected) in cases {
        let game = Game::new(Size::square(9).unwrap());
        let mut lesson = Lesson::new(game, Color::Black, Config { level, ..config() }).unwrap();
        lesson.result = Some(result.into());
        assert_eq!(lesson.next_game(), expected, "{result} at {level:?}");
    }
}

#[test]
fn the_engines_blunder_is_a_chance_and_its_good_move_is_not() {
    let record = include_str!("../../tests/fixtures/atari.sgf");
    for (first, expected) in [(";B[aa]", true), (";B[ee]", false)] {
        let record = record.replace(";B[aa]", first);
        let mut lesson = Lesson::resume(record.as_bytes(), 1, Color::White, config()).unwrap();
        assert_eq!(lesson.has_chance().unwrap(), expected, "{first}");
    }
}

#[test]
fn only_the_higher_levels_may_resign() {
    let resigns = |level| {
        let game = Game::new(Size::square(5).unwrap());
        let lesson = Lesson::new(game, Color::Black, Config { level, ..config() }).unwrap();
        lesson.engine.config().resign
    };
    assert_eq!([Some(1), Some(5), Some(6), None].map(resigns), [false, false, true, true]);
}

#[test]
fn a_triple_ko_ends_without_a_result() {
    let mut game = Game::from_diagram(
        ". X O . .
         X O . O .
         . X O . .
         . . . . .
         . X O . .
         X . X O .
         . X O . .
         . . . . .
         . X O . .
         X O . O .
         . X O . .",
        Color::Black,
    );
    game.set_rules(Rules::Japanese);
    let game = game.then("C10 B6 C2 B10 C6 B2 C10 B6 C2 B10 C6");
    let mut lesson = Lesson::new(game, Color::White, config()).unwrap();
    assert_eq!(lesson.phase(), Phase::PersonToMove);
    lesson.play(Move::Play(point("B2"))).unwrap();
    assert_eq!((lesson.phase(), lesson.result()), (Phase::Over, Some("Void")));
}
