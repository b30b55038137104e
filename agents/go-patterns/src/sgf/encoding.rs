//! The encodings of SGF files.

use arena_text::Hints;
use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1252};

pub fn decode(bytes: &[u8]) -> String {
    let candidates = &[GBK, SHIFT_JIS, EUC_KR, BIG5, WINDOWS_1252];
    arena_text::decode(bytes, Hints { declared: declared(bytes), candidates, score })
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.windows(3).position(|window| window == b"CA[")? + 3;
    let label = bytes[start..].split(|&byte| byte == b']').next()?;
    // A label that could be read byte by byte is not in UTF-16, whatever it says.
    Encoding::for_label(label).filter(|encoding| encoding.is_ascii_compatible())
}

/// The second byte of a character can look like `\` or `]`. Read the wrong way, that breaks the
/// syntax or swallows a property, so the valid text with the most properties wins.
fn score(text: &str, is_valid: bool) -> usize {
    if !is_valid {
        return 0;
    }
    let trees = arena_text::sgf::parse(text).into_iter().flatten();
    1 + trees.flat_map(|tree| tree.0).map(|node| node.properties.len()).sum::<usize>()
}
