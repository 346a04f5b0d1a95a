//! The library as an app uses it.

use std::time::Duration;

use mokumado::Color::{Black, White};
use mokumado::{
    Analysis, Clock, Config, Decision, Engine, Game, Move, PlayStyle, Point, Record, Rules, Score,
    Size,
};
use serde_json::json;

fn point(vertex: &str) -> Point {
    vertex.parse().unwrap()
}

fn empty() -> Game {
    Game::new(Size::square(9).unwrap())
}

fn config() -> Config {
    Config::default().with_threads(1).unwrap().with_memory(16).unwrap().with_seed(1)
}

fn visits(analysis: &Analysis) -> u64 {
    analysis.candidates.iter().map(|candidate| u64::from(candidate.visits)).sum()
}

#[test]
fn a_record_survives_writing_and_reading() {
    let mut game = Game::new(Size::new(9, 7).unwrap());
    game.set_rules(Rules::Aga);
    game.set_komi(-2.5).unwrap();
    game.place_stones(&[(point("A1"), Some(White)), (point("J7"), Some(Black))], White).unwrap();
    for moves in [0, 1] {
        let mut record = Record::new(game.clone());
        (record.black, record.comment) = ("本因坊]\\".into(), "Two\nlines".into());
        let read = Record::from_bytes(record.to_sgf().as_bytes()).unwrap();
        assert_eq!((&read.black, &read.comment), (&record.black, &record.comment));
        let terms =
            |it: &Game| (it.size(), it.rules(), it.komi(), it.to_move(), it.stone(point("A1")));
        assert_eq!((terms(&read.game), read.game.moves().len()), (terms(&game), moves));
        game.play(game.to_move(), "C3".parse().unwrap()).ok();
    }
}

#[test]
fn records_are_read_in_their_encoding_and_a_bad_game_spoils_no_other() {
    let shift_jis = b"(;CA[Shift_JIS]SZ[9]KM[6.5]PB[\x95\x5c];B[ee])(;SZ[99])(;SZ[5]KM[7])";
    let [first, second, third] = &Record::all_from_bytes(shift_jis)[..] else { panic!() };
    let (first, third) = (first.as_ref().unwrap(), third.as_ref().unwrap());
    assert_eq!((&*first.black, first.game.stone(point("E5"))), ("表", Some(Black)));
    assert_eq!((first.game.rules(), third.game.rules()), (Rules::Japanese, Rules::Chinese));
    assert!(second.as_ref().unwrap_err().to_string().contains("99"));
    assert!(Record::from_bytes_at(shift_jis, None, 0).unwrap().game.moves().is_empty());
    assert_eq!(Record::from_bytes_at(shift_jis, 3.try_into().ok(), 9).unwrap().game.komi(), 7.0);
    assert!(Record::from_bytes(b"no record").is_err());
    assert!(Record::all_from_bytes(b"no record")[0].is_err());
}

#[test]
fn a_bad_setup_is_refused_and_changes_nothing() {
    let mut game = empty();
    game.play(Black, "A1".parse().unwrap()).unwrap();
    for (stones, words) in [(["A2", "B1"], "A1 would have no liberty"), (["C3", "K1"], "K1 is off")]
    {
        let refusal = game.place_stones(&stones.map(|at| (point(at), Some(White))), Black);
        assert!(refusal.unwrap_err().to_string().contains(words));
        assert_eq!((game.moves().len(), game.stone(point(stones[0]))), (1, None));
    }
    assert!(game.place_standard_handicap(2).is_err());
    game.place_stones(&[(point("A1"), None)], Black).unwrap();
    game.place_standard_handicap(5).unwrap();
    assert_eq!((game.handicap(), game.to_move(), game.stone(point("E5"))), (5, White, Some(Black)));
}

#[test]
fn typed_settings_are_the_named_ones() {
    let typed = config().with_time(Duration::from_millis(250)).unwrap().with_resignation(false);
    let typed =
        typed.with_playouts(7).unwrap().with_level(Some(3)).unwrap().with_style(PlayStyle::Safe);
    let named = "threads=1\nmemory=16\nseed=1\nseconds=0.25\nresign=false\nplayouts=7\nlevel=3\nstyle='safe'";
    assert_eq!(typed, Config::from_toml(named).unwrap());
    assert_eq!(typed.with_level(None).unwrap().get("level").unwrap(), "full");
    assert!(config().with_level(Some(99)).unwrap_err().to_string().contains("level must be"));
}

#[test]
fn new_settings_take_effect_together_or_not_at_all() {
    let mut engine = Engine::new(config()).unwrap();
    let good = config().with_memory(2).unwrap().with_playouts(40).unwrap();
    let mut bad = good.clone();
    bad.set("weights", "no such file").unwrap();
    assert!(engine.set_config(bad).is_err() && *engine.config() == config());
    engine.set_config(good).unwrap();
    assert_eq!(engine.analyze(&empty(), Black).unwrap().playouts, 40);
}

#[test]
fn steps_add_up_until_the_position_changes_and_the_tree_is_kept() {
    let (mut engine, mut game) =
        (Engine::new(config().with_playouts(1).unwrap()).unwrap(), empty());
    let steps: Vec<_> = (0..8).map(|_| engine.analyze_step(&game, Black).unwrap()).collect();
    assert!(steps.is_sorted_by(|a, b| a.playouts < b.playouts));

    game.play(Black, steps[7].candidates[0].mv).unwrap();
    let next = engine.analyze_step(&game, White).unwrap();
    assert!(next.playouts == steps[0].playouts && visits(&next) > next.playouts);
    assert_eq!(visits(&engine.analyze(&game, White).unwrap()), visits(&next) + 1);

    engine.analyze_step(&game, White).unwrap();
    game.set_komi(80.5).unwrap();
    let changed = engine.analyze_step(&game, White).unwrap();
    assert!(visits(&changed) == steps[0].playouts && changed.outlook.unwrap().lead > 40.0);
}

#[test]
fn priors_put_a_capture_first_and_sum_to_one() {
    let mut game = empty();
    for vertex in ["D5", "E5", "F5", "A9", "E6", "A1"] {
        game.play(game.to_move(), vertex.parse().unwrap()).unwrap();
    }
    let priors = Engine::new(config()).unwrap().priors(&game, Black);
    assert_eq!(priors[0].0, Move::Play(point("E4")));
    assert!((priors.iter().map(|prior| prior.1).sum::<f32>() - 1.0).abs() < 1e-3);
}

#[test]
fn a_clock_counts_its_periods_and_an_empty_one_still_gets_a_move() {
    let second = Duration::from_secs(1);
    let mut clock = Clock::byoyomi(10 * second, 5 * second, 3);
    assert!(clock.spend(16 * second));
    assert_eq!(clock.left(), (5 * second, 2));
    clock.set_left(5 * second, 1);
    assert!(!clock.spend(6 * second));

    // Without the clock, this search would not end.
    let mut engine = Engine::new(config().with_playouts(1 << 39).unwrap()).unwrap();
    let none = Clock::fischer(Duration::ZERO, Duration::ZERO);
    let decision = engine.best_move_on_clock(&empty(), Black, &none).unwrap();
    assert!(matches!(decision, Decision::Move(Move::Play(_))));
}

#[test]
fn results_go_through_serde_in_the_games_own_notation() {
    let score = empty().score(&[]);
    let values = (Black, point("D4"), Move::Pass, empty().size(), Rules::NewZealand, score);
    let written = serde_json::to_value(values).unwrap();
    assert_eq!(written, json!(["B", "D4", "pass", "9x9", "new-zealand", -7.5]));
    assert_eq!(serde_json::from_value::<Score>(json!(-7.5)).unwrap(), score);

    let analysis = Engine::new(config()).unwrap().analyze_step(&empty(), Black).unwrap();
    let text = serde_json::to_string(&analysis).unwrap();
    let read: Analysis = serde_json::from_str(&text).unwrap();
    assert_eq!(
        (read.candidates[0].mv, &read.ownership),
        (analysis.candidates[0].mv, &analysis.ownership)
    );
}

#[test]
fn the_static_evaluation_is_near_the_count_of_a_finished_game_under_either_rules() {
    // Black has 41 points to 40, and one stone more. A7 and J3 are dead.
    let sgf = b"(;SZ[9]KM[2.5]AB[ea:ee][de:di][db][bb:bd][bf][bh][ai][ig]\
        AW[fa:ff][ef:ei][hb][gd][id][hf:hh][ac])";
    let mut game = Record::from_bytes(sgf).unwrap().game;
    let engine = Engine::new(config()).unwrap();
    for (rules, count) in [(Rules::Chinese, -1.5), (Rules::Japanese, -2.5)] {
        game.set_rules(rules);
        assert_eq!(game.score(&[point("A7"), point("J3")]).points_for(Black), count);
        for (color, sign) in [(Black, 1.0), (White, -1.0)] {
            let evaluation = engine.evaluate(&game, color);
            assert!((sign * evaluation.lead - count).abs() < 0.4, "{}", evaluation.lead);
            let dead = evaluation.ownership.iter().find(|it| it.0 == point("J3")).unwrap();
            assert!(sign * dead.1 < -0.75, "{dead:?}");
        }
    }
}
