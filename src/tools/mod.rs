//! The subcommands other than GTP.

pub mod balance;
pub mod bench;
pub mod features;
pub mod play;
pub mod playout_error;
pub mod review;
pub mod score;
pub mod selfplay;
pub mod settings;
pub mod train;
pub mod versus;
mod workshop;

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on stderr, drawn only if that is a terminal.
fn progress_bar(length: u64, message: &'static str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{elapsed:>4} {bar:24} {pos}/{len} ({eta}) {wide_msg}")
            .expect("the template is valid");
    let bar = ProgressBar::new(length).with_style(style).with_message(message);
    bar.enable_steady_tick(Duration::from_millis(250));
    bar.with_finish(ProgressFinish::AndClear)
}

/// Makes the folder if need be, and keeps other runs out of it until the file is dropped.
fn lock_folder(folder: &Path) -> Result<File> {
    let lock = fs::create_dir_all(folder).and_then(|()| File::create(folder.join(".lock")));
    let lock = lock.with_context(|| format!("cannot write to {}", folder.display()))?;
    lock.try_lock().map_err(|_| anyhow!("another run is using {}", folder.display()))?;
    Ok(lock)
}
