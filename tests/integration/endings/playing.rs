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

#[test]
fn a_game_that_a_pass_wins_is_not_thrown_away() {
    let wall = ". . . X O . .\n".repeat(7);
    for (seed, opponent) in [(1, "play w pass"), (2, "play w pass"), (1, ""), (2, "")] {
        let mut engine =
            Live::start(&format!("--threads 1 --playouts 5000 --seed {seed} --rules japanese"));
        assert_eq!(engine.ask(&format!("{}komi 6.5\n{opponent}\ngenmove b", setup(&wall))), "pass");
    }
}

/// White wins by E8, and Black by C9. Playouts have White begin with J9, and then lose the top.
const MISPLAYED: &str = "
    . O . O X X O O .
    O O O X . X O O X
    X X O O X O O . O
    X X X O X X X O O
    X X X X X X X X O
    X O X O X . X O O
    O O O O X X O O O
    O X . O O X X O X
    . X O . O O X X X";

#[test]
fn an_unfinished_game_that_can_be_won_is_not_left_to_the_count() {
    // With under two seconds for a move, the game is judged by playouts alone.
    for limit in ["", "--seconds 1.9"] {
        for turn in ["genmove b", "play b pass\ngenmove w"] {
            let mut engine = Live::start(&format!("{FLAGS} {limit}"));
            let answer = engine.ask(&format!("{}{turn}", setup(MISPLAYED)));
            assert!(!["pass", "resign"].contains(&&*answer), "{limit} {turn}: {answer}");
        }
    }
}

#[test]
fn a_group_is_not_dead_because_playouts_blunder_with_its_first_move() {
    let mut engine = Live::start(FLAGS);
    let dead = engine.ask(&format!("{}play b pass\nfinal_status_list dead", setup(MISPLAYED)));
    assert!(dead.contains("J4") && !dead.contains("B8") && !dead.contains("G8"), "{dead}");
    assert!(engine.ask("final_score").starts_with("W+"));
}

#[test]
fn white_plays_a_real_game_at_any_handicap() {
    let strengths = ["--level 1", "--level 6", "--playouts 300"].into_iter().cycle();
    let games = [
        ("japanese", 9, 5),
        ("japanese", 9, 8),
        ("korean", 9, 9),
        ("chinese", 9, 9),
        ("japanese", 7, 4),
        ("cgos", 9, 8),
    ];
    for ((rules, side, stones), strength) in games.into_iter().zip(strengths) {
        let mut engine = Live::start(&format!("--threads 1 --seed 1 {strength} --rules {rules}"));
        engine.ask(&format!("boardsize {side}\nkomi 0.5\nfixed_handicap {stones}"));
        for turn in 1..=side {
            let answer = engine.ask("genmove w");
            assert!(
                !["pass", "resign"].contains(&&*answer),
                "{rules}, {stones} stones, turn {turn}"
            );
            engine.ask("genmove b");
        }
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
