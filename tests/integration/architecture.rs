//! The source's layers, and what some of them must not know.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

/// The parts of `policy`, which are layers of their own.
const POLICY: [&str; 4] = ["policy::features", "policy::playout", "policy::model", "policy::prior"];

/// The modules in the order of `lib.rs`. Each uses only itself and those before it.
static LAYERS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let declared = include_str!("../../src/lib.rs")
        .lines()
        .filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';'));
    declared.flat_map(|name| if name == "policy" { POLICY.to_vec() } else { vec![name] }).collect()
});

/// A layer, and names that its code must not mention.
const FORBIDDEN: [(&str, &[&str]); 2] =
    [("search", &["Config"]), ("training", &["clap", "indicatif", "ctrlc"])];

fn layer_of(path: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| format!("{path}::").starts_with(&format!("{layer}::")))
}

/// Words, `::` and single marks. Comments and the file's own tests are left out, since a test may
/// use any layer to set up its position.
fn tokens(text: &str) -> Vec<String> {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let mut spaced = String::new();
    for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
        for letter in line.chars().chain([' ']) {
            match letter.is_alphanumeric() || "_:".contains(letter) {
                true => spaced.push(letter),
                false => spaced.extend([' ', letter, ' ']),
            }
        }
    }
    spaced.replace("::", " :: ").split_whitespace().map(String::from).collect()
}

/// Reads one path or `use` tree, and returns the full path of each of its leaves.
fn leaves<'a>(mut path: Vec<&'a str>, tokens: &mut &'a [String]) -> Vec<String> {
    let mut next = || tokens.split_off_first().unwrap().as_str();
    match next() {
        "{" => {
            let mut all = Vec::new();
            while tokens[0] != "}" {
                match tokens[0].as_str() {
                    "," => *tokens = &tokens[1..],
                    "as" => *tokens = &tokens[2..],
                    _ => all.extend(leaves(path.clone(), tokens)),
                }
            }
            *tokens = &tokens[1..];
            return all;
        }
        "crate" => path.clear(),
        "super" => _ = path.pop(),
        "self" => {}
        name => path.push(name),
    }
    if tokens.first().is_some_and(|token| token == "::") {
        *tokens = &tokens[1..];
        return leaves(path, tokens);
    }
    vec![path.join("::")]
}

/// What the code of `module` does against the rules.
fn violations(module: &str, text: &str) -> Vec<String> {
    let Some(own) = layer_of(module) else { return vec![format!("{module} is in no layer")] };
    let (tokens, mut found) = (tokens(text), Vec::new());
    let mut rest = &tokens[..];
    while let [before, first, second, ..] = rest {
        let is_visibility = before == "in";
        rest = &rest[1..];
        if ["crate", "super"].contains(&first.as_str()) && second == "::" && !is_visibility {
            // A path in no layer goes through an export of lib.rs, which would hide its layer.
            let paths = leaves(module.split("::").collect(), &mut rest).into_iter();
            found.extend(paths.filter(|path| layer_of(path).is_none_or(|layer| layer > own)));
        }
    }
    for (_, names) in FORBIDDEN.iter().filter(|(layer, _)| *layer == LAYERS[own]) {
        found.extend(tokens.iter().filter(|token| names.contains(&token.as_str())).cloned());
    }
    found.iter().map(|path| format!("{module} uses {path}")).collect()
}

#[test]
fn each_layer_uses_only_those_before_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut found, mut is_checked) = (Vec::new(), vec![false; LAYERS.len()]);
    for file in walkdir::WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
        let names = file.strip_prefix(&source).unwrap().iter().map(|name| name.to_str().unwrap());
        let path = names.collect::<Vec<_>>().join("::");
        let Some(module) = path.strip_suffix(".rs") else { continue };
        let module = module.trim_end_matches("::mod");
        let is_test = module.split("::").any(|name| name == "tests");
        if !is_test && !["lib", "main", "policy"].contains(&module) {
            found.extend(violations(module, &fs::read_to_string(&file).unwrap()));
            layer_of(module).inspect(|&layer| is_checked[layer] = true);
        }
    }
    assert!(found.is_empty(), "{found:#?}");
    assert!(!is_checked.contains(&false), "{is_checked:?}");
}

#[test]
fn the_layers_run_from_the_rules_to_the_command_line() {
    let order =
        "platform go board tactics policy::prior search engine review training protocol cli";
    let places: Vec<_> = order.split(' ').map(|layer| layer_of(layer).unwrap()).collect();
    assert!(places.is_sorted(), "{:?}", *LAYERS);
}

#[test]
fn a_use_of_a_later_layer_is_found_however_it_is_written() {
    let cases: [(&str, &str, &[&str]); 13] = [
        ("board::play", "use crate::go::Color; use super::Board;", &[]),
        ("board::play", "use crate::search::Search;", &["search::Search"]),
        ("board", "let it = crate::engine::Engine::new(1);", &["engine::Engine::new"]),
        (
            "board",
            "use crate::{go::{Move, Point as P}, cli::{self, a::*},};",
            &["cli", "cli::a::*"],
        ),
        ("board", "use super::tactics;", &["tactics"]),
        ("board::play", "use super::super::{go, tactics};", &["tactics"]),
        ("board", "type T = $crate::review::Report;", &["review::Report"]),
        ("policy::features", "use crate::policy::model::Model;", &["policy::model::Model"]),
        ("policy::playout::weights", "use super::super::prior;", &["policy::prior"]),
        ("search", "use crate::Config;", &["Config", "Config"]),
        ("training::balance", "#[derive(clap::Args)]", &["clap"]),
        ("board", "pub(in crate::policy) fn f() {}\n/// See [`crate::cli`].", &[]),
        ("board", "#[cfg(test)]\nmod tests { use crate::cli; }", &[]),
    ];
    for (module, code, expected) in cases {
        let expected: Vec<_> = expected.iter().map(|it| format!("{module} uses {it}")).collect();
        assert_eq!(violations(module, code), expected, "{code}");
    }
}
