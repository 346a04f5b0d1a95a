//! Input, read on a thread of its own so that a line can cut a search short.

use std::io::{self, BufRead};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use crossbeam::channel::{Receiver, Sender, bounded};

use crate::platform::fs;
use crate::search::Stop;

/// The longest line that is read, far above any real command.
pub const LINE_LIMIT: usize = 1 << 20;
const LINES_READ_AHEAD: usize = 64;
/// Of lines with more bytes than this only a few are read ahead, which bounds their memory.
const LONG_LINE: usize = 1 << 14;
const LONG_LINES_READ_AHEAD: usize = 2;
/// A script's `quit`, or its end, follows its other lines at once, and lets their searches finish.
/// One that comes after this long a silence is a controller that leaves.
const SILENCE: Duration = Duration::from_millis(100);
/// The line number of an interrupt that applies to every command.
const LAST: u64 = u64::MAX;

/// A line that holds a command.
#[derive(Debug, PartialEq, Eq)]
pub struct Request {
    /// The digits before the command, if any, which the response repeats.
    pub id: String,
    /// The command and its arguments, or `None` if the line is too long.
    pub text: Option<String>,
    /// The start of what follows a `#`.
    pub comment: String,
}

pub enum Line {
    Command(Request),
    /// Only blanks or a comment, which get no response.
    Blank,
    /// GoGui's comment `# interrupt`.
    Interrupt,
    End,
}

impl Line {
    fn is_long(&self) -> bool {
        let length =
            |request: &Request| request.id.len() + request.text.as_ref().map_or(0, String::len);
        matches!(self, Self::Command(request) if length(request) > LONG_LINE)
    }

    fn ends_session(&self) -> bool {
        match self {
            Self::Command(request) => request.text.as_deref() == Some("quit"),
            other => matches!(other, Self::End),
        }
    }
}

pub struct Inbox {
    lines: Receiver<io::Result<Line>>,
    /// Holds a message for each long line among them.
    long_lines: Receiver<()>,
    /// How many lines have been handed out.
    taken: u64,
    handle: InboxHandle,
}

/// The inbox's sending side, which the reading thread and a signal handler share.
#[derive(Clone)]
pub struct InboxHandle {
    lines: Sender<io::Result<Line>>,
    /// The number of the latest line read, and of the latest interrupt.
    latest: Arc<AtomicU64>,
    latest_interrupt: Arc<AtomicU64>,
}

impl Inbox {
    pub fn new(input: impl BufRead + Send + 'static) -> io::Result<Self> {
        let (sender, lines) = bounded(LINES_READ_AHEAD);
        let handle =
            InboxHandle { lines: sender, latest: Arc::default(), latest_interrupt: Arc::default() };
        let (long_line, long_lines) = bounded(LONG_LINES_READ_AHEAD);
        let inbox = Self { lines, long_lines, taken: 0, handle: handle.clone() };
        thread::Builder::new().spawn(move || handle.feed(input, &long_line))?;
        Ok(inbox)
    }

    /// For ending the input from another thread.
    pub fn slot(&self) -> InboxHandle {
        self.handle.clone()
    }

    /// Waits for the next line.
    pub fn next(&mut self) -> io::Result<Line> {
        self.taken += 1;
        let line = self.lines.recv().unwrap_or(Ok(Line::End))?;
        if line.is_long() {
            _ = self.long_lines.recv();
        }
        Ok(line)
    }

    /// Stops a search once any further line has come.
    pub fn any_input(&self) -> Stop {
        Stop { counter: Arc::clone(&self.handle.latest), mark: self.taken }
    }

    /// Stops a search once an interrupt has come after its command, or the controller has left.
    pub fn interrupt(&self) -> Stop {
        Stop { counter: Arc::clone(&self.handle.latest_interrupt), mark: self.taken }
    }
}

impl InboxHandle {
    /// Ends the input here, and cuts short every search that it has asked for.
    pub fn hang_up(&self) {
        self.latest_interrupt.store(LAST, Relaxed);
        self.deliver(LAST, Ok(Line::End));
    }

    fn feed(&self, mut input: impl BufRead, long_line: &Sender<()>) {
        for number in 1.. {
            let start = Instant::now();
            let line = read_line(&mut input);
            if line.as_ref().is_ok_and(Line::ends_session) && start.elapsed() >= SILENCE {
                self.latest_interrupt.store(LAST, Relaxed);
            }
            if line.as_ref().is_ok_and(Line::is_long) && long_line.send(()).is_err() {
                return;
            }
            let is_last = matches!(line, Ok(Line::End) | Err(_));
            if !self.deliver(number, line) || is_last {
                return;
            }
        }
    }

    /// Returns whether anyone is still listening.
    fn deliver(&self, number: u64, line: io::Result<Line>) -> bool {
        self.latest.fetch_max(number, Relaxed);
        if matches!(line, Ok(Line::Interrupt)) {
            self.latest_interrupt.fetch_max(number, Relaxed);
        }
        self.lines.send(line).is_ok()
    }
}

fn read_line(input: &mut impl BufRead) -> io::Result<Line> {
    let Some((line, is_cut)) = fs::read_line(input, LINE_LIMIT)? else { return Ok(Line::End) };
    let line: String = (line.chars())
        .map(|c| if c == '\t' { ' ' } else { c })
        .filter(|&c| !c.is_control() && c != '\u{feff}')
        .collect();
    let (command, comment) = line.split_once('#').unwrap_or((&line, ""));
    let (command, is_whole) = (command.trim(), !is_cut || line.contains('#'));
    if command.is_empty() && is_whole {
        return Ok(if comment.trim() == "interrupt" { Line::Interrupt } else { Line::Blank });
    }
    let (id, text) = command.split_at(command.bytes().take_while(u8::is_ascii_digit).count());
    let (text, comment) = (is_whole.then(|| text.trim().into()), format!("{:.40}", comment.trim()));
    Ok(Line::Command(Request { id: id.into(), text, comment }))
}
