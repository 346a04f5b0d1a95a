//! `mokumado analysis`, driven as KaTrain and Ogatak drive it.

use std::collections::BTreeMap;

use crate::common::{FINISHED, Live, mokumado};
use mokumado::Point;
use serde_json::{Value, json};

const ENDLESS: u64 = 10_000_000;
const FLAGS: &str = "analysis --threads 1 --set seed=1";

struct Client(Live);

impl Client {
    fn start() -> Self {
        Self(Live::start(FLAGS))
    }

    fn send(&mut self, request: Value) {
        self.0.send(&request.to_string());
    }

    fn next(&self) -> Value {
        serde_json::from_str(&self.0.line()).unwrap()
    }

    fn ask(&mut self, request: Value) -> Value {
        self.send(request);
        self.next()
    }

    fn until(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.next()).find(is_wanted).unwrap()
    }
}

fn merged(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

/// A short query on the empty 9x9 board, changed by `fields`.
fn query(id: &str, fields: Value) -> Value {
    let usual = json!({"id": id, "boardXSize": 9, "boardYSize": 9, "komi": 7.5, "rules": "chinese",
        "moves": [], "maxVisits": 10});
    merged(usual, fields)
}

fn ponder(id: &str, priority: i32) -> Value {
    query(id, json!({"maxVisits": ENDLESS, "priority": priority, "reportDuringSearchEvery": 0.01}))
}

/// A query with rows of `X`, `O` and `.` as its initial stones.
fn diagram(rows: &str, fields: Value) -> Value {
    let rows: Vec<Vec<_>> = rows.trim().lines().map(|it| it.split_whitespace().collect()).collect();
    let mut stones = Vec::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, &mark) in row.iter().enumerate().filter(|(_, mark)| **mark != ".") {
            stones.push([if mark == "X" { "B" } else { "W" }.into(), format!("({x},{y})")]);
        }
    }
    let board =
        json!({"boardXSize": rows[0].len(), "boardYSize": rows.len(), "initialStones": stones});
    merged(query("diagram", board), fields)
}

/// All replies to an input that then ends.
fn replies_to(flags: &str, input: impl Into<Vec<u8>>) -> Vec<Value> {
    let arguments: Vec<_> = flags.split_whitespace().collect();
    let run = mokumado(&arguments).write_stdin(input).assert().success();
    let text = std::str::from_utf8(&run.get_output().stdout).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn lines(requests: impl IntoIterator<Item = Value>) -> String {
    requests.into_iter().map(|request| format!("{request}\n")).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(number).collect()
}

fn moves(result: &Value) -> Vec<&str> {
    result["moveInfos"].as_array().unwrap().iter().map(|it| it["move"].as_str().unwrap()).collect()
}

/// Black has the left four columns of 6x5, and White a living group on the right.
const BLACK_AHEAD: &str = "
    . . . X O .
    . X . X O O
    . . . X O .
    . X . X O O
    . . . X O .";

#[test]
fn katagos_arguments_are_taken_whatever_the_files_hold() {
    let folder = tempfile::tempdir().unwrap();
    let (junk, config) = (folder.path().join("a junk file"), folder.path().join("analysis.cfg"));
    std::fs::write(&junk, b"\x1f\x8b\xff\0maxVisits = many").unwrap();
    std::fs::write(&config, "\u{feff}maxVisits = 3 # few\r\nnumSearchThreads=8\r\n").unwrap();
    let (junk, config) = (junk.to_str().unwrap(), config.to_str().unwrap());
    for (arguments, visits) in [
        (vec!["-model", junk, "-human-model", "missing", "-config", config], 3),
        (vec!["-config", junk, "-override-config", "homeDataDir=/a,b, maxVisits=2"], 2),
        (vec!["-config", "missing", "-config", config, "-analysis-threads", "4"], 3),
    ] {
        let input = lines([query("q", json!({"maxVisits": null}))]);
        let run = mokumado(&["analysis"]).args(arguments).write_stdin(input).assert().success();
        let result: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
        assert_eq!(result["rootInfo"]["visits"], visits);
        let log = String::from_utf8_lossy(&run.get_output().stderr).to_lowercase();
        assert!(log.contains("ready") && !log.contains("error") && !log.contains("exception"));
    }
}

#[test]
fn our_own_settings_can_stand_among_katagos() {
    let input = lines([query("q", json!({}))]);
    let with = |seed| {
        let flags = format!("analysis -override-config mokumado.threads=1,mokumado.seed={seed}");
        replies_to(&flags, input.clone())
    };
    assert_eq!(with(5), with(5));
    assert_ne!(with(5), with(6));
}

#[test]
fn the_end_of_input_ends_an_endless_query_only_if_so_asked() {
    let replies = replies_to(&format!("{FLAGS} -quit-without-waiting"), lines([ponder("p", 0)]));
    assert!(replies.iter().all(|reply| reply["isDuringSearch"] == true));
}

#[test]
fn ogatak_gets_a_version_and_a_refusal_of_29x29() {
    let mut client = Client::start();
    let reply = client.ask(json!({"id": "v", "action": "query_version", "extra": [1]}));
    let version: Vec<u32> =
        reply["version"].as_str().unwrap().split('.').map(|part| part.parse().unwrap()).collect();
    assert!(version.len() == 3 && version >= vec![1, 12, 0] && reply["git_hash"].is_string());
    assert_eq!((&reply["action"], &reply["extra"]), (&json!("query_version"), &json!([1])));
    let reply = client.ask(json!({"id": "test_bs29", "rules": "Chinese", "boardXSize": 29,
        "boardYSize": 29, "maxVisits": 1, "moves": []}));
    assert_eq!((&reply["id"], &reply["field"]), (&json!("test_bs29"), &json!("boardXSize")));
    assert!(reply["error"].is_string());
    let clear = json!({"id": "c", "action": "clear_cache"});
    assert_eq!(client.ask(clear.clone()), clear);
}

#[test]
fn a_result_has_what_both_clients_read() {
    let result = Client::start().ask(query(
        "q",
        json!({"boardXSize": 7, "maxVisits": 50,
        "moves": [["B", "B8"], ["W", "pass"], ["W", "F2"]], "analysisPVLen": 1,
        "includePolicy": true, "includeOwnership": true, "includeMovesOwnership": true,
        "includePVVisits": true, "overrideSettings": {"wideRootNoise": 0.04, "antiMirror": true,
            "humanSLProfile": "rank_5k", "playoutDoublingAdvantagePla": "BLACK", "maxTime": 1e20}}),
    ));
    assert_eq!((&result["turnNumber"], &result["isDuringSearch"]), (&json!(3), &json!(false)));
    let root = result["rootInfo"].as_object().unwrap();
    assert_eq!((&root["visits"], &root["currentPlayer"]), (&json!(50), &json!("B")));
    assert!(["thisHash", "order", "move"].iter().all(|key| !root.contains_key(*key)));

    let (policy, ownership) = (numbers(&result["policy"]), numbers(&result["ownership"]));
    let (b8, f2) = (7 + 1, 7 * 7 + 5);
    let illegal: Vec<_> = (0..64).filter(|&index| policy[index] <= 0.0).collect();
    assert_eq!((illegal, policy[b8], policy.len(), ownership.len()), (vec![b8, f2], -1.0, 64, 63));
    assert!((policy.iter().filter(|&&it| it > 0.0).sum::<f64>() - 1.0).abs() < 1e-4);
    assert!(ownership[b8] > 0.0 && ownership[f2] < 0.0);

    assert!(moves(&result).len() > 1);
    for (order, info) in result["moveInfos"].as_array().unwrap().iter().enumerate() {
        assert_eq!((&info["order"], &info["pv"][0]), (&json!(order), &info["move"]));
        assert!(numbers(&info["pvVisits"]).len() <= 2 && numbers(&info["ownership"]).len() == 63);
        assert!(number(&info["visits"]) >= 1.0 && policy.contains(&number(&info["prior"])));
        assert!(number(&info["lcb"]) <= number(&info["winrate"]) && info["scoreLead"].is_number());
    }
}

#[test]
fn each_move_has_its_own_ownership() {
    // White's stones on the top edge live or die by who plays at B7.
    let position = "
        . . . O X . .
        O O O O X . .
        X X X X X . .
        . . . . . . .
        . . . . . X .
        . . X . . . .
        . . . . . . .";
    let mut client = Client::start();
    let result = client.ask(diagram(
        position,
        json!({"initialPlayer": "W", "maxVisits": 40,
        "includeMovesOwnership": true, "includeOwnershipStdev": true, "includeOwnership": true}),
    ));
    assert_eq!(moves(&result)[0], "B7");
    let (before, after) = (&result["ownership"][7], &result["moveInfos"][0]["ownership"][7]);
    assert!(number(after) < -0.9 && number(after) < number(before), "{before} {after}");
    let deviations = numbers(&result["ownershipStdev"]);
    assert!(deviations[14] < 0.3 && deviations.iter().any(|&deviation| deviation > 0.3));
}

#[test]
fn figures_are_blacks_whoever_is_to_move_unless_asked_otherwise() {
    let mut client = Client::start();
    for (player, perspective, sign) in [
        ("B", None, 1.0),
        ("W", None, 1.0),
        ("W", Some("BLACK"), 1.0),
        ("B", Some("WHITE"), -1.0),
        ("W", Some("SIDETOMOVE"), -1.0),
    ] {
        let result = client.ask(diagram(BLACK_AHEAD, json!({"initialPlayer": player, "komi": 0.5,
            "includeOwnership": true, "overrideSettings": {"reportAnalysisWinratesAs": perspective}})));
        let best = &result["moveInfos"][0];
        for figures in [&result["rootInfo"], best] {
            assert!((sign * number(&figures["scoreLead"]) - 9.5).abs() < 2.0, "{figures}");
            assert!(sign * (number(&figures["winrate"]) - 0.5) > 0.4, "{figures}");
        }
        assert!(sign * number(&result["ownership"][0]) > 0.8);
        // The bound is the mover's, so it is the less favourable figure for the mover.
        let mover = if player == "B" { sign } else { -sign };
        assert!(mover * (number(&best["winrate"]) - number(&best["lcb"])) >= 0.0);
    }
}

#[test]
fn a_finished_game_has_its_visits_a_pass_and_the_exact_count() {
    let mut client = Client::start();
    for (rules, passes, lead) in [
        ("japanese", json!([["B", "pass"], ["W", "pass"]]), -0.5),
        ("chinese", json!([["B", "pass"], ["W", "pass"]]), -0.5),
        ("japanese", json!([["W", "pass"]]), 4.5),
    ] {
        // By territory Black has eight points and a prisoner to White's eight.
        let komi = if rules == "japanese" { 1.0 - lead } else { -lead };
        let result = client.ask(diagram(
            FINISHED,
            json!({"rules": rules, "moves": passes,
            "komi": komi, "maxVisits": 100, "includeOwnership": true, "includePolicy": true}),
        ));
        assert_eq!((&result["rootInfo"]["visits"], moves(&result)[0]), (&json!(100), "pass"));
        assert_eq!(number(&result["rootInfo"]["scoreLead"]), lead, "{rules}");
        assert_eq!(numbers(&result["ownership"]), [1.0, 1.0, 1.0, -1.0, -1.0, -1.0].repeat(5));
        assert!(number(&result["policy"][30]) > 0.5);
    }
}

#[test]
fn handicap_stones_give_white_the_move_and_the_rules_compensation() {
    let mut client = Client::start();
    // Black's five stones own all nine points.
    for (rules, bonus, lead) in
        [("aga", None, 5.0), ("chinese", None, 4.0), ("chinese", Some("0"), 9.0)]
    {
        let fields = json!({"rules": rules, "whiteHandicapBonus": bonus, "komi": 0});
        let result = client.ask(diagram(". X .\nX X X\n. X .", fields));
        assert_eq!(result["rootInfo"]["currentPlayer"], "W");
        assert_eq!(number(&result["rootInfo"]["scoreLead"]), lead, "{rules}");
    }
}

#[test]
fn every_clients_rules_are_taken_and_unknown_ones_only_warn() {
    let mut client = Client::start();
    for rules in [
        json!("korean"),
        json!("new zealand"),
        json!("Tromp Taylor"),
        json!("stone_scoring"),
        json!({"ko": "SITUATIONAL", "scoring": "AREA", "tax": "NONE", "suicide": true}),
    ] {
        let result = client.ask(query("q", json!({"rules": rules, "maxVisits": 1})));
        assert_eq!(result["rootInfo"]["visits"], 1, "{rules}: {result}");
    }
    for (fields, field) in [(json!({"rules": "house"}), "rules"), (json!({"kommi": 1}), "kommi")] {
        let warning = client.ask(query("q", fields));
        assert!(warning["warning"].is_string() && warning["field"] == field, "{warning}");
        assert_eq!(client.next()["isDuringSearch"], false);
    }
}

#[test]
fn avoided_moves_are_not_listed_and_the_pass_remains() {
    let mut client = Client::start();
    let clause = |moves: &[&str]| json!([{"player": "B", "moves": moves, "untilDepth": 1}]);
    let first = client.ask(query("q", json!({})));
    let others = client
        .ask(query("q", json!({"avoidMoves": clause(&moves(&first)), "includePolicy": true})));
    assert!(moves(&others).iter().all(|mv| !moves(&first).contains(mv)));
    let best: Point = moves(&first)[0].parse().unwrap();
    let kept = number(&others["policy"][9 * (8 - best.row()) + best.column()]);
    assert!(kept > number(&first["moveInfos"][0]["prior"]) / 2.0, "the policy ignores bans");
    assert_eq!(moves(&client.ask(query("q", json!({"allowMoves": clause(&["a1"])})))), ["A1"]);
    assert_eq!(moves(&client.ask(query("q", json!({"allowMoves": clause(&[])})))), ["pass"]);
}

#[test]
fn a_ko_may_be_retaken_in_the_record_but_is_illegal_in_the_policy() {
    let ko = ". X O . .\nX O . O .\n. X O . .";
    let mut client = Client::start();
    client.send(diagram(
        ko,
        json!({"moves": [["B", "C2"], ["W", "B2"]], "analyzeTurns": [1, 2],
        "includePolicy": true, "priorities": [1, 0]}),
    ));
    let (taken, retaken) = (client.next(), client.next());
    assert_eq!((&taken["turnNumber"], &taken["policy"][6]), (&json!(1), &json!(-1.0)));
    assert_eq!(retaken["turnNumber"], 2);
}

#[test]
fn a_bad_field_is_named_and_the_next_query_goes_on() {
    let cases = [
        ("moves", json!([["B", "E5"], ["W", "E5"]]), "Illegal move 1: E5 is occupied"),
        ("moves", json!([["B", "A2"], ["B", "B1"], ["W", "A1"]]), "Illegal move 2: A1 is suicide"),
        ("moves", json!([["B", "K10"]]), "Illegal move 0: K10 is off"),
        ("moves", json!([["red", "A1"]]), "not a colour"),
        ("moves", json!(null), "missing"),
        ("moves", json!(vec![["B", "pass"]; 20_001]), "limit"),
        ("initialStones", json!([["B", "pass"]]), "pass"),
        ("initialPlayer", json!(3), "string"),
        ("boardYSize", json!(1), "2 to 25"),
        ("komi", json!("six"), "six"),
        ("komi", json!(1e300), "from -1000"),
        ("analyzeTurns", json!([1]), "from 0 to 0"),
        ("analyzeTurns", json!([]), "from 0 to 0"),
        ("priorities", json!([1, 2]), "one entry"),
        ("priority", json!(0.5), "0.5"),
        ("maxVisits", json!(0), "from 1"),
        ("reportDuringSearchEvery", json!(-1), "negative"),
        ("includePolicy", json!("yes"), "boolean"),
        ("avoidMoves", json!([{"player": "B", "moves": ["A1"]}]), "untilDepth"),
        ("overrideSettings", json!({"maxTime": "long"}), "maxTime"),
        ("action", json!("dance"), "terminate"),
    ];
    let mut client = Client::start();
    for (field, value, words) in cases {
        let reply = client.ask(query("bad", json!({field: value})));
        assert_eq!((&reply["id"], &reply["field"]), (&json!("bad"), &json!(field)), "{reply}");
        assert!(reply["error"].as_str().unwrap().contains(words), "{reply}");
    }
    let result = client.ask(query("good", json!({"boardXSize": 9.0, "maxVisits": 2.0})));
    assert_eq!(result["rootInfo"]["visits"], 2);
}

#[test]
fn a_line_that_is_no_request_gets_an_error_with_its_id_if_it_shows_one() {
    let mut input =
        b"hello \xff\n\n[1]\n{\"moves\": []}\n{\"id\": \"nan\", \"komi\": NaN}\n".to_vec();
    input.extend(format!("{{\"id\":\"long\",\"x\":\"{}\"}}\n", "x".repeat(2 << 20)).bytes());
    input.extend(format!("{{\"id\":\"deep\",\"x\":{}\n", "[".repeat(100_000)).bytes());
    input.extend(format!("\u{feff}{}\r\n{}", query("a", json!({})), query("b", json!({}))).bytes());
    let replies = replies_to(FLAGS, input);
    let seen: Vec<_> =
        replies.iter().map(|it| (it["id"].as_str(), it["error"].is_string())).collect();
    let errors = [None, None, None, Some("nan"), Some("long"), Some("deep")].map(|id| (id, true));
    assert_eq!(seen, [&errors[..], &[(Some("a"), false), (Some("b"), false)]].concat());
}

#[test]
fn terminate_is_echoed_for_a_running_a_waiting_and_an_unknown_query() {
    let mut client = Client::start();
    assert_eq!(client.ask(ponder("running", 9))["isDuringSearch"], true);
    // Only the first few in the queue are searched.
    (0..8).for_each(|_| client.send(query("filler", json!({"maxVisits": ENDLESS, "priority": 1}))));
    client.send(query("waiting", json!({"moves": [["B", "E5"]], "analyzeTurns": [0, 1]})));
    let mut terminate = |fields| {
        let request = merged(json!({"id": "t", "action": "terminate"}), fields);
        client.send(request.clone());
        client.send(json!({"id": "end", "action": "clear_cache"}));
        assert_eq!(client.until(|reply| reply["isDuringSearch"] != true), request);
        let replies = std::iter::repeat_with(|| client.next()).take_while(|it| it["id"] != "end");
        replies.filter(|reply| reply["isDuringSearch"] != true).collect::<Vec<_>>()
    };
    let no_results = |turn| json!({"id": "waiting", "turnNumber": turn, "isDuringSearch": false, "noResults": true});
    assert_eq!(terminate(json!({"terminateId": "waiting", "turnNumbers": [1]})), [no_results(1)]);
    assert_eq!(terminate(json!({"terminateId": "waiting"})), [no_results(0)]);
    let last = terminate(json!({"terminateId": "running"}));
    assert!(last.len() == 1 && last[0]["id"] == "running" && !moves(&last[0]).is_empty());
    assert!(terminate(json!({"terminateId": "running"})).is_empty());
    assert!(terminate(json!({"terminateId": "unknown"})).is_empty());
    assert_eq!(terminate(json!({"action": "terminate_all"})).len(), 8);
}

#[test]
fn a_higher_priority_interrupts_and_a_lower_one_gets_a_share() {
    let mut client = Client::start();
    client.ask(ponder("ponder", 0));
    let moves = vec![["B", "pass"]; 29];
    let turns: Vec<_> = (0..30).collect();
    client.send(query("game", json!({"moves": moves, "analyzeTurns": turns, "priority": -100})));
    client.send(query("urgent", json!({"priority": 1000})));
    let finals = std::iter::repeat_with(|| client.until(|reply| reply["isDuringSearch"] == false));
    let ids: Vec<_> = finals.take(3).map(|reply| reply["id"].clone()).collect();
    assert!(ids.contains(&json!("urgent")) && ids.contains(&json!("game")), "{ids:?}");
}

#[test]
fn more_endless_queries_than_fit_in_memory_all_end_once() {
    let mut client = Client(Live::start(&format!("{FLAGS} --memory 4")));
    for priority in 0..6 {
        client.send(ponder(&priority.to_string(), priority));
        client.until(|reply| reply["id"] == *priority.to_string());
    }
    client.send(json!({"id": "t", "action": "terminate_all"}));
    client.until(|reply| reply["id"] == "t");
    for id in ["5", "4", "3", "2", "1", "0"] {
        let reply = client.next();
        assert_eq!((&reply["id"], &reply["isDuringSearch"]), (&json!(id), &json!(false)));
    }
}

#[test]
fn interim_results_come_only_when_asked_and_max_time_ends_a_search() {
    let timed = json!({"maxVisits": ENDLESS, "overrideSettings": {"maxTime": 0.2}});
    let replies = replies_to(FLAGS, lines([query("q", timed)]));
    assert!(replies.len() == 1 && number(&replies[0]["rootInfo"]["visits"]) < ENDLESS as f64);

    let reported = json!({"maxVisits": 30, "reportDuringSearchEvery": 1000,
        "firstReportDuringSearchAfter": 0});
    let replies = replies_to(FLAGS, lines([query("q", reported)]));
    let kinds: Vec<_> = replies.iter().map(|reply| reply["isDuringSearch"] == true).collect();
    assert_eq!(kinds, [true, false]);
    assert!(number(&replies[0]["rootInfo"]["visits"]) < 30.0);
}

#[test]
fn ten_thousand_queued_queries_get_one_final_answer_each() {
    let small = |id: i32| {
        let fields = json!({"boardXSize": 4, "boardYSize": 4, "maxVisits": 1, "priority": id % 7});
        query(&id.to_string(), fields)
    };
    // With this memory some find the queue full, which is an answer too.
    for (memory, is_room) in [(32, true), (1, false)] {
        let blockers =
            (0..8).map(|_| merged(ponder("blocker", 9), json!({"reportDuringSearchEvery": null})));
        let release = json!({"id": "blocker", "action": "terminate", "terminateId": "blocker"});
        let input = lines(blockers.chain((0..10_000).map(small)).chain([release]));
        let flags = format!("{FLAGS} --memory {memory} --set solver_nodes=0");
        let mut answers = BTreeMap::new();
        for reply in replies_to(&flags, input).iter().filter(|reply| reply["id"] != "blocker") {
            let is_result = reply["rootInfo"]["visits"] == 1;
            assert!(is_result || reply["error"].as_str().unwrap().contains("--memory"));
            assert_eq!(answers.insert(reply["id"].to_string(), is_result), None);
        }
        assert_eq!((answers.len(), answers.values().all(|&it| it)), (10_000, is_room));
    }
}

#[test]
fn a_rules_object_and_the_default_komi_are_read_as_katago_reads_them() {
    let lead = |rules: Value| {
        let passes = json!([["B", "pass"], ["W", "pass"], ["B", "pass"]]);
        let fields = json!({"rules": rules, "komi": null, "moves": passes, "maxVisits": 2});
        let replies = replies_to(FLAGS, lines([diagram(BLACK_AHEAD, fields)]));
        number(&replies[0]["rootInfo"]["scoreLead"])
    };
    // Black has 20 points of area and White 10, and Black takes any button.
    for (rules, expected) in [
        (json!("chinese"), 2.5),
        (json!("nz"), 3.0),
        (json!("aga-button"), 3.5),
        (json!({"komi": 0.5}), 9.5),
        (json!(r#"{"score": "AREA", "komi": 2}"#), 8.0),
    ] {
        assert_eq!(lead(rules.clone()), expected, "{rules}");
    }
    let rules = |text: &str| text.parse::<mokumado::Rules>().unwrap();
    assert_eq!(rules("{}"), rules("tromp-taylor"));
    assert_eq!(rules(r#"{"score":"TERRITORY","ko":"SIMPLE","suicide":false}"#), rules("japanese"));
}

#[test]
fn a_turn_gets_one_result_with_katagos_fields_and_none_at_the_limit_of_moves() {
    let twice = query("q", json!({"moves": [["B", "E5"]], "analyzeTurns": [1, 1]}));
    let [result] = &replies_to(FLAGS, lines([twice]))[..] else { panic!("not one result") };
    let infos = result["moveInfos"].as_array().unwrap();
    assert!(infos.iter().rev().is_sorted_by_key(|info| number(&info["playSelectionValue"])));
    for info in infos {
        assert_eq!(info["edgeWeight"], info["weight"]);
        assert!((number(&info["utilityLcb"]) - 2.0 * number(&info["lcb"]) + 1.0).abs() < 0.002);
    }
    let longest = query("q", json!({"moves": vec![["B", "pass"]; 20_000]}));
    let replies = replies_to(FLAGS, lines([longest]));
    assert!(replies[0]["error"].as_str().unwrap().contains("limit of 20000 moves"));
}

#[test]
fn the_pass_of_a_finished_game_has_one_policy_in_both_protocols() {
    let fields = json!({"includePolicy": true, "moves": [["W", "pass"]]});
    let replies = replies_to(FLAGS, lines([diagram(BLACK_AHEAD, fields)]));
    let by_json = *numbers(&replies[0]["policy"]).last().unwrap();
    let commands = crate::common::setup(BLACK_AHEAD) + "play w pass\nkata-raw-nn 0";
    let raw = Live::start("--threads 1 --seed 1").ask(&commands).replace('\n', " ");
    let by_gtp: f64 = crate::common::field(&raw, "policyPass");
    assert!(by_json > 0.5 && (by_json - by_gtp).abs() < 0.05, "{by_json} {by_gtp}");
}

#[cfg(unix)]
#[test]
fn an_endless_query_ends_once_both_pipes_have_closed() {
    let endless = query("q", json!({"maxVisits": ENDLESS}));
    // Only the limit on CPU time would end a search that went on.
    let script = format!("ulimit -t 20; echo '{endless}' | {{ \"$0\" {FLAGS}; echo $? >&2; }} | :");
    let run =
        std::process::Command::new("sh").args(["-c", &script, crate::common::BINARY]).output();
    assert_eq!(String::from_utf8(run.unwrap().stderr).unwrap().lines().last(), Some("0"));
}
