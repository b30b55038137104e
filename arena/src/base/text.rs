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

/// As [`clipped`], but it ends with a whole word, unless that would lose half of it.
pub fn clipped_at_word(text: &str, limit: usize) -> String {
    let Some((end, next)) = text.char_indices().nth(limit) else { return text.to_owned() };
    let space = text[..end].rfind(char::is_whitespace).filter(|&at| at > end / 2);
    format!("{}…", text[..space.filter(|_| !next.is_whitespace()).unwrap_or(end)].trim_end())
}

/// A name in the parts between which a line may break. A number stays whole.
pub fn name_parts(name: &str) -> Vec<&str> {
    let (mut parts, mut start, mut last) = (Vec::new(), 0, ' ');
    for (at, letter) in name.char_indices() {
        let is_sign = last == '-' && name[..at - 1].ends_with(['=', '(', 'e']);
        let follows_sign = ",(/=_-:".contains(last) && !(is_sign && letter.is_ascii_digit());
        let starts_number = last.is_alphabetic() && letter.is_ascii_digit() && at - start > 3;
        if follows_sign || starts_number {
            parts.push(&name[start..at]);
            start = at;
        }
        last = letter;
    }
    parts.push(&name[start..]);
    parts
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(names: &[impl AsRef<str>]) -> String {
    let names: Vec<&str> = names.iter().map(AsRef::as_ref).collect();
    match names.split_last() {
        Some((last, [])) => (*last).to_owned(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => String::new(),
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

/// Splits `text` around its first number, such as `300`, `0.25` or `1.5M`.
pub fn next_number(text: &str) -> Option<(&str, &str, &str)> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let (before, from) = text.split_at(text.find(is_digit)?);
    let mut after = from.trim_start_matches(is_digit);
    if let Some(fraction) = after.strip_prefix('.').filter(|rest| rest.starts_with(is_digit)) {
        after = fraction.trim_start_matches(is_digit);
    }
    let unit = after.strip_prefix(['k', 'K', 'm', 'M']);
    let after = unit.filter(|rest| !rest.starts_with(char::is_alphabetic)).unwrap_or(after);
    Some((before, &from[..from.len() - after.len()], after))
}

/// Of a number that [`next_number`] found.
pub fn value_of_number(number: &str) -> f64 {
    let number = number.to_lowercase().replace('k', "e3").replace('m', "e6");
    number.parse().unwrap_or(f64::INFINITY)
}

/// As people sort: `step-9` before `step-10`, and `500k` before `1M`.
pub fn natural_order(one: &str, other: &str) -> std::cmp::Ordering {
    fn pieces(mut text: &str) -> Vec<(&str, Option<u64>)> {
        let mut pieces = Vec::new();
        while let Some((word, number, after)) = next_number(text) {
            // The bits of numbers that are not negative sort as they do.
            pieces.push((word, Some(value_of_number(number).to_bits())));
            text = after;
        }
        pieces.push((text, None));
        pieces
    }
    (pieces(one), one).cmp(&(pieces(other), other))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wording() {
        assert_eq!(printable("a\u{1b}[2J\u{202e}б"), "a [2J б");
        assert_eq!(
            [9, 10].map(|limit| clipped_at_word("was caught out", limit)),
            ["was caugh…", "was caught…"]
        );
        assert_eq!(clipped_at_word("it was not caught", 14), "it was not…");
        assert_eq!(name_parts("td(a=1e-05,b=-2)"), ["td(", "a=", "1e-05,", "b=", "-2)"]);
        assert_eq!([clipped("象棋", 2), clipped("象棋", 1)], ["象棋", "象…"]);
        assert_eq!(
            [counted(1, "game"), counted(1_002_030, "match")],
            ["1 game", "1,002,030 matches"]
        );
    }
}
