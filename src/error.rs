//! The library's error type, and what makes a message safe to print.

use std::path::{Path, PathBuf};

/// Anything that can go wrong. Each message names the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Text or a number that does not spell what was asked for.
    #[error("{0}")]
    Invalid(String),
    /// A move that the rules forbid.
    #[error("illegal move: {0}")]
    IllegalMove(String),
    /// An unknown setting, or a value that the setting does not take.
    #[error("{0}")]
    Setting(String),
    /// A game record that cannot be read.
    #[error("{0}")]
    Sgf(String),
    /// Weights that cannot be used.
    #[error("{0}")]
    Weights(String),
    /// A file that cannot be read or written, or whose contents are wrong.
    #[error("{}: {cause}", path.shown())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// The search could not get its memory or threads, or a thread failed.
    #[error("{0}")]
    Search(String),
}

impl Error {
    pub(crate) fn in_file(path: impl Into<PathBuf>, cause: impl ToString) -> Self {
        Self::File { path: path.into(), cause: cause.to_string() }
    }
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// A long run was ended by a signal.
#[derive(Debug, thiserror::Error)]
#[error("interrupted; the work so far is kept, and the same command resumes it")]
pub struct Interrupted;

/// `text` with each control character but the line feed and the tab spelled out, as in `\u001b`, so
/// that a terminal does not obey what a record, a file's name or another program put there.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '\n' | '\t' => shown.push(letter),
            _ if letter.is_control() => shown += &format!("\\u{:04x}", u32::from(letter)),
            _ => shown.push(letter),
        }
    }
    shown
}

/// Paths in messages.
pub(crate) trait ShowPath {
    /// The path on one line, with every control character spelled out.
    fn shown(&self) -> String;
}

impl ShowPath for Path {
    fn shown(&self) -> String {
        printable(&self.to_string_lossy()).replace('\n', "\\u000a")
    }
}
