//! The release's flags, GTP commands and lines of analysis.

use super::released_text;
use crate::common::{QUICK, complaint, mokumado, responses};

#[test]
fn every_flag_is_taken_with_or_without_a_value_as_before() {
    let flags = released_text("flags.txt");
    assert_eq!(flags.lines().count(), 182);
    for line in flags.lines() {
        let (words, value) = line.split_once(" <").map_or((line, None), |(a, b)| (a, Some(b)));
        let words: Vec<_> = words.split(' ').collect();
        match value {
            Some(_) => assert!(complaint(&words).contains("a value is required"), "{line}"),
            None => _ = mokumado(&words).arg("--help").assert().success(),
        }
    }
}

#[test]
fn every_gtp_command_is_listed_and_known() {
    let commands = released_text("gtp-commands.txt");
    let questions: String =
        commands.lines().map(|name| format!("known_command {name}\n")).collect();
    let answers = responses(&[], format!("list_commands\n{questions}"));
    assert_eq!(answers.len(), 1 + 56);
    for (name, answer) in commands.lines().zip(&answers[1..]) {
        assert!(answer == "= true" && answers[0].split_whitespace().any(|it| it == name), "{name}");
    }
}

#[test]
fn lines_of_analysis_keep_their_keys_in_order() {
    let cases = [
        ("lz-genmove_analyze b", "info move visits winrate prior lcb order pv play"),
        (
            "kata-genmove_analyze b maxmoves 1 pvVisits true rootInfo true ownership true",
            "info move visits winrate scoreMean scoreStdev scoreLead prior lcb order pv pvVisits \
             rootInfo visits winrate scoreMean scoreStdev scoreLead ownership play",
        ),
    ];
    for (command, keys) in cases {
        let answer = &responses(QUICK, format!("boardsize 9\n{command}\n"))[1];
        let mut words = answer.split_whitespace();
        for key in keys.split(' ') {
            assert!(words.any(|word| word == key), "no {key} in {answer}");
        }
    }
}
