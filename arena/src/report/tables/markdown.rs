//! Blocks as GitHub's Markdown.

use tabled::settings::Style;

use super::grid::{Block, Grid};
use crate::base::text::printable;
use crate::judge::Note;

pub(super) fn render(blocks: &[Block]) -> String {
    let blocks = blocks.iter().map(|block| match block {
        Block::Heading(level, title) => format!("{} {}\n", "#".repeat(*level), escaped(title)),
        Block::Text(paragraph) => format!("{}\n", paragraph_of(paragraph)),
        Block::Answer(paragraph, _) => format!("**{}**\n", escaped(paragraph.trim())),
        Block::Lines(lines) => format!("{}\n", paragraph_of(&lines.join(", "))),
        Block::Grid(grid) => table(grid),
        Block::Notes(notes) => notes.iter().map(note).collect(),
    });
    blocks.collect::<Vec<_>>().join("\n")
}

fn note(note: &Note) -> String {
    let remedy = note.remedy.as_ref().map_or_else(String::new, |remedy| format!(" {remedy}"));
    format!("- {}{remedy}\n", paragraph_of(&note.text))
}

fn table(grid: &Grid) -> String {
    let text = grid.table(|_, text| escaped(text)).with(Style::markdown()).to_string();
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    if let Some(rule) = lines.get_mut(1) {
        let aligned = rule.split('|').skip(1).zip(&grid.columns).map(|(dashes, column)| {
            format!("{}{}|", &dashes[1..], if column.kind.is_figures() { ':' } else { '-' })
        });
        *rule = format!("|{}", aligned.collect::<String>());
    }
    lines.join("\n") + "\n"
}

/// Text that starts a line, where it could also open a list.
fn paragraph_of(text: &str) -> String {
    let text = escaped(text.trim_start());
    let (number, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let opens_list = rest.starts_with(if number.is_empty() { ['-', '+'] } else { ['.', ')'] });
    if opens_list { format!("{number}\\{rest}") } else { text }
}

/// Text that makes no markup, HTML, link, formula or further cell.
fn escaped(text: &str) -> String {
    let (text, mut escaped) = (printable(text), String::new());
    for (at, character) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        let is_inside_word =
            before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
        let is_markup = match character {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '$' | '@' => true,
            '_' => !is_inside_word,
            '#' => !is_inside_word && text != "#",
            ':' => after.starts_with("//"),
            '.' => before.to_lowercase().ends_with("www"),
            _ => false,
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([character]));
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text() {
        assert_eq!(
            escaped("a|b <i> *x* _y_ [z](http://h)\n"),
            r"a\|b \<i\> \*x\* \_y\_ \[z\](http\://h) "
        );
        assert_eq!(escaped("my_bot#2"), "my_bot#2");
        let starts = ["1. bot", "- bot", "# bot", "12 agents"].map(paragraph_of);
        assert_eq!(starts, [r"1\. bot", r"\- bot", r"\# bot", "12 agents"]);
    }
}
