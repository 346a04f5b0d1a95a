//! Capturing races against exhaustive search: the reader's answers, and the search's.

mod exhaustive;
mod generator;

use generator::{COLORS, LabelledRace, points, races};
use mokumado::{Color, Config, Engine, Game, Point, Race, RaceResult, Record, Size};

#[test]
fn the_reader_agrees_with_exhaustive_search_or_says_that_it_does_not_know() {
    let (mut asked, mut known, mut wrong) = (0, 0, Vec::new());
    for labelled in races(1, 7..=10).take(150) {
        let found = Race::all(&labelled.game(COLORS[0]));
        let race = found
            .iter()
            .find(|it| it.black == sorted(&labelled, 0) && it.white == sorted(&labelled, 1));
        asked += 2;
        let Some(race) = race else { continue };
        for (first, reading) in [race.black_first, race.white_first].into_iter().enumerate() {
            let loser = match reading.result {
                RaceResult::Won { winner, .. } => Some(1 - winner as usize),
                RaceResult::BothLive => None,
                _ => continue,
            };
            known += 1;
            let shape = labelled.shape;
            let next =
                exhaustive::bits(shape.window).find(|&bit| points(bit).next() == reading.next);
            let after =
                next.map_or(shape.stones, |bit| shape.play(shape.stones, first, bit).unwrap().0);
            // After the move that it names, or a pass if it names none, the result has to stand.
            let stands = loser == Some(first)
                || exhaustive::Shape { stones: after, ..shape }
                    .loser(1 - first)
                    .is_none_or(|it| it == loser);
            if loser != labelled.losers[first] || !stands {
                wrong.push(format!(
                    "{}{} first: {reading:?} {:?}",
                    labelled.diagram(),
                    COLORS[first],
                    labelled.losers
                ));
            }
        }
    }
    assert!(
        wrong.is_empty(),
        "{} wrong:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(8)].join("\n\n")
    );
    assert!(known * 10 >= asked * 8, "it knows only {known} of {asked}");
}

fn sorted(race: &LabelledRace, side: usize) -> Vec<Point> {
    let mut stones = race.chain(side);
    stones.sort();
    stones
}

/// A game from rows of `X`, `O` and `.`, the top row first.
fn drawn(diagram: &str, to_move: Color) -> Game {
    let rows: Vec<Vec<_>> =
        diagram.trim().lines().rev().map(|row| row.split_whitespace().collect()).collect();
    let mut game = Game::new(Size::new(rows[0].len(), rows.len()).unwrap());
    let mut stones = Vec::new();
    for (row, marks) in rows.iter().enumerate() {
        for (column, mark) in "ABCDEFGHJKLMN".chars().zip(marks) {
            let color = ["X", "O"].iter().position(|it| it == mark).map(|side| COLORS[side]);
            stones.push((point(&format!("{column}{}", row + 1)), color));
        }
    }
    game.place_stones(&stones, to_move).unwrap();
    game
}

fn point(vertex: &str) -> Point {
    vertex.parse().unwrap()
}

fn engine(settings: &str) -> Engine {
    Engine::new(Config::from_toml(&format!("threads = 1\nmemory = 16\n{settings}")).unwrap())
        .unwrap()
}

/// White's four-point eye and the two shared liberties make six against five.
const BIG_EYE: &str = "
    . X . X . X O . O . O
    X X X X X X O O O O O
    X X X X X X O O O O O
    O O O O O O X . . . .
    O . X O O . X X X X X
    O . . O O . X X X X .";

/// Each has an eye, and they share a liberty. Three outside liberties each change nothing.
const SEKI: &str = "
    . X . X . X O . O . O
    X X X X X X O O O O O
    . . . X X X O O . . .
    O O O O O O X X X X X
    . O O O O . X X X X .";

#[test]
fn a_race_is_reported_with_its_lead_and_the_liberty_to_fill_next() {
    let [race] = &Race::all(&drawn(SEKI, Color::Black))[..] else { panic!("one race") };
    for reading in [race.black_first, race.white_first] {
        assert_eq!((reading.result, reading.next), (RaceResult::BothLive, None));
    }
    let ahead = SEKI.replace(". . . X X X O O . . .", ". . . X X X O O O O .");
    let [race] = &Race::all(&drawn(&ahead, Color::Black))[..] else { panic!("one race") };
    let white_wins = |lead| RaceResult::Won { winner: Color::White, lead: Some(lead) };
    assert_eq!((race.white_first.result, race.black_first.result), (white_wins(1), white_wins(0)));
    let close = SEKI.replace(". . . X X X O O . . .", ". . X X X X O O O O .");
    let [race] = &Race::all(&drawn(&close, Color::Black))[..] else { panic!("one race") };
    assert_eq!(
        (race.white_first.result, race.white_first.next),
        (white_wins(0), Some(point("L3")))
    );
    assert_eq!(race.black_first.result, RaceResult::BothLive);
}

#[test]
fn the_search_and_the_static_evaluation_give_a_race_to_the_side_that_wins_it() {
    let cases = [("a big eye", BIG_EYE, [-1.0, -1.0]), ("a seki", SEKI, [-1.0, 1.0])];
    for (case, diagram, owners) in cases {
        let game = drawn(diagram, Color::Black);
        let mut engine = engine("seed = 1\nplayouts = 1500");
        let searched = engine.analyze(&game, Color::Black).unwrap().ownership;
        for ownership in [searched, engine.evaluate(&game, Color::Black).ownership] {
            for (vertex, owner) in ["A2", "G2"].into_iter().zip(owners) {
                let found = ownership.iter().find(|it| it.0 == point(vertex)).unwrap().1;
                assert!(found * owner > 0.5, "{case}: {vertex} is {found}");
            }
        }
    }
}

#[test]
fn from_level_three_up_a_level_answers_in_a_straight_four_and_counts_a_race() {
    let straight_four = "(;SZ[9]KM[6.5]RU[Japanese]AB[ea][eb][ec][ed][ee][ef][ff][gf][hf][hg][ah][bh][ch]\
        [dh][eh][fh][hh][ai][fi][hi]AW[da][db][dc][dd][de][df][ag][bg][cg][dg][eg][fg][gg][gh][gi];W[ci])";
    let straight_four = Record::from_bytes(straight_four.as_bytes()).unwrap().game;
    let race = drawn(&SEKI.replace(". . . X X X O O . . .", ". X X X X X O O O . ."), Color::Black);
    for (game, answer) in [(straight_four, "D1"), (race, "A3")] {
        for (level, seed) in (3..=7).flat_map(|level| (0..4).map(move |seed| (level, seed))) {
            let mut engine = engine(&format!("level = {level}\nseed = {seed}"));
            let played = engine.best_move(&game, Color::Black).unwrap();
            assert_eq!(played.to_string(), answer, "level {level}, seed {seed}");
        }
    }
}
