//! Input, read on a thread of its own so that a line can cut a search short.

use std::io::{self, BufRead, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use crossbeam::channel::{Receiver, bounded};

use crate::search::Stop;

/// The longest line that is read, far above any real command.
pub const LINE_LIMIT: usize = 1 << 20;
const LINES_READ_AHEAD: usize = 64;

/// A line that holds a command.
#[derive(Debug, PartialEq, Eq)]
pub struct Request {
    /// The digits before the command, if any, which the response repeats.
    pub id: String,
    /// The command and its arguments, or `None` if the line is too long.
    pub text: Option<String>,
}

pub enum Line {
    Command(Request),
    /// Only blanks or a comment, which get no response.
    Blank,
    /// GoGui's comment `# interrupt`.
    Interrupt,
}

pub struct Inbox {
    lines: Receiver<io::Result<Line>>,
    /// How many lines have been handed out.
    taken: u64,
    /// The number of the latest line read, and of the latest interrupt.
    latest: Arc<AtomicU64>,
    latest_interrupt: Arc<AtomicU64>,
}

impl Inbox {
    pub fn new(mut input: impl BufRead + Send + 'static) -> io::Result<Self> {
        let (sender, lines) = bounded(LINES_READ_AHEAD);
        let inbox =
            Self { lines, taken: 0, latest: Arc::default(), latest_interrupt: Arc::default() };
        let (latest, interrupt) = (Arc::clone(&inbox.latest), Arc::clone(&inbox.latest_interrupt));
        thread::Builder::new().spawn(move || {
            for number in 1.. {
                let line = read_line(&mut input).transpose();
                // The end of input counts as a line, since it ends an analysis too.
                latest.store(number, Relaxed);
                if matches!(line, Some(Ok(Line::Interrupt))) {
                    interrupt.store(number, Relaxed);
                }
                if line.is_none_or(|line| sender.send(line).is_err()) {
                    return;
                }
            }
        })?;
        Ok(inbox)
    }

    /// Waits for the next line, or the end of input.
    pub fn next(&mut self) -> io::Result<Option<Line>> {
        self.taken += 1;
        self.lines.recv().ok().transpose()
    }

    /// Due once any further line has come.
    pub fn any_input(&self) -> Stop {
        Stop { counter: Arc::clone(&self.latest), mark: self.taken }
    }

    /// Due once an interrupt has come after the present command.
    pub fn interrupt(&self) -> Stop {
        Stop { counter: Arc::clone(&self.latest_interrupt), mark: self.taken }
    }
}

fn read_line(input: &mut impl BufRead) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    if input.by_ref().take(LINE_LIMIT as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let is_cut = bytes.len() > LINE_LIMIT && !bytes.ends_with(b"\n");
    if is_cut {
        input.skip_until(b'\n')?;
    }
    let line: String = (String::from_utf8_lossy(&bytes).chars())
        .map(|c| if c == '\t' { ' ' } else { c })
        .filter(|&c| !c.is_control() && c != '\u{feff}')
        .collect();
    let (command, comment) = line.split_once('#').unwrap_or((&line, ""));
    let (command, is_whole) = (command.trim(), !is_cut || line.contains('#'));
    if command.is_empty() && is_whole {
        return Ok(Some(if comment.trim() == "interrupt" { Line::Interrupt } else { Line::Blank }));
    }
    let (id, text) = command.split_at(command.bytes().take_while(u8::is_ascii_digit).count());
    Ok(Some(Line::Command(Request { id: id.into(), text: is_whole.then(|| text.trim().into()) })))
}
