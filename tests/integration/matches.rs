//! `mokumado match`, with real engines and with shell scripts that misbehave on purpose.

#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::common::{BINARY, complaint, engine, stdout};

/// An engine that passes and cannot count, but for the `case` arms given.
fn mock(arms: &str) -> String {
    let script = format!(
        r#"while read -r line; do case "$line" in {arms}
            genmove*) printf '= pass\n\n';; final_score) printf '? no\n\n';; quit) exit;; *) printf '=\n\n';;
        esac; done"#
    );
    shlex::try_join(["sh", "-c", &script]).unwrap()
}

fn arguments<'a>(a: &'a str, b: &'a str, folder: &'a Path, flags: &'a str) -> Vec<&'a str> {
    ["match", a, b, "--out", folder.to_str().unwrap()]
        .into_iter()
        .chain(flags.split_whitespace())
        .collect()
}

fn games(folder: &Path) -> Vec<serde_json::Value> {
    let results: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.join("match.json")).unwrap()).unwrap();
    results["games"].as_array().unwrap().clone()
}

#[test]
fn pairs_share_an_opening_with_colours_swapped_and_the_stronger_engine_wins() {
    let folder = tempfile::tempdir().unwrap();
    let (strong, weak) = (
        engine("--playouts 400 --seed 1"),
        engine("--playouts 20 --seed 1 --config configs/plain-uct.toml"),
    );
    let report = stdout(&arguments(&strong, &weak, folder.path(), "--games 4 --size 7"));
    assert!(
        report.contains("A won 4, B won 0, drawn 0: 100.0%, Elo +inf (95%: +7 to +inf)"),
        "{report}"
    );
    let sgfs = [1, 2, 3].map(|number| {
        fs::read_to_string(folder.path().join(format!("game-000{number}.sgf"))).unwrap()
    });
    let openings = sgfs.each_ref().map(|sgf| &sgf[sgf.find(";B[").unwrap()..][..12]);
    assert!(openings[0] == openings[1] && openings[0] != openings[2], "{openings:?}");
    assert!(sgfs[0].contains("PB[A: ") && sgfs[0].contains("RE[B+") && sgfs[1].contains("PW[A: "));
}

#[test]
fn with_a_handicap_a_is_always_white_and_the_margins_are_reported() {
    let folder = tempfile::tempdir().unwrap();
    let (a, b) = (mock(""), mock(r"'set_free_handicap C3 G7') printf '=\n\n';; set_*) exit;;"));
    let flags = "--games 2 --handicap 2 --opening-moves 0";
    let report = stdout(&arguments(&a, &b, folder.path(), flags));
    // Black has the board, and White a point for each stone and half a point of komi.
    assert!(
        report.contains("in 2 counted games: mean -78.5 (95%: ±0.0), deviation 0.0"),
        "{report}"
    );
    let sgf = fs::read_to_string(folder.path().join("game-0001.sgf")).unwrap();
    assert!(sgf.contains("HA[2]") && sgf.contains("PW[A: "), "{sgf}");
    let even = arguments(&a, &b, folder.path(), "--games 2 --komi 0.5 --opening-moves 0");
    assert!(complaint(&even).contains("other terms"));
}

#[test]
fn each_kind_of_fault_is_counted_apart_and_the_match_goes_on() {
    let cases = [
        ("genmove*) echo oops >&2; exit 3;;", "crashes: A 0, B 2", "it ended, saying: oops"),
        ("genmove*) sleep 600;;", "hangs: A 0, B 2", "did not answer in time"),
        ("genmove*) while :; do echo chatter; done;;", "hangs: A 0, B 2", "did not answer in time"),
        (r"genmove*) printf '= Z20\n\n';;", "illegal moves: A 0, B 2", "Z20 is off the 5x5 board"),
        (r"play*pass) printf '? no\n\n';;", "refused commands: A 0, B 2", "it answered '? no'"),
        (
            r"final_score) printf '= B+1\n\n';;",
            "disputed counts: 2 (the referee gives A 1, B 1)",
            "B counts B+1",
        ),
    ];
    for (arms, tally, note) in cases {
        let folder = tempfile::tempdir().unwrap();
        let flags = "--games 2 --size 5 --komi 99 --timeout 2 --parallel 2";
        let report = stdout(&arguments(&mock(""), &mock(arms), folder.path(), flags));
        assert!(
            report.contains(tally) && report.contains("A won 0, B won 0, drawn 0\n"),
            "{report}"
        );
        assert!(
            games(folder.path()).iter().all(|game| game["note"].as_str().unwrap().contains(note)),
            "{arms}"
        );
    }
}

#[test]
fn a_clock_is_told_and_enforced_with_its_lag() {
    let folder = tempfile::tempdir().unwrap();
    let arms = r"kata-time*) printf '? no\n\n';; 'time_left '?' 40 0') printf '=\n\n';; time_left*) exit;;";
    let (a, b) = (mock(arms), mock(""));
    let mut arguments = arguments(&a, &b, folder.path(), "--games 2 --parallel 1 --lag 41 --clock");
    arguments.push("absolute 40.5");
    let report = stdout(&arguments);
    assert!(
        report.contains("losses on time: A 1, B 1") && report.contains("crashes: A 0"),
        "{report}"
    );
    assert_eq!(games(folder.path())[0]["result"], "W+T");
}

#[test]
fn an_outside_referee_counts_and_a_draw_is_a_half() {
    let folder = tempfile::tempdir().unwrap();
    let (passer, referee) = (mock(""), mock(r"final_score) printf '= 0\n\n';;"));
    let mut arguments = arguments(&passer, &passer, folder.path(), "--games 2 --referee");
    arguments.push(&referee);
    assert!(stdout(&arguments).contains("A won 0, B won 0, drawn 2: 50.0%"));
}

#[test]
fn cpu_time_is_measured_through_a_wrapper_and_waiting_costs_none() {
    let folder = tempfile::tempdir().unwrap();
    let wrapped =
        shlex::try_join(["sh", "-c", &format!("{}; true", engine("--playouts 10000"))]).unwrap();
    let sleeper = mock(r"genmove*) sleep 0.5; printf '= resign\n\n';;");
    stdout(&arguments(&wrapped, &sleeper, folder.path(), "--games 1"));
    let game = &games(folder.path())[0];
    let seconds = [0, 1].map(|seat| game["cpu_seconds"][seat].as_f64().unwrap());
    assert!(seconds[0] > seconds[1], "{game}");
    assert_eq!(game["moves"], serde_json::json!([1, 1]));
}

#[test]
fn the_sequential_test_ends_the_match() {
    let folder = tempfile::tempdir().unwrap();
    let report = stdout(&arguments(
        &mock(r"genmove*) printf '= resign\n\n';;"),
        &mock(""),
        folder.path(),
        "--sprt -10,50",
    ));
    assert!(report.contains("Games: 17\n") && report.contains("SPRT(-10, 50): failed"), "{report}");
}

#[test]
fn ctrl_c_keeps_the_finished_games_and_a_rerun_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let gate = folder.path().join("gate");
    // As White it waits for the gate, so the first game ends and the second cannot.
    let a = mock(&format!(
        r"'genmove W') while [ ! -e {} ]; do sleep 0.05; done; printf '= resign\n\n';;",
        gate.display()
    ));
    let b = mock("");
    let arguments = arguments(&a, &b, folder.path(), "--games 4 --parallel 1");
    let mut child = Command::new(BINARY)
        .args(&arguments)
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(progress.next().unwrap().unwrap().starts_with("game 1: "));
    assert!(complaint(&arguments).contains("another run is using"));
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let kept = games(folder.path());
    assert_eq!(kept.len(), 1);

    fs::write(gate, "").unwrap();
    let report = stdout(&arguments);
    assert!(report.contains("Resuming after 1 games") && report.contains("Games: 4\n"), "{report}");
    assert_eq!(games(folder.path())[0], kept[0]);
    assert!(complaint(&[&arguments[..], &["--komi", "0"]].concat()).contains("other terms"));
}

#[test]
fn results_of_version_1_open_and_damaged_ones_are_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let results = r#"{"version": 1,
        "terms": {"engines": ["a", "b"], "referee": null, "size": "9x9", "komi": 7.5, "rules": "chinese", "opening_moves": 2, "seed": 0},
        "games": [{"number": 1, "ending": "count", "winner": "B", "result": "W+0.5", "note": "", "moves": [20, 10], "cpu_seconds": [5, 1]}]}"#;
    let (path, arguments) =
        (folder.path().join("match.json"), arguments("a", "b", folder.path(), "--games 1"));
    fs::write(&path, results).unwrap();
    let report = stdout(&arguments);
    assert!(report.contains("A won 0, B won 1") && report.contains("A 0.250, B 0.100"), "{report}");
    for damaged in [&results[..50], &results.replace("\"version\": 1", "\"version\": 2")] {
        fs::write(&path, damaged).unwrap();
        assert!(complaint(&arguments).contains("cannot resume from"));
        assert_eq!(fs::read_to_string(&path).unwrap(), damaged);
    }
}

#[test]
fn an_engine_that_cannot_start_ends_the_match_with_the_cause() {
    for (command, cause) in [
        ("no-such-engine".into(), "cannot start 'no-such-engine'"),
        (engine("--rules chess"), "not 'chess'"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let message = complaint(&arguments(&mock(""), &command, folder.path(), ""));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn parts_of_a_match_are_joined_only_if_their_seeds_alone_differ() {
    let folder = tempfile::tempdir().unwrap();
    let (a, b) = (mock(""), mock("genmove*) printf '= resign\\n\\n';;"));
    let part = |name: &str, flags: &str| {
        stdout(&arguments(&a, &b, &folder.path().join(name), flags));
        folder.path().join(name).to_str().unwrap().to_string()
    };
    let (one, two) = (part("1", "--games 2 --seed 1"), part("2", "--games 4 --seed 2"));
    let report = stdout(&["tally", &one, &two, "--sprt", "0,50"]);
    assert!(
        report.contains("Games: 6\nA won 6, B won 0") && report.contains("LLR +0.80"),
        "{report}"
    );
    assert!(complaint(&["tally", &one, &one]).contains("the same seed"));
    assert!(
        complaint(&["tally", &one, &part("3", "--games 1 --seed 3 --size 7")])
            .contains("other terms")
    );
    assert!(complaint(&["tally", "absent"]).contains("no match in absent"));
}
