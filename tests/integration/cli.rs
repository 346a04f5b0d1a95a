//! Flags, config files and `bench`.

use std::fs;
use std::io::{self, Write};
use std::process::Command;

use crate::common::{BINARY, complaint, mokumado, responses, stdout};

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
const SIGNATURE: &str = "signature: 350ed4eb66afca05\n";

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

#[test]
fn every_subcommand_has_an_example_and_no_colour_off_a_terminal() {
    let help = stdout(&["--help"]);
    let [players, tools] = ["Commands:\n", "for training and testing:\n"].map(|heading| {
        let listed = help.split(heading).nth(1).unwrap().lines().take_while(|it| !it.is_empty());
        listed.filter_map(|line| line.split_whitespace().next()).collect::<Vec<_>>()
    });
    assert!(players.contains(&"review") && !players.contains(&"train") && tools.contains(&"train"));
    let names = [players, tools].concat();
    assert!(names.len() > 10 && help.contains("Example: mokumado "));
    for name in names.into_iter().filter(|&name| name != "help") {
        let help = stdout(&[name, "--help"]);
        assert!(
            help.contains(&format!("Example: mokumado {name} ")) && !help.contains('\x1b'),
            "{name}"
        );
    }
}

#[test]
fn misuse_exits_with_2_and_a_failure_with_1() {
    let cases: [(&[&str], i32); 5] = [
        (&["--nonsense"], 2),
        (&["--threads", "0"], 2),
        (&["bench", "--set", "rave"], 2),
        (&["score", "absent.sgf"], 1),
        (&["--config", "absent.toml"], 1),
    ];
    for (arguments, code) in cases {
        mokumado(arguments).assert().code(code).stdout("");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for arguments in [
        "config",
        "features",
        "--help",
        "bench --seconds 0.01",
        "score tests/fixtures/atari.sgf",
        "gtp",
    ] {
        let ((reader, closed), (input, mut commands)) = (io::pipe().unwrap(), io::pipe().unwrap());
        drop(reader);
        commands.write_all(b"lz-analyze 1\n").unwrap();
        let mut command = Command::new(BINARY);
        let output =
            command.args(arguments.split(' ')).stdin(input).stdout(closed).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
}
