//! What is doubtful in a record is read rightly or gets a remark, and other programs can read ours.

use std::num::NonZeroUsize;

use mokumado::{Assumption, Game, Record, RecordOptions, Reviewer, Rules, Size};
use serde_json::Value;

use crate::common::{complaint, stdout};

const UGF: &str = "[Header]\nRule=JPN\nSize=9\nHdcp=0,6.50\nCoordinateType=IGS\n[Data]\n\
    CB,B1,1,0\nEE,W1,2,0\n";
const NGF: &str = "Even\n9\npine 9K\nreed 9K\nsite\n0\n0\n6\n20210304\n5\nRESULT\n1\nPMABBFFFF\n";
const BRANCHED: &str = "(;SZ[7]KM[7]RU[Chinese];B[dd](;W[ga])(;W[de];B[ee](;W[ce])(;W[ef];B[ff])))";

fn read(text: &str) -> Record {
    Record::from_bytes(text.as_bytes()).unwrap()
}

fn moves(record: &Record) -> String {
    let moves = record.game.moves().iter().map(|(color, mv)| format!("{color}:{mv}"));
    moves.collect::<Vec<_>>().join(" ")
}

fn review(text: &str, playouts: u64) -> mokumado::Review {
    let config = Reviewer::default_config().with_playouts(playouts).unwrap().with_seed(1);
    Reviewer::new(text.as_bytes(), None, &config).unwrap().finish().unwrap()
}

#[test]
fn ugf_files_of_other_writers_give_their_moves_or_a_remark() {
    let header = |line: &str| UGF.replace("Size", &format!("{line}\nSize"));
    for (text, expected, remark) in [
        (header("Crypt=2146,PLAIN_UGF_FILE,READ_WRITE"), "B:C2 W:E5", ""),
        (UGF.replace("=IGS", "=JPN"), "B:C8 W:E5", ""),
        (UGF.replace("CoordinateType=IGS\n", ""), "B:C8 W:E5", ""),
        (format!("{UGF}YZ,MK,3,0\nAA,MK,3,0\nGG,W1,4,0\n"), "B:C2 W:E5 B:pass W:G7", ""),
        (format!("{UGF}G"), "B:C2 W:E5", "cut short at line 9, 'G'"),
        (format!("{UGF}GG,"), "B:C2 W:E5", "cut short at line 9"),
        (header("Moves=3"), "B:C2 W:E5", "announces 3 moves, and has 2"),
        (header("Winner=N,X"), "B:C2 W:E5", "'N,X', is not understood"),
    ] {
        let (record, remarks) = (read(&text), read(&text).remarks.concat());
        assert_eq!(moves(&record), expected, "{text}");
        assert!(remarks.contains(remark) && remarks.is_empty() == remark.is_empty(), "{remarks}");
    }
}

#[test]
fn an_ngf_result_is_read_in_four_languages_or_gets_a_remark() {
    for (sentence, result) in [
        ("White\u{a0}wins by\u{a0}resign!", "W+R"),
        ("Black loses on time", "W+T"),
        ("Black wins by 2,5.", "B+2.5"),
        ("백 불계승", "W+R"),
        ("흑 3집반 승", "B+3.5"),
        ("흑 반집승", "B+0.5"),
        ("백 시간패", "B+T"),
        ("黑中盘胜", "B+R"),
        ("白6目半勝ち", "W+6.5"),
        ("Weiß gewinnt", ""),
    ] {
        let record = read(&NGF.replace("RESULT", sentence));
        let has_remark = record.remarks.concat().contains("is not understood");
        assert_eq!((&*record.result, has_remark), (result, result.is_empty()), "{sentence}");
    }
}

#[test]
fn a_move_that_the_rules_forbid_or_that_a_text_swallowed_gets_a_remark() {
    let ko = ";B[ce];W[de];B[dd];W[ed];B[df];W[ef];B[cc];W[fe];B[ee];W[de];B[ec]";
    let suicide = "AB[ac][bb][ba];W[aa];B[gg];W[ab]";
    for (body, remark) in [
        (format!("RU[Japanese]{ko}"), "Move 10 is the first illegal move: D3 retakes the ko."),
        (format!("RU[Japanese]{suicide}"), "Move 3 is the first illegal move: A6 is suicide."),
        (format!("RU[NZ]{suicide}"), ""),
        ("RU[NZ]C[oops\\];B[cc];W[dd]".into(), "ends in what looks like a move"),
    ] {
        let remarks = read(&format!("(;SZ[7]KM[0]{body})")).remarks.concat();
        assert!(remarks.contains(remark) && remarks.is_empty() == remark.is_empty(), "{remarks}");
    }
}

#[test]
fn a_longer_branch_is_named_and_can_be_chosen() {
    let main = read(BRANCHED);
    assert_eq!(main.assumptions, [Assumption::MainLine { moves: 2, branch: 3, branch_moves: 5 }]);
    assert!(!main.remarks[0].contains("--"));
    let mut options = RecordOptions::default();
    options.branch = NonZeroUsize::new(3);
    let chosen = Record::from_bytes_with(BRANCHED.as_bytes(), &options, usize::MAX).unwrap();
    assert_eq!((moves(&chosen), chosen.remarks), ("B:D4 W:D3 B:E3 W:E2 B:F2".into(), vec![]));

    let folder = tempfile::tempdir().unwrap();
    let [game, out] = ["game", "out"].map(|name| format!("{}/{name}", folder.path().display()));
    std::fs::write(&game, BRANCHED).unwrap();
    assert!(stdout(&["review", &game, "--playouts", "10"]).contains("--branch 3 follows it"));
    assert!(complaint(&["score", &game, "--branch", "4"]).contains("the last is number 3"));
    stdout(&["review", &game, "--playouts", "10", "--branch", "3", "--sgf", &out]);
    let written = std::fs::read_to_string(out).unwrap();
    assert!(written.contains("(;W[ga])") && written.contains(";B[ff]SBKV["), "{written}");
}

#[test]
fn handicap_stones_that_are_written_as_moves_are_not_judged() {
    for (start, length) in [
        ("HA[3];B[cg];B[ai];B[ia]", 3),
        (";B[ai];B[ia]", 2),
        ("HA[2];B[ai];W[];B[ia]", 3),
        (";B[ai]", 0),
    ] {
        let review = review(&format!("(;SZ[9]KM[0.5]RU[Chinese]{start};W[ee];B[eg];W[ec])"), 60);
        let json: Value = serde_json::from_str(&review.to_json()).unwrap();
        for (index, turn) in json["moves"].as_array().unwrap().iter().enumerate() {
            let is_handicap = turn["sentences"][0] == "This move places the handicap.";
            assert_eq!(is_handicap, index < length, "{start}: {turn}");
            assert!(!is_handicap || turn["is_listed"] == false && turn["loss"] == 0.0);
        }
    }
}

#[test]
fn only_a_correct_answer_has_the_word_that_problem_apps_look_for() {
    let game = include_str!("../fixtures/atari.sgf").replace("Ann", "Wright");
    let problems = review(&game, 600).to_problems();
    assert!(problems.contains("AP[mokumado:") && problems.contains("C[Wrong"), "{problems}");
    for comment in problems.split("C[").skip(1) {
        let has_word = comment.to_uppercase().contains("RIGHT");
        assert_eq!(has_word, comment.starts_with("Correct"), "{comment}");
    }
}

#[test]
fn rules_are_written_under_a_name_that_others_count_by_area_and_stored_names_still_read() {
    for (rules, name, stored) in [
        (Rules::Ing, "RU[Chinese]", "RU[GOE]"),
        (Rules::TrompTaylor, "RU[NZ]", "RU[Tromp-Taylor]"),
        (Rules::Cgos, "RU[NZ]", "RU[Tromp-Taylor]XRU[cgos]"),
    ] {
        let mut game = Game::new(Size::default());
        game.set_rules(rules);
        let written = Record::new(game).to_sgf();
        assert!(written.contains(name), "{written}");
        assert_eq!([written, format!("(;{stored})")].map(|it| read(&it).game.rules()), [rules; 2]);
    }
}
