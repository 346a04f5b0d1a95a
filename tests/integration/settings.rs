//! Every setting acts or is refused, in every subcommand.

use std::fs;

use serde_json::Value;

use crate::common::{check, mokumado};

const QUERY: &str = r#"{"id":"q","boardXSize":5,"boardYSize":5,"moves":[]}"#;

/// The exit status and all that is printed, in a folder with two games and the `config` as `c`.
fn run(line: &str, config: &str, input: &str) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    let games = [("bare", "(;SZ[5];B[cc];W[bb])"), ("aga", "(;SZ[5]RU[AGA];B[cc];W[bb])")];
    for (name, text) in games.into_iter().chain([("c", config)]) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = mokumado(&line.split(' ').collect::<Vec<_>>());
    let output = command.current_dir(&folder).write_stdin(input).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), text)
}

#[test]
fn a_setting_that_a_command_does_not_use_is_refused_from_a_flag_and_named_in_a_file() {
    for (command, key, value) in [
        ("play", "transcript", "x.log"),
        ("play", "ponder", "true"),
        ("analysis", "level", "3"),
        ("analysis", "book", "true"),
        ("review bare", "level", "3"),
        ("review bare", "save_games", "games"),
        ("tsumego bare", "rave", "7"),
        ("bench", "playouts", "7"),
        ("selfplay --out run", "seconds", "2"),
        ("playout-error bare", "threads", "1"),
    ] {
        let (code, text) = run(&format!("{command} --set {key}={value}"), "", "");
        assert!(code == 2 && text.contains(&format!("{key} has no effect in")), "{text}");
    }
    for (command, config) in [("analysis", "book = true"), ("gtp", "level = 7\nponder = true")] {
        let (code, text) = run(&format!("{command} --config c"), config, "");
        assert!(code == 0 && text.contains("has no effect"), "{text}");
    }
    assert_eq!(run("analysis -override-config mokumado.level=3", "", "").0, 2);
    assert_eq!(run("analysis -override-config maxVisits=many", "", "").0, 2);
    assert_eq!(run("analysis -override-config numSearchThreads=0", "", "").0, 2);
    let every_default = run("config", "", "").1;
    for command in ["play", "analysis", "review bare --playouts 10"] {
        assert_eq!(run(&format!("{command} --config c"), &every_default, "").0, 0, "{command}");
    }
}

#[test]
fn a_setting_whose_effect_another_takes_away_is_refused_unless_that_comes_later() {
    for line in [
        "--level 7 --playouts 100",
        "--level 7 --ponder",
        "--level 7 --set book=true",
        "--config c --ponder",
        "--no-resign --resign-threshold 0.2",
        "--playouts 5 --set book_file=mine",
        "review bare --playouts 10 --set seconds=1",
    ] {
        let (code, text) = run(line, "level = 7", "");
        assert!(code == 2 && text.contains("has no effect with"), "{line}: {text}");
    }
    assert_eq!(run("--config c --level 7", "ponder = true", ""), (0, String::new()));
    check(
        &["--level", "7"],
        "mokumado-set ponder true -> ? the setting ponder has no effect with level = 7, so leave it out
        mokumado-set level full
        mokumado-set ponder true",
    );
}

#[test]
fn rules_on_the_command_line_overrule_a_record_and_those_of_a_file_complete_it() {
    for command in ["review --playouts 10", "play"] {
        for (arguments, rules) in [
            ("bare", "japanese"),
            ("bare --set rules=chinese", "chinese"),
            ("bare --config c", "chinese"),
            ("aga --set rules=chinese", "chinese"),
            ("aga --config c", "aga"),
        ] {
            let (_, text) = run(&format!("{command} {arguments}"), "rules = 'chinese'", "");
            assert!(
                text.to_lowercase().contains(&format!("5x5, {rules} rules")),
                "{arguments}: {text}"
            );
        }
    }
}

#[test]
fn the_limits_of_a_search_hold_in_the_analysis_protocol() {
    let visits = |flags: &str| {
        let (_, text) = run(&format!("analysis --threads 1 {flags}"), "", QUERY);
        let result: Value = serde_json::from_str(text.lines().next().unwrap()).unwrap();
        result["rootInfo"]["visits"].as_u64().unwrap()
    };
    assert_eq!(visits("--set playouts=40"), 2);
    assert_eq!(visits("--set playouts=10020"), 501);
    assert_eq!(visits("-override-config maxPlayouts=2,maxVisits=9"), 2);
    assert_eq!(visits("-override-config mokumado.playouts=60"), 3);
    // Without the time, this search would not end.
    assert!(visits("--set seconds=0.01 --set playouts=1000000000000") >= 1);
}

#[test]
fn the_book_is_not_played_where_groups_are_taxed() {
    let is_from_book = |rules: &str| {
        let mut command = mokumado(&["--playouts", "1", "--set", "book=true", "--rules", rules]);
        let output = command.env("RUST_LOG", "info").write_stdin("boardsize 9\ngenmove b").output();
        String::from_utf8(output.unwrap().stderr).unwrap().contains("from the book")
    };
    let rules = ["chinese", "japanese", "stone-scoring", "ancient-territory"];
    assert_eq!(rules.map(is_from_book), [true, true, false, false]);
}
