//! Output: responses, whole or streamed.

use std::io::{self, Write};

use super::inbox::Request;
use super::transcript::Transcript;
use crate::error::printable;

pub type Answer = Result<String, String>;

pub struct Outbox<'a> {
    output: &'a mut dyn Write,
    pub transcript: Option<Transcript>,
    /// The id of the command being answered.
    id: String,
    /// Whether its response has begun.
    is_streaming: bool,
}

impl<'a> Outbox<'a> {
    pub fn new(output: &'a mut dyn Write) -> Self {
        Self { output, transcript: None, id: String::new(), is_streaming: false }
    }

    pub fn begin(&mut self, request: &Request) {
        self.id.clone_from(&request.id);
        if let Some(transcript) = &mut self.transcript {
            transcript.command(request);
        }
    }

    /// Sends the first line of a success, if it has not been sent, and then `line` if there is one.
    /// Returns whether anyone reads them. A broken stream shows again when the response is finished.
    pub fn stream(&mut self, line: Option<String>) -> bool {
        let header = (!self.is_streaming).then(|| format!("={}", self.id));
        self.is_streaming = true;
        header.into_iter().chain(line).all(|line| self.send(&(line + "\n")).is_ok())
    }

    /// Ends the response. Whatever its text, it has no control character, no trailing blank and no
    /// empty line but the last, since each would confuse some client.
    pub fn finish(&mut self, answer: &Answer) -> io::Result<()> {
        let (mark, text) = match answer {
            Ok(text) => ('=', text),
            Err(text) => ('?', text),
        };
        let mut lines = text.lines().map(|line| printable(line.trim_end()));
        let mut response = String::new();
        if !std::mem::take(&mut self.is_streaming) {
            response = format!("{mark}{} {}\n", self.id, lines.next().unwrap_or_default());
        }
        lines.filter(|line| !line.is_empty()).for_each(|line| response.extend([&line, "\n"]));
        self.send(&(response + "\n"))
    }

    fn send(&mut self, text: &str) -> io::Result<()> {
        self.output.write_all(text.as_bytes())?;
        self.output.flush()?;
        if let Some(transcript) = &mut self.transcript {
            transcript.response(text);
        }
        Ok(())
    }
}

/// Writes to stderr in one piece, since Lizzie merges it with stdout.
pub fn write_stderr(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}
