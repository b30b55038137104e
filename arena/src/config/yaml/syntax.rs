//! Errors of YAML syntax, each with its remedy.

use super::events::SyntaxError;
use crate::config::error::{FileError, FileResult};

/// The parser would name no line for these.
pub fn refuse_control_characters(text: &str) -> FileResult<()> {
    let is_control =
        |c: char| (c.is_control() && c != '\t') || matches!(c, '\u{fffe}' | '\u{ffff}');
    for (line, number) in text.lines().zip(1..) {
        if let Some(control) = line.chars().find(|&c| is_control(c)) {
            let code = u32::from(control);
            let message = format!("the control character U+{code:04X} is not text. Remove it");
            return Err(FileError::at(number, message));
        }
    }
    Ok(())
}

/// Words in the parser's message, and what to do about them.
const REMEDIES: &[(&str, &str)] = &[
    ("scanning an alias", "Quote text that starts with `*`"),
    ("mapping values are not", "Check the indentation and colons, and quote text that holds `: `"),
    ("quoted scalar", "Close the quotes. Inside double quotes, write a backslash twice"),
    ("flow sequence", "Put commas between the items, and close the `[`"),
    ("flow mapping", "Put commas between the pairs, and close the `{`"),
    ("cannot start any token", "Quote text that starts with `@`, `%` or a backtick"),
    ("simple key", "Write `key: value`, with a space after the colon"),
    ("document start", "Start the top keys in one column, and remove a `...` line above this one"),
    ("block", "Check the indentation: the keys or items of one block start in one column"),
];

pub fn explain(SyntaxError { line, problem }: SyntaxError, text: &str) -> FileError {
    let typed = text.lines().nth(line - 1).unwrap_or_default();
    if typed.trim_start_matches([' ', '-']).starts_with('\t') {
        return FileError::at(
            line,
            "this line is indented with a tab, which YAML forbids. Use spaces",
        );
    }
    match REMEDIES.iter().find(|(words, _)| problem.contains(words)) {
        Some((_, remedy)) => invalid(line, &format!("{problem}. {remedy}")),
        None => invalid(line, &problem),
    }
}

pub fn invalid(line: usize, why: &str) -> FileError {
    FileError::at(line, format!("this is not valid YAML: {why}"))
}
