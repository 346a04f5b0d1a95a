//! What the commands that make weights have in common: their input, output, checkpoint and
//! progress bar.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;

use crate::cli::common::Force;
use crate::cli::progress_bar;
use crate::error::ShowPath;
use crate::platform::output::{Output, Syntax};
use crate::training::corpus::{self, TrainingGame};
use crate::training::{Checkpoint, Monitor, TrainingPosition, describe_weights};

/// The flags of a run that can be resumed.
#[derive(clap::Args)]
pub struct RunFlags {
    /// The same input and seed give the same weights, on any number of cores
    #[arg(long, default_value_t = 0, requires = "games")]
    pub seed: u64,
    /// How often the run is saved, as OUT.checkpoint; the same command resumes from that
    #[arg(long, value_name = "SECONDS", default_value_t = 30, requires = "games")]
    checkpoint_every: u64,
    #[command(flatten)]
    force: Force,
}

impl RunFlags {
    /// The output and the checkpoint of a run that makes `out` from these games and weights.
    pub fn files(
        &self,
        out: &Path,
        plan: &str,
        records: &[TrainingGame],
        weights: Option<&Path>,
        output: &mut impl Write,
    ) -> Result<(Output, Checkpoint)> {
        let (games, base) = (corpus::fingerprint(records), describe_weights(weights)?);
        let terms = format!("{plan}, {} games ({games:016x}), {base}", records.len());
        let file = self.force.output(out, Syntax::Binary, &terms)?;
        let mut path = out.as_os_str().to_owned();
        path.push(".checkpoint");
        let checkpoint =
            Checkpoint::new(path.into(), terms, Duration::from_secs(self.checkpoint_every));
        if checkpoint.path().exists() {
            writeln!(output, "Resuming from {}", checkpoint.path().shown())?;
        }
        Ok((file, checkpoint))
    }
}

/// Shows a run's progress on the terminal, and stops it after Ctrl-C.
pub struct TerminalMonitor {
    pub bar: ProgressBar,
    /// Set by the signal handler, once that is installed.
    is_interrupted: Option<Arc<AtomicBool>>,
}

impl TerminalMonitor {
    pub fn new() -> Self {
        Self { bar: progress_bar(0, "reading games"), is_interrupted: None }
    }
}

impl Monitor for TerminalMonitor {
    fn stage(&mut self, name: &'static str) {
        self.bar.set_message(name);
        self.bar.reset_eta();
    }

    fn progress(&mut self, done: usize, total: usize) {
        self.bar.set_length(total as u64);
        self.bar.set_position(done as u64);
    }

    /// The first call installs the handler. Until then there is no work to save, so Ctrl-C simply
    /// ends the program.
    fn should_stop(&mut self) -> Result<bool> {
        if let Some(flag) = &self.is_interrupted {
            return Ok(flag.load(Relaxed));
        }
        let flag = Arc::clone(self.is_interrupted.insert(Arc::default()));
        ctrlc::set_handler(move || flag.store(true, Relaxed))?;
        Ok(false)
    }
}

/// A separate list of games for each path.
pub fn load_each(paths: &[PathBuf]) -> Result<Vec<Vec<TrainingGame>>> {
    paths.iter().map(|path| corpus::load(std::slice::from_ref(path))).collect()
}

/// At most `limit` of the labelled positions in the games of `path`, evenly spread.
pub fn labelled<'a>(
    path: &Path,
    records: &'a [TrainingGame],
    limit: usize,
) -> Result<Vec<TrainingPosition<'a>>> {
    let (mut positions, name) = (TrainingPosition::labelled(records), path.shown());
    ensure!(!positions.is_empty(), "no position in {name} has a label (XP with XW, XS or XO)");
    thin(&mut positions, limit);
    Ok(positions)
}

/// Keeps at most `limit` of the items, evenly spread.
pub fn thin<T>(items: &mut Vec<T>, limit: usize) {
    let (length, mut index) = (items.len(), 0);
    items.retain(|_| {
        index += 1;
        limit >= length || index * limit / length > (index - 1) * limit / length
    });
}
