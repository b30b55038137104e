//! The encodings of books, which declare none.

use arena_text::Hints;
use encoding_rs::{BIG5, GBK, UTF_8, WINDOWS_1252};

/// Every move in Chinese or full-width WXF notation has one of these.
const DIRECTIONS: [char; 7] = ['进', '進', '退', '平', '＋', '－', '＝'];

const PACKED: [&[u8]; 6] =
    [b"PK\x03\x04", b"\x1f\x8b", b"\x28\xb5\x2f\xfd", b"\xfd7zXZ", b"7z\xbc\xaf", b"BZh91AY"];

/// The text, with every line ending in `\n`. A binary file is refused.
pub(super) fn decode(bytes: &[u8]) -> Result<String, String> {
    if PACKED.iter().any(|start| bytes.starts_with(start)) {
        return Err("this is a binary file, a compressed archive: unpack it first".to_owned());
    }
    let candidates = &[GBK, BIG5, UTF_8, WINDOWS_1252];
    let text = arena_text::decode(bytes, Hints { declared: None, candidates, score });
    // Joined files have a byte order mark each, and DOS ended a file with Ctrl-Z.
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\u{1a}'], "");
    if is_binary(bytes, &text) {
        return Err("this is a binary file, as an engine's own book (Polyglot's .bin, .dat, .ctg, .obk) \
                    or a game database is. Export its lines as text: PGN, EPD, SGF or a list of moves"
            .to_owned());
    }
    Ok(text)
}

/// Text has next to no control characters. Binary that happens to start like UTF-16 decodes to few of
/// them, but also to few of the spaces, letters and digits that any book has.
fn is_binary(bytes: &[u8], text: &str) -> bool {
    let sample: Vec<char> = text.trim_end_matches('\0').chars().take(4096).collect();
    let count = |test: fn(&char) -> bool| sample.iter().copied().filter(test).count();
    let is_wide = bytes.iter().take(2).any(|&byte| byte == 0);
    count(|sign| sign.is_control() && sign.is_ascii() && !sign.is_whitespace()) * 50 > sample.len()
        || is_wide && count(char::is_ascii) * 10 < sample.len()
}

/// Most Big5 is also valid GBK, so the text with the most moves wins. Validity breaks a tie.
fn score(text: &str, is_valid: bool) -> usize {
    2 * text.matches(DIRECTIONS).count() + usize::from(is_valid)
}
