//! From a file's bytes to text, whichever editor saved them.

use encoding_rs::{UTF_16BE, UTF_16LE};
use unicode_normalization::UnicodeNormalization;

/// Bytes that don't decode become U+FFFD, which is harmless in a comment and refused elsewhere.
pub fn decode(bytes: &[u8]) -> String {
    // YAML's own rule: without a byte order mark, the zeros around the first character tell.
    let text = match bytes {
        [0xFF, 0xFE, 0, 0, ..] | [_, 0, 0, 0, ..] => utf_32(bytes, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, ..] | [0, 0, 0, _, ..] => utf_32(bytes, u32::from_be_bytes),
        [0xFF, 0xFE, ..] | [_, 0, ..] => UTF_16LE.decode(bytes).0.into_owned(),
        [0xFE, 0xFF, ..] | [0, _, ..] => UTF_16BE.decode(bytes).0.into_owned(),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    // DOS tools end a file with Ctrl-Z.
    let text = text.trim_end_matches(['\u{1a}', '\0']).replace("\r\n", "\n").replace('\r', "\n");
    text.split('\n').map(tidy).collect::<Vec<_>>().join("\n")
}

fn utf_32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let character = |four| char::from_u32(unit(four)).unwrap_or(char::REPLACEMENT_CHARACTER);
    bytes.as_chunks().0.iter().copied().map(character).collect()
}

/// Mends what looks right on the screen and means only one thing: a stray byte order mark, tabs
/// before nothing or a comment, and the fences and no-break spaces of text copied from a web page.
fn tidy(line: &str) -> String {
    let line = line.trim_start_matches(['\u{feff}', '\u{200b}']);
    if line.starts_with("```") {
        return String::new();
    }
    let content = line.trim_start_matches([' ', '\t', '\u{a0}']);
    let mut indent = line[..line.len() - content.len()].replace('\u{a0}', " ");
    if content.is_empty() || content.starts_with('#') {
        indent = indent.replace('\t', " ");
    }
    let content = match content.strip_prefix('-').and_then(|c| c.strip_prefix(['\u{a0}', '\t'])) {
        Some(item) => format!("- {item}"),
        None => content.to_owned(),
    };
    indent + &content.trim_end_matches('\u{a0}').replace(":\u{a0}", ": ")
}

/// A game's name or a choice, without the full-width letters of East Asian keyboards.
pub fn as_word(typed: &str) -> String {
    typed.nfkc().collect()
}
