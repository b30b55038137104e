//! Mends what editors, keyboards and web pages do to text.

use unicode_normalization::UnicodeNormalization;

/// `text` with every line mended and ending in `\n`.
pub fn document(text: &str) -> String {
    // DOS tools end a file with Ctrl-Z.
    let text = text.trim_end_matches(['\u{1a}', '\0']).replace("\r\n", "\n").replace('\r', "\n");
    text.split('\n').map(mend_line).collect::<Vec<_>>().join("\n")
}

/// Mends what looks right on the screen and means only one thing: a stray byte order mark, tabs
/// before nothing or a comment, and the fences and no-break spaces of text copied from a web page.
fn mend_line(line: &str) -> String {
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
pub fn word(typed: &str) -> String {
    typed.nfkc().collect()
}
