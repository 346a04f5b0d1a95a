//! What the tests of the real binary share.

mod live;

use std::time::Duration;

use assert_cmd::Command;
pub use live::Live;
use mokumado::Size;

pub const BINARY: &str = env!("CARGO_BIN_EXE_mokumado");

pub fn mokumado(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments).env_remove("RUST_LOG").timeout(Duration::from_secs(600));
    command
}

/// The stdout of a run that must succeed.
pub fn stdout(arguments: &[&str]) -> String {
    String::from_utf8(mokumado(arguments).assert().success().get_output().stdout.clone()).unwrap()
}

/// The stderr of a run that must fail without a panic.
pub fn complaint(arguments: &[&str]) -> String {
    let output = mokumado(arguments).output().unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// The responses to `input`, which must be all that the engine prints.
pub fn responses(arguments: &[&str], input: impl Into<Vec<u8>>) -> Vec<String> {
    let run = mokumado(arguments).write_stdin(input).assert().success().stderr("");
    let text = String::from_utf8(run.get_output().stdout.clone()).unwrap();
    assert!(text.is_empty() || text.ends_with("\n\n"), "{text:?}");
    let responses: Vec<_> =
        text.split_terminator("\n\n").map(|text| text.trim_end().to_string()).collect();
    assert!(responses.iter().all(|response| response.starts_with(['=', '?'])), "{text:?}");
    responses
}

/// A command line for `match` that runs this build.
pub fn engine(flags: &str) -> String {
    format!("{} --threads 1 {flags}", shlex::try_quote(BINARY).unwrap())
}

pub const QUICK: &[&str] = &["--threads", "1", "--playouts", "300", "--seed", "1"];

/// Runs lines of `command -> response`. A command alone must succeed.
pub fn check(flags: &[&str], dialogue: &str) {
    let lines = dialogue.lines().map(str::trim).filter(|line| !line.is_empty());
    let turns: Vec<_> = lines.map(|line| line.split_once(" -> ").unwrap_or((line, "="))).collect();
    let answers =
        responses(flags, turns.iter().map(|turn| format!("{}\n", turn.0)).collect::<String>());
    assert_eq!(answers.len(), turns.len());
    for ((command, expected), answer) in turns.into_iter().zip(answers) {
        assert_eq!(answer, expected, "{command}");
    }
}

/// Commands that set up rows of `X`, `O` and `.`.
pub fn setup(diagram: &str) -> String {
    let rows: Vec<Vec<_>> =
        diagram.trim().lines().rev().map(|row| row.split_whitespace().collect()).collect();
    let size = Size::new(rows[0].len(), rows.len()).unwrap();
    let plays = size.points().filter_map(|point| match rows[point.row()][point.column()] {
        "X" => Some(format!(" b {point}")),
        "O" => Some(format!(" w {point}")),
        _ => None,
    });
    format!(
        "boardsize {} {}\ngogui-setup{}\n",
        size.width(),
        size.height(),
        plays.collect::<String>()
    )
}

pub const FINISHED: &str = "
    . . X O . .
    . X X O O .
    O . X O . .
    . X X O O .
    . . X O . .";

/// A path under the folder of outside data.
pub fn data(name: &str) -> String {
    let folder =
        std::env::var_os("MOKUMADO_DATA").map_or("../shared".into(), std::path::PathBuf::from);
    folder.join(name).to_str().unwrap().into()
}

/// The word after `key` in a line of keys and values.
pub fn field<T: std::str::FromStr<Err: std::fmt::Debug>>(line: &str, key: &str) -> T {
    let value = line.split(' ').skip_while(|&word| word != key).nth(1);
    value.unwrap_or_else(|| panic!("no {key} in {line}")).parse().unwrap()
}
