//! Real games against GNU Go, which must be on the PATH.

use crate::common::{engine, stdout};

const GNU_GO: &str = "gnugo --mode gtp --level 1 --seed 1 --chinese-rules --positional-superko";

fn play(flags: &str, size: &str, games: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let (ours, theirs) = (engine(flags), format!("{GNU_GO} --never-resign"));
    let out = folder.path().to_str().unwrap();
    let report = stdout(&["match", &ours, &theirs, "--size", size, "--games", games, "--out", out]);
    for fault in ["crashes", "hangs", "illegal moves", "refused commands"] {
        assert!(report.contains(&format!("{fault}: A 0, B 0")), "{report}");
    }
    assert!(report.contains("unfinished: 0"), "{report}");
    report
}

#[test]
#[ignore = "needs GNU Go"]
fn games_on_9x9_are_played_to_an_agreed_count() {
    let report = play("--playouts 2000 --seed 1 --no-resign", "9", "6");
    assert!(report.contains("disputed counts: 0"), "{report}");
}

#[test]
#[ignore = "needs GNU Go"]
fn games_on_19x19_are_played_to_the_end() {
    play("--playouts 300 --seed 1 --no-resign", "19", "2");
}
