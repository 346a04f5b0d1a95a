//! One engine through many games, a long analysis and a crowd of threads. A plain run is short.
//! `scripts/endurance.sh` runs the same at full length, and holds the times to their targets.

#![cfg(target_os = "linux")]

use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::common::{Live, field};
use mokumado::{Game, Move, Rules, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// What a process holds beside its tree, as docs/reference/settings.md states it.
const OVERHEAD_MB: f64 = 64.0;
const RULES: [&str; 8] =
    ["chinese", "japanese", "korean", "aga", "new-zealand", "tromp-taylor", "ing", "cgos"];

fn is_full_run() -> bool {
    std::env::var_os("MOKUMADO_ENDURANCE").is_some()
}

fn length(short: u64, full: u64) -> u64 {
    if is_full_run() { full } else { short }
}

/// Only a full run has the machine to itself.
fn report_time(what: &str, taken: Duration, target: Duration) {
    println!("{what}: {} ms", taken.as_millis());
    assert!(taken <= target || !is_full_run());
}

fn megabytes(engine: &Live, kind: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", engine.child.id())).unwrap();
    let line = status.split(kind).nth(1).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
}

/// Plays to the end, with the referee checking each move. Returns how many there were.
fn play_out(engine: &mut Live, game: &mut Game, rng: &mut Xoshiro256PlusPlus) -> usize {
    for asked in 0..8 * game.size().area() + 200 {
        if matches!(game.moves(), [.., (_, Move::Pass), (_, Move::Pass)]) {
            engine.ask("final_status_list dead\nfinal_score");
            return asked;
        }
        if game.has_no_result() {
            return asked;
        }
        let color = game.to_move();
        match engine.ask(&format!("genmove {color}")).as_str() {
            "resign" => return asked + 1,
            mv => game.play(color, mv.parse().unwrap()).unwrap(),
        }
        match rng.random_range(0..30) {
            0 if game.undo().is_some() => _ = engine.ask("undo"),
            1 | 2 => sleep(Duration::from_millis(3)),
            _ => {}
        }
    }
    panic!("the game does not end: {:?}", game.moves());
}

#[test]
fn many_games_of_changing_kinds_are_legal_and_leave_memory_flat() {
    let (games, mut rng) = (length(20, 1000), Xoshiro256PlusPlus::seed_from_u64(1));
    let mut engine = Live::start("--threads 2 --playouts 50 --memory 8 --set solver_nodes=500");
    let (mut moves, mut memory) = (0, Vec::new());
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
        moves += play_out(&mut engine, &mut game, &mut rng);
        if number % (games / 10) == 0 {
            memory.push(megabytes(&engine, "VmRSS"));
        }
    }
    let peak = megabytes(&engine, "VmHWM");
    println!("{games} games, {moves} moves; MB after each tenth: {memory:.0?}; peak {peak:.0}");
    assert!(peak < 8.0 + OVERHEAD_MB);
    let most = |some: &[f64]| some.iter().copied().fold(0.0, f64::max);
    assert!(most(&memory[5..]) < most(&memory[..5]) + 4.0 || !is_full_run());
}

#[test]
fn a_long_analysis_keeps_to_the_cap_and_still_answers() {
    let (seconds, cap) = (length(3, 1200), length(1, 64));
    let mut engine = Live::start(&format!("--threads 1 --memory {cap}"));
    engine.ask("name");
    engine.send("kata-analyze 50 rootInfo true");
    let (start, mut line) = (Instant::now(), engine.line());
    while start.elapsed().as_secs() < seconds {
        line = engine.line();
    }
    let asked = Instant::now();
    engine.send("name");
    engine.response();
    assert_eq!(engine.response(), ["= mokumado"]);
    report_time("answer", asked.elapsed(), Duration::from_millis(100));
    let visits: u64 = field(line.split_once("rootInfo").unwrap().1, "visits");
    let peak = megabytes(&engine, "VmHWM");
    println!("{visits} visits in {seconds} s with a cap of {cap} MB; peak {peak:.0} MB");
    assert!(peak < cap as f64 + OVERHEAD_MB);
}

#[test]
#[ignore = "takes minutes"]
fn counts_are_halved_before_they_overflow() {
    let mut engine = Live::start("--threads 1 --memory 1");
    engine.ask("boardsize 3\nkomi 0.5");
    engine.send("kata-analyze 100 rootInfo true");
    engine.line();
    let visits = |line: &str| field::<u32>(line.split_once("rootInfo").unwrap().1, "visits");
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
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut engine = Live::start("--threads 64 --playouts 1500 --ponder --set window=win-loss");
    engine.ask("boardsize 9\nplay b E5");
    for _ in 0..length(5, 200) {
        engine
            .send(["lz-analyze 1", "genmove w\nundo", "mokumado-scores"].choose(&mut rng).unwrap());
        sleep(Duration::from_millis(rng.random_range(0..100)));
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

#[test]
fn the_end_of_input_quit_and_sigterm_end_a_search_and_save_the_game() {
    for way in ["end of input", "quit", "SIGTERM"] {
        let folder = tempfile::tempdir().unwrap();
        let flags = format!(
            "--threads 64 --playouts 1000000000000 --save-games {}",
            folder.path().display()
        );
        let mut engine = Live::start(&flags);
        engine.send("lz-genmove_analyze b 1");
        assert!(engine.line() == "=" && engine.line().starts_with("info"));
        sleep(Duration::from_millis(500));
        let (start, id) = (Instant::now(), engine.child.id());

        match way {
            "end of input" => drop(engine.child.stdin.take()),
            "quit" => engine.send("quit"),
            _ => assert!(
                Command::new("sh").args(["-c", &format!("kill {id}")]).status().unwrap().success()
            ),
        }
        let is_in_time = engine.ends();
        report_time(way, start.elapsed(), Duration::from_secs(1));
        // A signal waits only so long for the record, which a busy machine may miss.
        assert!(is_in_time || way == "SIGTERM" && !is_full_run());
        assert!(!is_in_time || std::fs::read_dir(&folder).unwrap().count() == 1, "{way}");
    }
}
