//! Reading files up to a limit, and replacing them atomically if they are our own earlier output.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use flate2::bufread::MultiGzDecoder;

use crate::error::{Error, Result};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// How much of a file is read to tell whether it is our own output.
const HEAD_BYTES: u64 = 1 << 20;

/// A kind of file that the program writes under a name that the user chose. A slip such as
/// `--out *.sgf` names a file that matters, so only an earlier output of the same kind is replaced.
#[derive(Clone, Copy)]
pub struct Output {
    /// For messages, such as "weights file".
    pub name: &'static str,
    /// Whether a file that starts with this text is such an output, of this or an earlier release.
    pub recognizes: fn(&str) -> bool,
}

impl Output {
    /// Fails now, and not after long work, if [`Self::write`] would. Returns the file that it would
    /// replace, with links resolved.
    pub fn check(self, path: &Path) -> Result<PathBuf> {
        let real = check_writable(path)?;
        self.check_contents(path).map(|()| real)
    }

    /// Writes `path` in one step, unless that would replace anything but an output of this kind.
    pub fn write(self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.check_contents(path)?;
        write(path, bytes)
    }

    /// Refuses a plain file that holds anything else. An empty one, as `mktemp` makes, holds nothing.
    pub fn check_contents(self, path: &Path) -> Result<()> {
        let Some(old) = path.metadata().ok().filter(|old| old.is_file()) else { return Ok(()) };
        let mut head = Vec::new();
        let read = File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
        read.map_err(|cause| write_failure(path, &cause))?;
        let problem = if !head.is_empty() && !(self.recognizes)(&String::from_utf8_lossy(&head)) {
            format!("is no {} of mokumado's", self.name)
        } else if old.permissions().readonly() {
            "is write-protected".into()
        } else {
            return Ok(());
        };
        let cause =
            format!("this would overwrite a file that {problem} (name another, or delete it)");
        Err(Error::in_file(path, cause))
    }
}

/// The contents of a plain or gzipped file, refused if they exceed `limit_mb` once inflated.
pub fn read(path: &Path, limit_mb: u64) -> Result<Vec<u8>> {
    let read = || -> io::Result<Vec<u8>> {
        let (file, mut stored) = (File::open(path)?, Vec::new());
        stored.try_reserve_exact(within(file.metadata()?.len(), limit_mb)?)?;
        file.take((limit_mb << 20) + 1).read_to_end(&mut stored)?;
        inflate(stored, limit_mb)
    };
    read().map_err(|cause| failure(path, &cause))
}

/// `stored` as it is, or inflated if it is gzipped. Neither may exceed `limit_mb`.
pub fn inflate(stored: Vec<u8>, limit_mb: u64) -> io::Result<Vec<u8>> {
    within(stored.len() as u64, limit_mb)?;
    if !stored.starts_with(&GZIP_MAGIC) {
        return Ok(stored);
    }
    // Measured first, so that a refusal needs no memory.
    let (inflated, mut bytes) = (|| MultiGzDecoder::new(&stored[..]), Vec::new());
    let length = io::copy(&mut inflated().take((limit_mb << 20) + 1), &mut io::sink())?;
    bytes.try_reserve_exact(within(length, limit_mb)?)?;
    inflated().read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn within(length: u64, limit_mb: u64) -> io::Result<usize> {
    match length > limit_mb << 20 {
        true => Err(io::Error::other(format!("larger than the limit of {limit_mb} MB"))),
        false => Ok(length as usize),
    }
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces `path` in one step, so that a kill or a full disk leaves the old file whole. For a name
/// that the user chose, use [`Output::write`].
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let real = destination(path)?;
        // Made through `File`, it gets the usual permissions instead of owner-only ones.
        let mut draft =
            tempfile::Builder::new().make_in(folder_of(&real), |draft| File::create_new(draft))?;
        if let Ok(old) = real.metadata() {
            // Some file systems have no permissions to set.
            _ = draft.as_file().set_permissions(old.permissions());
        }
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(real)?;
        Ok(())
    };
    write().map_err(|cause| write_failure(path, &cause))
}

/// Fails now, and not after long work, if [`write()`] would. Returns the file that it would replace.
pub fn check_writable(path: &Path) -> Result<PathBuf> {
    let try_beside = |real: PathBuf| tempfile::tempfile_in(folder_of(&real)).map(|_| real);
    destination(path).and_then(try_beside).map_err(|cause| write_failure(path, &cause))
}

/// Makes the folder if need be, and checks that it takes files.
pub fn prepare_folder(folder: &Path) -> Result<()> {
    let prepared = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    prepared.map(drop).map_err(|cause| write_failure(folder, &cause))
}

/// What `path` leads to, so that a link stays a link. A device must not be replaced at all.
fn destination(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Ok(real) if real.is_file() => Ok(real),
        Err(_) if !path.exists() => {
            Ok(folder_of(path).canonicalize()?.join(path.file_name().ok_or(ErrorKind::NotFound)?))
        }
        _ => Err(io::Error::other("not a plain file (name one)")),
    }
}

/// The system's error, with what to do about it.
pub fn failure(path: &Path, cause: &io::Error) -> Error {
    Error::in_file(path, advised(cause))
}

fn write_failure(path: &Path, cause: &io::Error) -> Error {
    Error::in_file(path, format!("cannot write it: {}", advised(cause)))
}

fn advised(cause: &io::Error) -> String {
    match cause.kind() {
        ErrorKind::NotFound => "no such file or folder (check the path)".into(),
        ErrorKind::IsADirectory => "a folder (name a file)".into(),
        ErrorKind::PermissionDenied => "permission denied (change that, or the path)".into(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
            "no space is left (free some, and try again)".into()
        }
        _ => cause.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gzip(bytes: &[u8]) -> Vec<u8> {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    }

    #[cfg(unix)]
    #[test]
    fn a_link_stays_a_link_and_a_private_file_stays_private() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        write(&file, b"old").unwrap();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
        symlink(&file, &link).unwrap();
        write(&link, b"new").unwrap();
        assert!(link.is_symlink() && fs::read(&file).unwrap() == b"new");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        assert!(write(folder.path(), b"").unwrap_err().to_string().contains("not a plain file"));
    }

    #[test]
    fn only_an_empty_file_or_an_earlier_output_of_the_kind_is_replaced() {
        let report = Output { name: "report", recognizes: |head| head.starts_with("report") };
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        report.write(&path, b"report 1").unwrap();
        for (old, is_replaced) in [("", true), ("report 1", true), ("(;B[aa])", false)] {
            fs::write(&path, old).unwrap();
            assert_eq!(report.check(&path).is_ok(), is_replaced, "{old}");
            assert_eq!(report.write(&path, b"report 2").is_ok(), is_replaced, "{old}");
            assert_eq!(
                fs::read_to_string(&path).unwrap(),
                if is_replaced { "report 2" } else { old }
            );
        }
    }

    #[test]
    fn plain_and_gzipped_files_read_alike_up_to_the_limit() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        let (fits, too_large) = (vec![b'x'; 1 << 20], vec![b'x'; (1 << 20) + 1]);
        for stored in [fits.clone(), gzip(&fits)] {
            write(&path, &stored).unwrap();
            assert!(read(&path, 1).unwrap() == fits);
        }
        for stored in [gzip(&too_large), too_large] {
            write(&path, &stored).unwrap();
            assert!(read(&path, 1).unwrap_err().to_string().contains("limit of 1 MB"));
        }
    }
}
