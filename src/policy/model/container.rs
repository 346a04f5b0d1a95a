//! The container of the binary files: a line that names the kind, a version, the contents in
//! postcard's encoding, and a checksum.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

/// One kind of file, such as weights or a checkpoint, and the version that this program writes.
pub struct Format {
    pub kind: &'static str,
    pub version: u32,
}

impl Format {
    pub fn encode(&self, contents: &impl Serialize) -> Vec<u8> {
        let header = [self.first_line().as_bytes(), &self.version.to_le_bytes()].concat();
        let mut bytes = postcard::to_extend(contents, header).expect("a Vec has room");
        bytes.extend(checksum(&bytes));
        bytes
    }

    pub fn decode<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        let (Self { kind, version: known }, first_line) = (self, self.first_line());
        let damaged = || {
            Error::Weights(format!(
                "the {kind} file is cut short or corrupt (copy or make it again)"
            ))
        };
        let Some(rest) = bytes.strip_prefix(first_line.as_bytes()) else {
            return Err(match first_line.as_bytes().starts_with(bytes) {
                true => damaged(),
                false => Error::Weights(format!("not a {kind} file of mokumado's")),
            });
        };
        let (version, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        let version = u32::from_le_bytes(*version);
        if version != *known {
            return Err(Error::Weights(format!(
                "{kind} format version {version} is unknown (this program reads {known})"
            )));
        }
        let (contents, sum) = rest.split_last_chunk().ok_or_else(damaged)?;
        if checksum(&bytes[..bytes.len() - sum.len()]) != *sum {
            return Err(damaged());
        }
        let newer = |_| Error::Weights(format!("the {kind} file needs a newer program"));
        postcard::from_bytes(contents).map_err(newer)
    }

    fn first_line(&self) -> String {
        format!("mokumado {}\n", self.kind)
    }
}

/// CRC-32, little-endian.
pub fn checksum(bytes: &[u8]) -> [u8; 4] {
    crate::platform::fs::crc32(bytes).to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT: Format = Format { kind: "sample", version: 3 };

    #[test]
    fn every_cut_and_every_changed_byte_is_refused_with_the_cause() {
        let good = FORMAT.encode(&vec![1u32, 200, 70_000]);
        assert_eq!(FORMAT.decode::<Vec<u32>>(&good).unwrap(), [1, 200, 70_000]);
        let cause = |bytes: &[u8]| FORMAT.decode::<Vec<u32>>(bytes).unwrap_err().to_string();
        for at in 0..good.len() {
            assert!(cause(&good[..at]).contains("cut short"), "{at}");
            let mut changed = good.clone();
            changed[at] += 1;
            let expected = match at {
                0..16 => "not a sample file",
                16..20 => "is unknown (this program reads 3)",
                _ => "corrupt",
            };
            assert!(cause(&changed).contains(expected), "{at}");
        }
    }
}
