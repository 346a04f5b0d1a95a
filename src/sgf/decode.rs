//! From bytes to text. This has to come before parsing, because the second byte of a Shift-JIS
//! or GBK character can equal `\` or `]`.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

/// How much of a file is searched for `CA` and shown to the detector.
const SAMPLE_BYTES: usize = 1 << 16;

/// Decodes by the byte-order mark, else as UTF-8 if it is valid, else by `CA`, else by a guess.
///
/// Valid UTF-8 outranks `CA` because editors re-save files without updating the property.
pub fn decode(bytes: Vec<u8>) -> String {
    let bytes = match String::from_utf8(bytes) {
        Ok(text) => return text,
        Err(error) => error.into_bytes(),
    };
    let sample = &bytes[..bytes.len().min(SAMPLE_BYTES)];
    let encoding = declared(sample).filter(|&encoding| encoding != UTF_8).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample, sample.len() == bytes.len());
        detector.guess(None, Utf8Detection::Allow)
    });
    // `decode` lets a byte-order mark overrule the encoding.
    encoding.decode(&bytes).0.into_owned()
}

fn declared(sample: &[u8]) -> Option<&'static Encoding> {
    let start = sample.windows(3).position(|window| window == b"CA[")? + 3;
    let label = sample[start..].split(|&byte| byte == b']').next()?;
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}
