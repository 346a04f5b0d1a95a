//! `train`, `balance`, `playout-error`, `train-evaluation`, `train-guide`, `selfplay` and `features`.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::common::{complaint, mokumado, responses, stdout};

/// Gives the paths of files in a folder that lasts as long as it does.
fn scratch() -> impl Fn(&str) -> String {
    let folder = tempfile::tempdir().unwrap();
    move |name| folder.path().join(name).to_str().unwrap().to_string()
}

fn same_files(a: &str, b: &str) -> bool {
    fs::read(a).unwrap() == fs::read(b).unwrap()
}

/// The number that follows `name` in a report.
fn figure(report: &str, name: &str) -> f32 {
    let rest = report.split_once(name).unwrap().1.trim_start();
    rest.split([',', '%', ' ']).next().unwrap().parse().unwrap()
}

/// Games in which the players fill the second row from the left, as no expert would.
fn odd_games() -> String {
    "(;SZ[9];B[bh];W[ch];B[dh];W[eh];B[ee]BM[1];W[fh])\n".repeat(40)
}

#[test]
fn trained_weights_play_what_the_games_taught() {
    let path = scratch();
    fs::create_dir_all(path("games/deeper")).unwrap();
    fs::write(path("games/a.SGF"), odd_games() + "(;SZ[9];B[aa];W[aa])").unwrap();
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    zipped.write_all(odd_games().as_bytes()).unwrap();
    fs::write(path("games/deeper/b.sgf.gz"), zipped.finish().unwrap()).unwrap();
    fs::write(path("valid.sgf"), odd_games()).unwrap();

    let train = |out: &str, threads: &str| {
        let mut command = mokumado(&[
            "train",
            &path("games"),
            "--out",
            &path(out),
            "--valid",
            &path("valid.sgf"),
        ]);
        command.env("RAYON_NUM_THREADS", threads).assert().success().get_output().clone()
    };
    let output = train("one", "1");
    let (report, warnings) =
        (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(
        report.starts_with("80 games, 480 moves") && report.contains(", 200 moves\n"),
        "{report}"
    );
    assert!(
        warnings.contains("skipped game 41 of") && warnings.contains("A9 is occupied"),
        "{warnings}"
    );
    train("three", "3");
    assert!(fs::read(path("one")).unwrap() == fs::read(path("three")).unwrap());

    let input = "boardsize 9\nplay b B2\nplay w C2\ngenmove b\ngenmove w\n";
    assert_eq!(
        responses(&["--playouts", "0", "--weights", &path("one")], input)[3..],
        ["= D2", "= E2"]
    );
    assert_ne!(responses(&["--playouts", "0"], input)[3..], ["= D2", "= E2"]);
}

#[test]
fn training_without_games_or_onto_its_input_is_refused() {
    let path = scratch();
    fs::write(path("games.sgf"), odd_games()).unwrap();
    fs::write(path("broken.sgf"), "(;SZ[99];B[aa])").unwrap();
    assert!(
        complaint(&["train", &path("broken.sgf"), "--out", &path("out")])
            .contains("no usable game")
    );
    assert!(
        complaint(&["train", &path("games.sgf"), "--out", &path("games.sgf")])
            .contains("would overwrite")
    );
    assert!(
        complaint(&["train", &path("games.sgf"), "--out", &path("no/out")])
            .contains("cannot write")
    );
    assert!(!fs::exists(path("out")).unwrap());

    // Nor is a file replaced that the run does not read.
    fs::create_dir(path("run")).unwrap();
    let (games, run, theirs) = (path("games.sgf"), path("run"), path("theirs.sgf"));
    let cases = [
        ("theirs.sgf", vec!["train", &games, "--out", &theirs]),
        ("theirs.sgf", vec!["balance", &games, "--out", &theirs]),
        ("run/game-0002.sgf", selfplay(&run, "2", &[])),
        ("run/selfplay.weights", selfplay(&run, "2", &[])),
    ];
    for (name, arguments) in cases {
        fs::write(path(name), "(;B[aa])").unwrap();
        let message = complaint(&arguments);
        assert!(
            message.contains("would overwrite") || message.contains("holds games"),
            "{message}"
        );
        assert_eq!(fs::read_to_string(path(name)).unwrap(), "(;B[aa])");
        fs::remove_file(path(name)).unwrap();
    }
}

#[test]
fn a_label_outweighs_the_move_played_and_a_broken_one_is_named() {
    let path = scratch();
    let game = "(;SZ[9]XP[aa:85][ee:10];B[ee]XP[:90];W[cc]BM[1])\n";
    fs::write(path("games.sgf"), game.repeat(100) + "(;SZ[9]XP[aa:many];B[ee])").unwrap();
    let output = mokumado(&["train", &path("games.sgf"), "--out", &path("out")]).assert().success();
    let warnings = String::from_utf8_lossy(&output.get_output().stderr);
    assert!(
        warnings.contains("game 101")
            && warnings.contains("XP[aa:many] is not a move and a percentage")
    );
    let first =
        &responses(&["--playouts", "0", "--weights", &path("out")], "boardsize 9\ngenmove b\n")[1];
    assert!(["= A1", "= A9", "= J1", "= J9"].contains(&first.as_str()), "{first}");
}

/// Games of self-play on a small board, with few playouts.
fn selfplay<'a>(out: &'a str, games: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&["selfplay", "--out", out, "--games", games, "--size", "5", "--playouts", "200"], more]
        .concat()
}

const FROM_NOTHING: [&str; 1] = ["--from-nothing"];

#[test]
fn selfplay_from_nothing_learns_its_search_and_growth_helps() {
    let path = scratch();
    let loss = |name: &str, grow: &str| {
        let report =
            stdout(&selfplay(&path(name), "32", &[&FROM_NOTHING[..], &["--grow", grow]].concat()));
        let weights = path(&format!("{name}/selfplay.weights"));
        let accuracy = stdout(&["train", "--weights", &weights, "--valid", &path("grown")]);
        (figure(&report, "games,"), figure(&accuracy, "log-loss"))
    };
    let (grown, fixed) = (loss("grown", "2"), loss("fixed", "0"));
    assert!(grown.0 > fixed.0 + 10.0 && grown.1 < fixed.1, "{grown:?} {fixed:?}");

    let listing = stdout(&["features", "--weights", &path("grown/selfplay.weights")]);
    assert!(
        listing.contains("== Discovered features: the strongest")
            && !listing.contains("== Tactics:")
    );
}

#[test]
fn selfplay_in_two_runs_gives_what_it_gives_in_one() {
    let path = scratch();
    stdout(&selfplay(&path("one"), "6", &FROM_NOTHING));
    stdout(&selfplay(&path("two"), "2", &FROM_NOTHING));
    assert!(
        stdout(&selfplay(&path("two"), "6", &FROM_NOTHING)).starts_with("Resuming after 2 games")
    );
    for file in ["selfplay.weights", "game-0006.sgf"] {
        assert!(same_files(&path(&format!("one/{file}")), &path(&format!("two/{file}"))), "{file}");
    }
    assert!(complaint(&selfplay(&path("two"), "8", &[])).contains("belongs to another run"));
    fs::remove_file(path("two/selfplay.checkpoint")).unwrap();
    assert!(complaint(&selfplay(&path("two"), "8", &FROM_NOTHING)).contains("already holds games"));
}

#[test]
fn selfplay_split_by_seed_is_joined_by_training() {
    let path = scratch();
    for seed in ["1", "2"] {
        stdout(&selfplay(&path(&format!("parts/{seed}")), "2", &["--seed", seed]));
    }
    assert!(!same_files(&path("parts/1/game-0001.sgf"), &path("parts/2/game-0001.sgf")));
    let game = fs::read_to_string(path("parts/1/game-0001.sgf")).unwrap();
    assert!(
        ["XP[", "XW[", "XS[", "XO[", "RE["].iter().all(|property| game.contains(property)),
        "{game}"
    );
    let report =
        stdout(&["train", &path("parts"), "--refine", "--only", "prior", "--out", &path("joined")]);
    assert!(report.starts_with("4 games"), "{report}");
    let playout_error =
        |weights: &[&str]| stdout(&[&["playout-error", &path("parts")], weights].concat());
    assert_eq!(playout_error(&["--weights", &path("joined")]), playout_error(&[]));
}

/// Black has just closed a straight three, which White can kill. The label says who gets it.
fn nakade(owner: char) -> String {
    let ownership = format!("{0}000{0}000{1}", owner.to_string().repeat(4), "0".repeat(7));
    format!("(;SZ[7:3]KM[0]AB[ab:db]AW[ac:ec][ea][eb][fb][ga][gc];B[da]XP[ba:99]XO[{ownership}])\n")
}

#[test]
fn balancing_brings_the_playouts_to_the_labels_either_way() {
    let path = scratch();
    fs::write(path("odd.sgf"), odd_games()).unwrap();
    stdout(&["train", &path("odd.sgf"), "--out", &path("naive")]);
    for owner in ['0', '8'] {
        fs::write(path("labelled.sgf"), nakade(owner).repeat(20)).unwrap();
        let (games, naive, out) = (path("labelled.sgf"), path("naive"), path(&owner.to_string()));
        let report = stdout(&[
            "balance",
            &games,
            "--weights",
            &naive,
            "--out",
            &out,
            "--valid",
            &games,
            "--positions",
            "6000",
        ]);
        let [before, after] =
            ["before: ownership", "after:  ownership"].map(|name| figure(&report, name));
        assert!(after < 0.8 * before, "{owner}: {report}");
    }
}

#[test]
fn an_evaluation_learns_its_labels_and_replaces_no_other_file() {
    let path = scratch();
    let (taught, opposite, out) = (path("taught.sgf"), path("opposite.sgf"), path("out"));
    fs::write(&taught, nakade('8').repeat(50)).unwrap();
    fs::write(&opposite, nakade('0')).unwrap();
    let fit =
        |out| ["train-evaluation", &taught, "--out", out, "--valid", &taught, "--valid", &opposite];
    let report = stdout(&fit(&out));
    assert!(report.starts_with("50 games, 50 labelled positions"), "{report}");
    assert!(figure(&report, "taught.sgf: ownership") < 0.02, "{report}");
    assert!(figure(&report, "opposite.sgf: ownership") > 1.0, "{report}");
    let first = fs::read(&out).unwrap();
    assert_eq!((stdout(&fit(&out)), fs::read(&out).unwrap()), (report, first));

    assert!(complaint(&fit(&opposite)).contains("would overwrite"));
    fs::write(&taught, odd_games()).unwrap();
    assert!(complaint(&fit(&out)).contains("has a label of ownership"));
}

#[test]
fn a_guide_learns_from_nothing_and_repeats() {
    let path = scratch();
    let (games, out) = (path("games.sgf"), path("out"));
    fs::write(&games, odd_games()).unwrap();
    let fit = |out| ["train-guide", &games, "--out", out, "--rounds", "2"];
    let report = stdout(&fit(&out));
    let [untrained, trained] = [1, 2].map(|n| figure(&report, &format!("round {n}: moves")));
    assert!(trained < 0.8 * untrained, "{report}");
    let first = fs::read(&out).unwrap();
    assert_eq!((stdout(&fit(&out)), fs::read(&out).unwrap()), (report, first));
    assert!(complaint(&fit(&games)).contains("would overwrite"));
}

#[test]
fn playout_error_draws_the_worst_position_and_needs_labels() {
    let path = scratch();
    fs::write(path("labelled.sgf"), nakade('0') + &nakade('8')).unwrap();
    let report = stdout(&["playout-error", &path("labelled.sgf"), "--worst", "1"]);
    assert!(
        report.contains("game 2, after move 1 (B D3)") && !report.contains("game 1"),
        "{report}"
    );
    fs::write(path("odd.sgf"), odd_games()).unwrap();
    assert!(complaint(&["playout-error", &path("odd.sgf")]).contains("has a label"));
}

#[cfg(unix)]
#[test]
fn an_interrupted_or_killed_run_resumes_to_the_same_weights() {
    let path = scratch();
    stdout(&selfplay(&path("games"), "4", &FROM_NOTHING));
    let (games, small) = (path("games"), path("games/selfplay.weights"));
    let runs = [
        ("-INT", vec!["train", &games, "--rounds", "400", "--grow", "30"]),
        ("-KILL", vec!["train", &games, "--rounds", "400"]),
        ("-KILL", vec!["balance", &games, "--weights", &small, "--positions", "6000"]),
    ];
    for (signal, run) in runs {
        let (whole, resumed, checkpoint) =
            (path("whole"), path("resumed"), path("resumed.checkpoint"));
        stdout(&[&run[..], &["--out", &whole]].concat());
        let run = [&run[..], &["--out", &resumed]].concat();
        let mut child = Command::new(env!("CARGO_BIN_EXE_mokumado"));
        let mut child = child
            .args(&run)
            .args(["--checkpoint-every", "0"])
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        // The first checkpoint holds no work yet, so wait for some later ones.
        let mut seen = std::collections::HashSet::new();
        while seen.len() < 4 && child.try_wait().unwrap().is_none() {
            seen.extend(fs::metadata(&checkpoint).and_then(|file| file.modified()));
            std::thread::sleep(Duration::from_millis(2));
        }
        Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), (signal == "-INT").then_some(130));
        assert!(
            complaint(&[&run[..], &["--seed", "5"]].concat()).contains("belongs to another run")
        );
        assert!(stdout(&run).starts_with("Resuming from"));
        assert!(same_files(&whole, &resumed) && !fs::exists(&checkpoint).unwrap(), "{run:?}");
        [whole, resumed].iter().for_each(|file| fs::remove_file(file).unwrap());
    }
}

#[test]
fn damaged_weights_and_checkpoints_are_refused_with_the_cause() {
    let path = scratch();
    let good = fs::read("src/policy/model/default.weights").unwrap();
    let changed = |at: usize| [&good[..at], &[good[at] ^ 8], &good[at + 1..]].concat();
    let cases = [
        (good[..good.len() / 2].to_vec(), "cut short"),
        (changed(100_000), "corrupt"),
        (changed(17), "version 10 is unknown"),
    ];
    for (bytes, cause) in cases {
        fs::write(path("bad"), bytes).unwrap();
        let message = complaint(&["--weights", &path("bad")]);
        assert!(message.contains(cause) && message.contains(&path("bad")), "{message}");
    }
    fs::write(path("odd.sgf"), odd_games()).unwrap();
    fs::write(path("out.checkpoint"), "mokumado checkpoint\n").unwrap();
    assert!(
        complaint(&["train", &path("odd.sgf"), "--out", &path("out")]).contains("cannot resume")
    );
}

#[test]
fn features_come_as_text_and_as_a_page_that_loads_nothing() {
    let text = stdout(&["features", "--count", "3"]);
    assert_eq!(
        (text.matches("\n== ").count(), text.matches(": weight ").count()),
        (16, 48),
        "{text}"
    );
    let path = scratch();
    stdout(&["features", "--count", "3", "--html", &path("page.html")]);
    let page = fs::read_to_string(path("page.html")).unwrap();
    assert!(page.matches("<li>").count() == 48 && page.matches("<svg").count() >= 24);
    assert!(!["src=", "url("].iter().any(|link| page.contains(link)));
    assert_eq!(page.matches("href=").count(), page.matches("href=\"#").count());
    for kind in 0..8 {
        let (link, heading) = (format!("href=\"#kind-{kind}\""), format!("id=\"kind-{kind}\""));
        assert!(page.contains(&link) && page.contains(&heading), "{kind}");
    }
}
