//! What several subcommands need: an output folder, and the terminal.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::error::printable;
use crate::platform::fs;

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

/// Makes the folder if need be, and keeps other runs out of it until the file is dropped.
pub fn lock_folder(folder: &Path) -> Result<File> {
    fs::prepare_folder(folder)?;
    let lock = File::options().create(true).append(true).read(true).open(folder.join(".lock"));
    let lock = lock.map_err(|cause| fs::failure(folder, &cause))?;
    lock.try_lock().map_err(|_| {
        anyhow!("another run is using {}; wait for it, or choose another --out", folder.display())
    })?;
    Ok(lock)
}

/// Refuses a folder in which a run would replace another's `game-NNNN.sgf`. `is_own` is given the
/// number and the path of each such file.
pub fn check_games(folder: &Path, is_own: impl Fn(u32, &Path) -> bool) -> Result<()> {
    let entries = folder.read_dir().map_err(|cause| fs::failure(folder, &cause))?;
    for entry in entries {
        let entry = entry?;
        // Some file systems ignore case.
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let number = name.strip_prefix("game-").and_then(|rest| rest.strip_suffix(".sgf"));
        ensure!(
            number
                .and_then(|number| number.parse().ok())
                .is_none_or(|it| is_own(it, &entry.path())),
            "{} already holds games that are not this run's, such as {name}; choose another --out",
            folder.display()
        );
    }
    Ok(())
}
