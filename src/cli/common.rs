//! What several subcommands need: a progress bar, and a lock on an output folder.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::platform::fs as files;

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
    files::prepare_folder(folder)?;
    let lock =
        File::create(folder.join(".lock")).map_err(|cause| files::failure(folder, &cause))?;
    lock.try_lock().map_err(|_| {
        anyhow!("another run is using {}; wait for it, or choose another --out", folder.display())
    })?;
    Ok(lock)
}
