//! Whole endings, with cycles and proofs, under every kind of rules.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::config::Config;
use crate::go::Color::{Black, White};
use crate::go::{Ko, Point, Position, Rules, Size};
use crate::scoring::Status;
use crate::search::AvoidMoves;
use crate::tactics::solver::{Effort, solve};

const RULES: &str = "chinese japanese korean aga new-zealand tromp-taylor ing cgos aga-button \
    stone-scoring ancient-territory koSIMPLEscoreAREA koSITUATIONALscoreTERRITORYtaxNONE";

const HURRIED: &str = "playouts = 300\nresign = false";

/// The two groups in the corner have an eye each, and the kos at A6 and C9.
const DOUBLE_KO: &str = "
    . X . X O . O X .
    X X X O O O O X .
    O X O O X X X X .
    . O O X X . . . .
    O O X X . X X X X
    X X X X X X O O O
    O O O O O O O . .
    . . . . . . . . .
    . . . . . . . . .";
/// The two groups in the middle have no liberties but in the three kos, and Black's is in atari.
const TRIPLE_KO: &str = "
    . O X O . O X .
    O O X X O O X X
    . O X . X O X .
    O O X X O O X X
    . O X O . O X .";
/// A seki in which Black can play A6, lose two stones to C6, and take one back at B6.
const SENDING_TWO: &str = "
    . X . X . X O .
    O O X X X X O O
    . O X O O O O .
    O O O X X X O O
    X X X X . X O .
    . X . X X X O O";

fn all_rules() -> impl Iterator<Item = Rules> + Clone {
    RULES.split_whitespace().map(|name| name.parse().unwrap())
}

fn engine(settings: &str) -> Engine {
    let settings = format!("threads = 1\nseed = 1\nmemory = 16\n{settings}");
    Engine::new(Config::from_toml(&settings).unwrap()).unwrap()
}

fn drawn(diagram: &str, rules: Rules, komi: f32) -> Game {
    let mut game = Game::from_diagram(diagram, Black);
    game.set_rules(rules);
    game.set_komi(komi).unwrap();
    game
}

/// Plays the engine against an opponent who takes the first legal point of `script`, or else
/// passes, until the game `is_done` or has 14 moves.
fn against_script(
    game: &mut Game,
    engine: &mut Engine,
    own: Color,
    script: impl Fn(&Game) -> Vec<Point>,
    is_done: impl Fn(&Game) -> bool,
) {
    while !is_done(game) && game.moves().len() < 14 {
        let color = game.to_move();
        let mv = if color == own {
            let Decision::Move(mv) = engine.best_move(game, own).unwrap() else { unreachable!() };
            mv
        } else {
            let mut stones = script(game).into_iter().map(Move::Play);
            stones.find(|&mv| game.is_legal(color, mv)).unwrap_or(Move::Pass)
        };
        game.play(color, mv).unwrap();
    }
}

/// The points at which the player to move captures, the largest capture first.
fn captures(game: &Game) -> Vec<Point> {
    let color = game.to_move();
    let taken = |&point: &Point| game.position().clone().place(color, point)[!color as usize];
    let mut points: Vec<_> = game.size().points().collect();
    points.retain(|point| game.stone(*point).is_none() && taken(point) > 0);
    points.sort_by_key(|point| std::cmp::Reverse(taken(point)));
    points
}

#[test]
fn a_group_is_kept_against_an_opponent_who_goes_round_for_ever() {
    let cases = [
        (DOUBLE_KO, White, "B5", None, 6.5),
        (TRIPLE_KO, Black, "C3", None, 0.5),
        (TRIPLE_KO, White, "F3", None, 0.5),
        (SENDING_TWO, White, "B5", Some("A6"), 6.5),
    ];
    let mut engine = engine(HURRIED);
    for (diagram, own, stone, throw_in, komi) in cases {
        // Under superko, the triple ko is lost for the player who would close the circle.
        let can_hold = |rules: &Rules| rules.ko() == Ko::Simple || stone != "F3";
        for rules in all_rules().filter(can_hold) {
            let (mut game, stone) = (drawn(diagram, rules, komi), stone.parse().unwrap());
            let throw_in = throw_in.map(|vertex| vertex.parse().unwrap());
            let script = |game: &Game| captures(game).into_iter().chain(throw_in).collect();
            // The opponent has play resumed after two passes, where the rules allow it.
            let last_pass = if rules.removes_dead_stones() { 3 } else { 2 };
            let is_done = |game: &Game| game.passes() >= last_pass || game.has_no_result();
            against_script(&mut game, &mut engine, own, script, is_done);
            let holds = |(position, _): (&Position, _)| position.at(stone) == Some(own);
            assert!(game.history().all(holds), "{stone}, {rules}: {:?}", game.moves());
        }
    }
}

#[test]
fn a_triple_ko_ends_with_no_result_unless_the_rules_are_unknown() {
    let japanese = "japanese".parse().unwrap();
    for (settings, repeats) in [("unknown_rules = false", true), ("unknown_rules = true", false)] {
        let mut engine = engine(&format!("{HURRIED}\n{settings}"));
        let mut game = drawn(TRIPLE_KO, japanese, 0.5);
        let is_done = |game: &Game| game.has_no_result() || game.moves().len() == 12;
        against_script(&mut game, &mut engine, White, captures, is_done);
        assert_eq!(game.has_no_result(), repeats, "{:?}", game.moves());
    }
}

#[test]
fn a_finished_and_lost_game_is_not_stalled_by_a_cycle() {
    let mut engine = engine(HURRIED);
    for diagram in [DOUBLE_KO, SENDING_TWO] {
        for rules in all_rules().filter(|rules| rules.ko() == Ko::Simple) {
            let mut game = drawn(diagram, rules, 6.5);
            let answers_atari = |game: &Game| {
                let position = game.position();
                let in_atari = |(color, stone)| {
                    color == White && position.is_in_atari(stone) && position.chain(stone).len() > 2
                };
                if position.stones().any(in_atari) { captures(game) } else { Vec::new() }
            };
            against_script(&mut game, &mut engine, Black, answers_atari, |game| game.passes() >= 2);
            assert!(game.passes() >= 2 && !game.has_no_result(), "{rules}: {:?}", game.moves());
        }
    }
}

/// Random moves that fill no eye. Captures are preferred, which makes for kos and cycles.
fn random_game(rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Game {
    let &(width, height) = [(3, 3), (4, 3), (4, 4), (5, 4), (5, 5)].choose(rng).unwrap();
    let mut game = Game::new(Size::new(width, height).unwrap());
    game.set_rules(rules);
    game.set_komi(rng.random_range(-4..8) as f32 + 0.5).unwrap();
    for _ in 0..rng.random_range(width * height * 3 / 4..width * height * 2) {
        let (color, mut points) = (game.to_move(), Vec::from_iter(game.size().points()));
        points.shuffle(rng);
        points.retain(|&at| game.size().neighbors(at).any(|near| game.stone(near) != Some(color)));
        let first = if rng.random_bool(0.5) { captures(&game) } else { Vec::new() };
        if !first.into_iter().chain(points).any(|at| game.play(color, Move::Play(at)).is_ok()) {
            break;
        }
        if game.ko_point(!color).is_some() && rng.random_bool(0.5) {
            break;
        }
    }
    game
}

#[test]
fn a_proof_that_is_played_out_is_the_count_and_no_game_that_the_count_wins_is_resigned() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut engine = engine("playouts = 150\nsolver_nodes = 3000");
    let (mut played_out, mut resigned, mut kos) = (0, 0, 0);
    for rules in all_rules().cycle().take(130) {
        let (mut game, mut promised, mut has_resigned) = (random_game(rules, rng), None, false);
        let story = |game: &Game| {
            let moves: String =
                game.moves().iter().map(|it| format!(" {} {}", it.0, it.1)).collect();
            format!("{rules}, {}, komi {}:{moves}", game.size(), game.komi())
        };
        while game.passes() < 2 && !game.has_no_result() && game.moves().len() < 120 {
            let color = game.to_move();
            kos += usize::from(game.ko_point(color).is_some());
            let decision = engine.best_move(&game, color).unwrap();
            if decision == Decision::Resign {
                assert_ne!(engine.judge(&game).score().winner(), Some(color), "{}", story(&game));
                has_resigned = true;
            }
            // A proof that fails with the engine's full effort would take half a second.
            let effort = Effort { open_points: 12, nodes: 3000, is_interrupted: &|| false };
            let is_easy = promised.is_some() || solve(&game, color, effort).is_some();
            let proof = if is_easy { engine.solve(&game, color) } else { None };
            if let Some((proof, promised)) = proof.zip(promised) {
                assert_eq!(proof.score, promised, "{}", story(&game));
            }
            promised = proof.map(|proof| proof.score);
            let mv = match (proof, decision) {
                (Some(proof), _) => proof.mv,
                (None, Decision::Move(mv)) => mv,
                (None, Decision::Resign) => break,
            };
            game.play(color, mv).unwrap();
        }
        resigned += usize::from(has_resigned);
        if let Some(promised) = promised {
            assert_eq!(engine.judge(&game).score(), promised, "{}", story(&game));
            played_out += 1;
        }
    }
    println!("{played_out} proofs played out, {resigned} resignations, {kos} kos taken");
    assert!(played_out >= 60 && resigned >= 40 && kos >= 20);
}

#[test]
fn a_stone_in_the_eye_of_a_seki_is_captured_before_the_end() {
    let diagram = "
        . . . O X . . . .
        . . . O X . . . .
        . . . O X . . . .
        . . . O X . . . .
        . . . O X . . . .
        . . . O X . . . .
        O O O O X X X X X
        O X X X O O O O O
        O X . X . O . X O";
    let game = drawn(diagram, "japanese".parse().unwrap(), 5.5).then("pass");
    let mut engine = engine("playouts = 3000");
    assert_eq!(engine.judge(&game).chains(Status::Dead).count(), 0);
    assert_eq!(engine.best_move(&game, White).unwrap().to_string(), "G1");
    assert_eq!(engine.judge(&game.then("G1")).score().to_string(), "W+0.5");
}

#[test]
fn a_weak_level_never_fills_a_liberty_of_its_own_seki() {
    let diagram = "
        . . X O . . .
        . . X . O . .
        . . X X O . .
        . . X O O . .
        X X X O O O O
        O O O X X X O
        . O . X . X O";
    let game = drawn(diagram, "chinese".parse().unwrap(), 0.5);
    for level in 1..=3 {
        let mut engine = engine(&format!("level = {level}"));
        for seed in 1..=20 {
            engine.set("seed", &seed.to_string()).unwrap();
            let decision = engine.best_move(&game, White).unwrap().to_string();
            assert_ne!(decision, "C1", "level {level}, seed {seed}");
        }
    }
}

#[test]
fn under_unknown_rules_white_does_not_count_on_being_paid_for_the_handicap() {
    let mut game = Game::new(Size::new(8, 5).unwrap());
    game.set_komi(0.5).unwrap();
    let wall = |column: usize| (0..5).map(move |row| Point::at(column, row));
    game.place_handicap(&wall(3).collect::<Vec<_>>()).unwrap();
    let counts = [Black, White].map(|own| {
        let engine = engine("unknown_rules = true");
        engine.with_assumed_rules(&game, own).komi_with_compensation()
    });
    assert_eq!(counts, [5.5, 0.5]);
}

#[test]
fn no_lots_are_drawn_on_a_board_that_was_set_up_or_among_allowed_moves() {
    let empty = Game::new(Size::square(9).unwrap());
    let mut set_up = empty.clone();
    set_up.set_up(&[(Point::at(0, 0), Some(White))], Black);
    let bans = [AvoidMoves { color: Black, moves: vec![Move::Play(Point::at(4, 4))], depth: 1 }];
    let mut engine = engine("playouts = 200\nvariety = 0.5");
    for (game, bans, varies) in
        [(&empty, &[][..], true), (&set_up, &[], false), (&empty, &bans, false)]
    {
        let strays = (1..=12).any(|seed| {
            engine.set("seed", &seed.to_string()).unwrap();
            let turn = MoveRequest { bans, ..MoveRequest::plain(game, Black) };
            let (decision, analysis) = engine.decide(turn, &mut Watch::default()).unwrap();
            let stones = analysis.unwrap().candidates;
            decision != Decision::Move(most_promising(&stones[0], stones.iter()).mv)
        });
        assert_eq!(strays, varies);
    }
}

#[test]
fn a_better_rate_makes_up_for_fewer_visits_but_not_for_very_few() {
    let stone = |visits, rate| Candidate {
        mv: Move::Pass,
        visits,
        prior: 0.1,
        rate: Some(rate),
        outlook: None,
        variation: Vec::new(),
    };
    let chosen = |rival| {
        let stones = [stone(800, 0.5), rival];
        most_promising(&stones[0], stones.iter()).visits
    };
    let rivals = [stone(400, 0.55), stone(400, 0.53), stone(90, 0.9), stone(800, 0.5)];
    assert_eq!(rivals.map(chosen), [400, 800, 800, 800]);
}

#[test]
fn a_tricky_player_spends_its_playouts_exactly_and_reports_no_wishful_figures() {
    let mut game = Game::new(Size::square(9).unwrap()).then("E5 E3 D3 D4");
    for komi in [-10.5, 30.5] {
        game.set_komi(komi).unwrap();
        let [balanced, tricky] = ["balanced", "tricky"].map(|style| {
            let mut engine = engine(&format!("playouts = 2000\nstyle = '{style}'"));
            let turn = MoveRequest { needs_analysis: true, ..MoveRequest::plain(&game, Black) };
            let (decision, analysis) = engine.decide(turn, &mut Watch::default()).unwrap();
            let analysis = analysis.unwrap();
            assert_eq!(decision, Decision::Move(analysis.candidates[0].mv));
            assert_eq!(analysis.playouts, 2000);
            analysis.outlook.unwrap().win_rate
        });
        assert!((tricky - balanced).abs() < 0.1, "{komi}: {tricky}, {balanced}");
    }
}
