//! Faults of YAML syntax: those that the parser must be spared, and its own in plain words.

use std::collections::HashMap;

use crate::config::fault::{Checked, Fault, quoted};
use crate::config::limits;

pub fn too_deep() -> String {
    format!("the nesting passes the limit of {} levels", limits::NESTING)
}

/// Refuses three things before parsing: control characters, for which the parser names no line;
/// deep brackets, which take it quadratic time; and an anchor defined twice, after which it
/// resolves aliases to the wrong value.
pub fn screen(text: &str) -> Checked<()> {
    let mut depth = 0_usize;
    let mut anchors = HashMap::new();
    for (line, number) in text.lines().zip(1..) {
        if let Some(control) = line.chars().find(|&c| c.is_control() && c != '\t') {
            let code = u32::from(control);
            let message = format!("the control character U+{code:04X} is not text. Remove it");
            return Err(Fault::at(number, message));
        }
        for mark in marks(line) {
            match mark {
                Mark::Open if depth == limits::NESTING => {
                    return Err(Fault::at(number, too_deep()));
                }
                Mark::Open => depth += 1,
                Mark::Close => depth = depth.saturating_sub(1),
                Mark::Anchor(name) => {
                    if let Some(first) = anchors.insert(name, number) {
                        let name = quoted(name);
                        let message = format!("the anchor {name} is also on line {first}");
                        return Err(Fault::at(number, message + ". Rename one"));
                    }
                }
            }
        }
    }
    Ok(())
}

enum Mark<'a> {
    Open,
    Close,
    Anchor(&'a str),
}

/// The brackets and anchors of a line, outside quotes and comments.
fn marks(line: &str) -> Vec<Mark<'_>> {
    let mut marks = Vec::new();
    let mut characters = line.char_indices();
    let (mut value_starts, mut after_space) = (true, true);
    while let Some((at, character)) = characters.next() {
        match character {
            '#' if after_space => break,
            '[' | '{' => marks.push(Mark::Open),
            ']' | '}' => marks.push(Mark::Close),
            '"' | '\'' if value_starts => drop(characters.find(|&(_, c)| c == character)),
            '&' if value_starts => {
                let in_name = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
                let length = line[at + 1..].chars().take_while(|&c| in_name(c)).count();
                marks.extend((length > 0).then(|| Mark::Anchor(&line[at..=at + length])));
            }
            _ => {}
        }
        after_space = character.is_whitespace();
        value_starts = match character {
            '[' | '{' | ',' => true,
            ':' => line[at + 1..].starts_with([' ', '\t']),
            _ => value_starts && (after_space || character == '-'),
        };
    }
    marks
}

/// Words in the parser's message, and what to do about them.
const REMEDIES: &[(&str, &str)] = &[
    ("more than one document", "Remove the `---` line that starts the second"),
    ("unknown anchor", "`*name` repeats an earlier `&name`. Quote text that starts with `*`"),
    ("scanning an alias", "Quote text that starts with `*`"),
    ("mapping values are not", "Check the indentation and colons, and quote text that holds `: `"),
    ("quoted scalar", "Close the quotes. Inside double quotes, write a backslash twice"),
    ("flow sequence", "Put commas between the items, and close the `[`"),
    ("flow mapping", "Put commas between the pairs, and close the `{`"),
    ("cannot start any token", "Quote text that starts with `@`, `%` or a backtick"),
    ("simple key", "Write `key: value`, with a space after the colon"),
    ("block", "Check the indentation: the keys or items of one block start in one column"),
];

pub fn explain(error: &serde_yaml::Error, text: &str) -> Fault {
    let said = error.to_string();
    if said.contains("repetition limit") {
        return Fault::nowhere("aliases of aliases pass the limit of 100 uses for each value");
    }
    let second_document = || {
        let content = text.lines().zip(1..).filter(|(line, _)| !line.starts_with(['#', '%']));
        let mut later = content.filter(|(line, _)| !line.trim().is_empty()).skip(1);
        later.find(|(line, _)| line.starts_with("---")).map(|(_, number)| number)
    };
    let line = error.location().map(|place| place.line()).or_else(second_document);
    let typed = line.and_then(|line| text.lines().nth(line - 1)).unwrap_or_default();
    if typed.trim_start_matches([' ', '-']).starts_with('\t') {
        let message = "this line is indented with a tab, which YAML forbids. Use spaces".into();
        return Fault { line, message };
    }
    let said = crate::base::text::clipped(&said, 400);
    let message = match REMEDIES.iter().find(|(words, _)| said.contains(words)) {
        Some((_, remedy)) => format!("this is not valid YAML: {said}. {remedy}"),
        None => said,
    };
    Fault { line, message }
}
