//! The files that earlier releases wrote still open whole.
//!
//! They are in `tests/fixtures/released`, whose README gives the commands. A failure here is a broken
//! promise, so mend the program and leave the fixtures as they are.

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::path::Path;

use serde_json::Value;

use crate::common::{BINARY, mokumado, responses};

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/released/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A fixture, unpacked if it is kept gzipped.
fn released(name: &str) -> Vec<u8> {
    let bytes = fs::read(fixture(name)).unwrap();
    if !name.ends_with(".gz") {
        return bytes;
    }
    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(&bytes[..]).read_to_end(&mut unpacked).unwrap();
    unpacked
}

fn released_text(name: &str) -> String {
    String::from_utf8(released(name)).unwrap()
}

/// A folder to run the program in.
struct Folder(tempfile::TempDir);

impl Folder {
    /// With each fixture under the name that is given beside it.
    fn with(fixtures: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fixtures.iter().for_each(|(fixture, name)| folder.write(name, &released(fixture)));
        folder
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&fs::read(self.0.path().join(name)).unwrap()).unwrap()
    }

    /// The stdout of a command line that must succeed. This build is the `mokumado` on its PATH.
    fn run(&self, line: &str) -> String {
        let words = shlex::split(line).unwrap();
        let mut command = mokumado(&words.iter().map(String::as_str).collect::<Vec<_>>());
        command.current_dir(&self.0).env("PATH", Path::new(BINARY).parent().unwrap());
        String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
    }
}

const GAMES: (&str, &str) = ("games.sgf.gz", "games.sgf");
const WEIGHTS: (&str, &str) = ("small.weights.gz", "small.weights");

/// What a listing of features gives after each name. The names themselves may change.
fn figures(listing: &str) -> Vec<&str> {
    listing.lines().filter_map(|line| Some(line.split_once(": weight ")?.1)).collect()
}

#[test]
fn weights_give_the_same_predictions_and_the_same_strongest_features() {
    let folder = Folder::with(&[GAMES, WEIGHTS]);
    let report = folder.run("train --weights small.weights --valid games.sgf");
    assert!(report.contains("top-1 74.24%, top-10 97.73%, log-loss 2.037, 132 moves"), "{report}");
    let listing = folder.run("features --weights small.weights --count 2");
    let expected = released_text("small-features.txt");
    assert!(figures(&expected).len() > 25);
    for figure in figures(&expected) {
        assert!(figures(&listing).contains(&figure), "{figure} is not in {listing}");
    }
}

#[test]
fn a_training_run_resumes_to_the_weights_that_the_release_reached() {
    let folder = Folder::with(&[GAMES, ("train.checkpoint.gz", "out.checkpoint")]);
    folder.write("many.sgf", &released(GAMES.0).repeat(20));
    let report =
        folder.run("train many.sgf --rounds 12 --grow 5 --patterns 60 --out out --valid games.sgf");
    for part in ["Resuming from", "60 patterns, 5 conjunctions", "log-loss 2.03"] {
        assert!(report.contains(part), "{report}");
    }
}

#[test]
fn balancing_resumes_and_lowers_the_error() {
    let folder = Folder::with(&[GAMES, WEIGHTS, ("balance.checkpoint.gz", "out.checkpoint")]);
    let report = folder.run("balance games.sgf --weights small.weights --positions 640 --out out");
    assert!(report.starts_with("Resuming from"), "{report}");
    let [before, after] = ["small.weights", "out"].map(|weights| {
        let report =
            folder.run(&format!("playout-error games.sgf --playouts 500 --weights {weights}"));
        let error = report.split_once("ownership ").unwrap().1.split(',').next().unwrap();
        error.parse::<f32>().unwrap()
    });
    // The release had 0.0744 and 0.0612. One step of the ten is left, which alone would gain
    // little.
    assert!(after < 0.9 * before, "{before} {after}");
}

#[test]
fn selfplay_resumes_with_what_it_had_learned() {
    let folder = Folder::with(&[("selfplay.checkpoint.gz", "run/selfplay.checkpoint")]);
    let selfplay = "selfplay --out run --size 5 --playouts 100 --from-nothing --grow 2 --games";
    let report = folder.run(&format!("{selfplay} 24"));
    assert!(report.starts_with("Resuming after 24 games\n24 games, 40 conjunctions"), "{report}");
    let listing = folder.run("features --weights run/selfplay.weights --rarest 0");
    for weight in ["+0.38", "+0.35", "-0.55", "-0.52", "+0.98"] {
        assert!(figures(&listing).iter().any(|it| it.starts_with(weight)), "{weight}: {listing}");
    }
    assert!(folder.run(&format!("{selfplay} 26")).contains("\n26 games, "));
}

#[test]
fn a_match_is_tallied_and_resumes_in_the_folder_named_after_its_terms() {
    let path = "matches/1bbaf3fe/match.json";
    let folder = Folder::with(&[("match.json", path)]);
    let (tally, old) = (folder.run("tally matches/1bbaf3fe"), folder.json(path));
    for line in released_text("tally.txt").lines() {
        assert!(tally.lines().any(|new| new == line), "{line} is not in {tally}");
    }
    folder.run("match 'mokumado --level 2' 'mokumado --level 1' --size 5 --games 3 --parallel 1");
    let new = folder.json(path);
    assert_eq!(new["games"].as_array().unwrap().len(), 3);
    assert_keeps_keys(&old, &new);
    for game in 0..2 {
        for (key, value) in old["games"][game].as_object().unwrap() {
            // Times are read back to within their last digit.
            assert!(key == "cpu_seconds" || new["games"][game][key] == *value, "{key}");
        }
    }
}

#[test]
fn a_config_keeps_each_setting_unless_a_warning_says_that_it_is_retired() {
    for (name, keys) in [("config.toml", 49), ("ba6e7b5/config.toml", 60)] {
        let run = mokumado(&["config", "--config", &fixture(name)]).assert().success();
        let [printed, warnings] = [&run.get_output().stdout, &run.get_output().stderr]
            .map(|bytes| str::from_utf8(bytes).unwrap());
        let [old, new] =
            [&released_text(name), printed].map(|text| text.parse::<toml::Table>().unwrap());
        assert_eq!(old.len(), keys);
        for (key, value) in &old {
            let is_retired = warnings
                .lines()
                .any(|line| line.contains("retired") && line.split(' ').any(|word| word == key));
            assert_ne!(new.get(key) == Some(value), is_retired, "{key} in {name}: {warnings}");
        }
    }
}

#[test]
fn a_book_gives_the_same_moves() {
    let book = format!("book_file={}", fixture("ba6e7b5/small.book"));
    // With a budget that would take days, only the book can answer.
    let flags = ["--set", &book, "--set=book=true", "--set=variety=0", "--playouts=1000000000000"];
    let moves = responses(&flags, "boardsize 9\ngenmove b\ngenmove w\n");
    assert_eq!(moves[1], "= E5");
    assert!(["= E7", "= E3", "= C5", "= G5"].contains(&moves[2].as_str()), "{moves:?}");
}

#[test]
fn the_answer_to_a_problem_has_every_key_and_the_same_verdict() {
    let folder = Folder::with(&[("ba6e7b5/problem.sgf", "problem.sgf")]);
    let printed = folder.run("tsumego problem.sgf --json --threads 1 --playouts 2000");
    let [old, new] =
        [released_text("ba6e7b5/tsumego.json"), printed].map(|text| text.parse::<Value>().unwrap());
    assert_keeps_keys(&old, &new);
    for key in ["version", "file", "problem", "to_play", "move", "result", "proven"] {
        assert_eq!(new[key], old[key], "{key}");
    }
}

#[test]
fn a_review_has_every_key_with_a_value_of_the_same_type() {
    let folder = Folder::with(&[("reviewed.sgf", "game.sgf"), ("review.json.gz", "old.json")]);
    folder.run("review game.sgf --playouts 3000 --seed 1 --threads 1 --json new.json");
    let (old, new) = (folder.json("old.json"), folder.json("new.json"));
    assert_keeps_keys(&old, &new);
    assert_eq!(new["version"], 1);
}

fn assert_keeps_keys(old: &Value, new: &Value) {
    let (old, new) = (schema("", old), schema("", new));
    let lost: Vec<_> = old.difference(&new).collect();
    assert!(lost.is_empty() && old.len() > 10, "{lost:#?}");
}

/// The path and type of each value in a document. A null says nothing about its key's type.
fn schema(path: &str, value: &Value) -> BTreeSet<String> {
    let leaf = |kind: &str| BTreeSet::from([format!("{path}: {kind}")]);
    match value {
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, field)| schema(&format!("{path}.{key}"), field)).collect()
        }
        Value::Array(items) => {
            let inner = items.iter().flat_map(|item| schema(&format!("{path}[]"), item));
            inner.chain(leaf("list")).collect()
        }
        Value::Null => BTreeSet::new(),
        Value::Bool(_) => leaf("bool"),
        Value::Number(_) => leaf("number"),
        Value::String(_) => leaf("string"),
    }
    .into_iter()
    .chain([path.to_string()])
    .collect()
}
