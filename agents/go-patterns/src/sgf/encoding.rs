//! Turns an SGF file's bytes into text.

use std::cmp::Reverse;

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::syntax;

/// Goes by the byte order mark, then by `CA`, then by what reads best.
pub fn decode(bytes: &[u8]) -> String {
    let evident = match bytes {
        [0, 1..=127, ..] => Some(UTF_16BE),
        [1..=127, 0, ..] => Some(UTF_16LE),
        _ => Encoding::for_bom(bytes).map(|(encoding, _)| encoding),
    };
    if let Some(encoding) = evident {
        return encoding.decode(bytes).0.into_owned();
    }
    let strictly = |encoding: &'static Encoding| {
        encoding.decode_without_bom_handling_and_without_replacement(bytes).map(String::from)
    };
    declared(bytes).and_then(strictly).or_else(|| strictly(encoding_rs::UTF_8)).unwrap_or_else(
        || {
            // The second byte of a character can look like `\` or `]`. Read the wrong way, that breaks
            // the syntax or swallows a property.
            let readings =
                [GBK, SHIFT_JIS, EUC_KR, BIG5, WINDOWS_1252].into_iter().filter_map(strictly);
            readings.min_by_key(|text| Reverse(property_count(text))).unwrap_or_default()
        },
    )
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    // A label that could be read byte by byte is not in UTF-16, whatever it says.
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}

fn property_count(text: &str) -> usize {
    let trees = syntax::parse(text).into_iter().flatten();
    trees.flat_map(|tree| tree.0).map(|node| node.properties.len()).sum()
}
