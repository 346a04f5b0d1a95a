//! The transcript: each command with its time, and each response as a comment, so that the file can
//! be played back as input.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::inbox::Request;
use crate::error::{Error, Result};
use crate::platform::fs;

/// How much of a file is read to tell whether it is a transcript.
const HEAD_BYTES: u64 = 1 << 20;
/// How many of its first commands a transcript remembers. One would do, but for a file whose last
/// line had no end.
const COMMANDS_REMEMBERED: usize = 2;

pub struct Transcript {
    /// `None` once a write has failed.
    file: Option<File>,
    first_entries: Vec<String>,
}

impl Transcript {
    /// Appends to a transcript or a `.log`, but not to a file that it would spoil.
    pub fn open(path: &Path) -> Result<Self> {
        let own = path.to_str().map(|name| name.replace("{pid}", &std::process::id().to_string()));
        let path = own.as_ref().map_or(path, Path::new);
        if path.extension().is_none_or(|extension| extension != "log")
            && path.is_file()
            && !is_transcript(path).map_err(|cause| fs::failure(path, &cause))?
        {
            let cause = "this would overwrite a file that is no transcript (name another)";
            return Err(Error::in_file(path, cause));
        }
        let file = File::options().create(true).append(true).open(path);
        Ok(Self {
            file: Some(file.map_err(|cause| fs::failure(path, &cause))?),
            first_entries: Vec::new(),
        })
    }

    /// Whether `request` is a line that this process wrote, and so the input is the transcript itself.
    pub fn has_written(&self, request: &Request) -> bool {
        !request.comment.is_empty()
            && self.first_entries.contains(&entry(request, &request.comment))
    }

    pub fn command(&mut self, request: &Request) {
        let entry = entry(request, &now());
        self.append(&entry);
        if self.first_entries.len() < COMMANDS_REMEMBERED {
            self.first_entries.push(entry);
        }
    }

    pub fn response(&mut self, text: &str) {
        let (time, lines) = (now(), text.lines().filter(|line| !line.is_empty()));
        self.append(
            &lines.map(|line| format!("# {time} {}\n", line.trim_end())).collect::<String>(),
        );
    }

    /// A full disk must not lose the game, so it only ends the transcript.
    fn append(&mut self, text: &str) {
        if let Some(Err(cause)) = self.file.as_mut().map(|file| file.write_all(text.as_bytes())) {
            log::warn!("the transcript ends here: {cause}");
            self.file = None;
        }
    }
}

/// Whether the file is empty, or has comments that start with a time.
fn is_transcript(path: &Path) -> io::Result<bool> {
    let mut head = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    let text = String::from_utf8_lossy(&head);
    let mut times = text.lines().filter_map(|line| line.split_once("# ")?.1.split(' ').next());
    Ok(head.is_empty() || times.any(|time| time.parse::<jiff::Timestamp>().is_ok()))
}

fn entry(request: &Request, time: &str) -> String {
    let command = format!("{} {}", request.id, request.text.as_deref().unwrap_or("(too long)"));
    format!("{} # {time}\n", command.trim())
}

fn now() -> String {
    format!("{:.3}", jiff::Timestamp::now())
}
