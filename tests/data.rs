//! Checks against outside data, which `MOKUMADO_DATA` points to.

mod common;

use common::{data, responses, stdout};

#[test]
#[ignore = "needs MOKUMADO_DATA"]
fn the_embedded_prior_predicts_expert_moves() {
    let report = stdout(&["train", "--valid", &data("games/valid-19.sgf.gz")]);
    let top_1: f32 =
        report.split_once("top-1 ").unwrap().1.split('%').next().unwrap().parse().unwrap();
    assert!(top_1 >= 42.0, "{report}");
}

#[test]
#[ignore = "needs MOKUMADO_DATA"]
fn real_sgf_files_load_to_the_expected_position() {
    let table = std::fs::read_to_string(data("sgf-samples/expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let answers = responses(
            &[],
            format!("loadsgf {}\nshowboard\n", data(&format!("sgf-samples/{}", row[0]))),
        );
        assert_eq!(answers[0], "=", "{}", row[0]);
        let board: Vec<_> = answers[1]
            .lines()
            .filter(|line| line.ends_with(|c: char| c.is_ascii_digit()))
            .collect();
        let stones = |mark| board.concat().matches(mark).count();
        let found = [board.len(), stones('X'), stones('O')].map(|count| count.to_string());
        assert_eq!(found, [row[1], row[4], row[5]], "{}", row[0]);
    }
}
