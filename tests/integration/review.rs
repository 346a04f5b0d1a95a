//! `review`, `score` and `mokumado-explain`, on positions whose answer is beyond doubt.

use std::fs;

use crate::common::{complaint, mokumado, responses, stdout};
use serde_json::{Value, json};
use tempfile::TempDir;

/// Two chains are in atari at E5. Black plays A9, and White captures.
const ATARI: &str = include_str!("../fixtures/atari.sgf");
/// Black has the left side, with a dead white stone in it, and White the right.
const FINISHED: &str = "(;SZ[6:5]KM[0.5]RE[W+R]AB[ca][bb][cb][cc][bd][cd][ce]\
    AW[da][db][eb][dc][dd][ed][de];W[ac];B[];W[])";
const THOROUGH: [&str; 4] = ["--playouts", "3000", "--seed", "1"];
const BRIEF: [&str; 4] = ["--playouts", "600", "--seed", "1"];
const HASTY: [&str; 4] = ["--playouts", "50", "--seed", "1"];

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn put(&self, name: &str, text: &str) -> String {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    fn get(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

/// The summary and the JSON.
fn review(record: &str, flags: &[&str]) -> (String, Value) {
    let folder = Folder::new();
    let (game, out) = (folder.put("game.sgf", record), folder.path("out"));
    let summary = stdout(&[&["review", &game, "--json", &out], flags].concat());
    (summary, serde_json::from_str(&folder.get("out")).unwrap())
}

fn annotated(record: &str, flags: &[&str]) -> String {
    let folder = Folder::new();
    let (game, out) = (folder.put("game.sgf", record), folder.path("out"));
    stdout(&[&["review", &game, "--sgf", &out], flags].concat());
    folder.get("out")
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn items(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn a_blunder_is_found_with_the_better_move_and_the_group_that_it_loses() {
    let (summary, review) = review(ATARI, &THOROUGH);
    let line = summary.lines().find(|line| line.starts_with("  move 1 ")).unwrap();
    assert!(line.contains("A9") && line.ends_with("better E5"), "{summary}");
    let sizes = [&review["positions"], &review["moves"]].map(|list| items(list).len());
    assert_eq!((&review["version"], sizes), (&json!(1), [5, 4]));

    let [blunder, capture, ..] = items(&review["moves"]) else { panic!("{review}") };
    assert_eq!([&blunder["is_mistake"], &capture["is_mistake"]], [true, false]);
    assert!(number(&blunder["loss"]) > 10.0_f64.max(2.0 * number(&blunder["error"])));
    assert_eq!(items(&blunder["other"]["variation"][0]["captures"]).len(), 4);
    let is_lost = |group: &Value| {
        items(&group["stones"]).contains(&json!("A5"))
            && number(&group["other"]) - number(&group["played"]) > 0.5
    };
    assert!(items(&blunder["groups"]).iter().any(is_lost), "{blunder}");
    assert!(number(&review["positions"][2]["lead"]) < -10.0);
    assert!(number(&review["positions"][2]["ownership"][4][0]) < -50.0);

    for choice in [&blunder["played"], &blunder["other"]] {
        let features = &choice["features"];
        let factors = items(&features["reasons"]).iter().map(|reason| number(&reason["factor"]));
        let product = number(&features["baseline"]) * factors.product::<f64>();
        assert!((product / number(&features["prior"]) - 1.0).abs() < 1e-3, "{features}");
    }
}

#[test]
fn a_blunder_is_explained_by_its_refutation_and_its_parts_add_up() {
    let (summary, review) = review(ATARI, &BRIEF);
    let blunder = &review["moves"][0];
    assert_eq!(
        [&blunder["verdict"], &blunder["kind"], &blunder["cause"]],
        ["mistake", "elsewhere", "atari"]
    );
    let [wrong, refutation, better] = items(&blunder["explanation"]) else { panic!("{blunder}") };
    let text = |remark: &Value| remark["text"].as_str().unwrap().to_owned();
    assert!(text(wrong).contains("A9") && summary.contains(&text(wrong)), "{summary}");
    assert!(text(refutation).starts_with("Then White captures 4 stones with E5"), "{refutation}");
    assert!(text(better).starts_with("Instead, Black captures 4 stones with E5"), "{better}");
    assert_eq!((&refutation["line"], &refutation["steps"]), (&json!("played"), &json!(2)));
    let parts: f64 = items(&blunder["parts"]).iter().map(|part| number(&part["loss"])).sum();
    assert!((parts - number(&blunder["loss"])).abs() < 1e-3, "{blunder}");

    let answers = items(&blunder["quiz"]["answers"]);
    let right: Vec<_> =
        answers.iter().filter(|it| it["is_right"] == true).map(|it| &it["move"]).collect();
    assert_eq!(right, ["E5"]);
    assert!(answers.iter().any(|answer| answer["move"] == "A9"));
    assert_eq!(review["positions"][2]["captures"], json!([0, 4]));
}

#[test]
fn a_point_that_is_missed_twice_is_listed_once() {
    let missed = ATARI.replace(";W[ee];B[eb];W[ec]", ";W[ia];B[ai];W[ee]");
    let (summary, review) = review(&missed, &BRIEF);
    let of_black =
        |key: &str| [0, 2].iter().filter(|&&index| review["moves"][index][key] == true).count();
    assert_eq!([of_black("is_mistake"), of_black("is_listed")], [2, 1], "{summary}");
    assert_eq!(review["story"]["missed_point"], json!({ "point": "E5", "moves": [1, 2, 3] }));
    assert!(summary.contains("Both players missed E5"), "{summary}");
}

#[test]
fn a_kill_that_was_missed_is_proven() {
    // White's straight three on the lower edge lives or dies by B1.
    let record = "(;SZ[9]KM[7.5]AW[ah][bh][ch][dh][di][gb][gc][gd][ge][gf][gg][gh][gi][ga]\
        AB[ag][bg][cg][dg][eg][eh][ei][fa][fb][fc][fd][fe][ff][fg][cc];B[bb];W[bi])";
    let (summary, review) = review(record, &BRIEF);
    let miss = &review["moves"][0];
    assert_eq!(
        miss["explanation"][2]["text"], "Instead, Black plays B1 and kills that group.",
        "{summary}"
    );
    assert!(miss["cause"] == "kill" && summary.contains("straight three"), "{summary}");
    assert_eq!([&miss["groups"][0]["played"], &miss["groups"][0]["other"]], [1.0, 0.0]);
}

#[test]
fn no_alternative_to_a_first_choice_is_shown_as_better() {
    let game =
        "(;SZ[9]KM[7.5];B[ee];W[gc];B[fd];W[gd];B[ge];W[he];B[gf];W[fc];B[ec];W[hf];B[gg];W[eb])";
    let (_, review) = review(game, &["--playouts", "200", "--seed", "1"]);
    let first_choices: Vec<_> =
        items(&review["moves"]).iter().filter(|turn| turn["is_first_choice"] == true).collect();
    assert!(!first_choices.is_empty());
    for turn in first_choices.into_iter().filter(|turn| !turn["other"].is_null()) {
        let ahead = number(&turn["played"]["lead"]) - number(&turn["other"]["lead"]);
        assert!(ahead * if turn["color"] == "B" { 1.0 } else { -1.0 } >= 0.0, "{turn}");
    }
}

#[test]
fn the_mistakes_are_written_as_problems_that_replace_only_their_like() {
    let folder = Folder::new();
    let (game, out) = (folder.put("game.sgf", ATARI), folder.path("out.sgf"));
    stdout(&[&["review", &game, "--problems", &out][..], &BRIEF].concat());
    let problems = folder.get("out.sgf");
    for part in ["PL[B]", "(;B[ee]TE[1]C[Correct", "(;B[aa]BM[1]WV[];W[ee]C[Wrong", "Ann (Black)"] {
        assert!(problems.contains(part), "{part} in {problems}");
    }
    assert_eq!(review(&problems, &HASTY).1["positions"][0]["stones"][4], "XXXX.OOOO");
    assert_eq!(folder.names(), ["game.sgf", "out.sgf"]);

    let calm = folder.put("calm.sgf", "(;SZ[9];B[ee])");
    assert!(complaint(&["review", &calm, "--problems", &out]).contains("of another job"));
    stdout(&[&["review", &calm, "--problems", &out, "--force"][..], &BRIEF].concat());
    assert!(folder.get("out.sgf").contains("No mistake with a clear answer was found."));
    assert!(complaint(&["review", &calm, "--problems", &game]).contains("would overwrite"));
}

#[test]
fn a_loss_within_the_noise_of_a_short_search_is_no_mistake() {
    let opening = "(;KM[7.5];B[pd];W[dp];B[pp];W[dd];B[fq];W[cn];B[jp];W[qf])";
    let (summary, review) = review(opening, &["--playouts", "20", "--seed", "1"]);
    assert_eq!(summary.matches("no clear mistake").count(), 2, "{summary}");
    assert!(items(&review["moves"]).iter().all(|turn| number(&turn["error"]) > 2.0));
    for turn in items(&review["moves"]).iter().filter(|turn| turn["is_listed"] == true) {
        assert!(
            number(&turn["loss"]) >= number(&turn["error"]) && turn["quiz"].is_null(),
            "{turn}"
        );
    }
}

#[test]
fn a_move_that_does_nothing_is_a_mistake_however_short_the_search() {
    let opening = "(;KM[7.5];B[pd];W[dp];B[as];W[dd];B[pp];W[sj])";
    let (summary, review) = review(opening, &["--playouts", "20", "--seed", "1"]);
    let mistakes = items(&review["moves"]).iter().filter(|turn| turn["is_mistake"] == true);
    let found: Vec<_> = mistakes.map(|turn| json!([turn["number"], turn["is_listed"]])).collect();
    assert_eq!(found, [json!([3, true]), json!([6, true])], "{summary}");
    assert!(
        summary.contains("A1 is the 1-1 point") && summary.contains("T10 is on the first line"),
        "{summary}"
    );
}

#[test]
fn the_story_comes_first_and_tells_the_turn_the_losses_and_the_lesson() {
    let (summary, review) = review(ATARI, &BRIEF);
    let story = &review["story"];
    assert_eq!(
        [&story["turn"]["loser"], &story["turn"]["mistake"]],
        [&json!("B"), &json!(1)],
        "{story}"
    );
    assert_eq!(story["phases"][0]["losses"][0], review["moves"][0]["loss"]);
    assert_eq!(
        [&story["lessons"][0]["cause"], &story["lessons"][0]["moves"]],
        [&json!("atari"), &json!([1])]
    );
    assert_eq!([&review["moves"][0]["is_open"], &review["moves"][2]["is_open"]], [true, false]);
    let places = ["The game turned at move 1,", "A lesson for Black", "Ann (Black): "];
    assert!(places.map(|text| summary.find(text).expect(&summary)).is_sorted());
}

#[test]
fn a_seed_gives_the_same_review_on_any_number_of_threads_and_the_budget_is_kept() {
    let on = |threads| review(ATARI, &["--playouts", "500", "--seed", "7", "--threads", threads]).1;
    let alone = on("1");
    assert_eq!(alone, on("3"));
    assert!((1000.0..=2000.0).contains(&number(&alone["playouts"])));
}

#[test]
fn the_annotated_record_keeps_what_it_held_and_gains_marks_variations_and_graphs() {
    let sgf = annotated(ATARI, &THOROUGH);
    for part in
        ["XX[unknown]", "C[Oops\n\nmokumado: ", "(;B[ee]C[Mine])", "BM[2]", "(;B[ee]C[mokumado"]
    {
        assert!(sgf.contains(part), "{part} in {sgf}");
    }
    assert_eq!([sgf.matches("SBKV[").count(), sgf.matches("SBKS[").count()], [5, 5]);
    assert_eq!(review(&sgf, &HASTY).1["positions"], review(ATARI, &HASTY).1["positions"]);
}

#[test]
fn names_and_comments_stay_text_in_the_json_and_the_record() {
    let (text, escaped) = (r#"<script>"];B[ee]\"#, r#"<script>"\];B[ee\]\\"#);
    let record = ATARI.replace("Ann", escaped).replace("Oops", escaped).replace("Bo]", "\x1b[2J]");
    for record in [annotated(&record, &HASTY), record] {
        let (summary, review) = review(&record, &HASTY);
        assert_eq!(review["game"]["black"], text);
        assert_eq!(review["comments"][1].as_str().unwrap().lines().next(), Some(text));
        assert_eq!(items(&review["moves"]).len(), 4);
        assert!(summary.contains(text) && !summary.contains('\x1b'));
    }
}

#[test]
fn odd_records_are_reviewed_to_their_last_move() {
    let cases = [
        ("a setup in mid-game", "(;SZ[5];B[cc];W[bb];AE[cc]AB[dd];W[cc];B[])", 4),
        ("handicap stones as moves", "(;SZ[9]HA[2];B[cc];B[gg];W[ee])", 3),
        ("a move in the root", "(;SZ[2]B[aa];W[bb];B[];W[];B[ab])", 5),
        ("a suicide and a filled eye", "(;SZ[3]AB[ab][ba][bb][cb];W[aa];B[aa])", 2),
        ("the largest board", "(;SZ[25:21];B[yu];W[tt])", 2),
    ];
    for (case, record, moves) in cases {
        let review = review(&annotated(record, &["--seconds", "0.001"]), &HASTY).1;
        assert_eq!(items(&review["moves"]).len(), moves, "{case}");
    }
}

#[test]
fn pages_go_beside_their_games_and_a_broken_game_stops_no_other() {
    let folder = Folder::new();
    let games = [("a.1.sgf", ATARI), ("b.sgf", "(;SZ[9]\n;B[zz])"), ("c.SGF", ATARI)];
    let [a, b, c] = games.map(|(name, text)| folder.put(name, text));
    let error = complaint(&["review", &a, &b, &c, "--playouts", "50"]);
    assert!(error.contains("b.sgf: line 2: B[zz] is not a point") && error.contains("1 of 3"));
    assert_eq!(folder.names(), ["a.1.html", "a.1.sgf", "b.sgf", "c.SGF", "c.html"]);

    // An earlier review is replaced, and anything else is not.
    mokumado(&["review", &a, "--playouts", "50"]).assert().success();
    folder.put("c.html", "mine");
    assert!(complaint(&["review", &c]).contains("did not write"));
    assert_eq!(folder.get("c.html"), "mine");

    let out = Folder::new();
    stdout(&[
        "review",
        &a,
        &c,
        "--playouts",
        "50",
        "--sgf",
        &out.path(""),
        "--json",
        &out.path(""),
    ]);
    assert_eq!(out.names(), ["a.1.json", "a.1.review.sgf", "c.json", "c.review.sgf"]);
}

#[test]
fn a_bad_request_is_refused_and_nothing_is_written() {
    let folder = Folder::new();
    let (game, empty) = (folder.put("game.sgf", ATARI), folder.put("empty.sgf", "(;SZ[9])"));
    let [same, out, nowhere] = ["./game.sgf", "out", "absent/out"].map(|name| folder.path(name));
    let cases: [(&[&str], &str); 8] = [
        (&[&game, "--sgf", &same], "is a game under review"),
        (&[&game, "--json", &out, "--html", &out], "would both be written"),
        (&[&game, &empty, "--json", &out], "has to be a folder"),
        (&[&game, "--html", &nowhere], "cannot write"),
        (&[&game, "--game", "2"], "there is no game 2"),
        (&[&game, "--seconds", "-1"], "seconds must be"),
        (&[&empty], "no moves to review"),
        (&[&nowhere], "absent/out: "),
    ];
    for (arguments, cause) in cases {
        let error = complaint(&[&["review"], arguments].concat());
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!((folder.names().len(), folder.get("game.sgf")), (2, ATARI.into()));
}

#[test]
fn a_game_is_scored_under_its_own_rules() {
    let folder = Folder::new();
    let score = |record: &str, flags: &[&str]| {
        stdout(&[&["score", &folder.put("game.sgf", record)], flags].concat())
    };
    let under = |rules| FINISHED.replace("KM", &format!("RU[{rules}]KM"));
    let japanese = score(&under("Japanese"), &[]);
    for line in [
        " 3 o + X O - - 3",
        "Dead stones: A3",
        "Black: territory 8 + prisoners 1 = 9",
        "White: territory 8 + prisoners 0 + komi 0.5 = 8.5",
        "The record says: W+R",
        "Result: B+0.5",
    ] {
        assert!(japanese.lines().any(|found| found == line), "{line} in {japanese}");
    }
    let erased = under("Japanese").replace(')', ";AE[ac])");
    assert_eq!(score(&erased, &[]), japanese);
    assert!(score(&under("Chinese"), &[]).ends_with("Result: W+0.5\n"));
    assert!(score(&under("Tromp-Taylor"), &[]).contains("Dead stones: none"));
    assert!(score(FINISHED, &["--rules", "chinese", "--komi", "-2"]).ends_with("Result: B+2\n"));
    assert!(score(FINISHED, &[]).contains("names no known rules"));
    let warning = "does not look finished";
    assert!(score("(;SZ[9];B[cc];W[gg])", &[]).contains(warning) && !japanese.contains(warning));
}

#[test]
fn a_move_is_explained_over_gtp_before_and_after_it_is_played() {
    let folder = Folder::new();
    let game = folder.put("game.sgf", ATARI);
    let explain = "showboard\nmokumado-explain b A9\nshowboard\n";
    let commands = format!(
        "loadsgf {game} 1\n{explain}loadsgf {game}\n{explain}mokumado-explain w A9\nmokumado-explain b\n"
    );
    let answers = responses(&["--threads", "1", "--playouts", "1500", "--seed", "1"], commands);
    for answers in answers[..8].chunks(4) {
        assert!(answers[2].starts_with("= A9 loses"), "{}", answers[2]);
        for part in ["compared with E5", "Black's group at", "falls from", "captures", "X  *  O"] {
            assert!(answers[2].contains(part), "{part} in {}", answers[2]);
        }
        assert_eq!(answers[1], answers[3]);
    }
    assert_eq!(answers[8], "? illegal move: A9 is occupied");
    assert_eq!(answers[9], "? syntax error: mokumado-explain takes COLOR VERTEX");
}
