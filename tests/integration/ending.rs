//! Passing, cleaning up and resigning.

use crate::common::{FINISHED, Live, QUICK, responses, setup};

const FLAGS: &str = "--threads 1 --playouts 1500 --seed 1";

/// Black lives on the left round two dead stones, and White on the right round one.
const DEAD_STONES: &str = "
    . . . X O . . . .
    . O . X O . O . .
    . O X X O O . X .
    X X X . X O O O O
    . . X . X O . . .
    . X . X X O . O .
    . . . X O O . . .";

/// The stones that Black plays before it passes, if White passes all the while.
fn stones_before_passing(engine: &mut Live, command: &str) -> Vec<String> {
    let turn = |_| engine.ask(&format!("play w pass\n{command} b"));
    (0..20).map(turn).take_while(|mv| mv != "pass").collect()
}

#[test]
fn a_finished_game_is_passed_at_once_whoever_has_won() {
    for rules in ["chinese", "japanese", "aga"] {
        for (komi, color) in [(-20, "b"), (-20, "w"), (20, "b"), (20, "w")] {
            let mut engine = Live::start(&format!("{FLAGS} --no-resign --rules {rules}"));
            let answer = engine.ask(&format!("{}komi {komi}\ngenmove {color}", setup(DEAD_STONES)));
            assert_eq!(answer, "pass", "{rules}, komi {komi}, {color}");
        }
    }
}

#[test]
fn borders_are_closed_before_a_pass_even_in_a_won_game() {
    let diagram = "
        . . X O . . .
        X X X O O O O
        . . . . O . .
        X X X O O O .
        . . X O . O .";
    for flags in ["--rules chinese", "--rules japanese", "--set unknown_rules=true"] {
        let mut engine = Live::start(&format!("{FLAGS} {flags}"));
        engine.ask(&format!("{}komi -30", setup(diagram)));
        let mut stones = stones_before_passing(&mut engine, "genmove");
        // By area the dame is a point too, which the solver does not leave.
        stones.pop_if(|last| flags.ends_with("chinese") && last == "D3");
        assert_eq!(stones, ["C3"], "{flags}");
    }
    assert_ne!(responses(QUICK, "boardsize 9\nplay b pass\nkomi 50\ngenmove w\n")[3], "= pass");
}

#[test]
fn dame_are_filled_where_they_may_count_and_territory_never() {
    let diagram = "
        . X . O . .
        . X X O O .
        . . X O . .
        . X X O O .
        . . X O . .";
    for (flags, expected) in [
        ("--rules chinese", "C5"),
        ("--set unknown_rules=true", "C5"),
        ("--rules japanese", "pass"),
    ] {
        let mut engine = Live::start(&format!("{FLAGS} {flags}"));
        assert_eq!(
            engine.ask(&format!("{}komi -9\ngenmove b", setup(diagram))),
            expected,
            "{flags}"
        );
        assert_eq!(engine.ask("genmove w\ngenmove b"), "pass", "{flags}");
    }
}

#[test]
fn a_seki_is_left_alone_even_in_a_lost_game() {
    let diagram = "
        . X O . X O .
        X X O . X O O
        . X O O X O .";
    for rules in ["chinese", "japanese", "cgos"] {
        for (komi, color) in [(9, "b"), (-9, "w")] {
            let mut engine = Live::start(&format!("{FLAGS} --no-resign --rules {rules}"));
            assert_eq!(
                engine.ask(&format!("{}komi {komi}\ngenmove {color}", setup(diagram))),
                "pass",
                "{rules}"
            );
            assert_eq!(engine.ask("final_status_list seki").lines().count(), 2);
        }
    }
}

#[test]
fn dead_stones_are_captured_in_a_cleanup_and_on_cgos() {
    for (rules, command, komi) in [
        ("chinese", "kgs-genmove_cleanup", 50),
        ("japanese", "kgs-genmove_cleanup", -5),
        ("cgos", "genmove", -50),
    ] {
        let mut engine = Live::start(&format!("{FLAGS} --rules {rules}"));
        engine.ask(&format!("{}komi {komi}", setup(DEAD_STONES)));
        let stones = stones_before_passing(&mut engine, command);
        assert!(stones.len() <= 6 && !stones.contains(&"resign".into()), "{rules}: {stones:?}");
        assert!(
            engine.ask("showboard").contains("Black (X) has captured 2,"),
            "{rules}: {stones:?}"
        );
    }
}

#[test]
fn a_kgs_game_goes_through_a_dispute_and_its_cleanup() {
    let mut engine = Live::start(FLAGS);
    let listed = engine.ask("list_commands");
    for command in [
        "kgs-rules",
        "kgs-time_settings",
        "kgs-genmove_cleanup",
        "kgs-game_over",
        "final_status_list",
    ] {
        assert!(listed.lines().any(|name| name == command), "{command}");
    }
    // A challenge is probed, then the game begins.
    engine.ask("name\nversion\nboardsize 19\nkgs-time_settings byoyomi 600 30 5\nboardsize 9 7\nclear_board");
    engine.ask("komi -1.5\nkgs-time_settings byoyomi 600 30 5\nkgs-rules chinese");
    for stone in setup(DEAD_STONES).split_whitespace().skip(4).collect::<Vec<_>>().chunks(2) {
        engine.ask(&format!("play w pass\nplay {} {}", stone[0], stone[1]));
    }
    assert_eq!(engine.ask("play w pass\ntime_left b 0 0\ngenmove b"), "pass");
    let (dead, score) = (engine.ask("final_status_list dead"), engine.ask("final_score"));
    assert_eq!((&*dead, &*score), ("B5 B6\nH5", "B+0.5"));

    // The opponent disagrees, twice.
    assert_eq!(engine.ask("undo\nplay b pass\nfinal_status_list dead"), dead);
    assert_eq!(engine.ask("undo\nundo\nplay w pass\nfinal_status_list dead"), dead);
    engine.ask("undo\ntime_left b 30 5");
    assert!(!stones_before_passing(&mut engine, "kgs-genmove_cleanup").is_empty());
    assert_eq!(engine.ask("final_status_list dead"), "H5");
    assert_eq!(engine.ask("final_score"), score);
    assert_eq!(engine.ask("kgs-game_over\ngenmove b"), "pass");
}

#[test]
fn an_unfinished_board_is_counted_too_and_left_as_it_is() {
    let lists = "final_status_list dead\nfinal_status_list alive\nfinal_status_list seki\n";
    assert_eq!(responses(QUICK, format!("final_score\n{lists}")), ["= W+7.5", "=", "=", "="]);
    let game = format!("boardsize 9\n{}", "genmove b\ngenmove w\n".repeat(8));
    let answers =
        responses(QUICK, format!("{game}showboard\nfinal_score\n{lists}showboard\nfinal_score\n"));
    let [.., board, score, dead, alive, seki, board_after, score_after] = &answers[..] else {
        panic!()
    };
    assert_eq!((board, score), (board_after, score_after));
    let listed: usize =
        [dead, alive, seki].iter().map(|list| list[1..].split_whitespace().count()).sum();
    assert_eq!(listed, board.split("Black").next().unwrap().matches(['X', 'O']).count());
}

#[test]
fn it_resigns_a_hopeless_game_but_not_a_draw_or_a_close_one_or_when_told_not_to() {
    for (flags, komi, expected) in [
        ("", 50.5, "resign"),
        ("--no-resign", 50.5, "pass"),
        ("--resign-threshold 0", 50.5, "pass"),
        ("", 0.0, "pass"),
        ("", 0.5, "pass"),
    ] {
        let mut engine = Live::start(&format!("{FLAGS} {flags}"));
        let mut answer = engine.ask(&format!("{}komi {komi}\ngenmove b", setup(FINISHED)));
        if ["A2", "A4"].contains(&answer.as_str()) {
            // By area this stone is free, and it makes the group safer.
            answer = engine.ask("play w pass\ngenmove b");
        }
        assert_eq!(answer, expected, "{flags} {komi}");
    }
}

#[test]
fn it_does_not_resign_early_in_a_handicap_game_however_the_stones_came() {
    let stones = ["C3", "G7", "C7", "G3", "E5", "C5", "G5", "E3", "E7"];
    let as_moves: String = stones.iter().map(|stone| format!("play b {stone}\n")).collect();
    let ways = [
        format!("set_free_handicap {}", stones.join(" ")),
        as_moves.replace('\n', "\nplay w pass\n"),
        as_moves,
    ];
    for way in ways {
        let mut engine = Live::start("--threads 1 --playouts 400 --seed 1 --resign-threshold 0.5");
        engine.ask(&format!("boardsize 9\nkomi 0.5\n{way}"));
        for _ in 0..12 {
            assert_ne!(engine.ask("genmove w"), "resign");
            engine.ask("genmove b");
        }
    }
}

#[test]
fn a_slow_loss_is_resigned_even_if_the_game_is_replayed_before_every_move() {
    let mut engine = Live::start(FLAGS);
    let mut replay = String::from("boardsize 9\nkomi 40\n");
    for color in ["b", "w"].repeat(30) {
        match &*engine.ask(&format!("{replay}genmove {color}")) {
            "resign" => return assert_eq!(color, "b"),
            mv => replay += &format!("play {color} {mv}\n"),
        }
    }
    panic!("no resignation in {replay}");
}

/// What `mokumado score` prints for a record, or its complaint.
fn score(sgf: &str, flags: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    std::fs::write(&path, sgf).unwrap();
    let mut command = crate::common::mokumado(&["score", path.to_str().unwrap()]);
    let output = command.args(flags.split_whitespace()).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

/// White could catch four stones of Black's border by moving first, and Black could save them.
const WEAK_BORDER: &str = "(;GM[1]FF[4]SZ[9]RU[Japanese]KM[0.5]AB[bd][cd][ae][be][ee][fe][ge][he][ie][cf][df][ef]AW[ac][bc][cc][dc][ad][dd][ed][fd][gd][hd][id][ce][de];B[];W[])";

#[test]
fn the_board_is_counted_as_it_stands_and_what_is_unfinished_is_named() {
    let cases = [
        ("a weak spot in a border", WEAK_BORDER, "B+9.5", Some("B6")),
        (
            "a gap in a wall",
            "(;GM[1]FF[4]SZ[7]RU[Japanese]KM[0.5]AB[ad][bd][cd][dd][ed][fd]AW[ac][bc][cc][dc][ec][fc][gc];B[];W[])",
            "W+14.5",
            Some("G4"),
        ),
        (
            "the mouth of a ko",
            "(;GM[1]FF[4]SZ[7]RU[Japanese]KM[0.5]AB[ca][cb][cc][bd][cd][dd][ce][cf][df][dg]AW[da][db][dc][ec][ed][de][fe][ef][eg];W[];B[])",
            "W+1.5",
            Some("E3"),
        ),
        (
            "the stone of a ko",
            "(;GM[1]FF[4]SZ[9]RU[Japanese]KM[0.5]AB[da][db][dc][dd][ed][de][df][ef][eg][eh][ei]AW[ea][eb][ec][fd][ee][ge][ff][fg][fh][fi];W[];B[])",
            "B+0.5",
            Some("F5"),
        ),
        (
            "a two-headed dragon",
            "(;GM[1]FF[4]SZ[9]RU[Japanese]KM[0.5]AB[ab][bb][cb][cc][dc][ec][fc][gc][gd][hd][be][ce][de][ee][he][bf][df][ff][hf][bg][cg][dg][eg][fg][hg][bh][ch][dh][eh][hh][hi]AW[ac][bc][bd][cd][dd][ed][fd][ae][fe][ge][af][gf][ag][gg][ah][fh][gh][bi][ci][di][ei][fi];B[];W[])",
            "B+22.5",
            None,
        ),
        (
            "the button",
            "(;GM[1]FF[4]SZ[7]HA[0]KM[7]RU[koSITUATIONALscoreAREAtaxNONEsui1button1]AB[da:dg]AW[ea:eg]PL[W];W[];B[];W[])",
            "W+0.5",
            None,
        ),
    ];
    for (case, sgf, result, spot) in cases {
        let text = score(sgf, "");
        assert!(text.ends_with(&format!("Result: {result}\n")), "{case}: {text}");
        assert_eq!(text.contains("does not look finished"), spot.is_some(), "{case}: {text}");
        let named = text.lines().find(|line| line.starts_with("Still to be settled:"));
        assert!(spot.is_none_or(|spot| named.unwrap().contains(spot)), "{case}: {text}");
    }
}

#[test]
fn the_user_can_correct_the_dead_stones() {
    let finished = "(;SZ[6:5]RU[Japanese]KM[0.5]AB[ca:ce][bb][bd]AW[da:de][eb][ed][ac])";
    for (sgf, flags, expected) in [
        (WEAK_BORDER, "--dead b6,A5", "Dead stones: A5 B5 B6 C6\n"),
        (finished, "", "Result: B+0.5"),
        (finished, "--alive A3", "Result: W+8.5"),
        (finished, "--dead A1", "--dead: there is no stone on A1"),
        (finished, "--dead C1 --alive C2", "both as dead and as alive"),
        (finished, "--dead A3 --rules cgos", "every stone lives under cgos rules"),
    ] {
        let text = score(sgf, flags);
        assert!(text.contains(expected), "{flags}: {text}");
    }
}

/// Black has gone once round a double ko, and White's group is in atari.
#[test]
fn a_position_is_repeated_to_keep_a_group_where_the_rules_allow_it() {
    let sgf = "(;GM[1]FF[4]SZ[9]RU[Japanese]KM[6.5]AB[ba][da][ha][ab][bb][cb][hb][bc][ec][fc][gc][hc][dd][ed][ce][de][fe][ge][he][ie][af][bf][cf][df][ef][ff]AW[ea][ga][db][eb][fb][gb][ac][cc][dc][bd][cd][ae][be][gf][hf][if][ag][bg][cg][dg][eg][fg][gg];B[ad];W[ca];B[];W[];B[da])";
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    std::fs::write(&path, sgf).unwrap();
    let mut engine = Live::start(&format!("{FLAGS} --rules japanese"));
    assert_eq!(engine.ask(&format!("loadsgf {}\ngenmove w", path.display())), "A7");
}

#[test]
#[cfg(unix)]
fn a_match_ends_a_cycle_with_no_result() {
    // Each player reads its moves off a list: the stones of a triple ko, then round and round.
    let player = |stones: &str, round: &str| {
        let script = format!(
            "set -- {stones} {}; while read -r command rest; do case $command in \
             genmove) echo \"= $1\"; shift;; quit) exit;; *) echo =;; esac; echo; done",
            format!("{round} ").repeat(9)
        );
        format!("sh -c {}", shlex::try_quote(&script).unwrap())
    };
    let black = player("A1 A2 A3 A4 A5 B2 B4 C3 pass", "C5 C1 C3");
    let white = player("D1 D2 D3 D4 D5 C2 C4 B1 B5", "B3 B5 B1");
    let folder = tempfile::tempdir().unwrap();
    let flags = "--size 4x5 --rules japanese --games 1 --opening-moves 0 --out".split(' ');
    let mut command = crate::common::mokumado(&["match", &black, &white]);
    command.args(flags).arg(folder.path()).assert().success();
    let record = std::fs::read_to_string(folder.path().join("game-0001.sgf")).unwrap();
    assert!(record.contains("RE[Void]") && record.contains("no result"), "{record}");
}
