//! Reading files up to a limit, and replacing them in one step.

use std::fs::{self, File};
use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use flate2::bufread::MultiGzDecoder;

use crate::error::{Error, Result};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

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

/// The next line, and whether it was longer than `limit` bytes. Only the start of such a line is kept.
pub fn read_line(input: &mut impl BufRead, limit: usize) -> io::Result<Option<(String, bool)>> {
    let mut line = Vec::new();
    input.take(limit as u64 + 1).read_until(b'\n', &mut line)?;
    let is_cut = line.len() > limit && !line.ends_with(b"\n");
    if is_cut {
        input.skip_until(b'\n')?;
    }
    Ok((!line.is_empty()).then(|| (String::from_utf8_lossy(&line).into(), is_cut)))
}

pub fn crc32(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces `path` in one step, so that a kill or a full disk leaves the old file whole. For a name
/// that the user chose, use [`super::output::Output`].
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

/// Whether both paths lead to one file that exists.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Whether `path` is a folder, or ends like one, as `new/` does.
pub fn names_folder(path: &Path) -> bool {
    let text = path.as_os_str().as_encoded_bytes();
    path.is_dir() || path.file_name().is_none_or(|name| !text.ends_with(name.as_encoded_bytes()))
}

/// The file that `path` leads to, so that a link stays a link. A device must not be replaced at all.
fn destination(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        _ if names_folder(path) => Err(ErrorKind::IsADirectory.into()),
        Ok(real) if !real.is_file() => Err(io::Error::other("not a plain file (name one)")),
        Ok(real) if real.metadata()?.permissions().readonly() => {
            Err(io::Error::other("this would overwrite a file that is write-protected"))
        }
        Ok(real) => Ok(real),
        Err(_) if path.exists() => Err(io::Error::other("not a plain file (name one)")),
        Err(_) => Ok(folder_of(path).canonicalize()?.join(path.file_name().unwrap_or_default())),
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
        assert!(write(folder.path(), b"").unwrap_err().to_string().contains("a folder"));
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
