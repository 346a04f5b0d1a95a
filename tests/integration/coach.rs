//! `mokumado review FOLDER`. tests/clients/report.test.js looks at its pages.

use std::fs;
use std::path::Path;

use mokumado::Exercise;

use crate::common::{complaint, stdout};

/// Ann is Black and Bo is White. Black ignores an atari at E5.
const ATARI: &str = include_str!("../fixtures/atari.sgf");
/// Ann leaves White's straight three alive, and then Cy's move makes it live.
const KILL: &str = "(;SZ[9]KM[7.5]PB[ann ]PW[Cy]AW[ah][bh][ch][dh][di][gb][gc][gd][ge][gf][gg][gh][gi][ga]\
    AB[ag][bg][cg][dg][eg][eh][ei][fa][fb][fc][fd][fe][ff][fg][cc];B[bb];W[bi])";

fn short_game(black: &str, white: &str) -> String {
    format!("(;SZ[5]PB[{black}]PW[{white}];B[cc];W[bb])")
}

fn review(folder: &Path, flags: &[&str]) -> String {
    stdout(&[&["review", folder.to_str().unwrap(), "--seed", "1"], flags].concat())
}

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_folder_gives_one_page_and_a_second_run_reviews_only_what_is_new() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, hasty) = (folder.path(), ["--playouts", "50"]);
    let put = |name: &str, text: &str| fs::write(folder.join(name), text).unwrap();
    put("a.sgf", ATARI);
    put("copy of a.sgf", ATARI);
    put("club.sgf", &(short_game("Di", "Ann") + &short_game("Di", "Ed")));
    put("notes.txt", "no record");
    put("b.sgf", KILL);
    let first = review(folder, &hasty);
    assert!(first.starts_with("Ann is in 3 of the 4 games, more than any other name"), "{first}");
    assert_eq!(names(&folder.join("reviews")), ["a.html", "b.html", "club.1.html"]);
    assert!(first.ends_with("Ann.html\n"), "{first}");

    fs::create_dir(folder.join("may")).unwrap();
    put("may/a.sgf", &short_game("Ann", "Flo"));
    let reviewed = |text: String| {
        text.lines().filter(|line| line.contains(".sgf") && line.starts_with("Reviewed")).count()
    };
    assert_eq!(reviewed(review(folder, &hasty)), 1);
    assert!(fs::read_to_string(folder.join("Ann.html")).unwrap().contains("reviews/a-2.html"));
    // Without a budget any earlier review will do, and another budget or komi asks for a new one.
    assert_eq!(reviewed(review(folder, &[])), 0);
    assert_eq!(reviewed(review(folder, &["--player", "DI", "--playouts", "50"])), 1);
    assert_eq!(reviewed(review(folder, &["--playouts", "60"])), 4);
    assert_eq!(reviewed(review(folder, &["--playouts", "60", "--komi", "2"])), 4);
    assert!(folder.join("Di.html").exists());
}

#[test]
fn the_deck_has_only_the_players_problems_with_titles_tasks_and_whole_lines() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, deck) = (folder.path(), folder.path().join("deck.sgf"));
    fs::write(folder.join("a.sgf"), ATARI).unwrap();
    fs::write(folder.join("b.sgf"), KILL).unwrap();
    let flags = ["--playouts", "3000", "--problems", deck.to_str().unwrap()];
    review(folder, &flags);
    let problems = Exercise::all_from_bytes(&fs::read(&deck).unwrap()).unwrap();
    let [Ok(mistake), Ok(kill)] = &problems[..] else { panic!("{problems:?}") };
    assert_eq!((&*mistake.title, &*kill.question), ("Ann - Bo, move 1", "Black to kill."));
    let right: Vec<_> = mistake.answers.iter().filter(|it| it.is_right == Some(true)).collect();
    assert!(right.len() > 2 && right[0].solves && right[0].mv.to_string() == "E5", "{right:?}");
    assert_eq!((kill.marked_group().len(), &*kill.answers[0].mv.to_string()), (5, "B1"));

    // The deck now lies among the games, and is not taken for one.
    assert!(review(folder, &flags).starts_with("Ann is in 2 of the 2 games"));
}

#[test]
fn what_cannot_be_done_is_said_and_a_broken_record_holds_up_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let (path, game) = (folder.path().to_str().unwrap(), folder.path().join("a.sgf"));
    let refusal = |flags: &[&str]| complaint(&[&["review", "--playouts", "50"], flags].concat());
    assert!(refusal(&[path]).contains("holds no game record"));
    fs::write(&game, ATARI).unwrap();
    for (flags, cause) in [
        (&[path][..], "give --player one of Ann (1), Bo (1)"),
        (&[path, "--player", "Zoe"], "no game in it has the player Zoe"),
        (&[path, "--game", "2"], "--game and --branch are for one file"),
        (&[game.to_str().unwrap(), "--player", "Ann"], "--player is for a report on one folder"),
        (&[path, "--player", "Ann", "--problems", game.to_str().unwrap()], "did not write"),
    ] {
        assert!(refusal(flags).contains(cause), "{}", refusal(flags));
    }
    assert_eq!(names(folder.path()), ["a.sgf"]);

    fs::write(folder.path().join("broken.sgf"), "(;SZ[9];B[zz])").unwrap();
    let error = refusal(&[path, "--player", "Bo"]);
    assert!(error.contains("broken.sgf: line 1") && error.contains("1 of the records"), "{error}");
    assert!(folder.path().join("Bo.html").exists());
}
