//! The state of a long run, kept beside its output so that the same command resumes it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::config::RETIRED_KEYS;
use crate::error::{Error, Interrupted, ShowPath};
use crate::platform::fs as files;
use crate::policy::model::Model;
use crate::policy::model::container::Format;

const FORMAT: Format = Format { kind: "checkpoint", version: 1 };
const FILE_LIMIT_MB: u64 = 256;

pub struct Checkpoint {
    path: PathBuf,
    /// A description of the run's flags and input. Only a run with the same one may resume.
    terms: String,
    interval: Duration,
    saved: Option<Instant>,
}

impl Checkpoint {
    pub fn new(path: PathBuf, terms: String, interval: Duration) -> Self {
        Self { path, terms, interval, saved: None }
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
        // An earlier release may have listed settings that no longer exist.
        let is_in_use = |term: &&str| !RETIRED_KEYS.iter().any(|key| term.starts_with(key));
        ensure!(
            terms.split(", ").filter(is_in_use).eq(self.terms.split(", ")),
            "{} belongs to another run, so delete it or choose another --out. That run: {terms}. This one: {}",
            self.path.shown(),
            self.terms
        );
        let (_, state): (String, T) =
            FORMAT.decode(&bytes).map_err(in_file).with_context(advice)?;
        Ok(Some(state))
    }

    pub fn save(&self, state: &impl Serialize) -> Result<()> {
        Ok(files::write(&self.path, &FORMAT.encode(&(&self.terms, state)))?)
    }

    /// Saves the state if the interval has passed. If the run `is_interrupted`, it saves at once
    /// and fails with [`Interrupted`].
    pub fn save_if_due<T: Serialize>(
        &mut self,
        is_interrupted: bool,
        state: impl FnOnce() -> T,
    ) -> Result<()> {
        if is_interrupted || self.saved.is_none_or(|saved| saved.elapsed() >= self.interval) {
            self.save(&state())?;
            self.saved = Some(Instant::now());
        }
        if is_interrupted { Err(Interrupted.into()) } else { Ok(()) }
    }

    /// Removes the file, once the run's output has been written.
    pub fn discard(self) {
        // A checkpoint that stays behind does no harm: it resumes to the same output.
        _ = fs::remove_file(self.path);
    }
}

/// Names weights by a checksum of their contents, for a checkpoint's terms.
pub fn describe_weights(path: Option<&Path>) -> Result<String> {
    let Some(path) = path else { return Ok("the built-in weights".into()) };
    let bytes = files::read(path, Model::FILE_LIMIT_MB)?;
    // With its own checksum at the end, every valid file would give the same one.
    let sum = files::crc32(&bytes[..bytes.len().saturating_sub(4)]);
    Ok(format!("weights {sum:08x}"))
}
