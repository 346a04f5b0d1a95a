//! Flags, config files, `bench` and `train`.

mod common;

use std::fs;
use std::io::Write;

use common::{complaint, mokumado, responses, stdout};

#[test]
fn flags_override_the_config_file_with_or_without_the_subcommand() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    fs::write(&path, "playouts = 5\nmemory = 16\nrules = \"aga\"\nrave = 7").unwrap();
    let flags =
        ["--playouts", "9", "--config", path.to_str().unwrap(), "--set", "rave=100", "--no-resign"];
    let questions = ["playouts", "memory", "rules", "rave", "resign", "seconds"]
        .map(|key| format!("mokumado-get {key}\n"));
    for arguments in [flags.to_vec(), [&["gtp"], &flags[..]].concat()] {
        assert_eq!(
            responses(&arguments, questions.concat()),
            ["= 9", "= 16", "= aga", "= 100", "= false", "= none"]
        );
    }
}

#[test]
fn a_wrong_setting_is_named_however_it_comes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    fs::write(&path, "secnds = 1").unwrap();
    let path = path.to_str().unwrap();
    let cases = [
        (["--set", "thread=2"], "unknown setting 'thread' (the nearest is 'threads')"),
        (["--set", "threads"], "--set takes KEY=VALUE"),
        (["--seconds", "-1"], "seconds must be a number from 0.001"),
        (["--rules", "chess"], "rules must be one of chinese, japanese"),
        (["--config", path], "mine.toml: unknown setting 'secnds' (the nearest is 'seconds')"),
        (["--config", "absent.toml"], "absent.toml"),
        (["--weights", path], "mine.toml: not a weights file"),
    ];
    for (arguments, cause) in cases {
        let message = complaint(&arguments);
        assert!(message.contains(cause), "{message}");
    }
}

/// A change that is not meant to alter play must keep this. One that is, updates it.
const SIGNATURE: &str = "signature: 86f1b4f0178e6a0c\n";

#[test]
fn the_signature_is_the_same_on_both_instruction_sets_and_moves_with_the_search() {
    assert_eq!(stdout(&["bench", "--signature"]), SIGNATURE);
    assert_eq!(stdout(&["bench", "--signature", "--set", "simd=false"]), SIGNATURE);
    assert_ne!(stdout(&["bench", "--signature", "--set", "rave=100"]), SIGNATURE);
}

#[test]
fn bench_times_each_size_and_thread_count() {
    let report = stdout(&[
        "bench",
        "--size",
        "5,7x9",
        "--threads",
        "1,3",
        "--seconds",
        "0.05",
        "--set",
        "simd=false",
    ]);
    let rows: Vec<Vec<_>> = report.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!((rows.len(), &rows[0][..]), (10, &["instructions:", "portable"][..]));
    assert_eq!([rows[1][0], rows[1][3], rows[8][0], rows[8][4]], ["5x5", "uniform", "7x9", "3"]);
}

/// Games in which the players fill the second row from the left, as no expert would.
fn odd_games() -> String {
    "(;SZ[9];B[bh];W[ch];B[dh];W[eh];B[ee]BM[1];W[fh])\n".repeat(40)
}

#[test]
fn trained_weights_play_what_the_games_taught() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_string();
    fs::create_dir_all(path("games/deeper")).unwrap();
    fs::write(path("games/a.SGF"), odd_games() + "(;SZ[9];B[aa];W[aa])").unwrap();
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zipped.write_all(odd_games().as_bytes()).unwrap();
    fs::write(path("games/deeper/b.sgf.gz"), zipped.finish().unwrap()).unwrap();
    fs::write(path("valid.sgf"), odd_games()).unwrap();

    let train = |out: &str, threads: &str| {
        let mut command = mokumado(&[
            "train",
            &path("games"),
            "--out",
            &path(out),
            "--valid",
            &path("valid.sgf"),
        ]);
        command.env("RAYON_NUM_THREADS", threads).assert().success().get_output().clone()
    };
    let output = train("one", "1");
    let (report, warnings) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(
        report.starts_with("80 games, 480 moves") && report.ends_with(", 200 moves\n"),
        "{report}"
    );
    assert!(
        warnings.contains("skipped game 41 of") && warnings.contains("A9 is occupied"),
        "{warnings}"
    );
    train("three", "3");
    assert!(fs::read(path("one")).unwrap() == fs::read(path("three")).unwrap());

    let input = "boardsize 9\nplay b B2\nplay w C2\ngenmove b\ngenmove w\n";
    assert_eq!(
        responses(&["--playouts", "0", "--weights", &path("one")], input)[3..],
        ["= D2", "= E2"]
    );
    assert_ne!(responses(&["--playouts", "0"], input)[3..], ["= D2", "= E2"]);
}

#[test]
fn training_without_games_or_onto_its_input_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_string();
    fs::write(path("games.sgf"), odd_games()).unwrap();
    fs::write(path("broken.sgf"), "(;SZ[99];B[aa])").unwrap();
    assert!(
        complaint(&["train", &path("broken.sgf"), "--out", &path("out")])
            .contains("no usable game")
    );
    assert!(
        complaint(&["train", &path("games.sgf"), "--out", &path("games.sgf")])
            .contains("would overwrite")
    );
    assert!(
        complaint(&["train", &path("games.sgf"), "--out", &path("no/out")])
            .contains("cannot write")
    );
    assert!(!folder.path().join("out").exists());
}
