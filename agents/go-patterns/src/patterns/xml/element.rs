//! A file's XML elements, with errors that say where they stand.

use std::fmt::Display;

use anyhow::{Error, Result, anyhow};
use roxmltree::{Document, Node, TextPos};

/// Patterns nest four deep.
const MAX_DEPTH: usize = 16;
/// Stands around the file, which may have several top elements. Its start tag has a line of its own.
const WRAPPER: &str = "whole-file";
/// The start and end of the markup that holds no pattern.
const SKIPPED: [(&str, &str); 4] =
    [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<!", ">"), ("<?", "?>")];

/// Gives `read` an element that holds the top elements of `file`.
pub fn parse<T>(file: &str, read: impl FnOnce(Element) -> Result<T>) -> Result<T> {
    // DOS tools end a file with Ctrl-Z.
    let file = file.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
    let content = format!("<{WRAPPER}>\n{}", blank_skipped(file));
    let wrapped = format!("{content}</{WRAPPER}>");
    let document = Document::parse(&wrapped).map_err(|error| explain(&error, &content))?;
    // Among an element's ancestors are itself, the wrapper and the document.
    let is_too_deep = |node: &Node| node.is_element() && node.ancestors().count() > MAX_DEPTH + 2;
    match document.descendants().find(is_too_deep) {
        Some(node) => Err(Element(node).fault("is nested too deep")),
        None => read(Element(document.root_element())),
    }
}

/// Turns comments and declarations into spaces. People put `--` in comments and join files that
/// each have a declaration, both of which XML forbids.
fn blank_skipped(mut rest: &str) -> String {
    let mut text = String::with_capacity(rest.len());
    while let Some(at) = rest.find('<') {
        text += &rest[..at];
        rest = &rest[at..];
        let Some((_, end)) = SKIPPED.iter().find(|(start, _)| rest.starts_with(start)) else {
            text.push('<');
            rest = &rest[1..];
            continue;
        };
        let Some(length) = rest.find(end).map(|at| at + end.len()) else { break };
        text.extend(rest[..length].chars().map(|c| if c == '\n' { c } else { ' ' }));
        rest = &rest[length..];
    }
    text + rest
}

/// `content` is the document without the wrapper's end tag.
fn explain(error: &roxmltree::Error, content: &str) -> Error {
    let (place, why) = match error {
        roxmltree::Error::UnexpectedCloseTag(_, found, place) if found == WRAPPER => {
            match unclosed(content) {
                Some(error) => return error,
                None => (*place, "this is nested too deep, or cut short".to_owned()),
            }
        }
        roxmltree::Error::UnexpectedCloseTag(expected, found, place) if expected == WRAPPER => {
            (*place, format!("</{found}> closes nothing"))
        }
        roxmltree::Error::UnexpectedEndOfStream => {
            return anyhow!("{}: the file is cut short", end_of(content));
        }
        _ => (error.pos(), error.to_string().replace(&format!(" at {}", error.pos()), "")),
    };
    anyhow!("{}: {why}", in_file(place))
}

/// Finds the innermost element that is never closed, by closing them all.
fn unclosed(content: &str) -> Option<Error> {
    let mut end_tags = String::new();
    for _ in 0..=MAX_DEPTH {
        match Document::parse(&format!("{content}{end_tags}</{WRAPPER}>")) {
            Err(roxmltree::Error::UnexpectedCloseTag(name, ..)) => {
                end_tags += &format!("</{name}>")
            }
            parsed => {
                let document = parsed.ok()?;
                let open = document.descendants().rfind(|node| node.range().end > content.len());
                return open.map(|node| Element(node).fault("is never closed"));
            }
        }
    }
    None
}

fn end_of(content: &str) -> String {
    crate::text::line_and_column(content.split_once('\n').unwrap_or_default().1)
}

/// A place in the wrapped document as `line:column` of the file.
fn in_file(place: TextPos) -> String {
    format!("{}:{}", place.row.saturating_sub(1).max(1), place.col)
}

#[derive(Clone, Copy)]
pub struct Element<'a>(Node<'a, 'a>);

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.0.tag_name().name()
    }

    pub fn children(self) -> impl Iterator<Item = Element<'a>> {
        self.0.children().filter(Node::is_element).map(Element)
    }

    /// Its own text, without that of its children.
    pub fn text(self) -> String {
        self.0.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    pub fn attribute(self, name: &str) -> Option<&'a str> {
        self.0.attribute(name).map(str::trim)
    }

    /// An error that starts with this element's line, column and name.
    pub fn fault(self, message: impl Display) -> Error {
        let place = in_file(self.0.document().text_pos_at(self.0.range().start));
        anyhow!("{place}: <{}> {message}", self.name().escape_debug())
    }
}
