//! A GTP client for one engine, which never waits longer than its timeout.

use std::io::{BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use crossbeam::channel::{Receiver, at, bounded, select};
use parking_lot::Mutex;

use crate::error::printable;
use crate::platform::{fs, process};

/// Longer lines and responses than this are cut.
const TEXT_LIMIT: usize = 1 << 16;
/// How long an engine gets to exit by itself.
const EXIT_GRACE: Duration = Duration::from_millis(300);

/// Why a command got no successful response.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("it ended{0}")]
    Crash(String),
    #[error("it did not answer in time")]
    Hang,
    #[error("it answered '? {0}'")]
    Refusal(String),
    #[error("the match was stopped")]
    Stopped,
}

pub struct GtpClient {
    input: ChildStdin,
    lines: Receiver<String>,
    last_stderr: Arc<Mutex<String>>,
    timeout: Duration,
    /// Nothing is ever sent; it closes when the match stops.
    stop: Receiver<()>,
    child: Child,
}

impl GtpClient {
    /// Starts the engine. `command` is split as this system's shell would, but no shell runs it.
    pub fn start(command: &str, timeout: Duration, stop: Receiver<()>) -> Result<Self> {
        let words =
            process::split(command).with_context(|| format!("unbalanced quotes in '{command}'"))?;
        let (program, arguments) = words.split_first().context("an engine's command is empty")?;
        let mut builder = Command::new(program);
        builder.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // In a group of its own it does not see Ctrl-C, which would look like a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut builder, 0);
        let mut child = builder.spawn().with_context(|| format!("cannot start '{command}'"))?;
        let streams = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((input, output), errors) = streams.expect("all three are piped");

        let (sender, lines) = bounded(64);
        thread::spawn(move || read_lines(output).try_for_each(|line| sender.send(line)));
        let last_stderr = Arc::new(Mutex::new(String::new()));
        let stderr = Arc::clone(&last_stderr);
        thread::spawn(move || {
            read_lines(errors)
                .filter(|line| !line.is_empty())
                .for_each(|line| *stderr.lock() = line);
        });
        Ok(Self { input, lines, last_stderr, timeout, stop, child })
    }

    pub fn cpu_seconds(&self) -> f64 {
        process::cpu_seconds(self.child.id()).unwrap_or(0.0)
    }

    /// The text of the response. Anything printed before its `=` or `?` is passed over.
    pub fn ask(&mut self, command: &str) -> Result<String, Failure> {
        self.input.write_all(format!("{command}\n").as_bytes()).map_err(|_| self.crash())?;
        let deadline = at(Instant::now() + self.timeout);
        let mut response = String::new();
        loop {
            let line = select! {
                recv(self.lines) -> line => line.map_err(|_| self.crash())?,
                recv(deadline) -> _ => return Err(Failure::Hang),
                recv(self.stop) -> _ => return Err(Failure::Stopped),
            };
            match (response.is_empty(), line.is_empty()) {
                (true, _) if line.starts_with(['=', '?']) => response = line,
                (false, true) => break,
                (false, false) if response.len() < TEXT_LIMIT => response.extend(["\n", &line]),
                _ => {}
            }
        }
        let text = response[1..].trim().to_string();
        if response.starts_with('=') { Ok(text) } else { Err(Failure::Refusal(text)) }
    }

    fn crash(&self) -> Failure {
        // Its last line of stderr may still be in the pipe. The reader drops its `Arc` when it is done.
        let start = Instant::now();
        while Arc::strong_count(&self.last_stderr) > 1 && start.elapsed() < EXIT_GRACE {
            thread::sleep(Duration::from_millis(1));
        }
        let stderr = self.last_stderr.lock();
        Failure::Crash(if stderr.is_empty() {
            String::new()
        } else {
            format!(", saying: {stderr}")
        })
    }
}

impl Drop for GtpClient {
    fn drop(&mut self) {
        let deadline = Instant::now() + EXIT_GRACE;
        if self.input.write_all(b"quit\n").is_ok() {
            while Instant::now() < deadline && self.lines.recv_deadline(deadline).is_ok() {}
        }
        // The child has not been waited for, so its id cannot have passed to a stranger.
        process::for_each_member(self.child.id(), |member| _ = member.kill());
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn read_lines(stream: impl Read) -> impl Iterator<Item = String> {
    let mut reader = BufReader::new(stream);
    std::iter::from_fn(move || {
        Some(printable(fs::read_line(&mut reader, TEXT_LIMIT).ok()??.0.trim()))
    })
}
