//! Checks against outside data, which `MOKUMADO_DATA` points to.

use crate::common::{data, responses, stdout};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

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
fn real_sgf_files_load_to_the_expected_position_however_they_are_saved() {
    let table = std::fs::read_to_string(data("sgf-samples/expected.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert!(!rows.is_empty());
    let folder = tempfile::tempdir().unwrap();
    for row in rows {
        let sample = std::fs::read(data(&format!("sgf-samples/{}", row[0]))).unwrap();
        let mut commands = String::new();
        for (number, form) in resaved(sample).iter().enumerate() {
            let path = folder.path().join(format!("{number}.sgf"));
            std::fs::write(&path, form).unwrap();
            commands += &format!("komi 99\nloadsgf {}\nshowboard\n", path.display());
        }
        let answers = responses(&[], commands);
        for (number, form) in answers.chunks(3).enumerate() {
            assert_eq!(form, ["=", "=", &answers[2]], "form {number} of {}", row[0]);
        }
        let komi = match row[2] {
            "-" => 99.0,
            "375" | "750" => 7.5,
            "325" => 6.5,
            written => written.parse().unwrap(),
        };
        assert!(answers[2].contains(&format!("komi {komi},")), "{}", row[0]);
        let board: Vec<_> = answers[2]
            .lines()
            .filter(|line| line.ends_with(|c: char| c.is_ascii_digit()))
            .collect();
        let stones = |mark| board.concat().matches(mark).count();
        let found = [board.len(), stones('X'), stones('O')].map(|count| count.to_string());
        assert_eq!(found, [row[1], row[4], row[5]], "{}", row[0]);
    }
}

/// A file as it is, and as editors and mail programs would save it again.
fn resaved(bytes: Vec<u8>) -> Vec<Vec<u8>> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    let text = detector.guess(None, Utf8Detection::Allow).decode(&bytes).0.replace("\r\n", "\n");
    let marked = format!("\u{feff}{text}");
    let texts = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \t\n\n  ").replace("];", "] \n; "),
        format!("Subject: our game (at last)\n\n{text}\n-- \nSent from home\n\u{1a}"),
    ];
    let mut forms = vec![
        bytes,
        encoding_rs::GB18030.encode(&text).0.into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ];
    forms.extend(texts.map(String::into_bytes));
    forms
}
