//! A running engine, for dialogues in which a line depends on the answers so far.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crossbeam::channel::{Receiver, unbounded};

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Live {
    pub child: Child,
    output: Receiver<String>,
    errors: Receiver<String>,
}

impl Live {
    /// Starts this build, with its searches logged.
    pub fn start(flags: &str) -> Self {
        let mut command = Command::new(super::BINARY);
        command.args(flags.split_whitespace()).env("RUST_LOG", "info");
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (output, errors) =
            (lines(child.stdout.take().unwrap()), lines(child.stderr.take().unwrap()));
        Self { child, output, errors }
    }

    pub fn send(&mut self, line: &str) {
        self.child.stdin.as_ref().unwrap().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    pub fn line(&self) -> String {
        self.output.recv_timeout(PATIENCE).unwrap()
    }

    /// The lines up to the next empty one.
    pub fn response(&self) -> Vec<String> {
        std::iter::repeat_with(|| self.line()).take_while(|line| !line.is_empty()).collect()
    }

    /// Sends commands that must succeed, and returns the text of the last response.
    pub fn ask(&mut self, commands: &str) -> String {
        let mut text = String::new();
        for command in commands.lines().map(str::trim).filter(|command| !command.is_empty()) {
            self.send(command);
            let response = self.response().join("\n");
            text = response
                .strip_prefix('=')
                .unwrap_or_else(|| panic!("{command}: {response}"))
                .trim()
                .into();
        }
        text
    }

    /// The next line on stderr that holds `text`.
    pub fn logged(&self, text: &str) -> String {
        let mut lines = std::iter::repeat_with(|| self.errors.recv_timeout(PATIENCE).unwrap());
        lines.find(|line| line.contains(text)).unwrap()
    }

    /// Whether the engine ends by itself, and successfully.
    pub fn ends(mut self) -> bool {
        while self
            .output
            .recv_timeout(PATIENCE)
            .map_err(|cause| assert!(cause.is_disconnected()))
            .is_ok()
        {}
        self.child.wait().unwrap().success()
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn lines(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = unbounded();
    std::thread::spawn(move || {
        BufReader::new(stream).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    lines
}
