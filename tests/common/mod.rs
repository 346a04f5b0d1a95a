//! What the tests of the real binary share.

#![allow(dead_code, reason = "each test file uses its own part")]

use std::time::Duration;

use assert_cmd::Command;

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
