//! From bytes to text. This has to come before parsing, because the second byte of a Shift-JIS
//! or GBK character can equal `\` or `]`.

use std::cmp::Reverse;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, GB18030, ISO_2022_JP, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE};

use super::import;
use super::parse::closed_values;

/// How much of a file is looked at to tell its encoding.
const SAMPLE_BYTES: usize = 1 << 16;

/// The SGF text of a record's bytes. GIB, NGF and UGF are converted.
pub fn decode(bytes: Vec<u8>) -> String {
    let mut text = text_of(bytes);
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    import::to_sgf(text)
}

/// Decodes by the byte-order mark, else as UTF-8 if it is valid, else by `CA`, else by a guess.
///
/// Valid UTF-8 outranks `CA` because editors re-save files without updating the property.
fn text_of(bytes: Vec<u8>) -> String {
    // These three encodings can consist of bytes that are also valid UTF-8.
    let encoding = match bytes[..] {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if sample(&bytes).windows(3).any(|window| window == b"\x1b$B") => ISO_2022_JP,
        _ => return String::from_utf8(bytes).unwrap_or_else(|error| legacy(error.as_bytes())),
    };
    encoding.decode(&bytes).0.into_owned()
}

fn legacy(bytes: &[u8]) -> String {
    let evidence = sample(&bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(16)..]);
    // Servers cut names off in the middle of a character, so a few errors rule nothing out.
    let fits = |encoding: &&'static Encoding| {
        let text = encoding.decode_without_bom_handling(evidence).0;
        let errors = text.matches(char::REPLACEMENT_CHARACTER).count();
        5 * errors < text.chars().filter(|letter| !letter.is_ascii()).count()
    };
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(evidence, false);
    let likely = declared(sample(bytes)).into_iter().chain([UTF_8]).filter(fits);
    let candidates = likely.chain([detector.guess(None, Utf8Detection::Deny), SHIFT_JIS, GB18030]);
    // A stale `CA` or a poor guess would swallow brackets, and moves with them.
    let soundness = |encoding: &&'static Encoding| {
        Reverse(closed_values(&encoding.decode_without_bom_handling(evidence).0))
    };
    let encoding = candidates.min_by_key(soundness).expect("there is a guess");
    // `decode` lets a byte-order mark overrule the encoding.
    encoding.decode(bytes).0.into_owned()
}

fn sample(bytes: &[u8]) -> &[u8] {
    &bytes[..bytes.len().min(SAMPLE_BYTES)]
}

/// The encoding that SGF's `CA` or UGF's `Lang` names.
fn declared(sample: &[u8]) -> Option<&'static Encoding> {
    let after =
        |mark: &[u8]| Some(sample.windows(mark.len()).position(|it| it == mark)? + mark.len());
    let start = after(b"CA[").or_else(|| after(b"\nLang="))?;
    let label = sample[start..].split(|byte| b"]\r\n".contains(byte)).next()?;
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}
