//! Text from bytes whose encoding nothing declares.

use encoding_rs::{BIG5, Encoding, GBK, UTF_8, WINDOWS_1252};

/// Every move in Chinese or full-width WXF notation has one of these.
const DIRECTIONS: [char; 7] = ['进', '進', '退', '平', '＋', '－', '＝'];

/// The text, with every line ending in `\n`.
pub(super) fn decode(bytes: &[u8]) -> String {
    let text = match (Encoding::for_bom(bytes), str::from_utf8(bytes)) {
        (Some((marked, _)), _) => marked.decode_with_bom_removal(bytes).0,
        (None, Ok(text)) => text.into(),
        (None, Err(_)) => likeliest(bytes).decode_without_bom_handling(bytes).0,
    };
    // Joined files have a byte order mark each, and DOS ended a file with Ctrl-Z.
    text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\u{1a}'], "")
}

/// Most Big5 is also valid GBK, so the encoding that shows the most moves wins.
fn likeliest(bytes: &[u8]) -> &'static Encoding {
    let merit = |encoding: &&'static Encoding| {
        let (text, had_errors) = encoding.decode_without_bom_handling(bytes);
        (text.matches(DIRECTIONS).count(), !had_errors)
    };
    // Of equals the last is taken.
    [WINDOWS_1252, UTF_8, BIG5, GBK].into_iter().max_by_key(merit).unwrap_or(UTF_8)
}
