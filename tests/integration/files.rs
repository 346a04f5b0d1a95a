//! No command destroys a file, loses a game or prints a control character, and each takes every
//! format of record.

use std::fs;
use std::process::Output;

use crate::common::{BINARY, FINISHED, Live, QUICK, engine, mokumado, responses, setup};

const GAME: &str = "(;SZ[5]KM[0.5]RU[Chinese];B[cc];W[bb])";

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }

    fn put(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn get(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn run(&self, line: &str, input: &str) -> Output {
        let words = shlex::split(line).unwrap();
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        mokumado(&words).current_dir(&self.0).write_stdin(input).output().unwrap()
    }

    /// What a command line says, which must succeed.
    fn succeed(&self, line: &str) -> String {
        let output = self.run(line, "");
        assert!(output.status.success(), "{line}: {}", said(&output));
        said(&output)
    }

    /// The records in the folder, the oldest first.
    fn games(&self) -> Vec<String> {
        let mut paths: Vec<_> =
            fs::read_dir(&self.0).unwrap().map(|it| it.unwrap().path()).collect();
        paths.sort();
        paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect()
    }

    fn saving_engine(&self) -> Live {
        Live::start(&format!("--threads 1 --playouts 20 --seed 1 --save-games {}", self.path("")))
    }
}

fn said(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into()
}

fn move_count(record: &str) -> usize {
    record.matches(";B[").count() + record.matches(";W[").count()
}

/// A labelled game with a corner in which White can be killed.
const STUDY: &str = "(;SZ[7]KM[0.5]AB[ae:ee][ef][eg]AW[af:df][dg]XP[bg:100]XW[90]\
    XO[4444444 4444444 4444444 4444444 8888844 8888844 8888844];B[bg];W[cc])";

/// Every command that writes a file under a name of the user's choice.
const WRITERS: [&str; 9] = [
    "review GAME --playouts 10 --threads 1 --html",
    "review GAME --playouts 10 --threads 1 --sgf",
    "review GAME --playouts 10 --threads 1 --problems",
    "review GAME --playouts 10 --threads 1 --json",
    "tsumego GAME --playouts 50 --threads 1 --sgf",
    "train GAME --rounds 1 --out",
    "balance GAME --positions 1 --weights GAME.weights --out",
    "train-evaluation GAME --rounds 1 --out",
    "features --weights GAME.weights --count 1 --html",
];

#[test]
fn only_the_same_jobs_untouched_output_is_replaced_unless_forced() {
    let folder = Folder::new();
    folder.put("a.sgf", STUDY);
    folder.put("b.sgf", &STUDY.replace("AB[", "AB[ga]["));
    for game in ["a.sgf", "b.sgf"] {
        folder.succeed(&format!("train {game} --rounds 12 --out {game}.weights"));
    }
    for writer in WRITERS {
        let [a, b] = ["a.sgf", "b.sgf"].map(|game| writer.replace("GAME", game) + " out");
        let refuse = |line: &str, cause: &str| {
            let (before, output) = (folder.get("out"), folder.run(line, ""));
            assert!(said(&output).contains(cause), "{line}: {}", said(&output));
            assert!(!output.status.success() && folder.get("out") == before, "{line}");
        };
        folder.put("out", "");
        folder.succeed(&a);
        folder.succeed(&a);
        refuse(&b, "the output of another job");
        fs::write(folder.path("out"), [&folder.get("out")[..], b"my notes"].concat()).unwrap();
        refuse(&a, "has been edited");
        folder.put("out", GAME);
        refuse(&a, "did not write");
        folder.succeed(&format!("{b} --force"));
        refuse(&a, "the output of another job");
    }
}

#[test]
fn a_reviewed_record_can_be_reviewed_again_but_never_over_another() {
    let folder = Folder::new();
    folder.put("a.sgf", GAME);
    let review = |files: &str| format!("review --playouts 10 --threads 1 --sgf {files}");
    folder.succeed(&review("r.sgf a.sgf"));
    folder.succeed(&review("s.sgf r.sgf"));
    folder.succeed(&review("s.sgf r.sgf"));
    assert_eq!(String::from_utf8(folder.get("s.sgf")).unwrap().matches("XJOB[").count(), 1);
    assert!(said(&folder.run(&review("r.sgf s.sgf"), "")).contains("another job"));
    assert!(said(&folder.run(&review("a.sgf a.sgf --force"), "")).contains("under review"));
}

#[test]
fn games_of_one_name_get_a_page_each_and_a_slash_means_a_folder() {
    let folder = Folder::new();
    folder.put("g.sgf", &GAME.repeat(2));
    folder.put("g.ugf", "[Header]\nSize=5\n[Data]\nCC,B1,1,0\nBB,W1,2,0\n");
    for (game, page) in [
        ("g.sgf", "g.html"),
        ("g.ugf", "g-2.html"),
        ("g.sgf --game 2", "g-3.html"),
        ("g.ugf", "g-2.html"),
        ("g.sgf --game 1", "g.html"),
        ("g.sgf --html new/", "new/g.html"),
    ] {
        let text = folder.succeed(&format!("review {game} --playouts 10 --threads 1"));
        assert!(text.contains(&format!("Wrote {page}\n")), "{game}: {text}");
    }
    for line in ["tsumego g.sgf --sgf", "train g.sgf --out", "features --count 1 --html"] {
        assert!(said(&folder.run(&format!("{line} absent/"), "")).contains("a folder"), "{line}");
    }
}

#[cfg(unix)]
#[test]
fn a_run_that_is_cut_short_leaves_the_whole_answers() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    let folder = Folder::new();
    // The text of so many does not fit a pipe, so the run cannot end before it is cut short.
    folder.put("many.sgf", &STUDY.repeat(400));
    let line = "tsumego many.sgf --playouts 20 --threads 1 --memory 2 --sgf answers.sgf";
    folder.succeed(line);
    let whole = folder.get("answers.sgf");
    for (is_signalled, status) in [(false, 0), (true, 130)] {
        let mut command = Command::new(BINARY);
        command.args(line.split(' ')).current_dir(&folder.0).stderr(Stdio::null());
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        lines.next().unwrap().unwrap();
        if is_signalled {
            Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
            lines.by_ref().for_each(drop);
        }
        drop(lines);
        assert_eq!(child.wait().unwrap().code(), Some(status));
        assert!(folder.get("answers.sgf") == whole);
    }
}

#[test]
fn printsgf_replaces_only_its_own_untouched_print_of_the_same_game() {
    let folder = Folder::new();
    let print = |moves: &str| said(&folder.run("--threads 1", &format!("{moves}\nprintsgf out")));
    assert!(!print("play b A1\nprintsgf out\nplay w B1").contains('?'));
    let printed = String::from_utf8(folder.get("out")).unwrap();
    assert_eq!(move_count(&printed), 2);
    for (old, moves) in [
        (&*printed, "play b A1"),
        (&printed, "play b C3\nplay w B1"),
        (&printed.replace(")\n", "C[mine])\n"), "play b A1\nplay w B1"),
        (GAME, "boardsize 5"),
    ] {
        folder.put("out", old);
        assert!(print(moves).contains("would overwrite") && folder.get("out") == old.as_bytes());
    }
    assert!(said(&folder.run("--transcript out", "name")).contains("no transcript"));
}

#[cfg(unix)]
#[test]
fn a_game_in_the_terminal_spares_an_edited_file_and_names_its_own_for_the_shell() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Command, Stdio};
    let folder = Folder::new();
    let mut command = Command::new(BINARY);
    command.args(["play", "--level", "1", "--save-games", &folder.path("my games")]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut input = child.stdin.take().unwrap();
    writeln!(input, "A1\nsave").unwrap();
    let saved = lines.find(|line| line.contains("as after every move")).unwrap();
    let first = saved.split_once("saved in ").unwrap().1.split_once(", as after").unwrap().0;
    fs::write(first, GAME).unwrap();
    writeln!(input, "quit").unwrap();
    let hint = lines.find(|line| line.starts_with("To go on")).unwrap();
    child.wait().unwrap();
    let second = shlex::split(&hint).unwrap().pop().unwrap();
    assert_eq!(fs::read_to_string(first).unwrap(), GAME);
    assert!(fs::read_to_string(second).unwrap().contains(";B[ai]"));
}

#[test]
fn a_match_and_self_play_keep_out_of_each_others_folders() {
    let folder = Folder::new();
    let player = shlex::try_quote(&engine("--playouts 5")).unwrap().into_owned();
    let matches = format!("match {player} {player} --size 5 --games 1 --parallel 1 --out");
    let selfplay = "selfplay --size 5 --games 1 --playouts 5 --from-nothing --out".to_string();
    for (first, second, out) in [(&selfplay, &matches, "a"), (&matches, &selfplay, "b")] {
        assert!(folder.run(&format!("{first} {out}"), "").status.success());
        let game = folder.get(&format!("{out}/game-0001.sgf"));
        assert!(said(&folder.run(&format!("{second} {out}"), "")).contains("already holds games"));
        assert_eq!(folder.get(&format!("{out}/game-0001.sgf")), game);
    }
    // A game that a kill kept out of the results is the match's own, and a stranger's is not.
    let longer = matches.replace("--games 1", "--games 2") + " b";
    folder.put("b/game-0002.sgf", GAME);
    assert!(said(&folder.run(&longer, "")).contains("already holds games"));
    fs::copy(folder.path("b/game-0001.sgf"), folder.path("b/game-0002.sgf")).unwrap();
    assert!(folder.run(&longer, "").status.success());
}

#[test]
fn a_finished_game_outlasts_an_undo() {
    let finished = format!("{}komi -0.5\nplay b A4\nplay w pass\ngenmove b\n", setup(FINISHED));
    for after in ["kgs-game_over\ngg-undo 3", "gg-undo 3", "kgs-game_over\ngg-undo 2"] {
        let folder = Folder::new();
        let input = format!("{finished}{after}\nplay b A2\nquit\n");
        responses(&[QUICK, &["--save-games", &folder.path("")]].concat(), input);
        let [old, new] = &folder.games()[..] else { panic!("{after}") };
        assert!(old.contains("RE[B+") && old.ends_with(";W[];B[])\n"), "{old}");
        assert!(new.ends_with(";B[ad])\n"), "{new}");
    }
}

#[test]
fn a_takeback_keeps_the_file_and_a_variation_or_an_edit_gets_another() {
    let folder = Folder::new();
    let mut engine = folder.saving_engine();
    engine.ask(&format!("boardsize 9\n{}", "genmove b\ngenmove w\n".repeat(4)));
    let lengths = || folder.games().iter().map(|game| move_count(game)).collect::<Vec<_>>();
    engine.ask("gg-undo 2\nplay b A1\ngenmove w\nname");
    assert_eq!(lengths(), [8]);
    engine.ask("gg-undo 6\nplay b A1\ngenmove w\nname");
    assert_eq!(lengths(), [8, 4]);
    let newest = fs::read_dir(&folder.0).unwrap().map(|it| it.unwrap().path()).max().unwrap();
    fs::write(newest, GAME).unwrap();
    engine.ask("genmove b\ngg-undo 5\nkomi 0\nclear_board");
    assert_eq!(lengths(), [8, 2, 5]);
    assert!(folder.games()[2].contains("KM[7.5]"));
}

#[test]
fn games_that_a_pool_replays_before_every_move_get_a_file_each() {
    let folder = Folder::new();
    let mut pool = [folder.saving_engine(), folder.saving_engine()];
    // The first two games are alike for two moves, and in the third the engine has White.
    let mut games = [
        ("b", "w", ["A1", "A9", "J1"]),
        ("b", "w", ["A1", "J9", "J1"]),
        ("w", "b", ["A1", "A9", "J9"]),
    ]
    .map(|(own, other, answers)| (own, other, answers, String::new()));
    games[2].3 = "play b J1\n".into();
    let mut turn = 0;
    for round in 0..4 {
        for (own, other, answers, moves) in &mut games {
            turn += 1;
            let engine = &mut pool[turn % 2];
            let mv =
                engine.ask(&format!("boardsize 9\nclear_board\nkomi 6.5\n{moves}genmove {own}"));
            engine.ask("name");
            *moves += &format!("play {own} {mv}\n");
            moves.extend(answers.get(round).map(|answer| format!("play {other} {answer}\n")));
        }
    }
    pool.iter_mut().for_each(|engine| _ = engine.ask("quit"));
    assert_eq!(folder.games().iter().map(|game| move_count(game)).collect::<Vec<_>>(), [7, 7, 8]);
}

#[test]
fn cgos_tells_the_result() {
    let folder = Folder::new();
    folder.saving_engine().ask("boardsize 9\ngenmove b\ncgos-gameover B+Time\nquit");
    assert!(matches!(&folder.games()[..], [game] if game.contains("RE[B+Time]")));
}

#[test]
fn a_transcript_that_is_played_back_into_itself_ends() {
    let folder = Folder::new();
    let flags = ["--threads", "1", "--transcript", &folder.path("t.log")];
    responses(&flags, "name\n".repeat(2000));
    let log = fs::File::open(folder.path("t.log")).unwrap();
    let replay = std::process::Command::new(BINARY).args(flags).stdin(log).output().unwrap();
    assert_eq!(said(&replay).matches("= mokumado").count(), 2000);
}

#[test]
fn every_command_that_reads_a_game_takes_the_servers_formats() {
    let records = [
        ("game.gib", "\\HS\n\\HE\n\\GS\nINI 0 1 0 &4\nSTO 0 2 1 4 14\nSTO 0 3 2 2 16\n\\GE\n"),
        (
            "game.ngf",
            "Even\n9\npine 9K\nreed 9K\nsite\n0\n0\n6\n20210304\n5\n?\n2\nPMABBFFFF\nPMACWDHHD\n",
        ),
        (
            "game.ugf",
            "[Header]\nCoordinateType=IGS\nSize=9\nHdcp=0,6.50\n[Data]\nEE,B1,1,0\nCC,W1,2,0\n",
        ),
    ];
    for (name, text) in records {
        let folder = Folder::new();
        folder.put(name, text);
        let loaded = said(
            &folder.run("--threads 1", &format!("loadsgf {name}\nplay w E5\nplay b C3\nplay b C4")),
        );
        assert_eq!(loaded, "= \n\n? illegal move\n\n? illegal move\n\n= \n\n");
        // The other commands share the reader, and take long on 19x19.
        if name != "game.gib" {
            for line in [
                "score NAME",
                "review NAME --playouts 10 --threads 1",
                "train . --rounds 1 --out w",
            ] {
                let output = folder.run(&line.replace("NAME", name), "");
                assert!(output.status.success(), "{line}: {}", said(&output));
            }
            assert!(!folder.get("game.html").is_empty());
        }
    }
}

#[test]
fn a_flag_overrules_a_komi_that_cannot_be_read() {
    let folder = Folder::new();
    folder.put("game.sgf", &GAME.replace("0.5", "much"));
    assert!(said(&folder.run("score game.sgf", "")).contains("KM[much] is not a number; --komi"));
    assert!(said(&folder.run("score game.sgf --komi 7.5", "")).contains("komi 7.5"));
}

#[cfg(unix)]
#[test]
fn control_characters_are_shown_as_text() {
    let folder = Folder::new();
    folder.put("size.sgf", "(;SZ[\x1b[2J])");
    folder.put("\x1b[2J.sgf", GAME);
    folder.put("name.toml", r#"name = "\u001b[2J""#);
    folder.put("rules.toml", r#"rules = "\u001b[2J""#);
    let crash = r#"sh -c "printf '\\033[2J\\n' >&2""#;
    let cases: [(String, _); _] = [
        ("score size.sgf".into(), ""),
        ("score '\x1b[2J.absent'".into(), ""),
        ("review '\x1b[2J.sgf' size.sgf --playouts 10 --threads 1".into(), ""),
        ("--threads 1".into(), "loadsgf size.sgf"),
        ("--config name.toml".into(), "name"),
        ("--config rules.toml".into(), ""),
        (format!("match {0} {0} --games 1 --out m", shlex::try_quote(crash).unwrap()), ""),
    ];
    for (line, input) in cases {
        let text = said(&folder.run(&line, input));
        assert!(text.contains("[2J") && !text.contains('\x1b'), "{line}: {text:?}");
    }
    folder.put("a\nb.sgf", STUDY);
    for command in ["review --playouts 10", "tsumego --playouts 10", "score --game 2", "tally"] {
        let text = said(&folder.run(&format!("{command} 'a\nb.sgf'"), ""));
        assert!(text.contains(r"a\u000ab") && !text.contains("a\nb"), "{command}: {text}");
    }
}
