//! The files that commands write under names that the user chose.
//!
//! A slip such as `--out *.sgf` names a file that matters, and so may an earlier output in which
//! the user has written notes. Each output therefore holds a stamp with two checksums: one of the
//! job that made it, and one of its own contents. Only the same job's untouched output is replaced.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::fs;
use crate::error::{Error, Result, ShowPath};

/// The private SGF property that holds the stamp.
pub const STAMP_PROPERTY: &str = "XJOB";
/// A stamp is this mark, and then the two checksums in hexadecimal.
const MARK: &str = "mokumado-job-1-";
const CHECKSUM_DIGITS: usize = 8;
/// No output is this large, so a larger file need not be read to know that it is not ours.
const MAX_BYTES: u64 = 256 << 20;

/// The format of an output, which decides where its stamp goes without disturbing any reader.
#[derive(Clone, Copy)]
pub enum Syntax {
    Html,
    Json,
    Sgf,
    /// Weights and their like. Their readers ignore what follows the contents, up to the file's
    /// closing CRC-32.
    Binary,
}

/// What is at an output's path now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    /// No file, or an empty one such as `mktemp` makes.
    Nothing,
    /// The same job's output, as it was written.
    Own,
    /// The same job's output, changed since.
    Edited,
    OtherJob,
    Unstamped,
}

/// One file that a job will write.
pub struct Output {
    path: PathBuf,
    syntax: Syntax,
    /// The start of the stamp: the mark and the job's checksum.
    job: String,
    force: bool,
}

impl Output {
    /// `job` is any text that tells this job from others, such as its kind and its input. With
    /// `force`, whatever is at `path` is replaced.
    pub fn new(path: &Path, syntax: Syntax, job: &str, force: bool) -> Self {
        let job = format!("{MARK}{:08x}", fs::crc32(job.as_bytes()));
        Self { path: path.into(), syntax, job, force }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Fails now, and not after long work, if [`Self::write`] would.
    pub fn check(&self) -> Result<()> {
        fs::check_writable(&self.path)?;
        let occupant = match self.occupant()? {
            _ if self.force => return Ok(()),
            Occupant::Nothing | Occupant::Own => return Ok(()),
            Occupant::Edited => "an earlier output that has been edited since",
            Occupant::OtherJob => "the output of another job",
            Occupant::Unstamped => "a file that this job did not write",
        };
        let cause = format!("this would overwrite {occupant} (name another file, or add --force)");
        Err(Error::in_file(&self.path, cause))
    }

    /// Writes the file in one step, with its stamp.
    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.check()?;
        fs::write(&self.path, &self.stamped(bytes))
    }

    pub fn occupant(&self) -> Result<Occupant> {
        let old = match self.path.metadata().ok().filter(|old| old.is_file()).map(|old| old.len()) {
            None | Some(0) => return Ok(Occupant::Nothing),
            Some(MAX_BYTES..) => return Ok(Occupant::Unstamped),
            Some(_) => std::fs::read(&self.path).map_err(|it| fs::failure(&self.path, &it))?,
        };
        let Some(start) = find(&old, MARK) else { return Ok(Occupant::Unstamped) };
        if !old[start..].starts_with(self.job.as_bytes()) {
            return Ok(Occupant::OtherJob);
        }
        // The file is untouched if taking the stamp out, and stamping it again, gives the same.
        let [open, close] = self.syntax.brackets();
        let end = start + self.job.len() + CHECKSUM_DIGITS + close.len();
        let bare = [&old[..start.saturating_sub(open.len())], old.get(end..).unwrap_or_default()];
        Ok(if self.stamped(&bare.concat()) == old { Occupant::Own } else { Occupant::Edited })
    }

    fn stamped(&self, bytes: &[u8]) -> Vec<u8> {
        let after = |text: &str| (bytes, find(bytes, text).map_or(0, |at| at + text.len()));
        let without_crc = &bytes[..bytes.len().saturating_sub(size_of::<u32>())];
        let (contents, place) = match self.syntax {
            Syntax::Html => after("<head>\n"),
            Syntax::Json => after(","),
            Syntax::Sgf => after("CA[UTF-8]"),
            Syntax::Binary => (without_crc, without_crc.len()),
        };
        let [open, close] = self.syntax.brackets();
        let stamp = format!("{open}{}{:08x}{close}", self.job, fs::crc32(contents));
        let mut stamped = [&contents[..place], stamp.as_bytes(), &contents[place..]].concat();
        if let Syntax::Binary = self.syntax {
            stamped.extend(fs::crc32(&stamped).to_le_bytes());
        }
        stamped
    }
}

impl Syntax {
    /// What stands before and after a stamp.
    fn brackets(self) -> [String; 2] {
        match self {
            Self::Html => ["<!-- ", " -->\n"].map(String::from),
            Self::Json => [r#""stamp":""#, r#"","#].map(String::from),
            Self::Sgf => [format!("{STAMP_PROPERTY}["), "]".into()],
            Self::Binary => Default::default(),
        }
    }
}

fn find(bytes: &[u8], text: &str) -> Option<usize> {
    bytes.windows(text.len()).position(|window| window == text.as_bytes())
}

/// Makes a run's folder if need be, and keeps other runs out of it until the file is dropped.
pub fn lock_folder(folder: &Path) -> Result<File> {
    fs::prepare_folder(folder)?;
    let lock = File::options().create(true).append(true).read(true).open(folder.join(".lock"));
    let lock = lock.map_err(|cause| fs::failure(folder, &cause))?;
    let advice = "wait for it, or choose another --out";
    let busy = |_| Error::Invalid(format!("another run is using {}; {advice}", folder.shown()));
    lock.try_lock().map_err(busy)?;
    Ok(lock)
}

/// Refuses a folder in which a run would replace another's `game-NNNN.sgf`. `is_own` is given the
/// number and the path of each such file.
pub fn check_games(folder: &Path, is_own: impl Fn(u32, &Path) -> bool) -> Result<()> {
    for entry in folder.read_dir().map_err(|cause| fs::failure(folder, &cause))?.flatten() {
        // Some file systems ignore case.
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let number = name.strip_prefix("game-").and_then(|rest| rest.strip_suffix(".sgf"));
        if number.and_then(|it| it.parse().ok()).is_some_and(|it| !is_own(it, &entry.path())) {
            return Err(Error::Invalid(format!(
                "{} already holds games that are not this run's, such as {name}; choose another --out",
                folder.shown()
            )));
        }
    }
    Ok(())
}
