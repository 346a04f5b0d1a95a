//! The subcommands other than GTP.

pub mod bench;
pub mod settings;
pub mod train;
pub mod versus;

use std::time::Duration;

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
