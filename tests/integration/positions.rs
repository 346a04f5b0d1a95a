//! Finished games with outside answers, from `MOKUMADO_DATA`. Each test prints its figures.

use std::collections::BTreeSet;
use std::time::Instant;

use crate::labelled::{LabelledGame, labelled_games};
use mokumado::{Color, Config, Decision, Engine, Game, Move, Point, Rules, Size, Status};
use rayon::prelude::*;
use serde_json::Value;

fn records(name: &str) -> Vec<Value> {
    let text =
        std::fs::read_to_string(crate::common::data(&format!("positions/{name}.jsonl"))).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn parsed<T: std::str::FromStr<Err: std::fmt::Debug>>(value: &Value) -> T {
    value.as_str().unwrap().parse().unwrap()
}

fn points(list: &Value) -> BTreeSet<Point> {
    list.as_array().into_iter().flatten().map(parsed).collect()
}

fn game(record: &Value) -> Game {
    let side = |key: &str| record["size"].as_u64().or(record[key].as_u64()).unwrap() as usize;
    let mut game = Game::new(Size::new(side("width"), side("height")).unwrap());
    game.set_komi(record["komi"].as_f64().unwrap() as f32).unwrap();
    game.set_rules(Rules::Japanese);
    let [black, white] = ["black", "white"].map(|key| Vec::from_iter(points(&record[key])));
    if black.len() > 1 && record["handicap"] == black.len() && white.is_empty() {
        game.place_handicap(&black).unwrap();
    } else {
        for (color, stones) in [(Color::Black, black), (Color::White, white)] {
            stones.into_iter().for_each(|stone| game.play(color, Move::Play(stone)).unwrap());
        }
    }
    for turn in record["moves"].as_array().unwrap() {
        game.play(parsed(&turn[0]), parsed(&turn[1])).unwrap();
    }
    game.set_rules(parsed(&record["rules"]));
    game
}

fn engine(playouts: u32) -> Engine {
    let settings = format!("threads = 1\nseed = 1\nmemory = 64\nplayouts = {playouts}");
    Engine::new(Config::from_toml(&settings).unwrap()).unwrap()
}

fn dead_stones(engine: &Engine, game: &Game) -> BTreeSet<Point> {
    engine.judge(game).chains(Status::Dead).flatten().copied().collect()
}

#[test]
#[ignore = "needs MOKUMADO_DATA"]
fn dead_stones_are_exactly_right_in_95_percent_of_finished_games() {
    let (engine, mut slowest) = (engine(0), 0f64);
    let mut right = [(0, 0); 2];
    for record in records("endings") {
        let mut game = game(&record);
        game.set_rules(Rules::Chinese);
        let start = Instant::now();
        let ours = dead_stones(&engine, &game);
        slowest = slowest.max(start.elapsed().as_secs_f64());
        let is_right = (&ours ^ &points(&record["dead"])).is_subset(&points(&record["unsure"]));
        let tally = &mut right[usize::from(record["open"] == true)];
        *tally = (tally.0 + usize::from(is_right), tally.1 + 1);
        if !is_right {
            println!("wrong: {}", record["id"]);
        }
    }
    println!(
        "right: {:?} finished, {:?} open; the slowest took {slowest:.2} s",
        right[0], right[1]
    );
    assert!(100 * right[0].0 >= 95 * right[0].1);
}

/// The shape studies of goscorer that are counted otherwise here: three of large eyes nearly filled
/// with dead stones, and two of false eyes beside open space.
const DIFFERING: &str = "false_eyes_chain_loose_eye_2 three_point_false_eye_cycle \
    various_eyefillings2 various_eyefillings2b various_eyefillings2c";

#[test]
#[ignore = "needs MOKUMADO_DATA"]
fn counts_agree_once_the_dead_stones_are_given() {
    let differs = |record: &Value| {
        let (game, dead) = (game(record), Vec::from_iter(points(&record["dead"])));
        let ours: BTreeSet<_> = game.territory(&dead).into_iter().map(|(point, _)| point).collect();
        let theirs = &points(&record["black_territory"]) | &points(&record["white_territory"]);
        game.score(&dead).to_string() != record["result"] || ours != theirs
    };
    let differing = records("scoring").into_iter().filter(differs);
    let expected = DIFFERING.split_whitespace();
    assert_eq!(
        differing.map(|record| parsed(&record["id"])).collect::<BTreeSet<String>>(),
        expected.map(|name| format!("goscorer-{name}")).collect()
    );
}

/// A game that has ended, and its dead stones.
type Finished = (String, Game, Vec<Point>);

fn games_that_people_finished() -> Vec<Finished> {
    let closed = records("endings").into_iter().filter(|record| record["open"] != true).take(100);
    closed
        .map(|record| {
            (parsed(&record["id"]), game(&record), Vec::from_iter(points(&record["dead"])))
        })
        .collect()
}

/// Games that a network played to two passes. Its last ownership labels the dead stones.
fn games_that_a_network_finished() -> Vec<Finished> {
    let finish = |side: usize, LabelledGame { game, nodes }| {
        let labels =
            crate::labelled::ownership(nodes.iter().rfind(|node| node.contains("XO["))?, side);
        let is_black = |point: Point| labels[point.row() * side + point.column()] > 0.0;
        let is_dead = |&point: &Point| {
            game.stone(point).is_some_and(|color| (color == Color::Black) != is_black(point))
        };
        let dead = game.size().points().filter(is_dead).collect();
        is_over(&game).then_some((game, dead))
    };
    let of_size = |(side, count)| {
        let named = |(index, labelled)| {
            finish(side, labelled)
                .map(|(game, dead)| (format!("valid-{side} game {index}"), game, dead))
        };
        (1..).zip(labelled_games(side)).filter_map(named).take(count).collect::<Vec<_>>()
    };
    [(9, 52), (13, 24), (19, 24)].into_iter().flat_map(of_size).collect()
}

fn is_over(game: &Game) -> bool {
    matches!(game.moves(), [.., (_, Move::Pass), (_, Move::Pass)])
}

/// How a game ends if the engine leads it by half a point, and the opponent plays up to
/// `invasions` stones inside its territory, each where the prior likes it best, and then passes.
fn lead_kept(
    (name, game, dead): &Finished,
    rules: Rules,
    own: Color,
    invasions: usize,
) -> Result<(), String> {
    let (mut game, mut engine, mut invader) = (game.clone(), engine(2000), engine(0));
    game.set_rules(rules);
    while game.moves().last().is_some_and(|(_, mv)| *mv == Move::Pass) {
        game.undo();
    }
    let start = game.clone();
    let surplus = game.score(dead).points_for(own) - 0.5;
    game.set_komi(game.komi() + if own == Color::Black { surplus } else { -surplus }).unwrap();
    let territory = game.territory(dead);
    for turn in 0.. {
        let candidates = invader.analyze(&game, !own).unwrap().candidates;
        let is_inside =
            |mv: &Move| mv.point().is_some_and(|point| territory.contains(&(point, own)));
        let invasion = candidates.iter().map(|candidate| candidate.mv).find(is_inside);
        let theirs = invasion.filter(|_| turn < invasions).unwrap_or(Move::Pass);
        game.play(!own, theirs).unwrap();
        if is_over(&game) {
            break;
        }
        let Decision::Move(ours) = engine.best_move(&game, own).unwrap() else { break };
        game.play(own, ours).unwrap();
        if is_over(&game) {
            break;
        }
    }
    // The labels hold for the stones of the record. An invader is dead only if the engine agrees.
    let judged = dead_stones(&engine, &game);
    let is_dead = |&point: &Point| match game.stone(point) {
        stone if stone == start.stone(point) => dead.contains(&point),
        Some(color) => {
            judged.contains(&point) || color == own && territory.contains(&(point, !own))
        }
        None => false,
    };
    let score = game.score(&game.size().points().filter(is_dead).collect::<Vec<_>>());
    if is_over(&game) && score.winner() == Some(own) {
        return Ok(());
    }
    let moves =
        game.moves()[start.moves().len()..].iter().map(|(color, mv)| format!(" {color} {mv}"));
    Err(format!("{name} as {own}, {rules}, {score}:{}", moves.collect::<String>()))
}

/// Half of the games are under Chinese rules and half under Japanese, with each colour in turn.
fn leads_lost(games: &[Finished], invasions: usize) -> Vec<String> {
    assert_eq!(games.len(), 100);
    let play = |(index, finished)| {
        let rules = [Rules::Chinese, Rules::Japanese][index % 2];
        lead_kept(finished, rules, [Color::Black, Color::White][index / 2 % 2], invasions).err()
    };
    let lost: Vec<_> = games.par_iter().enumerate().filter_map(play).collect();
    println!(
        "against {invasions} invading stones, lost {} of 100\n{}",
        lost.len(),
        lost.join("\n")
    );
    lost
}

#[test]
#[ignore = "needs MOKUMADO_DATA"]
fn half_a_point_is_kept_against_passes_and_against_invasions() {
    let games = games_that_a_network_finished();
    assert!([0, 6].map(|invasions| leads_lost(&games, invasions)).concat().is_empty());
}

/// People leave weaknesses that a real invasion can use, so these games have no invader.
#[test]
#[ignore = "needs MOKUMADO_DATA"]
fn half_a_point_is_kept_in_games_that_people_finished() {
    assert!(leads_lost(&games_that_people_finished(), 0).is_empty());
}
