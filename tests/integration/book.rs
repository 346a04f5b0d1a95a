//! The opening book, and `mokumado book`.

use std::fs;

use crate::common::{complaint, engine, responses, stdout};

#[test]
fn a_book_is_made_extended_and_played_from() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.book");
    let (file, judge) = (file.to_str().unwrap(), engine("--playouts 200 --seed 1"));
    let make = |positions| stdout(&["book", &judge, "--out", file, "--positions", positions]);
    assert!(make("1").starts_with("1 positions"));

    let setting = format!("book_file={file}");
    let first_move = |flags: &[&str]| {
        let flags = [
            &["--set", &setting, "--set", "book=true", "--set", "variety=0", "--seed", "1"],
            flags,
        ]
        .concat();
        responses(&flags, "boardsize 9\ngenmove b\n").pop().unwrap()
    };
    // With a budget that would take days, only the book can answer.
    let from_book = first_move(&["--playouts", "1000000000000"]);
    assert_eq!(first_move(&["--playouts", "1"]), from_book);

    let smaller = fs::read(file).unwrap();
    assert!(make("6").starts_with("6 positions"));
    assert!(fs::read(file).unwrap().len() > smaller.len());
}

#[test]
fn analysis_searches_where_the_book_has_a_move() {
    let input = "boardsize 9\nkata-genmove_analyze b 100000\n";
    let answer = responses(&["--threads", "1", "--playouts", "100"], input).pop().unwrap();
    assert!(answer.contains("info move"), "{answer}");
}

#[test]
fn a_missing_judge_and_a_file_that_is_no_book_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let [game, out] = ["game.sgf", "new.book"].map(|name| folder.path().join(name));
    let [game, out] = [&game, &out].map(|path| path.to_str().unwrap());
    fs::write(game, "(;SZ[9])").unwrap();
    assert!(complaint(&["book", &engine(""), "--out", game]).contains("overwrite"));
    assert!(complaint(&["--set", &format!("book_file={game}")]).contains("not a book file"));
    assert!(complaint(&["book", "no-such-judge", "--out", out]).contains("no-such-judge"));
    assert_eq!(fs::read_to_string(game).unwrap(), "(;SZ[9])");
}

#[cfg(unix)]
#[test]
fn a_judge_whose_figures_are_no_shares_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("new.book");
    for figures in ["nan prior 0.5", "0.5 prior inf", "5000 prior 0.5"] {
        let answer = format!("echo =; echo info move E5 visits 9 winrate {figures}; echo");
        let judge = format!("sh -c 'while read line; do {answer}; done'");
        let error = complaint(&["book", &judge, "--out", out.to_str().unwrap()]);
        assert!(error.contains("must be from 0 to 1") && !out.exists(), "{error}");
    }
}
