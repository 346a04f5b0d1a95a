//! `mokumado play`, with its input piped.

mod common;

use std::fs;
use std::path::Path;

use common::{Live, complaint, mokumado, responses};

fn flags(folder: &Path, more: &str) -> String {
    format!("play --threads 1 --playouts 200 --seed 1 --save-games {} {more}", folder.display())
}

fn records(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let records = files.filter(|path| path.extension().is_some_and(|kind| kind == "sgf"));
    records.map(|path| fs::read_to_string(path).unwrap()).collect()
}

/// What is printed, and the record.
fn play(more: &str, input: impl Into<Vec<u8>>) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let flags = flags(folder.path(), more);
    let run = mokumado(&Vec::from_iter(flags.split_whitespace())).write_stdin(input).assert();
    let output = run.success().stderr("").get_output().stdout.clone();
    (String::from_utf8(output).unwrap(), records(folder.path()).concat())
}

#[test]
fn a_game_is_played_to_the_count_and_its_record_loads() {
    let (text, record) = play("--size 5 --level 5 --komi 0.5", "pass\n".repeat(40));
    assert!(text.contains("Black: territory 0 + stones 0 = 0\n"), "{text}");
    assert!(text.contains(" + komi 0.5 = 25.5\nWhite wins (W+25.5)."), "{text}");
    assert!(record.contains("PB[Human]PW[mokumado at level 5]RE[W+25.5]"), "{record}");
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, record).unwrap();
    let commands = format!("loadsgf {}\nfinal_score\n", file.path().display());
    assert_eq!(responses(&[], commands), ["=", "= W+25.5"]);
}

#[test]
fn mistakes_hints_and_undone_moves_leave_no_trace() {
    let (_, clean) = play("--level 3", "E5\nresign\n");
    assert!(clean.contains("RE[W+R]") && clean.matches(';').count() == 3, "{clean}");
    let long = "x".repeat(5000);
    let messy = format!("\u{feff}undo\r\n\r\nI5\nZ9\n{long}\nc3\nC3\n Undo \nhint\n5 e.\nRESIGN");
    let (text, record) = play("--level 3", [b"\xff?x\n", messy.as_bytes()].concat());
    assert_eq!(record, clean);
    let remarks =
        ["no move to take back", "no column I", "Z9 is off the 9x9", "C3 is occupied", "Hint: "];
    assert!(remarks.iter().all(|remark| text.contains(remark)), "{text}");
}

#[test]
fn the_handicap_and_the_colour_decide_who_begins() {
    let (text, record) = play("--handicap 3 --level 2", "");
    assert!(text.contains("White plays") && text.contains("(O)"), "{text}");
    assert!(record.contains("KM[0.5]") && record.contains("HA[3]") && record.contains("RE[?]"));
    let (text, record) = play("--handicap 2 --colour W --size 7x9", "quit\n");
    assert!(text.contains("You are White") && !text.contains("Black plays") && record.is_empty());
    assert!(complaint(&["play", "--handicap", "80"]).contains("at most 40"));
}

#[test]
fn a_killed_game_is_saved_and_no_game_replaces_another() {
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        let mut game = Live::start(&flags(folder.path(), "--level 1"));
        game.send("E5");
        while !game.line().starts_with("White plays") {}
    }
    let records = records(folder.path());
    assert!(records.len() == 2 && records.iter().all(|record| record.contains(";B[ee]")));
}
