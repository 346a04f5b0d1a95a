//! Input past each stated limit, and writes that fail halfway, under the shell's `ulimit`.

#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, Output};

use crate::common::BINARY;

/// 500 MB of address space, which is less than the default tree asks for, and 20 s of CPU time.
const CAPS: &str = "ulimit -v 500000; ulimit -t 20; export MALLOC_ARENA_MAX=1";

fn peak_kilobytes(process: u32) -> u32 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
}

/// Runs `script` in `folder`, with the program as `$0`.
fn shell(folder: &Path, script: &str) -> Output {
    Command::new("sh").args(["-c", script, BINARY]).current_dir(folder).output().unwrap()
}

fn text(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into()
}

#[test]
fn past_each_limit_comes_a_refusal_within_caps_on_memory_and_time() {
    let folder = tempfile::tempdir().unwrap();
    let put = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    File::create(folder.path().join("huge")).unwrap().set_len(50 << 30).unwrap();
    let mut megabyte = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    megabyte.write_all(&vec![b'('; 1 << 20]).unwrap();
    put("bomb.gz", &megabyte.finish().unwrap().repeat(8000));
    put("deep.sgf", "(;".repeat(5_000_000).as_bytes());
    put("wide.sgf", format!("(;C{})", "[]".repeat(5_000_000)).as_bytes());
    put("long.sgf", format!("({})", ";B[];W[]".repeat(10_001)).as_bytes());
    put("tedious.sgf", format!("({})", ";B[];W[]".repeat(1001)).as_bytes());
    put("deep.toml", format!("rave = {}", "[".repeat(500_000)).as_bytes());
    let cases = [
        ("$0 score huge", "limit of 64 MB"),
        ("$0 score /dev/zero", "limit of 64 MB"),
        ("$0 review bomb.gz", "limit of 64 MB"),
        ("$0 train bomb.gz --out new", "limit of 1024 MB"),
        ("$0 --weights huge", "limit of 64 MB"),
        ("$0 --weights bomb.gz", "limit of 64 MB"),
        ("$0 --config huge", "limit of 1 MB"),
        ("$0 --config deep.toml", "recurs"),
        ("$0 score deep.sgf", "limit of 50000"),
        ("$0 score wide.sgf", "limit of 2000000 nodes"),
        ("$0 score long.sgf", "limit of 20000 moves"),
        ("$0 review tedious.sgf", "limit of 2000"),
    ];
    for (command, cause) in cases {
        let output = shell(folder.path(), &format!("{CAPS}; {command}"));
        let said = text(&output);
        assert!(output.status.code() == Some(1) && said.contains(cause), "{command}: {said:.300}");
        assert!(said.len() < 1000, "{command} says too much");
    }
    let dialogues = [
        ("head -c 700000000 /dev/zero", "limit of 1048576 bytes"),
        ("yes play b pass | head -n 20001", "limit of 20000 moves"),
        ("echo loadsgf bomb.gz", "limit of 64 MB"),
    ];
    for (input, cause) in dialogues {
        let script = format!("{CAPS}; ({input}; echo; echo name) | $0 --threads 1 2>/dev/null");
        let said = text(&shell(folder.path(), &script));
        assert!(said.contains(cause) && said.ends_with("= mokumado\n\n"), "{input}");
    }
}

#[test]
fn a_kill_or_a_full_disk_in_mid_write_leaves_the_old_file_whole() {
    const SIGXFSZ: i32 = 25;
    let folder = tempfile::tempdir().unwrap();
    let (old, files) = (folder.path().join("old"), || fs::read_dir(&folder).unwrap().count());
    fs::write(folder.path().join("game.sgf"), "(;SZ[5];B[cc];W[bb])").unwrap();
    for command in
        ["review game.sgf --playouts 20 --html old", "train game.sgf --rounds 1 --out old"]
    {
        _ = fs::remove_file(&old);
        assert!(shell(folder.path(), &format!("$0 {command}")).status.success());
        let earlier = fs::read(&old).unwrap();
        // The system ends a program whose file outgrows the limit, or else refuses it the space.
        let (before, script) = (files(), format!("ulimit -c 0; ulimit -f 8; exec $0 {command}"));
        let refused = shell(folder.path(), &format!("trap '' XFSZ; {script}"));
        assert!(refused.status.code() == Some(1) && text(&refused).contains("no space is left"));
        assert_eq!(files(), before, "a draft is left");
        assert_eq!(shell(folder.path(), &script).status.signal(), Some(SIGXFSZ));
        assert!(fs::read(&old).unwrap() == earlier);
    }
}

#[test]
fn the_longest_lines_stay_within_the_memory_beside_the_tree() {
    let mut engine = crate::common::Live::start("--threads 1 --playouts 50 --memory 1");
    let clauses =
        (1..60_000).map(|depth| format!(" allow b a1 {}", depth % 700)).collect::<String>();
    assert!(
        engine.ask(&format!("boardsize 25\nlz-genmove_analyze b{clauses}")).ends_with("play A1")
    );
    // Lines that arrive during a search have to wait.
    engine.ask("mokumado-set playouts 3000");
    engine.send(&format!("genmove w{}", format!("\n{}", "x".repeat(1_000_000)).repeat(70)));
    (0..=70).for_each(|_| _ = engine.response());
    let peak = peak_kilobytes(engine.child.id());
    assert!(peak < 65 << 10, "{peak} kB");
}

#[test]
fn the_library_needs_no_more_stack_than_a_thread_has_by_default() {
    use mokumado::{Color, Config, Engine, Game, Size};
    let search = || {
        let mut engine = Engine::new(Config::from_toml("threads = 1\nplayouts = 300").unwrap())?;
        engine.analyze(&Game::new(Size::square(25)?), Color::Black)
    };
    let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(search).unwrap();
    assert_eq!(thread.join().unwrap().unwrap().playouts, 300);
}

#[test]
fn the_games_of_interrupted_queries_count_towards_the_memory_cap() {
    let mut engine = crate::common::Live::start("analysis --threads 1 --memory 20");
    let mut moves = vec![["B", "pass"]; 19_000];
    moves.push(["W", "D4"]);
    // Each query interrupts the one before, and all together would take 160 MB.
    for priority in 0..16 {
        let query = serde_json::json!({"id": priority.to_string(), "priority": priority,
            "boardXSize": 19, "boardYSize": 19, "moves": moves, "maxVisits": 1_000_000,
            "firstReportDuringSearchAfter": 0});
        engine.send(&query.to_string());
        while !engine.line().contains(&format!(r#""id":"{priority}""#)) {}
    }
    let peak = peak_kilobytes(engine.child.id());
    assert!(peak < (20 + 64) << 10, "{peak} kB");
}
