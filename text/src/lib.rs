//! From a file's bytes to text, whichever editor saved them, and from SGF to its trees.

#![forbid(unsafe_code)]

pub mod sgf;

use std::cmp::Reverse;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// What a file format knows of its older encodings. The default knows of none.
#[derive(Clone, Copy)]
pub struct Hints<'a> {
    /// The encoding that the file names in its own text.
    pub declared: Option<&'static Encoding>,
    /// The encodings to try on a file that is not UTF-8. Of two with one score, the first wins.
    pub candidates: &'a [&'static Encoding],
    /// How well a candidate's text reads, given whether every byte of it was valid.
    pub score: fn(text: &str, is_valid: bool) -> usize,
}

impl Default for Hints<'_> {
    fn default() -> Self {
        Self { declared: None, candidates: &[], score: |_, _| 0 }
    }
}

/// Decodes `bytes` by the first of these that applies:
///
/// 1. A byte order mark, which is dropped, or the zero bytes of a first character in UTF-16 or UTF-32.
/// 2. The declared encoding, if every byte is valid in it.
/// 3. UTF-8, likewise.
/// 4. The candidate with the best score, or UTF-8 if there is none.
///
/// Bytes that are not valid become U+FFFD.
///
/// ```
/// use arena_text::{Hints, decode};
///
/// assert_eq!(decode(b"\xff\xfeg\0o\0", Hints::default()), "go");
/// assert_eq!(decode(b"caf\xe9", Hints::default()), "caf\u{fffd}");
/// let western = Hints { candidates: &[encoding_rs::WINDOWS_1252], ..Hints::default() };
/// assert_eq!(decode(b"caf\xe9", western), "café");
/// ```
pub fn decode(bytes: &[u8], hints: Hints) -> String {
    let declared = || hints.declared?.decode_without_bom_handling_and_without_replacement(bytes);
    evident(bytes)
        .or_else(|| declared().map(String::from))
        .or_else(|| str::from_utf8(bytes).ok().map(String::from))
        .or_else(|| best_candidate(bytes, hints))
        .unwrap_or_else(|| String::from_utf8_lossy(bytes).into_owned())
}

fn evident(bytes: &[u8]) -> Option<String> {
    let encoding = match bytes {
        [0xFF, 0xFE, 0, 0, rest @ ..] => return Some(utf_32(rest, u32::from_le_bytes)),
        [0, 0, 0xFE, 0xFF, rest @ ..] => return Some(utf_32(rest, u32::from_be_bytes)),
        [1..=255, 0, 0, 0, ..] => return Some(utf_32(bytes, u32::from_le_bytes)),
        [0, 0, 0, 1..=255, ..] => return Some(utf_32(bytes, u32::from_be_bytes)),
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ => Encoding::for_bom(bytes)?.0,
    };
    Some(encoding.decode_with_bom_removal(bytes).0.into_owned())
}

fn utf_32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let character = |four| char::from_u32(unit(four)).unwrap_or(char::REPLACEMENT_CHARACTER);
    bytes.as_chunks().0.iter().copied().map(character).collect()
}

fn best_candidate(bytes: &[u8], hints: Hints) -> Option<String> {
    let texts = hints.candidates.iter().map(|encoding| encoding.decode_without_bom_handling(bytes));
    let best = texts.min_by_key(|(text, had_errors)| Reverse((hints.score)(text, !had_errors)));
    best.map(|(text, _)| text.into_owned())
}

#[cfg(test)]
mod tests {
    use encoding_rs::{BIG5, GBK, WINDOWS_1252};

    use super::*;

    #[test]
    fn unicode_needs_no_hint_and_overrules_any() {
        let misleading = Hints { declared: Some(GBK), candidates: &[BIG5], ..Hints::default() };
        for text in ["a 象 🏆", "\u{feff}a 象 🏆"] {
            let forms: [Vec<u8>; 4] = [
                text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                text.chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
                text.chars().flat_map(|c| u32::from(c).to_be_bytes()).collect(),
            ];
            forms.iter().for_each(|bytes| assert_eq!(decode(bytes, misleading), "a 象 🏆"));
        }
        assert_eq!(decode("\u{feff}象棋".as_bytes(), misleading), "象棋");
    }

    #[test]
    fn a_declared_encoding_counts_only_if_the_bytes_fit_it() {
        let declared = |encoding| Hints { declared: Some(encoding), ..Hints::default() };
        assert_eq!(decode("é".as_bytes(), declared(WINDOWS_1252)), "Ã©");
        assert_eq!(decode("象".as_bytes(), declared(GBK)), "象");
    }

    #[test]
    fn the_best_score_wins_and_then_the_first_candidate() {
        let bytes = BIG5.encode("馬進").0;
        let tied = Hints { candidates: &[GBK, BIG5], ..Hints::default() };
        assert_eq!(decode(&bytes, tied), GBK.decode(&bytes).0);
        let scored = Hints { score: |text, _| text.matches('進').count(), ..tied };
        assert_eq!(decode(&bytes, scored), "馬進");
    }
}
