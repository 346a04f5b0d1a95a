//! KataGo's extensions of GTP, as Sabaki, LizzieYzy and LizGoban use them.

use crate::common::{FINISHED, Live, QUICK, check, field, setup};

const ENDLESS: &str = "--threads 1 --playouts 1000000000000";

fn numbers_after(text: &str, key: &str) -> Vec<f32> {
    let words = text.split(' ').skip_while(|&word| word != key).skip(1);
    words.map_while(|word| word.parse().ok()).collect()
}

#[test]
fn rules_are_taken_field_by_field() {
    let sent = r#"{"friendlyPassOk":true,"hasButton":false,"ko":"SIMPLE","scoring":"AREA","suicide":false,"tax":"NONE","whiteHandicapBonus":"0"}"#;
    let mut engine = Live::start("--threads 1");
    engine.ask(&format!("kata-set-rules {sent}\n{}", setup(FINISHED)));
    assert_eq!(engine.ask("kata-get-rules"), sent);
    assert_eq!(engine.ask("final_status_list dead"), "A3");
    let changed = engine.ask("kata-set-rule suicide true\nclear_board\nkata-get-rules");
    assert_eq!(changed, sent.replace(r#""suicide":false"#, r#""suicide":true"#));
    assert!(engine.ask("kata-set-rules stone-scoring\nkata-get-rules").contains(r#""tax":"ALL""#));
    assert!(
        engine.ask("kata-set-rules aga-button\nkata-get-rules").contains(r#""hasButton":true"#)
    );
}

#[test]
fn parameters_reach_the_settings_and_read_back() {
    let dialogue = "
        kata-get-param maxVisits -> = 300
        kata-set-param maxVisits 500
        kata-set-param maxPlayouts 2147483647
        kata-get-param maxVisits -> = 500
        mokumado-get playouts -> = 500
        kata-set-param maxVisits 2147483647
        mokumado-get playouts -> = none
        kata-set-param maxVisits 0 -> ? syntax error: '0' is not a whole number in range
        kata-set-param maxTime 2.5
        kata-get-param maxTime -> = 2.5
        kata-set-param maxTime 1e20
        mokumado-get seconds -> = none
        kata-get-param numSearchThreads -> = 1
        kata-set-param allowResignation false
        mokumado-get resign -> = false
        kata-get-param playoutDoublingAdvantage -> = 0
        kata-set-param analysisWideRootNoise 0.1
        kata-get-param analysisWideRootNoise -> = 0.1
        kata-get-param humanSLProfile -> ? unknown parameter 'humanSLProfile' (kata-list-params names them)
        komi 7
        get_komi -> = 7.0";
    check(QUICK, dialogue);
}

#[test]
fn a_position_replaces_the_board_whole_or_not_at_all_and_can_be_printed() {
    let mut engine = Live::start("--threads 1");
    engine.ask("boardsize 5\nplay b E5\nset_position b A2 b B1 w C3");
    for refused in
        ["set_position b A1 w A1", "set_position w A1 b A2 b B1", "set_position b F1", "undo"]
    {
        engine.send(refused);
        assert!(engine.response()[0].starts_with('?'), "{refused}");
    }
    let record = engine.ask("play w D4\nprintsgf");
    assert!(record.ends_with("AB[be][ad]AW[cc]\n;W[db])") && !record.contains("HA["), "{record}");
    assert!(!engine.ask("set_position\nprintsgf -").contains("AB["));
}

#[test]
fn a_search_plays_nothing_and_clearing_the_cache_forgets_its_tree() {
    let mut engine = Live::start("--threads 1 --seed 1");
    engine.ask("boardsize 7\nkata-set-param maxVisits 200");
    let mut visits = |before: &str| {
        let report = engine.ask(&format!("{before}\nkata-search_analyze b rootInfo true"));
        assert!(report.lines().last().unwrap().starts_with("play "));
        field::<u32>(report.split_once("rootInfo").unwrap().1, "visits")
    };
    assert_eq!([visits("stop"), visits("stop"), visits("clear_cache")], [200, 400, 200]);
    let mv = engine.ask("kata-search b");
    engine.ask(&format!("play w {mv}\nundo"));
    assert!(!engine.ask("printsgf").contains(";B["));
}

#[test]
fn any_line_cancels_a_cancellable_search() {
    let mut engine = Live::start(ENDLESS);
    for (command, end) in [
        ("kata-search_cancellable b", "= cancelled"),
        ("kata-search_analyze_cancellable b", "play cancelled"),
    ] {
        engine.send(&format!("{command}\nstop"));
        assert_eq!(engine.response().last().unwrap(), end);
        assert_eq!(engine.response(), ["= "]);
    }
}

#[test]
fn the_highest_figures_of_a_report_are_those_of_its_first_move() {
    let mut engine = Live::start("--threads 1 --playouts 600 --seed 1");
    engine.ask("boardsize 9");
    let mut lower = 0;
    for color in ["b", "w"].repeat(3) {
        let report = engine.ask(&format!("kata-genmove_analyze {color} minmoves 10"));
        for key in ["winrate", "scoreLead"] {
            let figures: Vec<f32> =
                report.split("info ").skip(1).map(|info| field(info, key)).collect();
            assert!(figures.iter().all(|&figure| figure <= figures[0]), "{report}");
            lower += figures.iter().filter(|&&figure| figure < figures[0]).count();
        }
    }
    assert!(lower > 10, "worse moves keep their own figures");
}

#[test]
fn lizgoban_gets_every_field_that_it_asks_for() {
    let mut engine = Live::start(
        "--config configs/clients/lizgoban.toml --memory 16 --threads 1 --playouts 1500 --seed 1",
    );
    let report = engine.ask(
        "boardsize 7\nkata-search_analyze b interval 100000 ownership true ownershipStdev true minmoves 3 \
         pvVisits true pvEdgeVisits true movesOwnership true rootInfo true",
    );
    let (moves, root) = report.lines().next().unwrap().split_once(" rootInfo ").unwrap();
    let [ownership, deviation] =
        ["ownership", "ownershipStdev"].map(|key| numbers_after(root, key));
    assert_eq!([ownership.len(), deviation.len()], [49; 2]);
    assert!(deviation.iter().all(|it| (0.0..=1.0).contains(it)) && deviation[0] > 0.5, "{root}");
    for info in moves.split("info ").skip(1) {
        assert_eq!(numbers_after(info, "movesOwnership").len(), 49, "{info}");
        assert_eq!(numbers_after(info, "pvEdgeVisits")[0], field::<f32>(info, "visits"));
    }
    let after = |order: usize| {
        numbers_after(moves.split("info ").nth(order + 1).unwrap(), "movesOwnership")
    };
    assert_ne!(after(0), after(1));
}

#[test]
fn every_shipped_set_up_loads() {
    let files = std::fs::read_dir("configs/clients").unwrap().map(|entry| entry.unwrap().path());
    let set_ups: Vec<_> = files.filter(|path| path.extension().unwrap() == "toml").collect();
    assert!(set_ups.len() >= 8);
    for path in set_ups {
        mokumado::Config::load(&path).unwrap();
    }
}

#[test]
fn the_instant_estimate_is_for_white_whoever_is_to_move() {
    let mut engine = Live::start(ENDLESS);
    let walls = (1..=7).map(|row| format!("b B{row} w C{row}")).collect::<Vec<_>>().join(" ");
    engine.ask(&format!("boardsize 7\nset_position {walls} w E2 w F6 w E4"));
    for turn in ["name", "play b A2"] {
        let answer = engine.ask(&format!("{turn}\nkata-raw-nn 3")).replace('\n', " ");
        assert!(answer.starts_with("symmetry 3 whiteWin "), "{answer}");
        assert!(field::<f32>(&answer, "whiteWin") > 0.9, "{answer}");
        assert!(field::<f32>(&answer, "whiteLead") > 20.0, "{answer}");
        let [policy, owners] = ["policy", "whiteOwnership"].map(|key| numbers_after(&answer, key));
        assert_eq!([policy.len(), owners.len()], [49, 49]);
        let total: f32 = policy.iter().filter(|prior| !prior.is_nan()).sum();
        assert!((total + field::<f32>(&answer, "policyPass") - 1.0).abs() < 0.001);
        // Rows run from the top, so F6 is in the second.
        assert!(policy[7 + 5].is_nan() && policy[5 * 7 + 5] > 0.0);
        assert!(owners[7 + 1] < 0.0 && owners[7 + 5] > 0.8, "{answer}");
    }
    assert_eq!(engine.ask("kata-raw-nn all").matches("symmetry").count(), 8);
    check(QUICK, "kata-raw-nn 8 -> ? syntax error: kata-raw-nn takes 0..7 | all");
}
