//! Counts and estimates, as each interface gives them.

use std::fs;

use mokumado::{Color, Config, Lesson, Record};
use serde_json::{Value, json};

use super::{Turn, engine};
use crate::common::{Live, QUICK, mokumado, responses};

const OPENING: &str =
    "(;SZ[19]KM[6.5];B[pd];W[dp];B[op];W[dc];B[de];W[ce];B[cf];W[cd];B[df];W[fc];B[cq];W[cp])";
const DISPUTE: &str = "(;SZ[7]RU[Japanese]KM[0.5]AB[da:dg]AW[ea:eg][bd];B[];W[])";

/// What `mokumado score` prints for a record, or its complaint.
fn score(sgf: &str, flags: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf");
    fs::write(&path, sgf).unwrap();
    let mut command = mokumado(&["score", path.to_str().unwrap()]);
    let output = command.args(flags.split_whitespace()).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

/// White could catch four stones of Black's border by moving first, and Black could save them.
const WEAK_BORDER: &str = "(;GM[1]FF[4]SZ[9]RU[Japanese]KM[0.5]AB[bd][cd][ae][be][ee][fe][ge][he][ie][cf][df][ef]AW[ac][bc][cc][dc][ad][dd][ed][fd][gd][hd][id][ce][de];B[];W[])";

#[test]
fn the_board_is_counted_as_it_stands_and_its_weak_points_are_named() {
    let cases = [
        ("a weak spot in a border", WEAK_BORDER, "B+9.5", Some("B6")),
        (
            "the mouth of a ko",
            "(;GM[1]FF[4]SZ[7]RU[Japanese]KM[0.5]AB[ca][cb][cc][bd][cd][dd][ce][cf][df][dg]AW[da][db][dc][ec][ed][de][fe][ef][eg];W[];B[])",
            "W+1.5",
            Some("E3"),
        ),
        (
            "the stone of a ko",
            "(;GM[1]FF[4]SZ[9]RU[Japanese]KM[0.5]AB[da][db][dc][dd][ed][de][df][ef][eg][eh][ei]AW[ea][eb][ec][fd][ee][ge][ff][fg][fh][fi];W[];B[])",
            "B+0.5",
            Some("F5"),
        ),
        (
            "a two-headed dragon",
            "(;GM[1]FF[4]SZ[9]RU[Japanese]KM[0.5]AB[ab][bb][cb][cc][dc][ec][fc][gc][gd][hd][be][ce][de][ee][he][bf][df][ff][hf][bg][cg][dg][eg][fg][hg][bh][ch][dh][eh][hh][hi]AW[ac][bc][bd][cd][dd][ed][fd][ae][fe][ge][af][gf][ag][gg][ah][fh][gh][bi][ci][di][ei][fi];B[];W[])",
            "B+22.5",
            None,
        ),
        (
            "the button",
            "(;GM[1]FF[4]SZ[7]HA[0]KM[7]RU[koSITUATIONALscoreAREAtaxNONEsui1button1]AB[da:dg]AW[ea:eg]PL[W];W[];B[];W[])",
            "W+0.5",
            None,
        ),
    ];
    for (case, sgf, result, spot) in cases {
        let text = score(sgf, "");
        assert!(text.ends_with(&format!("Result: {result}\n")), "{case}: {text}");
        assert!(!text.contains("does not look finished"), "{case}: {text}");
        let named = text.lines().find(|line| line.starts_with("Weak points"));
        assert!(spot.is_none_or(|spot| named.unwrap().contains(spot)), "{case}: {text}");
    }
}

#[test]
fn the_user_can_correct_the_dead_stones() {
    let finished = "(;SZ[6:5]RU[Japanese]KM[0.5]AB[ca:ce][bb][bd]AW[da:de][eb][ed][ac])";
    for (sgf, flags, expected) in [
        (WEAK_BORDER, "--dead b6,A5", "Dead stones: A5 B5 B6 C6\n"),
        (finished, "", "Result: B+0.5"),
        (finished, "--alive A3", "Result: W+8.5"),
        (finished, "--dead A1", "--dead: there is no stone on A1"),
        (finished, "--dead C1 --alive C2", "both as dead and as alive"),
        (finished, "--dead A3 --rules cgos", "every stone lives under cgos rules"),
    ] {
        let text = score(sgf, flags);
        assert!(text.contains(expected), "{flags}: {text}");
    }
}

#[test]
fn an_unfinished_game_gets_an_estimate_that_is_called_one() {
    let cases = [
        (OPENING, -8.0..5.0),
        ("(;SZ[9]HA[5]KM[0.5]RE[B+T]AB[cg][gc][cc][gg][ee];W[ge];B[fe])", 40.0..76.0),
        ("(;SZ[13]KM[6.5]RE[B+T];B[jd])", -6.0..6.0),
        ("(;SZ[9]KM[7];B[];W[])", -5.0..5.0),
        // Black's wall has a gap at G4.
        ("(;SZ[7]RU[Japanese]KM[0.5]AB[ad:fd]AW[ac:gc];B[];W[])", 2.0..7.0),
        // Black can live with A2, and White can kill with it.
        ("(;SZ[7]KM[0.5]RU[Chinese]AB[ad][bd:bg]AW[ac:cc][cd:cg][ea:eg]PL[W])", -50.0..-40.0),
    ];
    for (sgf, leads) in cases {
        let verdict = engine(0).judge(&Record::from_bytes(sgf.as_bytes()).unwrap().game);
        let lead = verdict.score().points_for(Color::Black);
        assert!(verdict.is_estimate() && leads.contains(&lead), "{lead} {sgf}");
        let text = score(sgf, "");
        assert!(text.contains("does not look finished, so the result is an estimate"), "{text}");
        assert!(text.ends_with(&format!("Result: {}\n", verdict.score())), "{text}");
    }
}

#[test]
fn gtp_estimates_an_unfinished_game_and_leaves_it_as_it_is() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, OPENING).unwrap();
    let lists = "final_status_list dead\nfinal_status_list alive\n";
    let commands =
        format!("loadsgf {}\nshowboard\nfinal_score\n{lists}showboard\n", file.path().display());
    let output = mokumado(QUICK).write_stdin(commands).output().unwrap();
    let [text, remarks] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    let answers: Vec<_> = text.split_terminator("\n\n").collect();
    let [_, board, result, dead, alive, board_after] = answers[..] else { panic!("{text}") };
    assert!(result[4..].parse::<f32>().unwrap() < 10.0, "{result}");
    assert_eq!((dead.trim(), alive.split_whitespace().count() - 1, board), ("=", 12, board_after));
    assert_eq!(remarks.matches("an estimate").count(), 3, "{remarks}");
}

#[test]
fn the_json_analysis_after_two_passes_says_whether_it_is_an_estimate() {
    let walls = |rows| {
        (1..=rows)
            .flat_map(|row| [json!(["B", format!("D{row}")]), json!(["W", format!("E{row}")])])
    };
    let mut engine = Live::start("analysis --threads 1");
    for (rows, is_estimate) in [(7, false), (5, true), (1, true)] {
        let query = json!({
            "id": "a", "boardXSize": 7, "boardYSize": 7, "rules": "japanese", "komi": 6.5, "maxVisits": 20,
            "initialStones": Vec::from_iter(walls(rows)), "moves": [["B", "pass"], ["W", "pass"]],
        });
        engine.send(&query.to_string());
        let root = serde_json::from_str::<Value>(&engine.line()).unwrap()["rootInfo"].take();
        let [lead, deviation] = ["scoreLead", "scoreStdev"].map(|key| root[key].as_f64().unwrap());
        assert_eq!((&root["isEstimate"], deviation > 0.0), (&json!(is_estimate), is_estimate));
        assert!(if is_estimate { lead.abs() < 15.0 } else { lead == 0.5 }, "{root}");
    }
}

#[test]
fn a_seki_lives_beside_a_dead_bent_four_whatever_the_seed() {
    let sgf = "(;SZ[9]RU[Japanese]KM[6.5]AB[ba][ga:gb][ab:cb][dc:gc][ed:ei][fe:gg][he:ie][ih][hi:ii]\
               AW[da][fa][db:fb][ac:cc][cd:dd][de:di][hf:if][hg][fh:hh][fi])";
    let game = Record::from_bytes(sgf.as_bytes()).unwrap().game;
    for seed in 0..4 {
        let verdict = engine(0).judge_with_seed(&Turn(seed).board(&game), seed as u64);
        assert_eq!((&*verdict.score().to_string(), verdict.is_estimate()), ("B+2.5", false));
    }
}

#[test]
fn an_agreed_count_is_saved_and_read_back() {
    let folder = tempfile::tempdir().unwrap();
    let (start, saved) = (folder.path().join("dispute.sgf"), folder.path().join("saved"));
    fs::write(&start, DISPUTE).unwrap();
    let play = |record: &std::path::Path, input: &str| {
        let mut command = mokumado(&["play", "--threads", "1", "--save-games"]);
        String::from_utf8(
            command.args([&saved, record]).write_stdin(input).output().unwrap().stdout,
        )
        .unwrap()
    };
    assert!(play(&start, "alive B4\n\nno\n").contains("Black wins (B+7.5)"));
    let path = fs::read_dir(&saved).unwrap().next().unwrap().unwrap().path();
    let record = fs::read_to_string(&path).unwrap();
    assert!(record.contains("RE[W+14.5]") && record.contains("TB[]TW[fg]"), "{record}");
    assert!(score(&record, "").ends_with("Result: W+14.5\n"));
    assert!(score(&record, "--dead B4").ends_with("Result: B+7.5\n"));
    assert!(!play(&path, "\nno\n").contains("B+7.5"));

    // A white wall that the players took off lies in no territory.
    let config = Config::from_toml("threads = 1\nmemory = 16").unwrap();
    let resume = |record: &str| Lesson::resume(record.as_bytes(), 99, Color::Black, config.clone());
    let mut lesson = resume(DISPUTE).unwrap();
    lesson.set_dead(&["E1".parse().unwrap()]).unwrap();
    let resumed = resume(&lesson.to_sgf()).unwrap();
    assert_eq!((resumed.dead_stones().len(), resumed.score()), (7, lesson.score()));
}

#[test]
fn marks_that_are_no_agreed_count_are_ignored() {
    let board = "SZ[7]RU[Japanese]KM[0.5]AB[da:dg]AW[ea:eg][bd]";
    for (rest, result) in [
        ("TW[fa:gg]", "B+7.5"),
        ("TW[fa:gg];B[];W[]", "B+7.5"),
        ("RE[W+14.50]TW[fa:gg]", "W+14.5"),
        (";B[];W[];TW[fa:gg]", "W+14.5"),
    ] {
        let text = score(&format!("(;{board}{rest})"), "");
        assert!(text.ends_with(&format!("Result: {result}\n")), "{rest}: {text}");
    }
}

#[test]
fn loadsgf_takes_the_records_rules_unless_others_were_set() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "(;SZ[7]RU[Japanese]KM[6.5]AB[da:dg][bd]AW[ea:eg];B[];W[])").unwrap();
    let load =
        format!("loadsgf {}\nmokumado-set resign false\nfinal_score\n", file.path().display());
    for (flags, commands, result) in [
        (&[][..], "", "= W+0.5"),
        (&["--rules", "chinese"], "", "= B+0.5"),
        (&[], "kgs-rules chinese\n", "= B+0.5"),
    ] {
        let answers = responses(flags, format!("{commands}{load}clear_board\nshowboard\n"));
        assert_eq!(answers[answers.len() - 3], result, "{flags:?} {commands}");
        assert!(answers[answers.len() - 1].ends_with("chinese rules."));
    }
}

#[test]
fn a_handicap_with_passes_between_its_stones_is_paid_for() {
    let stones = ["A2", "B2", "C2"].map(|stone| format!("play b {stone}\n"));
    let rest = "play w A3\nplay b D2\nplay w B3\nplay b pass\nplay w C3\nplay b pass\nplay w D3\n";
    for between in ["", "play w pass\n"] {
        let commands =
            format!("boardsize 4\nkomi 0.5\n{}{rest}final_score\n", stones.join(between));
        assert_eq!(responses(QUICK, commands).pop().unwrap(), "= W+3.5", "{between}");
    }
}
