//! What the engine knows of the score and the strings, what it proves, and its levels and styles.

use crate::common::{FINISHED, Live, check, complaint, field, responses, setup};

const FLAGS: &str = "--threads 1 --playouts 1500 --seed 1";

/// Both walls are safe. White's D4 can be saved or taken, and D1 is a dame.
const LAST_MOVES: &str = "
    . X X O . O O .
    X X X X O O O O
    . X X X O O . O
    X X X . O O O O";

fn lines<'a>(text: &'a str, kind: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines().filter(move |line| line.starts_with(kind))
}

#[test]
fn the_scores_give_each_move_the_distribution_and_the_window_for_either_colour() {
    let mut engine = Live::start(FLAGS);
    for (color, sign) in [("b", 1.0), ("w", -1.0)] {
        let text = engine.ask(&format!("boardsize 9\nkomi -40.5\nmokumado-scores {color}"));
        let [root, window] = ["root", "window"].map(|kind| lines(&text, kind).next().unwrap());
        let lead: f32 = field(root, "lead");
        assert!((25.0..60.0).contains(&(sign * lead)), "{root}");
        let [low, high, rate] = ["low", "high", "rate"].map(|key| field::<f32>(window, key));
        assert!(low < high && sign * low > 5.0 && (0.2..=0.8).contains(&rate), "{window}");
        assert!(lines(&text, "move").all(|line| field::<f32>(line, "deviation") > 1.0), "{text}");
        assert!(lines(&text, "move").count() > 0 && lines(&text, "proof").count() == 0);

        let outcome = |line| ["outcome", "share"].map(|key| field::<f32>(line, key));
        let outcomes: Vec<_> = lines(&text, "outcome").map(outcome).collect();
        assert!(outcomes.is_sorted_by(|a, b| a[0] < b[0]));
        let total: f32 = outcomes.iter().map(|[_, share]| share).sum();
        let mean: f32 = outcomes.iter().map(|[lead, share]| lead * share).sum();
        assert!((total - 1.0).abs() < 1e-3 && (mean - lead).abs() < 8.0, "{total} {mean} {root}");
    }
}

#[test]
fn each_string_gets_a_chance_and_a_status() {
    let status_of = |diagram: &str, vertex: &str| {
        let text = Live::start(FLAGS).ask(&format!("{}mokumado-strings", setup(diagram)));
        let words = text.lines().map(|line| line.split(' ').collect::<Vec<_>>());
        let stones: usize = words.clone().map(|words| words.len() - 3).sum();
        assert_eq!(stones, diagram.matches(['X', 'O']).count(), "{text}");
        let words = words.into_iter().find(|words| words.contains(&vertex)).unwrap();
        (format!("{} {}", words[0], words[2]), words[1].parse::<f32>().unwrap())
    };
    let seki = ". X O . X O .\nX X O . X O O\n. X O O X O .";
    // Whoever moves first decides the three points in a row.
    let straight_three = ". . . X O . O .\nX X X X O O O O\nO O O O O . O .";
    for (diagram, vertex, expected, chances) in [
        (LAST_MOVES, "B4", "B certain", 1.0..=1.0),
        (FINISHED, "D1", "W alive", 0.8..=0.99),
        (FINISHED, "A3", "W dead", 0.01..=0.2),
        (". X . O X O . O .\nX X X X X O O O O", "D2", "W dead", 0.0..=0.0),
        (seki, "C1", "W seki", 0.8..=0.99),
        (straight_three, "A2", "B unsettled", 0.2..=0.8),
    ] {
        let (status, chance) = status_of(diagram, vertex);
        assert!(status == expected && chances.contains(&chance), "{vertex}: {status} {chance}");
    }
    assert_eq!(responses(&[], "mokumado-strings\n"), ["="]);
}

#[test]
fn the_solver_answers_exactly_or_not_at_all() {
    let dialogue = format!(
        "mokumado-solve b -> = unknown
        boardsize 3
        komi 0
        mokumado-solve black -> = B+9 B2
        komi 9
        mokumado-solve -> = 0 B2
        mokumado-solve w -> = W+18 B2
        mokumado-solve b w -> ? syntax error: mokumado-solve takes [COLOR]
        komi 0.5
        boardsize 8 4
        {}
        mokumado-solve w -> = W+2.5 E4
        kgs-rules japanese
        mokumado-solve b -> = B+0.5 E4",
        setup(LAST_MOVES)
    );
    check(&[], &dialogue);
}

#[test]
fn a_proven_move_is_played_without_a_search_and_the_win_is_kept() {
    // A search would outlast the test's patience.
    let mut engine = Live::start("--threads 1 --seconds 600 --rules cgos --no-resign");
    assert_eq!(engine.ask(&format!("{}komi -1.5\ngenmove w", setup(LAST_MOVES))), "E4");
    engine.logged("W E4: proven, W+0.5");
    assert_eq!(engine.ask("genmove b"), "D1");
    assert_eq!(engine.ask("genmove w\nfinal_score"), "W+0.5");

    let mut engine = Live::start(FLAGS);
    let scores = engine.ask(&format!("{}komi 0\nmokumado-scores w", setup(LAST_MOVES)));
    assert!(scores.contains("\nproof W+2 E4\n"), "{scores}");
    assert!(!engine.ask("mokumado-set solver_nodes 0\nmokumado-scores w").contains("proof"));
}

#[test]
fn a_free_gain_is_taken_far_ahead_and_far_behind() {
    // Only the white stones at E4 and E5 are in doubt, and F4 takes them.
    let diagram = "
        . . . X . X O . .
        . X . X X X O . .
        . . . X X X O O .
        . X X X X X X O .
        . . . X O X O O .
        . X . X O . O . .
        . . . X X X O . O
        . X . X O O O . .
        . . . X O . . . .";
    for komi in [-10.5, 50.5] {
        let mut engine = Live::start(&format!("{FLAGS} --no-resign"));
        assert_eq!(
            engine.ask(&format!("{}komi {komi}\ngenmove b", setup(diagram))),
            "F4",
            "{komi}"
        );
    }
}

#[test]
fn a_level_plays_the_same_whatever_the_threads_and_the_searches_before() {
    let game = "genmove b\ngenmove w\n".repeat(4);
    let moves = |flags: &str, before: &str| {
        let flags: Vec<_> = flags.split(' ').chain(["--seed", "1"]).collect();
        responses(&flags, format!("boardsize 9\n{before}\n{game}")).split_off(2)
    };
    for level in [2, 7] {
        let plain = moves(&format!("--level {level} --threads 1"), "name");
        let hurried = format!("--level {level} --threads 3");
        assert_eq!(moves(&hurried, "kata-raw-nn 0\nkata-search b").split_off(1), plain);
        assert_eq!(moves("--threads 2", &format!("mokumado-set level {level}")), plain);
    }
    assert!(complaint(&["--level", "11"]).contains(" to 10, or full"));
    assert!(complaint(&["--style", "wild"]).contains("balanced, safe, tricky, points"));
}

#[test]
fn the_lowest_level_loses_to_a_high_one_and_ends_its_games_properly() {
    let mut engine = Live::start("--seed 1 --no-resign");
    engine.ask("boardsize 7\nkomi 0.5");
    let mut passes = 0;
    for (color, level) in [("b", 1), ("w", 8)].repeat(75) {
        if passes < 2 {
            let mv = engine.ask(&format!("mokumado-set level {level}\ngenmove {color}"));
            passes = if mv == "pass" { passes + 1 } else { 0 };
        }
    }
    assert!(passes == 2 && engine.ask("final_score").starts_with("W+"));

    for (flags, komi, expected) in
        [("", -20, "pass"), ("", 50, "resign"), ("--style points", 50, "pass")]
    {
        let mut engine = Live::start(&format!("--level 1 --seed 1 --rules japanese {flags}"));
        assert_eq!(engine.ask(&format!("{}komi {komi}\ngenmove b", setup(FINISHED))), expected);
    }
}
