//! The order of the modules in `lib.rs` is the order of their dependencies.

use std::fs;
use std::path::Path;

#[test]
fn each_module_uses_only_those_before_it() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(source.join("lib.rs")).unwrap();
    let declared =
        root.lines().filter_map(|line| line.trim_start_matches("pub ").strip_prefix("mod "));
    let modules: Vec<_> = declared.map(|name| name.trim_end_matches(';')).collect();
    let mut uses = 0;
    for file in walkdir::WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
        let Some(top) = file.strip_prefix(&source).unwrap().iter().next() else { continue };
        let rank = modules.iter().position(|&name| Path::new(top).file_stem().unwrap() == name);
        let Some(rank) = rank.filter(|_| file.extension().is_some_and(|kind| kind == "rs")) else {
            continue;
        };
        let text = fs::read_to_string(&file).unwrap();
        // Tests may use whatever sets a scene.
        let code =
            text.split("#[cfg(test)]\nmod tests {").next().filter(|_| !file.ends_with("tests.rs"));
        for path in code.unwrap_or_default().split("crate::").skip(1) {
            let is_end = |letter| {
                if path.starts_with('{') { letter == '}' } else { !char::is_alphabetic(letter) }
            };
            for used in path.split(is_end).next().unwrap().split(['{', ',', ' ']) {
                assert!(!modules[rank + 1..].contains(&used), "{} uses {used}", file.display());
                uses += usize::from(modules.contains(&used));
            }
        }
    }
    assert!(uses > 200, "only {uses} uses were found");
}
