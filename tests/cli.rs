//! Flags, config files and `bench`.

mod common;

use std::fs;

use common::{complaint, responses, stdout};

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
const SIGNATURE: &str = "signature: e80a4eed407d57fd\n";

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
