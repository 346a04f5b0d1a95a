//! Finished games with outside answers, from `MOKUMADO_DATA`. Each test prints its figures.
//! CI leaves out those whose names begin with `slow`.

use std::collections::BTreeSet;
use std::time::Instant;

use super::{Turn, dead_stones, engine, set_half_point_komi};
use crate::labelled::{LabelledGame, labelled_games};
use mokumado::{Color, Decision, Game, Move, Point, Rules, Size, Verdict};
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

fn has_right_dead_stones(record: &Value, verdict: &Verdict) -> bool {
    let ours = BTreeSet::from_iter(dead_stones(verdict));
    (&ours ^ &points(&record["dead"])).is_subset(&points(&record["unsure"]))
}

/// The verdicts on the finished games by one seed. It checks that nearly all are right.
fn verdicts(seed: u64) -> Vec<(Value, Verdict)> {
    let (engine, mut slowest, mut open) = (engine(0), 0f64, (0, 0));
    let mut finished = Vec::new();
    for record in records("endings") {
        let (mut game, start) = (game(&record), Instant::now());
        game.set_rules(Rules::Chinese);
        let verdict = engine.judge_with_seed(&game, seed);
        slowest = slowest.max(start.elapsed().as_secs_f64());
        match record["open"] == true {
            true => {
                open = (open.0 + usize::from(has_right_dead_stones(&record, &verdict)), open.1 + 1)
            }
            false => finished.push((record, verdict)),
        }
    }
    let ids = |is_listed: fn(&Value, &Verdict) -> bool| -> Vec<String> {
        finished.iter().filter(|it| is_listed(&it.0, &it.1)).map(|it| parsed(&it.0["id"])).collect()
    };
    let wrong = ids(|record, verdict| !has_right_dead_stones(record, verdict));
    let unfinished = ids(|_, verdict| verdict.is_estimate());
    println!(
        "seed {seed}: of {} finished games, wrong {wrong:?} and unfinished {unfinished:?}; \
         right in {open:?} open ones; the slowest took {slowest:.2} s",
        finished.len()
    );
    assert!(finished.len() == 117 && wrong.len() <= 2 && unfinished.len() <= 3);
    finished
}

#[test]
#[ignore = "needs MOKUMADO_DATA"]
fn finished_games_get_the_right_dead_stones_and_are_not_called_unfinished() {
    verdicts(0);
}

#[test]
#[ignore = "needs MOKUMADO_DATA"]
fn slow_verdicts_hold_when_the_seed_changes() {
    let by_seed: Vec<_> = (0..4).into_par_iter().map(verdicts).collect();
    let scores =
        |index: usize| Vec::from_iter(by_seed.iter().map(|it| it[index].1.score().to_string()));
    let changes = |&index: &usize| scores(index).iter().any(|it| *it != scores(index)[0]);
    let changing: Vec<_> =
        (0..117).filter(changes).map(|it| (&by_seed[0][it].0["id"], scores(it))).collect();
    println!("changing with the seed: {changing:?}");
    assert!(changing.len() <= 1);
}

#[test]
#[ignore = "needs MOKUMADO_DATA"]
fn slow_verdicts_are_the_same_however_the_board_is_turned() {
    records("endings").par_iter().enumerate().for_each(|(index, record)| {
        let (engine, game) = (engine(0), game(record));
        let verdict = engine.judge(&Turn(0).board(&game));
        for turn in (1..8).map(|turn| Turn(turn + 8 * ((index + turn) % 2))) {
            let turned = engine.judge(&turn.board(&game));
            let dead = turn.points(&dead_stones(&verdict), game.size());
            let lead = turned.score().points_for(turn.color(Color::Black));
            assert_eq!(
                (dead_stones(&turned), lead, turned.is_estimate()),
                (dead, verdict.score().points_for(Color::Black), verdict.is_estimate()),
                "{} {turn:?}",
                record["id"]
            );
        }
    });
}

#[test]
#[ignore = "needs MOKUMADO_DATA"]
fn slow_games_that_are_cut_short_are_estimated_within_25_points() {
    let (engine, mut errors) = (engine(0), Vec::new());
    for LabelledGame { mut game, nodes } in labelled_games(19) {
        for cut in [120, 60, 30, 8] {
            while game.moves().len() > cut {
                game.undo();
            }
            let label = nodes[cut].split_once("XS[").unwrap().1.split_once(']').unwrap().0;
            let verdict = engine.judge(&game);
            assert!(verdict.is_estimate(), "game {} at move {cut}", errors.len() / 4 + 1);
            errors.push(
                (verdict.score().points_for(Color::Black) - label.parse::<f32>().unwrap()).abs(),
            );
        }
    }
    errors.sort_by(f32::total_cmp);
    let (near, all) = (errors.iter().filter(|&&error| error <= 25.0).count(), errors.len());
    println!(
        "{near} of {all} within 25 points; median {}, largest {:?}",
        errors[all / 2],
        &errors[all - 8..]
    );
    assert!(100 * near >= 98 * all);
}

/// The games are under Japanese rules, where dame are worth nothing and so cannot change the count.
#[test]
#[ignore = "needs MOKUMADO_DATA"]
fn slow_the_analysis_after_one_pass_names_the_winner_of_the_count() {
    let flips = |(index, (name, mut game, _)): (usize, Finished)| {
        let (mut engine, winner) = (engine(1000), [Color::Black, Color::White][index % 2]);
        game.set_rules(Rules::Japanese);
        while game.moves().last().is_some_and(|(_, mv)| *mv == Move::Pass) {
            game.undo();
        }
        let dead = dead_stones(&engine.judge(&game));
        set_half_point_komi(&mut game, &dead, winner);
        game.play(winner, Move::Pass).unwrap();
        let analysis = engine.analyze(&game, !winner).unwrap().into_forecast();
        let (outlook, mv) = (analysis.outlook.unwrap(), analysis.candidates[0].mv);
        (outlook.win_rate > 0.5).then(|| format!("{name}: {} {mv}, {:.1}", !winner, outlook.lead))
    };
    let flipped: Vec<_> =
        games_that_people_finished().into_par_iter().enumerate().filter_map(flips).collect();
    println!("the loser is expected to win {} of 100: {flipped:#?}", flipped.len());
    // A few of these games hold a real weakness, which an analysis should show.
    assert!(flipped.len() <= 5);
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
        game.is_over().then_some((game, dead))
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
    set_half_point_komi(&mut game, dead, own);
    let territory = game.territory(dead);
    for turn in 0.. {
        let candidates = invader.analyze(&game, !own).unwrap().candidates;
        let is_inside =
            |mv: &Move| mv.point().is_some_and(|point| territory.contains(&(point, own)));
        let invasion = candidates.iter().map(|candidate| candidate.mv).find(is_inside);
        let theirs = invasion.filter(|_| turn < invasions).unwrap_or(Move::Pass);
        game.play(!own, theirs).unwrap();
        if game.is_over() {
            break;
        }
        let Decision::Move(ours) = engine.best_move(&game, own).unwrap() else { break };
        game.play(own, ours).unwrap();
        if game.is_over() {
            break;
        }
    }
    // The labels hold for the stones of the record. An invader is dead only if the engine agrees.
    let judged = dead_stones(&engine.judge(&game));
    let is_dead = |&point: &Point| match game.stone(point) {
        stone if stone == start.stone(point) => dead.contains(&point),
        Some(color) => {
            judged.contains(&point) || color == own && territory.contains(&(point, !own))
        }
        None => false,
    };
    let score = game.score(&game.size().points().filter(is_dead).collect::<Vec<_>>());
    if game.is_over() && score.winner() == Some(own) {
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
fn slow_half_a_point_is_kept_against_passes_and_against_invasions() {
    let games = games_that_a_network_finished();
    assert!([0, 6].map(|invasions| leads_lost(&games, invasions)).concat().is_empty());
}

/// People leave weaknesses that a real invasion can use, so these games have no invader.
#[test]
#[ignore = "needs MOKUMADO_DATA"]
fn slow_half_a_point_is_kept_in_games_that_people_finished() {
    assert!(leads_lost(&games_that_people_finished(), 0).is_empty());
}
