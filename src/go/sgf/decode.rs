//! From bytes to text. This has to come before parsing, because the second byte of a Shift-JIS
//! or GBK character can equal `\` or `]`.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::import;

/// The SGF text of a record's bytes. GIB, NGF and UGF are converted.
///
/// The encoding is that of the byte-order mark, else UTF-8, else the declared one, else a guess.
/// UTF-8 comes before the declared one, because editors save a file again without updating `CA`.
pub fn decode(bytes: Vec<u8>) -> String {
    let fits = |encoding: &&'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(&bytes).is_some()
    };
    let encoding = (Encoding::for_bom(&bytes).map(|(marked, _)| marked))
        .or_else(|| Some(UTF_8).filter(fits))
        .or_else(|| declared(&bytes).filter(fits))
        .unwrap_or_else(|| {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(&bytes, true);
            detector.guess(None, Utf8Detection::Deny)
        });
    let text = encoding.decode(&bytes).0.into_owned();
    drop(bytes);
    import::to_sgf(text)
}

/// The encoding that SGF's `CA` or UGF's `Lang` names.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let after =
        |mark: &[u8]| Some(bytes.windows(mark.len()).position(|it| it == mark)? + mark.len());
    let start = after(b"CA[").or_else(|| after(b"\nLang="))?;
    let label = bytes[start..].split(|byte| b"]\r\n".contains(byte)).next()?;
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}
