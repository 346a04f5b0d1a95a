//! The state of a long run, kept beside its output so that the same command resumes it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Interrupted};
use crate::platform::fs as files;
use crate::policy::model::container::Format;

const FORMAT: Format = Format { kind: "checkpoint", version: 1 };
const FILE_LIMIT_MB: u64 = 256;

pub struct Checkpoint {
    path: PathBuf,
    /// All that must stay the same for a run to go on.
    terms: String,
    interval: Duration,
    saved: Option<Instant>,
    is_interrupted: Arc<AtomicBool>,
}

impl Checkpoint {
    pub fn new(path: PathBuf, terms: String, interval: Duration) -> Self {
        Self { path, terms, interval, saved: None, is_interrupted: Arc::default() }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The state that an earlier run left, if any.
    pub fn load<T: DeserializeOwned>(&self) -> Result<Option<T>> {
        if !self.path.exists() {
            return Ok(None);
        }
        let bytes = files::read(&self.path, FILE_LIMIT_MB)?;
        let advice = || "cannot resume, so delete the checkpoint or choose another --out";
        let in_file = |cause| Error::in_file(&self.path, cause);
        let terms: String = FORMAT.decode(&bytes).map_err(in_file).with_context(advice)?;
        ensure!(
            terms == self.terms,
            "{} belongs to another run, so delete it or choose another --out. That run: {terms}. This one: {}",
            self.path.display(),
            self.terms
        );
        let (_, state): (String, T) =
            FORMAT.decode(&bytes).map_err(in_file).with_context(advice)?;
        Ok(Some(state))
    }

    pub fn save(&self, state: &impl Serialize) -> Result<()> {
        Ok(files::write(&self.path, &FORMAT.encode(&(&self.terms, state)))?)
    }

    /// Saves the state if that is due. After Ctrl-C it does so at once, and ends the run.
    pub fn keep<T: Serialize>(&mut self, state: impl FnOnce() -> T) -> Result<()> {
        if self.saved.is_none() {
            // Until now there was nothing to lose, so Ctrl-C simply ended the program.
            let flag = Arc::clone(&self.is_interrupted);
            ctrlc::set_handler(move || flag.store(true, Relaxed))?;
        }
        let is_interrupted = self.is_interrupted.load(Relaxed);
        if is_interrupted || self.saved.is_none_or(|saved| saved.elapsed() >= self.interval) {
            self.save(&state())?;
            self.saved = Some(Instant::now());
        }
        if is_interrupted { Err(Interrupted.into()) } else { Ok(()) }
    }

    /// For when the run's output has been written.
    pub fn discard(self) {
        // One that stays behind does no harm: it resumes to the same output.
        _ = fs::remove_file(self.path);
    }
}
