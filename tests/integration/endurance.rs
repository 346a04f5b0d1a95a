//! One engine through many games, a long analysis, a crowd of threads and an abrupt end.

#![cfg(target_os = "linux")]

use std::process::Command;

use crate::common::{Live, field};
use mokumado::{Game, Move, Rules, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// What a process holds beside its tree, as docs/reference/settings.md states it.
const OVERHEAD_MB: f64 = 64.0;
const RULES: [&str; 8] =
    ["chinese", "japanese", "korean", "aga", "new-zealand", "tromp-taylor", "ing", "cgos"];

fn megabytes(engine: &Live, kind: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", engine.child.id())).unwrap();
    let line = status.split(kind).nth(1).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
}

/// Plays to the end, with the referee checking each move.
fn play_out(engine: &mut Live, game: &mut Game, rng: &mut Xoshiro256PlusPlus) {
    for _ in 0..8 * game.size().area() + 200 {
        if matches!(game.moves(), [.., (_, Move::Pass), (_, Move::Pass)]) {
            engine.ask("final_status_list dead\nfinal_score");
            return;
        }
        if game.has_no_result() {
            return;
        }
        let color = game.to_move();
        match engine.ask(&format!("genmove {color}")).as_str() {
            "resign" => return,
            mv => game.play(color, mv.parse().unwrap()).unwrap(),
        }
        if rng.random_range(0..30) == 0 && game.undo().is_some() {
            engine.ask("undo");
        }
    }
    panic!("the game does not end: {:?}", game.moves());
}

/// Plays games of changing kinds in one process, and returns its size in MB after each.
fn play_many(games: usize) -> Vec<f64> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut engine = Live::start("--threads 2 --playouts 50 --memory 8 --set solver_nodes=500");
    let mut memory = Vec::new();
    for number in 1..=games {
        let size = match number % 50 {
            25 => Size::square(*[13, 19, 25].choose(&mut rng).unwrap()),
            _ => Size::new(rng.random_range(2..=9), rng.random_range(2..=9)),
        };
        let mut game = Game::new(size.unwrap());
        game.set_rules(RULES.choose(&mut rng).unwrap().parse::<Rules>().unwrap());
        let (width, height, rules) = (game.size().width(), game.size().height(), game.rules());
        let (komi, ponders, resigns) =
            (rng.random_range(-2..16), rng.random_bool(0.5), rng.random_bool(0.5));
        engine.ask(&format!(
            "boardsize {width} {height}\nkgs-rules {rules}\nkomi {}
            mokumado-set ponder {ponders}\nmokumado-set resign {resigns}",
            f64::from(komi) / 2.0
        ));
        play_out(&mut engine, &mut game, &mut rng);
        memory.push(megabytes(&engine, "VmRSS"));
    }
    let peak = megabytes(&engine, "VmHWM");
    assert!(peak < 8.0 + OVERHEAD_MB, "{peak} MB");
    memory
}

#[test]
fn games_of_changing_kinds_are_legal_and_keep_to_the_cap() {
    play_many(20);
}

#[test]
#[ignore = "takes minutes"]
fn a_thousand_games_leave_memory_flat() {
    let memory = play_many(1000);
    let most = |some: &[f64]| some.iter().copied().fold(0.0, f64::max);
    assert!(most(&memory[500..]) < most(&memory[..500]) + 4.0, "{memory:.0?}");
}

/// The visits of the position, in a report that has `rootInfo`.
fn visits(report: &str) -> u32 {
    field(report.split_once("rootInfo").unwrap().1, "visits")
}

#[test]
fn a_long_analysis_keeps_to_the_cap_and_still_answers() {
    // Without a cap, the tree of so many visits takes more than 10 MB.
    const VISITS: u32 = 20_000;
    let mut engine = Live::start("--threads 1 --playouts 10 --memory 1");
    engine.ask("boardsize 9\nkata-search_analyze b");
    let before = megabytes(&engine, "VmRSS");
    engine.send("kata-analyze 10 rootInfo true");
    assert_eq!(engine.line(), "=");
    while visits(&engine.line()) < VISITS {}
    let growth = megabytes(&engine, "VmRSS") - before;
    assert!(growth < 4.0, "{growth} MB");
    engine.send("name");
    engine.response();
    assert_eq!(engine.response(), ["= mokumado"]);
}

#[test]
#[ignore = "takes minutes"]
fn counts_are_halved_before_they_overflow() {
    let mut engine = Live::start("--threads 1 --memory 1");
    engine.ask("boardsize 3\nkomi 0.5");
    engine.send("kata-analyze 100 rootInfo true");
    engine.line();
    let (mut before, mut line) = (0, engine.line());
    while visits(&line) >= before {
        assert!(visits(&line) < 9_000_000);
        (before, line) = (visits(&line), engine.line());
    }
    println!("the visits fall from {before} to {}", visits(&line));
    assert!(
        before > 7_000_000
            && line.starts_with("info move B2 ")
            && field::<f32>(&line, "winrate") > 0.95
    );
}

#[test]
fn sixty_four_threads_count_every_playout_whatever_arrives_in_mid_search() {
    let mut engine = Live::start("--threads 64 --playouts 1500 --ponder --set window=win-loss");
    engine.ask("boardsize 9\nplay b E5");
    for command in ["lz-analyze 1", "genmove w\nundo", "mokumado-scores"].repeat(2) {
        engine.send(command);
        // An analysis shows that it is under way by its first report.
        while command == "lz-analyze 1" && !engine.line().starts_with("info") {}
        engine.send("# interrupt\n1 name");
        while engine.line() != "=1 mokumado" {}
        engine.response();
        let info =
            engine.ask("clear_board\nplay b E5\nlz-genmove_analyze w minmoves 99 rootInfo true");
        let (moves, root) = info.split_once("rootInfo").unwrap();
        let visits =
            moves.split("info ").skip(1).map(|candidate| field::<u32>(candidate, "visits"));
        assert_eq!((visits.sum::<u32>(), field(root, "visits")), (1500, 1500));
        engine.ask("undo");
    }
}

/// Whether the engine ends successfully and saves its game, if `end` comes in an endless search.
fn leaves_cleanly(end: impl Fn(&mut Live)) -> bool {
    let folder = tempfile::tempdir().unwrap();
    let flags =
        format!("--threads 64 --playouts 1000000000000 --save-games {}", folder.path().display());
    let mut engine = Live::start(&flags);
    // Only input that follows a silence cuts a search short, and two reports are far enough apart.
    engine.send("lz-genmove_analyze b 15");
    assert_eq!(engine.line(), "=");
    assert!(engine.line().starts_with("info") && engine.line().starts_with("info"));
    end(&mut engine);
    engine.ends() && std::fs::read_dir(&folder).unwrap().count() == 1
}

#[test]
fn the_end_of_input_quit_and_sigterm_end_a_search_and_save_the_game() {
    assert!(leaves_cleanly(|engine| drop(engine.child.stdin.take())));
    assert!(leaves_cleanly(|engine| engine.send("quit")));
    let terminate = |engine: &mut Live| {
        let kill = format!("kill {}", engine.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    };
    // After a signal the engine waits only briefly for the record, which a busy machine may miss.
    assert!((0..20).any(|_| leaves_cleanly(terminate)));
}
