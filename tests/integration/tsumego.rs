//! Life and death: the textbook, `mokumado tsumego` and `mokumado-life`.

use std::fs;

use crate::common::{QUICK, complaint, mokumado, responses, stdout};
use mokumado::Color::{Black, White};
use mokumado::Outcome::{Dies, Ko, Lives, Seki};
use mokumado::{
    Color, Config, Engine, Game, Move, Outcome, Point, Problem, Reading, Size, Solution,
};
use serde_json::Value;
use tempfile::TempDir;

/// Black's stones and White's. White is the defender.
type Shape = [&'static str; 2];

const L_GROUP: Shape = ["B4 C4 D4 E4 E3 E2", "B3 C3 D3 D2"];
const STRAIGHT_THREE: Shape = ["A3 B3 C3 D3 E3 E2 E1", "A2 B2 C2 D2 D1"];
const BULKY_FIVE: Shape = ["A4 B4 C4 D4 D3 E3 E2 E1", "A3 B3 C3 C2 D2 D1"];

fn points(vertices: &str) -> Vec<Point> {
    vertices.split_whitespace().map(|vertex| vertex.parse().unwrap()).collect()
}

fn game([black, white]: Shape) -> Game {
    let mut game = Game::new(Size::square(19).unwrap());
    for (color, stones) in [(Black, black), (White, white)] {
        points(stones).into_iter().for_each(|stone| game.play(color, Move::Play(stone)).unwrap());
    }
    game
}

fn engine(playouts: &str) -> Engine {
    let settings = format!("threads = 1\nmemory = 256\nplayouts = {playouts}");
    Engine::new(Config::from_toml(&settings).unwrap()).unwrap()
}

fn vertices(reading: &Reading) -> String {
    let mut moves: Vec<_> = reading.moves.iter().map(Move::to_string).collect();
    moves.sort();
    moves.join(" ")
}

/// A problem's SGF without its closing bracket.
fn sgf([black, white]: Shape) -> String {
    let letter = |index: usize| char::from(b'a' + index as u8);
    let value = |point: Point| format!("[{}{}]", letter(point.column()), letter(18 - point.row()));
    let values = |stones| points(stones).into_iter().map(value).collect::<String>();
    format!("(;SZ[19]AB{}AW{}", values(black), values(white))
}

fn file(folder: &TempDir, name: &str, text: &str) -> String {
    let path = folder.path().join(name);
    fs::write(&path, text).unwrap();
    path.to_str().unwrap().into()
}

fn command<'a>(file: &'a str, flags: &[&'a str]) -> Vec<&'a str> {
    [&["tsumego", file, "--threads", "1", "--playouts", "2000"], flags].concat()
}

fn json(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_textbook_is_right_and_its_closed_shapes_are_proven() {
    #[rustfmt::skip]
    let cases: [(&str, Shape, [Outcome; 2], Option<&str>); 14] = [
        ("L group", L_GROUP, [Dies, Dies], Some("")),
        ("L+1, short side", ["B4 C4 D4 E4 E3 F3 F2", "B3 C3 D3 D2 E2"], [Dies, Lives], None),
        ("L+1, long side", ["B5 C5 C4 D4 E4 E3 E2", "B4 B3 C3 D3 D2"], [Dies, Lives], None),
        ("J group", ["B4 C4 D4 D3 E3 F3 F2", "B3 C3 C2 D2 E2"], [Dies, Lives], None),
        ("straight three", STRAIGHT_THREE, [Dies, Lives], Some("B1")),
        ("bent three", ["A4 B4 C4 C3 D3 D2 D1", "A3 B3 B2 C2 C1"], [Dies, Lives], Some("A1")),
        ("bulky five", BULKY_FIVE, [Dies, Lives], Some("B1")),
        ("rabbity six", ["C1 C2 C3 C4 D4 D5 E5 F5 G5 H5 H4 J4 J3 J2 J1", "D1 D2 D3 E3 E4 F4 G4 G3 H3 H2 H1 G1"], [Dies, Lives], Some("F2")),
        ("bent four in the corner", ["A5 B5 C5 C4 C3 D3 E3 E2 E1 A1 A2 B1", "A4 B4 B3 B2 C2 D2 D1"], [Dies, Dies], Some("")),
        ("rectangular six, no liberty", ["A4 B4 C4 D4 E4 E3 E2 E1", "A3 B3 C3 D3 D2 D1"], [Dies, Lives], Some("B2")),
        ("rectangular six, one", ["A4 B4 C4 D4 E4 E3 E2 F2 F1", "A3 B3 C3 D3 D2 D1"], [Ko, Lives], Some("B1")),
        ("rectangular six, two", ["A4 B4 C4 D4 E4 E3 F3 F2 F1", "A3 B3 C3 D3 D2 D1"], [Lives, Lives], Some("")),
        ("six die", ["D2 D3 E3 F3 G3 H3 J3 K3 L3 L2", "E2 F2 G2 H2 J2 K2"], [Dies, Dies], Some("")),
        ("eight live", ["D2 D3 E3 F3 G3 H3 J3 K3 L3 M3 N3 N2", "E2 F2 G2 H2 J2 K2 L2 M2"], [Lives, Lives], Some("")),
    ];
    let engine = engine("20000");
    for (name, shape, outcomes, attacks) in cases {
        let problem = Problem::new(&game(shape), Black).with_target(&points(shape[1])[..1]);
        let group = engine.solve_problem(&problem).unwrap().group;
        assert_eq!([group.attack.result, group.defense.result], outcomes, "{name}");
        // A kill beside an open edge has to refute every way out, which takes far longer.
        let is_open = ["L", "J", "six", "eight"].iter().any(|start| name.starts_with(start));
        assert!(is_open || group.attack.proven && group.defense.proven, "{name}");
        // A proof that has not read the pass may name a move where none is needed, and says so.
        let attacks = attacks.filter(|_| group.attack.has_all_moves || !group.attack.proven);
        assert!(attacks.is_none_or(|moves| moves == vertices(&group.attack)), "{name}: {group:?}");
    }
}

#[test]
fn a_group_without_an_outside_liberty_is_found_with_four_or_more_inside() {
    let straight_four = ["A3 B3 C3 D3 E3 F3 F2 F1", "A2 B2 C2 D2 E2 E1"];
    let square_nine = ["A5 B5 C5 D5 E5 E4 E3 E2 E1", "A4 B4 C4 D4 D3 D2 D1"];
    for (shape, result, attacks) in [(straight_four, Lives, ""), (square_nine, Seki, "B2")] {
        let problem = Problem::new(&game(shape), Black);
        let attack = engine("40000").solve_problem(&problem).unwrap().group.attack;
        assert_eq!((attack.result, attack.proven, &*vertices(&attack)), (result, true, attacks));
    }
}

/// About the work of the default three seconds on one core.
const DEFAULT_WORK: &str = "110000";

fn solve_with_seed(problem: &Problem, seed: u64) -> Solution {
    let settings = format!("threads = 1\nmemory = 256\nplayouts = {DEFAULT_WORK}\nseed = {seed}");
    Engine::new(Config::from_toml(&settings).unwrap()).unwrap().solve_problem(problem).unwrap()
}

const TRIPOD: Shape = ["C4 C5 C6 C7 D4 D3 E3 F3 G3", "B3 C3 D2"];

#[test]
fn the_tripod_lives_whoever_starts() {
    for (to_play, target, seed) in
        [(Black, "C3", 1), (Black, "", 2), (Black, "C3", 3), (White, "C3", 4)]
    {
        let problem = Problem::new(&game(TRIPOD), to_play).with_target(&points(target));
        let solution = solve_with_seed(&problem, seed);
        assert_eq!(solution.result, Lives, "seed {seed}: {solution}");
    }
}

#[test]
fn the_tripod_is_proven_to_live_after_a_block_at_its_side() {
    let mut game = game(TRIPOD);
    game.play(Black, Move::Play(points("B4")[0])).unwrap();
    let problem = Problem::new(&game, White).with_target(&points("C3"));
    let solution = engine("10000").solve_problem(&problem).unwrap();
    assert_eq!(
        (solution.result, solution.proven, &*solution.best.to_string()),
        (Lives, true, "B2")
    );
}

/// Walls round the carpenter's square, with an outside liberty and without.
const CARPENTERS_WALLS: [&str; 2] = ["B6 B5 C5 D5 E5 F5 F4 E3 F3 E2 G2", "B5 C5 D5 E5 E4 E3 E2"];

#[test]
fn the_carpenters_square_is_a_ko_by_the_attack_at_its_centre() {
    for (wall, seed) in CARPENTERS_WALLS.into_iter().flat_map(|wall| [1, 2, 3].map(|it| (wall, it)))
    {
        let solution = solve_with_seed(&Problem::new(&game([wall, "B4 C4 D4 D3 D2"]), Black), seed);
        let answer = (solution.result, &*solution.best.to_string());
        assert_eq!(answer, (Ko, "B2"), "seed {seed}: {solution}");
    }
}

#[test]
fn a_wall_that_can_be_captured_is_part_of_the_fight() {
    // The straight three would die, but Black's two stones at E1 are short of liberties.
    let game = game(["A3 B3 C3 D3 E2 E1", "E3 A2 B2 C2 D2 D1"]);
    let problem = Problem::new(&game, White).with_target(&points("A2"));
    let group = engine("20000").solve_problem(&problem).unwrap().group;
    assert_eq!([group.attack.result, group.defense.result], [Lives, Lives], "{group:?}");
    let quick = engine("0").prove_group(&game, points("A2")[0], 20_000);
    assert!(quick.is_none_or(|group| group.attack.result == Lives));

    // In a region that ends at the wall it does die, and the answer says what that assumes.
    let problem =
        Problem::new(&game, Black).with_target(&points("A2")).with_region(&points("A1 B1 C1"));
    let solution = engine("2000").solve_problem(&problem).unwrap();
    assert!(solution.result == Dies && solution.proven && solution.group.is_confined);
    assert!(solution.to_string().contains("your region"), "{solution}");
}

#[test]
fn a_net_is_proven_where_the_ladder_is_broken() {
    let game = game(["C3 C4 C5 D3 E3", "D4 Q15 Q16 P16 R17"]);
    let problem = Problem::new(&game, Black).with_target(&points("D4"));
    let solution = engine("6000").solve_problem(&problem).unwrap();
    assert_eq!(
        (solution.result, solution.proven, &*vertices(solution.reading())),
        (Dies, true, "E5")
    );
}

#[test]
fn two_separate_groups_are_not_taken_for_one() {
    let game = game(["A3 B3 C3 D3 E3 E2 E1 T3 S3 R3 Q3 P3 P2 P1", "A2 B2 C2 D2 D1 T2 S2 R2 Q2 Q1"]);
    let problem = Problem::new(&game, Black).with_target(&points("A2 T2"));
    let error = engine("2000").solve_problem(&problem).unwrap_err().to_string();
    assert!(error.contains("separate groups"), "{error}");
}

#[test]
fn the_problems_of_a_game_are_found_with_who_solved_them() {
    let folder = TempDir::new().unwrap();
    // Black shuts in a straight three and plays elsewhere twice, and then White lives.
    let moves = ";B[aq];W[ar];B[bq];W[br];B[cq];W[cr];B[dq];W[dr];B[eq];W[ds];B[er];W[pd];B[es];W[pp];B[dd];W[bs];B[jj]";
    let path = file(&folder, "game.sgf", &format!("(;SZ[19]{moves})"));
    let lines = json(&stdout(&command(&path, &["--json", "--find"])));
    let after = |moves: usize| lines.iter().find(|line| line["after"] == moves);
    let missed = after(13).unwrap();
    assert!(missed["to_play"] == "W" && missed["move"] == "B1" && missed["found"] == false);
    assert!(missed["refutations"][0]["move"] == "Q4" && missed["difficulty"] == "easy", "{missed}");
    assert_eq!(after(15).unwrap()["found"], true);
    assert!(after(16).is_none() && lines.iter().all(|line| line["proven"] == true));
    assert!(stdout(&command(&path, &["--find"])).contains("White solved with B1"));
    assert!(complaint(&command(&path, &["--find", "--move", "3"])).contains("--move"));
}

#[test]
fn a_quick_proof_tells_ko_and_seki_and_gives_up_on_open_groups() {
    let (engine, stone) = (engine("0"), points("D1")[0]);
    let prove = |shape, nodes| engine.prove_group(&game(shape), stone, nodes);
    let bent_four = prove(["A4 B4 C4 C3 D3 E3 E2 E1", "A3 B3 B2 C2 D2 D1"], 5000).unwrap();
    assert_eq!((bent_four.attack.result, bent_four.attack.ko_taker), (Ko, Some(Black)));
    assert_eq!(vertices(&bent_four.attack), "B1");

    let seki = ["C1 C2 C3 D3 E3 F3 G3 H3 J3 K3 L3 L2 L1 F1 G1 H1", "D1 D2 E2 F2 G2 H2 J2 K2 K1"];
    let seki = prove(seki, 5000).unwrap();
    assert_eq!([seki.attack.result, seki.defense.result], [Seki, Seki]);

    // White lives by C1, which a narrow region does not show.
    let tripod = game(["C4 C5 C6 C7 D4 D3 E3 F3 G3 E2", "B3 C3 D2"]);
    let tripod = engine.prove_group(&tripod, points("C3")[0], 500_000);
    assert!(tripod.is_none_or(|group| group.defense.result == Lives));

    assert!(prove(BULKY_FIVE, 1).is_none());
    assert!(prove(["C1", "D1 D2 D3"], 5000).is_none());
}

#[test]
fn the_group_is_found_and_every_line_is_legal() {
    for to_play in [Black, White] {
        let game = game(BULKY_FIVE);
        let solution = engine("4000").solve_problem(&Problem::new(&game, to_play)).unwrap();
        assert_eq!((solution.group.color, solution.group.stones.len()), (White, 6));
        assert!(solution.proven && solution.reading().has_all_moves);
        assert_eq!(vertices(solution.reading()), "B1");
        assert!(!solution.refutations.is_empty());
        for wrong in &solution.refutations {
            // White's A1 and B2, in either order, make the ko of the bent four in the corner.
            let is_ko = to_play == White && ["A1", "B2"].contains(&&*wrong.mv.to_string());
            let failure = if to_play == Black { Lives } else { Dies };
            assert_eq!(wrong.result, if is_ko { Ko } else { failure }, "{wrong:?}");
            let (mut game, colors) = (game.clone(), [to_play, !to_play].into_iter().cycle());
            colors
                .zip(&wrong.line)
                .for_each(|(color, &mv): (Color, _)| game.play(color, mv).unwrap());
        }
    }
}

#[test]
fn what_is_not_proven_is_called_an_estimate() {
    let problem = Problem::new(&game(["B5 C5 D5 E5 E4 E3 E2", "B4 C4 D4 D3 D2"]), Black);
    let solution = engine("2000").solve_problem(&problem).unwrap();
    let text = solution.to_string();
    assert!(!solution.proven && text.contains("by estimate") && !text.contains("proof"), "{text}");
}

#[test]
fn the_player_is_the_flags_then_pl_then_the_first_moves_then_black() {
    let (folder, start) = (TempDir::new().unwrap(), sgf(STRAIGHT_THREE));
    // The files' own solutions are wrong or illegal, which must not matter.
    let text = format!("{start})\n{start}(;W[as])(;B[bs]))\n{start}PL[B];W[ar])");
    let path = file(&folder, "three.sgf", &text);
    for (flags, players) in [(&["--json"][..], "BWB"), (&["--json", "--to-play", "white"], "WWW")] {
        let lines = json(&stdout(&command(&path, flags)));
        let found: String = lines.iter().map(|line| line["to_play"].as_str().unwrap()).collect();
        assert_eq!(found, players);
        for line in lines {
            let result = if line["to_play"] == "B" { "dies" } else { "lives" };
            assert!(
                line["move"] == "B1" && line["result"] == result && line["proven"] == true,
                "{line}"
            );
        }
    }
}

#[test]
fn a_collection_may_be_one_tree_with_a_variation_for_each_problem() {
    let branch = |shape| sgf(shape).replace("SZ[19]", "") + ")";
    let text = format!("(;SZ[19]C[Two]{}{})", branch(STRAIGHT_THREE), branch(BULKY_FIVE));
    let problems = Problem::all_from_bytes(text.as_bytes());
    let has_stone = |problem: &Problem| problem.game().stone(points("A2")[0]).is_some();
    assert_eq!(problems.iter().flatten().map(has_stone).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn the_answer_is_written_as_text_and_as_a_marked_tree_that_replaces_nothing_else() {
    let folder = TempDir::new().unwrap();
    let path = file(&folder, "three.sgf", &(sgf(STRAIGHT_THREE) + "GN[Three])"));
    let out = file(&folder, "out.sgf", "");
    let text = stdout(&command(&path, &["--sgf", &out]));
    for part in [
        " 1 , 1 , O X",
        "White dies, by proof. Only B1 works",
        "White first: White lives",
        "Not ",
        "The proof assumes",
    ] {
        assert!(text.contains(part), "{part}\n{text}");
    }
    let tree = fs::read_to_string(&out).unwrap();
    assert!(text.contains("Black to kill.") && !text.contains("\n19 "), "{text}");
    for part in [
        "PL[B]",
        "GN[Three]",
        "C[Black to kill.]",
        "VW[",
        "(;B[bs]TE[1]",
        "C[Correct (RIGHT)",
        "BM[1]",
        ";W[bs]C[Wrong",
    ] {
        assert!(tree.contains(part), "{part}\n{tree}");
    }
    assert_eq!(json(&stdout(&command(&out, &["--json"])))[0]["move"], "B1");
    assert!(complaint(&command(&out, &["--sgf", &path])).contains("would overwrite"));
    assert!(complaint(&command(&out, &["--sgf", &out])).contains("would overwrite"));
}

#[test]
fn a_position_of_a_game_is_solved_by_its_move_and_target() {
    let folder = TempDir::new().unwrap();
    let moves = ";B[aq];W[ar];B[bq];W[br];B[cq];W[cr];B[dq];W[dr];B[eq];W[ds];B[er];W[pd];B[es];W[pp];B[dd]";
    let path = file(&folder, "game.sgf", &format!("(;SZ[19]{moves})"));
    let line = &json(&stdout(&command(&path, &["--json", "--move", "14", "--target", "b2"])))[0];
    assert!(line["move"] == "B1" && line["result"] == "dies" && line["proven"] == true, "{line}");
    for (flags, cause) in [
        (&[][..], "--move N"),
        (&["--move", "16"], "there is no move 16"),
        (&["--move", "14", "--target", "K10"], "no stone at the target K10"),
        (&["--move", "14", "--target", "A2,A3"], "not all of one colour"),
        (&["--move", "14", "--region", "A1:Z3"], "off the 19x19 board"),
        (&["--problem", "2"], "the last problem is number 1"),
    ] {
        assert!(complaint(&command(&path, flags)).contains(cause), "{cause}");
    }
}

#[test]
fn a_problem_without_an_answer_is_named_and_the_others_go_on() {
    let folder = TempDir::new().unwrap();
    let text = format!("(;SZ[19])(;SZ[19]AB[dd]AW[pp]){})", sgf(STRAIGHT_THREE));
    let path = file(&folder, "mixed.sgf", &text);
    let output = mokumado(&command(&path, &["--json"])).assert().code(1).get_output().clone();
    let (lines, errors) =
        (json(str::from_utf8(&output.stdout).unwrap()), String::from_utf8(output.stderr).unwrap());
    assert!(errors.contains("problem 1: there are no stones"), "{errors}");
    assert!(errors.contains("problem 2: no group is at stake"), "{errors}");
    assert!(lines[0]["error"].is_string() && lines[2]["move"] == "B1", "{lines:?}");
}

#[test]
fn gtp_gives_a_groups_status_and_key_moves() {
    let stones = |color, stones| {
        points(stones).iter().map(|stone| format!(" {color} {stone}")).collect::<String>()
    };
    let setup = format!("gogui-setup{}{}", stones("b", BULKY_FIVE[0]), stones("w", BULKY_FIVE[1]));
    let flags = [QUICK, &["--playouts", "2000"]].concat();
    let answers =
        responses(&flags, format!("{setup}\nmokumado-life c2\nmokumado-life K10\nmokumado-life\n"));
    assert!(
        answers[1].starts_with("= unsettled\nattack dies proven B1\ndefend lives proven B1\n"),
        "{answers:?}"
    );
    assert_eq!(answers[2], "? there is no stone at the target K10");
    assert_eq!(answers[3], "? syntax error: mokumado-life takes VERTEX...");
}
