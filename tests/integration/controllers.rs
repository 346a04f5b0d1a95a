//! What clients and servers send beyond the plain standard, where engines are known to fail them.

use std::fs;

use crate::common::{FINISHED, Live, QUICK, check, complaint, mokumado, responses, setup};

/// The new playouts and the chosen move's visits in the search behind the last move.
fn effort(engine: &Live) -> (u64, u64) {
    let line = engine.logged("new playouts");
    let before =
        |text: &str| line.split_once(text).unwrap().0.rsplit(' ').next().unwrap().parse().unwrap();
    (before(" new playouts"), before(" visits"))
}

#[test]
fn a_burst_of_commands_is_answered_in_order() {
    let pair = |n: usize| format!("{} play b D4\n{} undo\n", 2 * n, 2 * n + 1);
    let expected: Vec<_> = (0..2000).map(|id| format!("={id}")).collect();
    assert_eq!(responses(QUICK, (0..1000).map(pair).collect::<String>()), expected);
}

#[test]
fn vertices_and_sizes() {
    let dialogue = "
        play B PASS
        play black g9
        play w Z25 -> ? illegal move
        boardsize 25
        play w Z25
        play b G9
        boardsize 26 -> ? unacceptable size
        play w G9 -> ? illegal move
        boardsize 9 13
        play b J13
        play w K1 -> ? illegal move
        rectangular_boardsize 13 9
        play b N9
        play w A10 -> ? illegal move";
    check(QUICK, dialogue);
}

#[test]
fn komi_rules_and_clocks_outlast_a_new_board() {
    let mut engine = Live::start("--threads 1 --playouts 200 --seed 1");
    engine.ask("komi 6.5\nkgs-rules japanese\ntime_settings 9000 0 0\ntime_left b 0 0\ngenmove b");
    engine.ask("boardsize 9\nclear_board");
    assert!(engine.ask("showboard").ends_with("komi 6.5, japanese rules."));
    engine.ask("genmove b");
    assert_eq!(effort(&engine).0, 200);
    // With the settings lost, `0 0` would mean no clock. With them it means no time.
    engine.ask("time_left w 0 0\ngenmove w");
    assert_eq!(effort(&engine).0, 0);
}

#[test]
fn any_komi_counts_and_a_draw_is_0() {
    let dialogue = "
        komi 0
        final_score -> = 0
        komi 7
        final_score -> = W+7
        komi -99
        komi nan -> ? syntax error: 'nan' is not a finite number
        final_score -> = B+99
        komi 6.75
        final_score -> = W+6.75";
    check(QUICK, &format!("{}{dialogue}", setup(FINISHED)));
}

#[test]
fn a_colour_may_move_twice_running() {
    let board =
        responses(QUICK, "boardsize 9\nplay w E5\nplay w E3\ngenmove w\ngenmove w\nshowboard\n")
            .remove(5);
    assert_eq!(board.split("Black").next().unwrap().matches('O').count(), 4);
}

#[test]
fn a_handicap_is_paid_however_it_comes_but_a_diagram_is_not() {
    let wall = |color: &str, column: &str, between: &str| -> String {
        (1..=5).map(|row| format!("play {color} {column}{row}\n{between}")).collect()
    };
    let (plays, command) = (wall("b", "C", ""), "set_free_handicap C1 C2 C3 C4 C5\n");
    let (in_turn, at_once) = (wall("w", "D", "play b pass\n"), wall("w", "D", ""));
    let cases = [
        ("chinese", &*plays, &in_turn, "= W+5.5"),
        ("chinese", command, &in_turn, "= W+5.5"),
        ("aga", &plays, &in_turn, "= W+4.5"),
        ("nz", &plays, &in_turn, "= W+0.5"),
        ("chinese", &plays, &at_once, "= W+0.5"),
        ("chinese", command, &at_once, "= W+0.5"),
    ];
    for (rules, black, white, score) in cases {
        let input =
            format!("boardsize 6 5\nkomi 0.5\nkata-set-rules {rules}\n{black}{white}final_score\n");
        assert_eq!(responses(QUICK, input.clone()).pop().unwrap(), score, "{input}");
    }
}

#[test]
fn a_referee_is_trusted_as_far_as_legality_says() {
    let cases = [
        (". O X .\nX X . .\n. . . .", "play w A3", 1),
        (". X . .\nX . . .\n. . . .", "play w A3", 2),
        (". X O .\nX O . O\n. X O .", "play b C2\nplay w B2", 2),
        (". X O .\nX O . O\n. X O .", "play b C2\nplay w pass\nplay b pass\nplay w B2", 1),
        (". X . .\nX . . .\n. . . .", "play w B3", 3),
    ];
    for (diagram, moves, taken_from) in cases {
        for (level, legality) in ["strict", "tolerant", "lenient"].into_iter().enumerate() {
            let input =
                format!("mokumado-set legality {legality}\n{}{moves}\ngenmove b\n", setup(diagram));
            let [.., played, reply] = &responses(QUICK, input)[..] else { panic!() };
            assert_eq!(
                played,
                if level >= taken_from { "=" } else { "? illegal move" },
                "{legality}: {moves}"
            );
            assert!(reply.starts_with("= "));
        }
    }
}

#[test]
fn a_period_without_stones_lifts_the_clock() {
    let mut engine = Live::start("--threads 1 --playouts 200 --seed 1");
    engine.ask("time_settings 1 0 0\ntime_left b 0 0\ntime_settings 0 1 0\ngenmove b");
    assert_eq!(effort(&engine).0, 200);
}

#[test]
fn without_time_left_the_engine_runs_its_own_clock() {
    // Each move is charged a minute of lag, so the sixth has no time left.
    let mut engine = Live::start("--threads 1 --playouts 100 --set lag=60");
    engine.ask(&format!(
        "boardsize 9\ntime_settings 300 0 0\n{}",
        "genmove b\ntime_settings 300 0 0\n".repeat(5)
    ));
    engine.ask("genmove b");
    engine.logged("B is out of time");
}

#[test]
fn every_form_of_clock_is_taken_and_keeps_the_tree() {
    let mut engine = Live::start("--threads 1 --playouts 500 --seed 1 --set variety=0");
    engine.ask("boardsize 9");
    let settings = [
        "time_settings -5 1000 1",
        "kgs-time_settings byoyomi 60 1000 3",
        "kata-time_settings fischer-capped 6000.5 10 9000 -1",
        "kata-time_settings fischer 6000 0.5",
        "kgs-time_settings canadian 0 3000 10",
        "kgs-time_settings absolute 6000",
        "kgs-time_settings none",
    ];
    let mut visits = 0;
    for setting in settings {
        engine.ask(&format!("{setting}\nkgs-rules chinese\ntime_left w -1.5 -1\ntime_left b 5999.5 0\ngenmove b\nundo"));
        let (playouts, now) = effort(&engine);
        assert_eq!(playouts, 500, "{setting}");
        visits = now;
    }
    assert!(visits > 500, "{visits}");
    assert!(engine.ask("kata-list_time_settings").contains("fischer-capped"));
    engine.send("kgs-time_settings hourglass 5");
    assert!(engine.line().starts_with("? syntax error: 'hourglass 5' is not a clock"));
}

#[test]
fn a_sequence_is_played_whole_or_not_at_all() {
    let dialogue = "
        gogui-play_sequence B D4 W PASS B E4 W D4 -> ? illegal move
        gogui-play_sequence B D4 W -> ? syntax error: gogui-play_sequence takes [COLOR VERTEX]...
        undo -> ? cannot undo
        gogui-play_sequence B D4 W PASS B E4
        gg-undo 4 -> ? cannot undo
        gogui-setup B A1 -> ? board not empty
        gg-undo 3
        gogui-setup B A1 W A1 -> ? bad vertex list: A1 is given twice or off the 19x19 board
        gogui-setup B A1 W D4
        gogui-setup_player W
        play b D4 -> ? illegal move
        undo -> ? cannot undo";
    check(QUICK, dialogue);
}

#[test]
fn the_board_outlasts_game_over_and_rules_come_in_any_spelling() {
    let dialogue = r#"
        play b D4
        kgs-game_over
        play w D4 -> ? illegal move
        kgs-rules japanese x y
        mokumado-get rules -> = japanese
        kgs-rules new_zealand
        kata-get-rules -> = {"friendlyPassOk":true,"hasButton":false,"ko":"SITUATIONAL","scoring":"AREA","suicide":true,"tax":"NONE","whiteHandicapBonus":"0"}
        kata-set-rules Tromp Taylor
        mokumado-get rules -> = tromp-taylor
        kata-set-rules {"score": "TERRITORY", "ko": "SIMPLE", "suicide": false}
        mokumado-get rules -> = japanese
        kata-set-rules {"hasButton": 3} -> ? syntax error: the rules' hasButton is one of false, true, not '3'"#;
    check(QUICK, dialogue);
}

#[test]
fn good_moves_are_drawn_at_random_in_the_opening_and_only_there() {
    let departures = |variety: &str, moves: &str| {
        let mut engine =
            Live::start(&format!("--threads 1 --playouts 1000 --set variety={variety}"));
        let departs = |seed: &u32| {
            let report = engine.ask(&format!("mokumado-set seed {seed}\nboardsize 9\ngogui-play_sequence {moves}\nlz-genmove_analyze w"));
            !report.ends_with(&format!("play {}", crate::common::field::<String>(&report, "move")))
        };
        (0..12).filter(departs).count()
    };
    assert!(departures("0.2", "b G6") > 1);
    assert_eq!([departures("0", "b G6"), departures("0.2", "b G6 w C4 b E3 w D7 b F8")], [0, 0]);
}

#[cfg(target_os = "linux")]
#[test]
fn memory_stays_within_the_cap_over_many_games() {
    let mut engine =
        Live::start("--threads 2 --playouts 2000 --memory 2 --set expand_after=1 --ponder");
    let mut peak_after = |games: usize| -> u64 {
        engine.ask(
            &"boardsize 7\ntime_left b 604800 0\ngenmove b\ngenmove w\nfinal_score\n".repeat(games),
        );
        let status = fs::read_to_string(format!("/proc/{}/status", engine.child.id())).unwrap();
        status.split("RssAnon:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    };
    let (early, late) = (peak_after(3), peak_after(25));
    assert!(late < early + 4096 && late < 64 << 10, "{early} kB, then {late} kB");
}

#[test]
fn it_starts_anywhere_without_a_banner_and_lizzie_can_rename_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = mokumado(&["--playouts", "0"]);
    let run =
        command.current_dir(folder.path()).write_stdin("version\ngenmove b\n").assert().stderr("");
    let output = String::from_utf8(run.get_output().stdout.clone()).unwrap();
    let version = output.lines().next().unwrap().strip_prefix("= ").unwrap();
    assert_eq!(version.split('.').filter(|part| part.parse::<u32>().is_ok()).count(), 3);
    check(
        &["--set", "name=KataGo dialect", "--set", "version=0.17.0"],
        "name -> = KataGo dialect\nversion -> = 0.17.0",
    );
    assert!(complaint(&["--set", "name=a\n\nb"]).contains("a line of text"));
}

#[test]
fn every_entry_of_the_analyze_menu_answers_in_its_type() {
    let mut engine = Live::start("--threads 1 --playouts 3000 --set live_graphics=true");
    engine.ask(&setup(FINISHED));
    for entry in engine.ask("gogui-analyze_commands").lines() {
        let [kind, _, command] = entry.split('/').collect::<Vec<_>>()[..] else {
            panic!("{entry}")
        };
        let point = if command.contains("life") { "A3" } else { "A1" };
        let answer = engine.ask(&command.replace("%m", "W").replace("%p", point));
        let all_start = |starts: &[&str]| {
            answer.lines().all(|line| starts.iter().any(|start| line.starts_with(start)))
        };
        let fits = match kind {
            _ if command.contains("explain") => answer.contains("A1"),
            _ if command.contains("life") => answer.starts_with("dead\nattack "),
            _ if command.contains("evaluate") => {
                all_start(&["INFLUENCE A1 ", "TEXT Black's lead "])
            }
            "dboard" => answer.lines().map(|row| row.split(' ').count()).eq([6; 5]),
            "gfx" => !answer.is_empty() && all_start(&["LABEL ", "COLOR #", "VAR W ", "TEXT "]),
            "param" => answer.contains("[bool] ponder 0") && all_start(&["[bool] ", "[string] "]),
            "plist" => answer.split_whitespace().all(|vertex| vertex == "A3"),
            "hstring" => all_start(&["root ", "window ", "move ", "outcome "]),
            "hpstring" => answer.lines().count() == 3 && all_start(&["B ", "W "]),
            _ if command == "final_score" => answer == "W+7.5",
            _ => answer == "unknown" || answer.starts_with("W+7.5 "),
        };
        assert!(fits, "{entry}: {answer}");
    }
    engine.ask("mokumado-parameters resign 0");
    assert_eq!(engine.ask("mokumado-get resign"), "false");
    assert!(engine.ask("cputime").parse::<f64>().unwrap() > 0.0);

    engine.send("lz-analyze");
    engine.logged("INFLUENCE A1 ");
    engine.logged("VAR B ");
    engine.send("");
    engine.logged("gogui-gfx: CLEAR");
}

#[test]
fn the_chat_gives_the_win_rate_and_the_score() {
    let mut engine = Live::start("--threads 1 --playouts 500 --seed 1 --set chat=malkovich");
    let mv = engine.ask("boardsize 9\nkomi -60\ngenmove b");
    let line = engine.logged("MALKOVICH:Visits ");
    assert!(
        crate::common::field::<f32>(&line, "ScoreLead") > 30.0
            && line.contains(&format!(" PV {mv}")),
        "{line}"
    );
    assert!(crate::common::field::<f32>(&line.replace('%', ""), "Winrate") > 80.0, "{line}");
}

#[test]
fn a_transcript_can_be_played_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("log.gtp");
    let input = "1 boardsize 5\ngenmove b\nnonsense\nlz-genmove_analyze w\nshowboard\n";
    let answers = responses(&[QUICK, &["--transcript", path.to_str().unwrap()]].concat(), input);
    let transcript = fs::read_to_string(&path).unwrap();
    assert!(
        transcript.contains(" ? unknown command\n") && transcript.contains(&answers[1]),
        "{transcript}"
    );
    assert_eq!(responses(QUICK, transcript), answers);
    assert!(complaint(&["--transcript", "absent/log"]).contains("absent/log: "));
}

#[test]
fn each_game_played_is_saved_once_with_its_result() {
    let folder = tempfile::tempdir().unwrap();
    let finished = format!("{}komi -0.5\nplay w pass\ngenmove b\n", setup(FINISHED));
    let disputed = "undo\nundo\nplay w F3\nplay b pass\nplay w pass\n";
    let resigned = format!("{}komi 50\ngenmove b\n", setup(FINISHED));
    let input =
        format!("{finished}{disputed}{resigned}boardsize 9\nplay b E5\nboardsize 9 7\ngenmove b\n");
    let games = folder.path().join("games");
    responses(
        &[QUICK, &["--save-games", games.to_str().unwrap(), "--set", "name=a]b"]].concat(),
        input,
    );
    let mut paths: Vec<_> =
        fs::read_dir(games).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let records: Vec<_> = paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    assert_eq!(records.len(), 3);
    for (record, expected) in records.iter().zip([r"PB[a\]b]RE[B+0.5]", "RE[W+R]", "RE[?]"]) {
        assert!(record.contains(expected), "{record}");
    }
    assert!(records[0].ends_with(";W[fc];B[];W[])\n"), "{}", records[0]);
    check(
        QUICK,
        &format!("loadsgf {}\nplay w J7\nplay b A8 -> ? illegal move", paths[2].display()),
    );
}
