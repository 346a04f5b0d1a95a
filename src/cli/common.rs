//! What several subcommands need of the terminal and the command line.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::error::printable;
use crate::platform::output::{Output, Syntax};

/// The flag of every command that writes a file under a name that the user chose.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct Force {
    /// Replace an output file even if it has been edited, or was not written by this same job
    #[arg(long)]
    pub force: bool,
}

impl Force {
    /// The output of a `job` at `path`, once it is known that it may be written.
    pub fn output(self, path: &Path, syntax: Syntax, job: &str) -> anyhow::Result<Output> {
        let output = Output::new(path, syntax, job, self.force);
        output.check()?;
        Ok(output)
    }
}

/// A stream that shows control characters as text. See [`printable`].
pub struct Printable<W>(pub W);

impl<W: Write> Write for Printable<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_all(printable(&String::from_utf8_lossy(bytes)).as_bytes())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// A bar on stderr, drawn only if that is a terminal.
pub fn progress_bar(length: u64, message: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{elapsed:>4} {bar:24} {pos}/{len} ({eta}) {wide_msg}")
            .expect("the template is valid");
    let bar = ProgressBar::new(length).with_style(style).with_message(message);
    bar.enable_steady_tick(Duration::from_millis(250));
    bar.with_finish(ProgressFinish::AndClear)
}
