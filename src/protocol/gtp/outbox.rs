//! Output: responses, whole or streamed, and the transcript.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use super::inbox::Request;
use crate::error::Error;
use crate::platform::fs as files;

pub type Answer = Result<String, String>;

pub struct Outbox<'a> {
    output: &'a mut dyn Write,
    pub transcript: Option<File>,
    /// The id of the command in hand.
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
        let command = format!("{} {}", request.id, request.text.as_deref().unwrap_or("(too long)"));
        self.record(|time| format!("{} # {time}\n", command.trim_start()));
    }

    /// Sends the first line of a success, if it has not been sent, and then `line` if there is one.
    /// Returns whether anyone reads them. A broken stream shows again when the response is finished.
    pub fn stream(&mut self, line: Option<String>) -> bool {
        let header = (!self.is_streaming).then(|| format!("={}", self.id));
        self.is_streaming = true;
        header.into_iter().chain(line).all(|line| self.send(&(line + "\n")).is_ok())
    }

    /// Ends the response. Whatever its text, it has no trailing blank and no empty line but the
    /// last, since either would derail some client.
    pub fn finish(&mut self, answer: &Answer) -> io::Result<()> {
        let (mark, text) = match answer {
            Ok(text) => ('=', text),
            Err(text) => ('?', text),
        };
        let mut lines = text.lines().map(str::trim_end);
        let mut response = String::new();
        if !std::mem::take(&mut self.is_streaming) {
            response = format!("{mark}{} {}\n", self.id, lines.next().unwrap_or_default());
        }
        lines.filter(|line| !line.is_empty()).for_each(|line| response.extend([line, "\n"]));
        self.send(&(response + "\n"))
    }

    fn send(&mut self, text: &str) -> io::Result<()> {
        self.output.write_all(text.as_bytes())?;
        self.output.flush()?;
        // As comments, so that a transcript can be fed back to the engine.
        let lines = text.lines().filter(|line| !line.is_empty());
        self.record(|time| lines.map(|line| format!("# {time} {}\n", line.trim_end())).collect());
        Ok(())
    }

    /// A full disk must not lose the game, so it only ends the transcript.
    fn record(&mut self, entry: impl FnOnce(&str) -> String) {
        if let Some(file) = &mut self.transcript
            && let Err(cause) =
                file.write_all(entry(&format!("{:.3}", jiff::Timestamp::now())).as_bytes())
        {
            log::warn!("the transcript ends here: {cause}");
            self.transcript = None;
        }
    }
}

pub fn open_transcript(path: &Path) -> Result<File, Error> {
    let own = path.to_str().map(|name| name.replace("{pid}", &std::process::id().to_string()));
    let path = own.as_ref().map_or(path, Path::new);
    File::options()
        .create(true)
        .append(true)
        .open(path)
        .map_err(|cause| files::failure(path, &cause))
}

/// Writes to stderr in one piece, since Lizzie merges it with stdout.
pub fn write_stderr(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}
