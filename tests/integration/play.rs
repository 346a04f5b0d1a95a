//! `mokumado play`, with its input piped.

use std::fs;
use std::path::Path;

use crate::common::{Live, complaint, mokumado, responses};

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

/// Two chains are in atari at E5. Black plays A9, and White captures.
const ATARI: &str = include_str!("../fixtures/atari.sgf");
/// Black has the left side, with a dead white stone in it, and White the right.
const FINISHED: &str = "(;SZ[6:5]KM[0.5]RU[Japanese]AB[ca][bb][cb][cc][bd][cd][ce]\
    AW[da][db][eb][dc][dd][ed][de];W[ac];B[];W[])";

/// The same for a game that goes on from `record`, which must stay as it is.
fn resume(record: &str, more: &str, input: &str) -> (String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, record).unwrap();
    let played = play(&format!("{} {more}", file.path().display()), input);
    assert_eq!(fs::read_to_string(&file).unwrap(), record);
    played
}

#[test]
fn a_saved_game_goes_on_with_its_colour_its_level_and_its_rules() {
    let (_, first) = play("--color white --level 2 --rules japanese", "A1\n");
    let (text, second) = resume(&first, "", "A2\n");
    assert!(text.contains("You are White (O) against mokumado at level 2"), "{text}");
    assert!(
        second.contains("RU[Japanese]") && second.contains(";W[ai]") && second.contains(";W[ah]")
    );

    let (text, again) = resume(&second, "--move 2 --level 4", "J1\n");
    assert!(text.contains("at level 4") && again.contains(";W[ii]") && !again.contains(";W[ai]"));
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, second).unwrap();
    assert!(
        complaint(&["play", file.path().to_str().unwrap(), "--move", "9"])
            .contains("the last is 5")
    );
}

#[test]
fn the_teacher_stops_at_a_blunder_and_not_at_a_good_move() {
    let (text, record) = resume(ATARI, "--move 1 --teach --level 1", "A9\nwhy\nyes\nE5\n");
    assert_eq!(text.matches("Wait. ").count(), 1, "{text}");
    assert_eq!(text.matches("Then White captures 4 stones with E5").count(), 2, "{text}");
    assert!(record.contains(";B[ee]") && !record.contains(";B[aa]"), "{record}");

    let (text, record) = resume(ATARI, "--move 1 --teach --level 1", "A9\nno\n");
    assert!(text.contains("White plays") && record.contains(";B[aa];W["), "{text}");
    assert!(!resume(ATARI, "--move 1 --level 1", "A9\n").0.contains("Wait. "));
}

#[test]
fn the_teacher_stops_at_each_move_that_does_nothing_on_a_large_board() {
    let (text, _) = play("--size 19 --teach --level 1", "A1\nno\nA2\n");
    assert_eq!(text.matches("Wait. ").count(), 2, "{text}");
    assert!(text.contains("A1 is the 1-1 point"), "{text}");
}

#[test]
fn a_rank_chooses_the_level_and_a_lost_game_suggests_an_easier_one() {
    let (text, _) = play("--level 12k", "resign\n");
    assert!(text.contains("at level 2") && text.contains("try --level 1\n"), "{text}");
}

#[test]
fn questions_are_answered_and_change_nothing() {
    let (text, record) = resume(ATARI, "--move 1", "why\nhint\nwhy a9\nwhy A5\nscore\nterritory\n");
    for answer in [
        "You have not moved yet.",
        "Hint: E5. Black captures 4 stones with E5",
        "A9 loses ",
        "A5 is occupied",
        ", give or take ",
        "x o stones that are likely to die",
    ] {
        assert!(text.contains(answer), "{answer} in {text}");
    }
    assert!(record.is_empty() && !text.contains("column I"));
}

#[test]
fn the_count_can_be_changed_and_the_game_played_on_and_reviewed() {
    let (text, record) = resume(FINISHED, "", "dead A1\nalive A3\n\nno\n");
    assert!(text.contains("no stone at A1") && text.contains("Black wins (B+0.5)."), "{text}");
    assert!(text.contains("White wins (W+8.5).") && record.contains("RE[W+8.5]"), "{text}");

    let (_, record) = resume(FINISHED, "", "play on\nB3\n");
    assert!(record.contains(";W[ac];B[bc]"), "{record}");
    let (text, _) = resume(FINISHED, "", "\nyes\n");
    assert!(
        text.contains("Human (Black): no clear mistake") && text.ends_with(".html\n"),
        "{text}"
    );
}
