//! The source's layers, what some of them must not know, and the absence of import circles.

use std::collections::{BTreeMap, BTreeSet};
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

/// The full path of everything that `module` imports, or names from `crate` or `super`. An import
/// from another crate comes out as a path inside `module`, where it does no harm.
fn paths(module: &str, text: &str) -> Vec<String> {
    let (tokens, mut found) = (tokens(text), Vec::new());
    let mut rest = &tokens[..];
    while let [before, first, second, ..] = rest {
        rest = &rest[1..];
        let starts_path = before == "use" || ["crate", "super"].contains(&first.as_str());
        let is_visibility = before == "in";
        if starts_path && second == "::" && !is_visibility {
            found.extend(leaves(module.split("::").collect(), &mut rest));
        }
    }
    found
}

/// What the code of `module` does against the order of the layers.
fn violations(module: &str, text: &str) -> Vec<String> {
    let Some(own) = layer_of(module) else { return vec![format!("{module} is in no layer")] };
    let mut found = paths(module, text);
    // A path in no layer goes through an export of lib.rs, which would hide its layer.
    found.retain(|path| layer_of(path).is_none_or(|layer| layer > own));
    for (_, names) in FORBIDDEN.iter().filter(|(layer, _)| *layer == LAYERS[own]) {
        found.extend(tokens(text).into_iter().filter(|token| names.contains(&token.as_str())));
    }
    found.iter().map(|path| format!("{module} uses {path}")).collect()
}

/// The [`paths`] of each module.
type Imports<'a> = BTreeMap<&'a str, Vec<String>>;

/// The innermost module that `path` lies in.
fn module_of<'a>(path: &str, imports: &Imports<'a>) -> Option<&'a str> {
    let holds = |module: &&str| format!("{path}::").starts_with(&format!("{module}::"));
    imports.keys().copied().rfind(holds)
}

/// The module that defines what `path` names, which may be exported through others.
fn origin<'a>(path: &str, imports: &Imports<'a>) -> Option<&'a str> {
    let module = module_of(path, imports)?;
    let name = path[module.len()..].split("::").nth(1);
    let export = imports[module].iter().find(|export| {
        export.rsplit("::").next() == name && module_of(export, imports) != Some(module)
    });
    export.map_or(Some(module), |export| origin(export, imports))
}

/// Each use of one file or folder by another in the same folder that lies on a circle. A folder's
/// own `mod.rs` takes no part, since it both gathers its files and holds what they share.
fn circles(sources: &[(String, String)]) -> Vec<String> {
    let imports: Imports =
        sources.iter().map(|(module, text)| (&**module, paths(module, text))).collect();
    let mut uses = BTreeSet::new();
    for (user, paths) in &imports {
        for used in paths.iter().filter_map(|path| origin(path, &imports)) {
            let [user, used] = [user, used].map(|module| module.split("::").collect::<Vec<_>>());
            if let Some(fork) = user.iter().zip(&used).position(|(a, b)| a != b) {
                uses.insert([&user, &used].map(|names| names[..=fork].join("::")));
            }
        }
    }
    let leads_back = |[user, used]: &&[String; 2]| {
        let (mut reached, mut frontier) = (BTreeSet::new(), vec![used]);
        while let Some(module) = frontier.pop() {
            let onward = uses.iter().filter(|[from, _]| from == module).map(|[_, to]| to);
            frontier.extend(onward.filter(|&next| reached.insert(next)));
        }
        reached.contains(user)
    };
    uses.iter().filter(leads_back).map(|[user, used]| format!("{user} uses {used}")).collect()
}

/// Each module of the library with its text, except for tests.
fn sources() -> Vec<(String, String)> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = walkdir::WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path());
    let modules = files.filter_map(|file| {
        let names = file.strip_prefix(&source).unwrap().iter().map(|name| name.to_str().unwrap());
        let path = names.collect::<Vec<_>>().join("::");
        let module = path.strip_suffix(".rs")?.trim_end_matches("::mod");
        let is_test = module.split("::").any(|name| name == "tests");
        (!is_test && !["lib", "main", "policy"].contains(&module))
            .then(|| (module.to_string(), fs::read_to_string(&file).unwrap()))
    });
    modules.collect()
}

#[test]
fn each_layer_uses_only_those_before_it() {
    let sources = sources();
    let found: Vec<_> =
        sources.iter().flat_map(|(module, text)| violations(module, text)).collect();
    assert!(found.is_empty(), "{found:#?}");
    let checked: BTreeSet<_> = sources.iter().map(|(module, _)| layer_of(module)).collect();
    assert_eq!(checked.len(), LAYERS.len());
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let found = circles(&sources());
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_circle_is_found_through_folders_and_exports() {
    let cases = [
        ("one way", "use super::b::inner::Thing;", "use super::super::Shared;", 0),
        ("through a folder", "use super::b;", "use crate::go::a::Item;", 2),
        ("through exports", "use crate::go::Thing;", "fn f(_: crate::go::Item) {}", 2),
        ("through a third file", "use super::Thing;", "use crate::go::c;", 3),
    ];
    for (case, a, inner, uses_on_circles) in cases {
        let sources = [
            ("go", "pub use a::Item; pub use b::Thing; pub struct Shared;"),
            ("go::a", a),
            ("go::b", "pub use inner::Thing;"),
            ("go::b::inner", inner),
            ("go::c", "use super::a::Item;"),
        ];
        let found = circles(&sources.map(|(module, text)| (module.into(), text.into())));
        assert_eq!(found.len(), uses_on_circles, "{case}: {found:?}");
    }
}

#[test]
fn the_layers_run_from_the_rules_to_the_command_line() {
    let order = "platform go board tactics policy::prior evaluation search config life scoring \
        engine review lesson matches training protocol cli";
    let places: Vec<_> = order.split_whitespace().map(|layer| layer_of(layer).unwrap()).collect();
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
