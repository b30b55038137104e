//! Small pieces of wording that messages and tables share.

use unicode_normalization::UnicodeNormalization;

/// Text from a user or an agent, without the characters that would steer a terminal.
pub fn printable(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(steers, " ")
}

/// [`printable`], keeping line breaks.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// One spelling for names that look alike, since macOS stores `é` as two characters.
pub fn as_name(typed: &str) -> String {
    printable(&typed.nfc().collect::<String>()).replace('\u{a0}', " ")
}

/// Text for a CSV file. A leading apostrophe keeps a spreadsheet from running it as a formula.
pub fn csv_cell(text: &str) -> String {
    let text = printable(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}") } else { text }
}

/// At most `limit` characters of `text`, with an ellipsis if it was cut.
pub fn clipped(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Each line of `text`, moved right by `spaces`.
pub fn indented(text: &str, spaces: usize) -> String {
    let line = |line: &str| format!("{:spaces$}{line}", "").trim_end().to_owned();
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

/// A command to paste into a shell, quoted only where it must be.
pub fn shell_line(words: &[impl AsRef<str>]) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./:=,+@".contains(c);
    let quoted = words.iter().map(AsRef::as_ref).map(|word| match word {
        _ if !word.is_empty() && word.chars().all(is_plain) => word.to_owned(),
        _ => format!("'{}'", word.replace('\'', r"'\''")),
    });
    quoted.collect::<Vec<_>>().join(" ")
}

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 game`, `2,000 games`.
pub fn counted(number: u64, noun: &str) -> String {
    let ending = match (number, noun.ends_with("ch")) {
        (1, _) => "",
        (_, true) => "es",
        (_, false) => "s",
    };
    format!("{} {noun}{ending}", grouped(number))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wording() {
        assert_eq!(printable("a\u{1b}[2J\u{202e}б"), "a [2J б");
        assert_eq!([clipped("象棋", 2), clipped("象棋", 1)], ["象棋", "象…"]);
        assert_eq!(
            [counted(1, "game"), counted(1_002_030, "match")],
            ["1 game", "1,002,030 matches"]
        );
    }
}
