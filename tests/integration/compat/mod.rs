//! The two promises of release 0.1.0 (commit 05c17de): programs written against it keep working,
//! and the files that it wrote open whole.
//!
//! That release wrote everything in `tests/fixtures/released`, whose README gives the commands. A
//! failure here is a broken promise, so mend the program and leave the fixtures as they are.

mod files;

use std::io::Read;
use std::path::Path;

/// A fixture, unpacked if it is kept gzipped.
fn released(name: &str) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/released").join(name);
    let bytes = std::fs::read(path).unwrap();
    if !name.ends_with(".gz") {
        return bytes;
    }
    let mut unpacked = Vec::new();
    flate2::read::GzDecoder::new(&bytes[..]).read_to_end(&mut unpacked).unwrap();
    unpacked
}

fn released_text(name: &str) -> String {
    String::from_utf8(released(name)).unwrap()
}
