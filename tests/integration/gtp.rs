//! The real binary, spoken to over GTP.

use std::time::Duration;

use crate::common::{BINARY, FINISHED, QUICK, check, mokumado, responses, setup};
use mokumado::{Config, Engine, Game, Size, serve_gtp};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn lines_are_cleaned_and_ids_echoed() {
    let input = b"\xef\xbb\xbfname\r\n\n  # remark\n\t7 protocol_version # why\n13 nonsense\nna\x00me\n\xff\xfe\nname";
    let expected = [
        "= mokumado",
        "=7 2",
        "?13 unknown command",
        "= mokumado",
        "? unknown command",
        "= mokumado",
    ];
    assert_eq!(responses(&[], input), expected);
    assert_eq!(responses(&["gtp"], "quit\nname\n"), ["="]);
}

#[test]
fn a_line_past_the_limit_is_refused_and_the_next_is_read() {
    let long = "x".repeat(2 << 20);
    let expected = ["?5 line is longer than the limit of 1048576 bytes", "= 2", "= mokumado"];
    assert_eq!(
        responses(&[], format!("5 name {long}\nprotocol_version #{long}\nname\n")),
        expected
    );
}

#[test]
fn every_listed_command_is_known_and_understood() {
    let listed = responses(&[], "list_commands\n").remove(0);
    let names: Vec<_> = listed[2..].lines().collect();
    assert!(names.len() > 40 && !listed.contains(" \n") && !listed.contains("gogui-rules"));
    assert!(["analyze", "genmove_analyze", "kgs-chat"].iter().all(|name| !names.contains(name)));
    for name in names {
        // `final_score` would remark on an empty board.
        let board = if name == "final_score" {
            crate::common::setup(crate::common::FINISHED)
        } else {
            String::new()
        };
        let answers = responses(QUICK, format!("{board}known_command {name}\n{name}\n"));
        let answers = &answers[answers.len() - 2..];
        assert_eq!(answers[0], "= true");
        assert!(
            !answers[1].contains("unknown command") && !answers[1].contains("no arguments"),
            "{name}"
        );
    }
}

#[test]
fn a_bad_command_names_its_fault_and_changes_nothing() {
    let faults = "
        play b D4 -> ? illegal move
        play b K10 -> ? illegal move
        play b I5 -> ? syntax error: 'I5' is not a vertex (use A1 to Z25, without I)
        play red A1 -> ? syntax error: 'red' is not a colour (use black or white)
        play b -> ? syntax error: play takes COLOR VERTEX
        boardsize 26 -> ? unacceptable size
        boardsize 1 -> ? unacceptable size
        boardsize nine -> ? syntax error: 'nine' is not a whole number in range
        komi nan -> ? syntax error: 'nan' is not a finite number
        komi 1e300 -> ? syntax error: komi must be a finite number, not inf
        fixed_handicap 2 -> ? board not empty
        final_status_list grim -> ? syntax error: 'grim' is not alive, dead or seki
        mokumado-set playout 5 -> ? unknown setting 'playout' (the nearest is 'playouts')
        mokumado-set memory 0 -> ? memory must be a whole number from 1 to 32000, not '0'
        known_command analyze -> = false";
    check(QUICK, &format!("boardsize 9\nplay w D4\n{faults}"));
    let commands: String =
        faults.lines().flat_map(|line| [line.split(" -> ").next().unwrap(), "\n"]).collect();
    let missing_files = "loadsgf absent.sgf\nmokumado-set weights absent\n";
    let answers = responses(
        QUICK,
        format!(
            "boardsize 9\nplay w D4\nshowboard\n{commands}{missing_files}mokumado-get weights\nshowboard\n"
        ),
    );
    let [.., no_game, no_weights, weights, board] = &answers[..] else { panic!() };
    assert!(
        no_game.starts_with("? cannot load file: absent.sgf: ")
            && no_weights.starts_with("? absent: ")
    );
    assert_eq!((&**weights, board), ("= embedded", &answers[2]));
}

#[test]
fn handicaps_are_placed_once_and_cannot_be_undone() {
    let dialogue = "
        fixed_handicap 10 -> ? invalid number of stones
        fixed_handicap 3 -> = D4 Q16 D16
        undo -> ? cannot undo
        place_free_handicap 2 -> ? board not empty
        boardsize 5
        set_free_handicap A1 A1 -> ? bad vertex list: A1 is given twice
        set_free_handicap A1 F1 -> ? bad vertex list: F1 is off the 5x5 board
        set_free_handicap A1 -> ? bad vertex list: give 2 to 24 stones
        place_free_handicap 25 -> ? invalid number of stones
        set_free_handicap B2 d4
        play w B2 -> ? illegal move";
    check(QUICK, dialogue);
    for (side, count) in [(19, 13), (9, 80), (4, 2)] {
        let answer =
            responses(QUICK, format!("boardsize {side}\nplace_free_handicap {count}\n")).remove(1);
        assert_eq!(
            answer.split(' ').skip(1).collect::<std::collections::HashSet<_>>().len(),
            count
        );
    }
}

#[test]
fn undo_restores_the_board_and_the_ko() {
    let ko = setup(". X O .\nX O . O\n. X O .");
    let dialogue = "
        play b C2
        play w B2 -> ? illegal move
        play w D1
        play b A1
        play w B2
        undo
        undo
        undo
        play w B2 -> ? illegal move";
    check(QUICK, &format!("{ko}{dialogue}"));
    let board = "= \n   A B C D\n 3 . X O . 3\n 2 X O . O 2\n 1 . X O . 1\n   A B C D\n\
                 Black (X) has captured 0, White (O) 0. B to move, komi 7.5, chinese rules.";
    assert_eq!(responses(QUICK, format!("{ko}play b C2\nundo\nshowboard\n")).pop().unwrap(), board);
}

#[test]
fn a_finished_game_is_counted_under_the_rules_in_force() {
    let dialogue = "
        komi 0
        final_status_list dead -> = A3
        final_status_list seki
        final_score -> = 0
        mokumado-set rules Japanese
        mokumado-get rules -> = japanese
        final_score -> = B+1
        mokumado-set rules tromp taylor
        final_status_list dead
        final_score -> = W+9";
    check(QUICK, &format!("{}{dialogue}", setup(FINISHED)));
}

#[test]
fn loadsgf_replays_up_to_a_move_and_its_moves_can_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my game.sgf");
    std::fs::write(&path, "(;SZ[5]KM[2]AB[aa];W[bb];B[cc];W[dd])").unwrap();
    let path = path.display();
    let dialogue = format!(
        "loadsgf {path} 3
        play w C3 -> ? illegal move
        undo
        undo
        undo -> ? cannot undo
        play w A5 -> ? illegal move
        loadsgf {path} 1
        undo -> ? cannot undo
        play w A5 -> ? illegal move
        loadsgf \"{path}\" 9999
        play b D2 -> ? illegal move"
    );
    check(QUICK, &dialogue);
    assert!(
        responses(QUICK, format!("loadsgf {path}\nshowboard\n"))[1].contains("B to move, komi 2,")
    );
}

#[test]
fn a_seed_repeats_games_and_without_one_they_differ() {
    let game = format!("boardsize 9\n{}", "genmove b\ngenmove w\n".repeat(5));
    let twice = responses(QUICK, game.repeat(2));
    assert_eq!(twice[..11], twice[11..]);
    assert_eq!(twice[..11], responses(QUICK, game.clone()));
    assert_ne!(responses(&QUICK[..4], game.clone()), responses(&QUICK[..4], game));

    let answers = responses(
        QUICK,
        "boardsize 9\ngenmove b\nshowboard\nreg_genmove w\nreg_genmove w\nshowboard\n",
    );
    assert_eq!((&answers[2], &answers[3]), (&answers[5], &answers[4]));
}

#[test]
fn the_first_limit_met_ends_the_search() {
    let playouts_made = |flags: &[&str], commands: &str| -> u64 {
        let input = format!("boardsize 9\n{commands}genmove b\n");
        let log =
            mokumado(flags).env("RUST_LOG", "info").write_stdin(input).output().unwrap().stderr;
        let log = String::from_utf8(log).unwrap();
        log.rsplit_once(" new playouts")
            .map_or(0, |(before, _)| before.rsplit(' ').next().unwrap().parse().unwrap())
    };
    let endless = ["--playouts", "1000000000"];
    assert_eq!(
        playouts_made(
            &["--playouts", "777", "--threads", "3"],
            "time_settings 9000 0 0\ngenmove w\n"
        ),
        777
    );
    assert!(playouts_made(&[&endless[..], &["--seconds", "0.05"]].concat(), "") < 1_000_000);
    assert!(playouts_made(&endless, "time_settings 9000 0 0\ntime_left b 1 0\n") < 1_000_000);
    assert_eq!(playouts_made(&endless, "time_settings 9000 30 1\ntime_left b 0 1\n"), 0);
}

#[test]
fn an_independent_client_plays_whole_games_on_many_boards() {
    for (width, height) in [(2, 2), (3, 7), (9, 9), (13, 11), (25, 2)] {
        let mut engine =
            gtp::controller::Engine::new(BINARY, &["--playouts", "100", "--no-resign"]);
        engine.start().unwrap();
        let mut ask = |command: &str| {
            engine.send(gtp::Command::new(command));
            // The client sleeps for a quarter of its timeout at a time, so it gets many short ones.
            let attempts = (0..10_000).map(|_| engine.wait_response(Duration::from_millis(8)));
            let response = attempts.flatten().next().unwrap();
            assert!(matches!(response, gtp::Response::Result(_)), "{command}");
            response.text()
        };
        let mut game = Game::new(Size::new(width, height).unwrap());
        ask(&format!("boardsize {width} {height}"));
        while !matches!(game.moves(), [.., (_, a), (_, b)] if a.point().or(b.point()).is_none()) {
            let mv = ask(&format!("genmove {}", game.to_move())).parse().unwrap();
            game.play(game.to_move(), mv).unwrap();
            assert!(game.moves().len() < 3 * width * height + 100, "the game does not end");
        }
        assert!(ask("final_score").starts_with(['B', 'W']));
        engine.send(gtp::Command::new("quit"));
    }
}

fn any_line() -> impl Strategy<Value = Vec<u8>> {
    let line = |pattern: &'static str| pattern.prop_map(String::into_bytes);
    prop_oneof![
        8 => line("(play [bw] ([A-E][1-5]|pass)|genmove [bw]|undo)"),
        2 => line("(reg_genmove [bw]|final_score|final_status_list (dead|seki)|showboard|clear_board)"),
        2 => line("(boardsize|fixed_handicap|place_free_handicap) -?[0-7]( [2-5])?"),
        2 => line("(komi|time_left [bw] -?[019]|time_settings -?[01] -?[01]) (-?[0-9]|0|1e38|-1e38|1e-40|4294967295)"),
        2 => line("mokumado-set (rules (cgos|nz|aga|jp)|window (draw|blend)|prior false|(rave|width|ucb|prior_games|window_shift_share) [01])"),
        2 => line("(kgs-genmove_cleanup|(lz|kata)-(genmove_)?analyze) [bw]( (avoid|allow) [bw] (A1|pass|B2,E5) [0-2]| ownership true| maxmoves 0| 0){0,3}"),
        1 => line("(gogui-setup|gogui-play_sequence)( [bw] ([A-E][1-5]|pass)){0,4}|gg-undo [0-3]|gogui-setup_player w"),
        1 => line("mokumado-(ownership|priors|best_moves|variation|set unknown_rules 1|set legality lenient)"),
        1 => line("kata-time_settings (absolute|byoyomi|canadian|fischer|fischer-capped)( (-1|0|2|1e300)){1,4}"),
        1 => proptest::collection::vec(11..=255u8, 0..20).prop_map(|noise| [b"x".to_vec(), noise].concat()),
    ]
}

proptest! {
    // `PROPTEST_CASES` plays further sequences.
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_sequence_of_commands_panics_or_goes_unanswered(lines in proptest::collection::vec(any_line(), 1..80)) {
        let config = Config::from_toml("playouts = 150\nthreads = 1\nseed = 1\nmemory = 1").unwrap();
        let input = [b"boardsize 4\n".to_vec(), lines.join(&b'\n')].concat();
        let mut output = Vec::new();
        serve_gtp(Engine::new(config).unwrap(), std::io::Cursor::new(input), &mut output).unwrap();
        let output = String::from_utf8(output).unwrap();
        let answers: Vec<_> = output.split_terminator("\n\n").skip(1).collect();
        prop_assert_eq!(answers.len(), lines.len());
        for (line, answer) in lines.iter().zip(answers) {
            prop_assert!(answer.starts_with('=') || !line.starts_with(b"genmove"), "{}", answer);
        }
    }
}
