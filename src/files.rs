//! Reading files up to a limit, and replacing them atomically.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use crate::error::{Error, Result};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// The contents of a plain or gzipped file, refused if they exceed `limit_mb` once inflated.
pub fn read(path: &Path, limit_mb: u64) -> Result<Vec<u8>> {
    let limit = limit_mb << 20;
    let read = || -> io::Result<Vec<u8>> {
        let too_large = || io::Error::other(format!("larger than the limit of {limit_mb} MB"));
        let file = File::open(path)?;
        if file.metadata()?.len() > limit {
            return Err(too_large());
        }
        let mut file = BufReader::new(file);
        let source: Box<dyn Read> = if file.fill_buf()?.starts_with(&GZIP_MAGIC) {
            Box::new(MultiGzDecoder::new(file))
        } else {
            Box::new(file)
        };
        let mut bytes = Vec::new();
        source.take(limit + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
    };
    read().map_err(|cause| Error::in_file(path, cause))
}

/// The folder that holds `path`.
pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces `path` in one step, so that a kill or a full disk leaves the old file whole.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        // Made through `File`, it gets the usual permissions instead of owner-only ones.
        let mut draft =
            tempfile::Builder::new().make_in(folder_of(path), |draft| File::create_new(draft))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    };
    write().map_err(|cause| Error::in_file(path, cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gzip(bytes: &[u8]) -> Vec<u8> {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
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
