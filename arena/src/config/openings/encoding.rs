//! The encodings of books, which declare none.

use arena_text::Hints;
use encoding_rs::{BIG5, GBK, UTF_8, WINDOWS_1252};

/// Every move in Chinese or full-width WXF notation has one of these.
const DIRECTIONS: [char; 7] = ['进', '進', '退', '平', '＋', '－', '＝'];

/// The text, with every line ending in `\n`.
pub(super) fn decode(bytes: &[u8]) -> String {
    let candidates = &[GBK, BIG5, UTF_8, WINDOWS_1252];
    let text = arena_text::decode(bytes, Hints { declared: None, candidates, score });
    // Joined files have a byte order mark each, and DOS ended a file with Ctrl-Z.
    text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\u{1a}'], "")
}

/// Most Big5 is also valid GBK, so the text with the most moves wins. Validity breaks a tie.
fn score(text: &str, is_valid: bool) -> usize {
    2 * text.matches(DIRECTIONS).count() + usize::from(is_valid)
}
