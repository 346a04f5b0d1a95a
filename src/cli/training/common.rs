//! What the commands that make weights have in common: their input, output and checkpoint.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::platform::fs;
use crate::policy::model::Model;
use crate::policy::model::container::checksum;
use crate::training::Checkpoint;
use crate::training::corpus::{self, TrainingGame};

/// The flags of a run that can be resumed.
#[derive(clap::Args)]
pub struct RunFlags {
    /// The same input and seed give the same weights, on any number of cores
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// How often the run is saved, as OUT.checkpoint; the same command resumes from that
    #[arg(long, value_name = "SECONDS", default_value_t = 30)]
    checkpoint_every: u64,
}

impl RunFlags {
    /// The checkpoint of a run that makes `out` from these games and weights.
    pub fn checkpoint(
        &self,
        out: &Path,
        plan: &str,
        records: &[TrainingGame],
        weights: Option<&Path>,
        output: &mut impl Write,
    ) -> Result<Checkpoint> {
        let (games, base) = (corpus::fingerprint(records), describe_weights(weights)?);
        let terms = format!("{plan}, {} games ({games:016x}), {base}", records.len());
        let mut path = out.as_os_str().to_owned();
        path.push(".checkpoint");
        let checkpoint =
            Checkpoint::new(path.into(), terms, Duration::from_secs(self.checkpoint_every));
        if checkpoint.path().exists() {
            writeln!(output, "Resuming from {}", checkpoint.path().display())?;
        }
        Ok(checkpoint)
    }
}

/// Tells weights apart by their contents.
pub fn describe_weights(path: Option<&Path>) -> Result<String> {
    let Some(path) = path else { return Ok("the built-in weights".into()) };
    let bytes = fs::read(path, Model::FILE_LIMIT_MB)?;
    // With its own checksum at the end, every sound file would give the same one.
    let sum = checksum(&bytes[..bytes.len().saturating_sub(4)]);
    Ok(format!("weights {:08x}", u32::from_le_bytes(sum)))
}

/// Fails now, and not after the long work, if `out` cannot be written or is one of the `games`.
pub fn check_out<'a>(out: &Path, mut games: impl Iterator<Item = &'a PathBuf>) -> Result<()> {
    let real = fs::check_writable(out)?;
    let is_read = |input: PathBuf| {
        real == input || real.starts_with(input) && corpus::is_sgf(&real) && real.exists()
    };
    let overwrites = games.any(|input| input.canonicalize().is_ok_and(is_read));
    ensure!(!overwrites, "--out {} would overwrite the games; name another file", out.display());
    Ok(())
}

/// The games of each path by themselves.
pub fn load_each(paths: &[PathBuf]) -> Result<Vec<Vec<TrainingGame>>> {
    paths.iter().map(|path| corpus::load(std::slice::from_ref(path))).collect()
}

/// At most `most` of the items, evenly spread.
pub fn thin<T>(items: &mut Vec<T>, most: usize) {
    let (length, mut index) = (items.len(), 0);
    items.retain(|_| {
        index += 1;
        most >= length || index * most / length > (index - 1) * most / length
    });
}
