//! Searches that run while input arrives: analysis, interrupts and pondering.

use crate::common::{FINISHED, Live, QUICK, check, field, setup};

/// No search with these flags ends by itself.
const ENDLESS: &str = "--threads 2 --playouts 1000000000000";

fn candidates(line: &str) -> Vec<&str> {
    line.split("info ").skip(1).map(str::trim).collect()
}

/// The first line of a new analysis whose best move has this many visits.
fn analysis(engine: &mut Live, command: &str, visits: u32) -> String {
    engine.send(command);
    assert_eq!(engine.line(), "=");
    let line = std::iter::repeat_with(|| engine.line())
        .find(|line| field::<u32>(line, "visits") >= visits);
    engine.send("");
    engine.response();
    line.unwrap()
}

#[test]
fn the_header_comes_at_once_and_leela_zeros_figures_are_whole() {
    let mut engine = Live::start("--threads 1 --playouts 10");
    engine.ask("boardsize 9\nkomi 100\nplay b E5");
    engine.send("5 lz-analyze 100000000");
    assert_eq!(engine.line(), "=5");
    engine.send("");
    assert!(engine.response().is_empty());

    let line = analysis(&mut engine, "lz-analyze 1", 300);
    for (order, candidate) in candidates(&line).into_iter().enumerate() {
        let [win_rate, prior, bound] =
            ["winrate", "prior", "lcb"].map(|key| field::<u32>(candidate, key));
        assert!(
            (8000..=10_000).contains(&win_rate) && prior <= 10_000 && bound < win_rate,
            "{candidate}"
        );
        assert_eq!(field::<usize>(candidate, "order"), order);
    }
}

#[test]
fn any_line_ends_an_analysis_and_is_then_answered() {
    let mut engine = Live::start(ENDLESS);
    for (line, answer) in [("7 name", "=7 mokumado"), ("# remark\nnonsense", "? unknown command")] {
        engine.send("kata-analyze 1");
        assert!(engine.line() == "=" && engine.line().starts_with("info move "));
        engine.send(line);
        assert!(engine.response().iter().all(|line| line.starts_with("info move ")));
        assert_eq!(engine.response(), [answer]);
    }
}

#[test]
fn a_streamed_move_runs_on_and_is_the_move_of_genmove() {
    let flags = "--threads 1 --playouts 3000 --seed 1";
    let mv = Live::start(flags).ask("boardsize 9\ngenmove b");
    let mut engine = Live::start(flags);
    engine.ask("boardsize 9");
    engine.send("kata-genmove_analyze b rootInfo true ownership true\nprotocol_version");
    let [header, info, play] = &engine.response()[..] else { panic!() };
    assert_eq!((&**header, play), ("=", &format!("play {mv}")));
    assert_eq!(field::<u32>(info.split_once("rootInfo").unwrap().1, "visits"), 3000);
    assert_eq!(engine.response(), ["= 2"]);
    engine.send(&format!("play w {mv}"));
    assert_eq!(engine.response(), ["? illegal move"]);
    // With this stone Black's life is beyond doubt, so the pass needs no search.
    let settled = format!("{}play b A4\n", setup(FINISHED));
    assert_eq!(
        engine.ask(&format!("{settled}komi -1\nplay w pass\nlz-genmove_analyze b 100000")),
        "play pass"
    );
}

#[test]
fn katagos_figures_have_points_and_no_candidate_is_an_outlier() {
    let mut engine = Live::start("--threads 1 --seed 1");
    engine.ask("boardsize 9\nkomi 60\nplay b C3\nplay w G7");
    let line = analysis(&mut engine, "kata-analyze B 5", 1500);
    assert!(candidates(&line).len() > 1 && !line.contains("  "), "{line}");
    for candidate in candidates(&line) {
        for key in ["winrate", "scoreLead", "scoreMean", "scoreStdev", "prior", "lcb"] {
            assert!(field::<String>(candidate, key).contains('.'), "{candidate}");
        }
        assert!(
            field::<u32>(candidate, "visits") >= 10 && field::<f32>(candidate, "scoreLead") < -10.0
        );
        let variation = candidate.split_once(" pv ").unwrap().1;
        assert!(variation.starts_with(&field::<String>(candidate, "move")));
        assert!(variation.split(' ').all(|vertex| vertex.parse::<mokumado::Move>().is_ok()));
    }
    assert!(field::<f32>(&line, "winrate") < 0.2, "the window's rate would be higher: {line}");
    assert_eq!(
        candidates(&analysis(&mut engine, "kata-analyze interval 1 maxmoves 1", 1)).len(),
        1
    );
    assert_eq!(
        candidates(&analysis(&mut engine, "kata-analyze interval 1 minmoves 60", 1)).len(),
        60
    );
}

#[test]
fn ownership_is_the_movers_in_a_stream_and_blacks_in_gogui() {
    let mut engine = Live::start("--threads 1 --seed 1");
    engine.ask(&setup(". . O . O .\nO O O O O O\nX X X X X X\n. X . X . ."));
    let signs = |values: &str| -> Vec<bool> {
        values.split_whitespace().map(|value| value.parse::<f32>().unwrap() > 0.0).collect()
    };
    let top_then_bottom = |top: bool| [[top; 12], [!top; 12]].concat();
    let line = analysis(&mut engine, "kata-analyze w 1 ownership true", 100);
    assert_eq!(signs(line.split_once(" ownership ").unwrap().1), top_then_bottom(true));
    assert_eq!(signs(&engine.ask("play b pass\nmokumado-ownership")), top_then_bottom(false));
}

#[test]
fn allow_and_avoid_hold_to_their_depth_and_no_longer() {
    let mut engine = Live::start("--threads 1 --playouts 100 --seed 1");
    engine.ask("boardsize 7");
    let line =
        analysis(&mut engine, "lz-analyze 1 allow b A1,A2 1 avoid b A2 1 allow w G7,G6 4", 2000);
    assert_eq!(candidates(&line).len(), 1);
    let variation: Vec<_> = line.split_once(" pv ").unwrap().1.split(' ').collect();
    assert!(
        variation[0] == "A1" && variation[1].starts_with('G') && !variation[2].starts_with('A'),
        "{line}"
    );
    assert_ne!(engine.ask("genmove b"), "A1");
    assert!(engine.ask("lz-genmove_analyze w allow w G1 1").ends_with("play G1"));
    check(QUICK, "lz-analyze avoid b Z9 1 -> ? syntax error: Z9 is off the 19x19 board");
}

#[test]
fn an_interrupt_ends_the_command_before_it_and_no_other() {
    let mut engine = Live::start(ENDLESS);
    engine.send("genmove b\nname\n# interrupt");
    assert!(engine.response()[0][2..].parse::<mokumado::Point>().is_ok());
    assert_eq!(engine.response(), ["= mokumado"]);
    engine.ask("mokumado-set playouts 321");
    engine.send("# interrupt");
    engine.ask("genmove w");
    engine.logged(" 321 new playouts");
}

/// The visits of the best move. A move is listed only once it has some, so this may look again.
fn most_visits(engine: &mut Live) -> u32 {
    let mut reports = std::iter::repeat_with(|| engine.ask("mokumado-scores"));
    field(&reports.find(|report| report.contains(" visits ")).unwrap(), "visits")
}

#[test]
fn pondering_grows_the_tree_until_the_game_is_over() {
    // A look at the tree adds 10 playouts, so a move gains more visits only by pondering. Between
    // two looks a second engine searches, which leaves the first one time to ponder.
    let mut other = Live::start("--threads 1 --playouts 300");
    let mut ponders = |engine: &mut Live| {
        let before = most_visits(engine);
        other.ask("reg_genmove b");
        most_visits(engine) > before + 10
    };
    let mut engine = Live::start("--threads 1 --playouts 10 --ponder");
    engine.ask("boardsize 9\ngenmove b\ntime_left b 9000 0");
    assert!((0..100).any(|_| ponders(&mut engine)));
    engine.ask("kgs-game_over");
    assert!(!(0..3).any(|_| ponders(&mut engine)));
}

#[test]
fn quit_or_the_end_of_input_ends_pondering_and_analysis() {
    for (command, quits) in
        [("genmove b", true), ("genmove b", false), ("lz-analyze 1", true), ("lz-analyze 1", false)]
    {
        let mut engine = Live::start("--playouts 10 --ponder");
        engine.send(command);
        assert!(engine.line().starts_with('='));
        if quits {
            engine.send("9 quit");
            engine.response();
            assert_eq!(engine.response(), ["=9 "]);
        } else {
            drop(engine.child.stdin.take());
        }
        assert!(engine.ends(), "{command}");
    }
}
