//! Builds the tree from the parser's events, within the limits.

use std::collections::HashMap;

use serde_json::{Number, Value};

use super::events::{Event, Events, Kind};
use super::node::{Content, Member, Node, Scalar};
use super::{maps, syntax};
use crate::base::text::{clipped, grouped};
use crate::config::error::{FileError, FileResult, quoted};
use crate::config::limits;

pub fn build(text: &str) -> FileResult<Node> {
    let document = Document::read(text)?;
    if document.events.is_empty() {
        let null = Scalar { text: String::new(), meaning: Some(Value::Null), quoted: false };
        return Ok(Node { line: 1, key: String::new(), content: Content::Scalar(null) });
    }
    let mut builder = Builder { document: &document, values: 0, text_bytes: 0, aliases: 0 };
    builder.node(&mut 0, Parent { key: "", line: None, depth: 0 })
}

/// The events are kept, so that an alias can repeat those of its anchor.
#[derive(Default)]
struct Document {
    events: Vec<Event>,
    /// Each anchor's place in `events`.
    anchors: HashMap<String, usize>,
}

impl Document {
    fn read(text: &str) -> FileResult<Self> {
        let (mut document, mut depth) = (Self::default(), 0);
        for event in Events::new(text) {
            let event = event.map_err(|error| syntax::explain(error, text))?;
            match &event.kind {
                Kind::DocumentStart if document.events.is_empty() => continue,
                Kind::DocumentStart => {
                    let why = "there is more than one document. \
                               Remove the `---` line that starts the second";
                    return Err(syntax::invalid(event.line, why));
                }
                // Deep brackets take the parser quadratic time, so it is stopped at once.
                Kind::ListStart | Kind::MapStart => depth = deeper(depth, event.line)?,
                Kind::End => depth -= 1,
                Kind::Alias(name) if !document.anchors.contains_key(name) => {
                    let why = format!(
                        "unknown anchor {}. `*name` repeats an earlier `&name`. \
                         Quote text that starts with `*`",
                        quoted(name)
                    );
                    return Err(syntax::invalid(event.line, &why));
                }
                Kind::Alias(_) | Kind::Scalar { .. } => {}
            }
            document.push(event)?;
        }
        Ok(document)
    }

    fn push(&mut self, event: Event) -> FileResult<()> {
        if event.tag.as_ref().is_some_and(|tag| tag.starts_with('!')) {
            let message = "`!` starts a YAML tag, and the arena has none. Quote the value";
            return Err(FileError::at(event.line, message));
        }
        if let Some(name) = &event.anchor
            && let Some(first) = self.anchors.insert(name.clone(), self.events.len())
        {
            let (name, first) = (quoted(&format!("&{name}")), self.events[first].line);
            let message = format!("the anchor {name} is also on line {first}. Rename one");
            return Err(FileError::at(event.line, message));
        }
        self.events.push(event);
        Ok(())
    }
}

/// What a value stands under.
#[derive(Clone, Copy)]
struct Parent<'a> {
    key: &'a str,
    /// The key's line. A list's item has none.
    line: Option<usize>,
    depth: usize,
}

/// It counts what the document has grown to, which stops aliases of aliases early.
struct Builder<'a> {
    document: &'a Document,
    values: usize,
    text_bytes: usize,
    aliases: usize,
}

impl Builder<'_> {
    /// The value whose events start at `next`, which moves on past them.
    fn node(&mut self, next: &mut usize, parent: Parent) -> FileResult<Node> {
        let event = &self.document.events[*next];
        *next += 1;
        let key_line = parent.line.unwrap_or(event.line);
        let (line, content) = match &event.kind {
            Kind::Alias(name) => return self.alias(name, parent),
            Kind::Scalar { text, is_plain } => {
                self.text_bytes += text.len();
                let meaning = meaning(text, *is_plain, event)?;
                let scalar = Scalar { text: text.clone(), meaning, quoted: !is_plain };
                (event.line, Content::Scalar(scalar))
            }
            Kind::ListStart => {
                let depth = deeper(parent.depth, event.line)?;
                (key_line, Content::List(self.items(next, Parent { line: None, depth, ..parent })?))
            }
            Kind::MapStart => {
                let members = self.members(next, deeper(parent.depth, event.line)?)?;
                let line = members.first().map_or(key_line, |member| member.line);
                (line, Content::Map(maps::resolve(members)?))
            }
            Kind::End | Kind::DocumentStart => unreachable!("the parser gives a value here"),
        };
        self.values += 1;
        within(self.values, limits::VALUES, "values", line)?;
        within(self.text_bytes, limits::TEXT_BYTES, "bytes", line)?;
        Ok(Node { line, key: clipped(parent.key, 80), content })
    }

    fn alias(&mut self, name: &str, parent: Parent) -> FileResult<Node> {
        self.aliases += 1;
        if self.aliases > limits::ALIAS_USES * self.document.events.len() {
            let limit = limits::ALIAS_USES;
            let message =
                format!("aliases of aliases pass the limit of {limit} uses for each value");
            return Err(FileError::of_file(message));
        }
        let mut start = self.document.anchors[name];
        self.node(&mut start, parent)
    }

    fn items(&mut self, next: &mut usize, parent: Parent) -> FileResult<Vec<Node>> {
        let mut items = Vec::new();
        while !self.take_end(next) {
            items.push(self.node(next, parent)?);
        }
        Ok(items)
    }

    fn members(&mut self, next: &mut usize, depth: usize) -> FileResult<Vec<Member>> {
        let mut members = Vec::new();
        while !self.take_end(next) {
            let Node { line, content, .. } =
                self.node(next, Parent { key: "", line: None, depth })?;
            let Content::Scalar(Scalar { text: key, .. }) = content else {
                return Err(FileError::at(line, "a key must be a word, not a list or a map"));
            };
            let value = self.node(next, Parent { key: &key, line: Some(line), depth })?;
            members.push(Member { key, line, value });
        }
        Ok(members)
    }

    fn take_end(&self, next: &mut usize) -> bool {
        let is_end = matches!(self.document.events[*next].kind, Kind::End);
        // Rust 1.95 compiles `*next += usize::from(is_end)` wrongly here in release builds.
        if is_end {
            *next += 1;
        }
        is_end
    }
}

fn deeper(depth: usize, line: usize) -> FileResult<usize> {
    if depth == limits::NESTING {
        return Err(FileError::at(line, format!("the nesting passes the limit of {depth} levels")));
    }
    Ok(depth + 1)
}

fn within(sum: usize, limit: usize, unit: &str, line: usize) -> FileResult<()> {
    if sum <= limit {
        return Ok(());
    }
    let limit = grouped(limit as u64);
    let message = format!("with aliases spelt out, the file passes the limit of {limit} {unit}");
    Err(FileError::at(line, message))
}

/// The null, boolean or number that serde_yaml takes a scalar for, if any.
fn meaning(text: &str, is_plain: bool, event: &Event) -> FileResult<Option<Value>> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        let message = format!("{} is not valid UTF-8. Save the file as UTF-8", quoted(text));
        return Err(FileError::at(event.line, message));
    }
    let tag = event.tag.as_deref().map(|tag| tag.strip_prefix("tag:yaml.org,2002:"));
    let value = match tag {
        // One that passes 64 bits stays text, as it does without a tag.
        Some(Some("int")) if text.parse::<i128>().is_ok() && text.parse::<i64>().is_err() => {
            serde_yaml::from_str(text).ok()
        }
        Some(Some(name @ ("null" | "bool" | "int" | "float"))) => {
            let value = serde_yaml::from_str(&format!("!!{name} {}", Value::from(text)));
            let message = || format!("{} is no `!!{name}`. Remove the tag", quoted(text));
            Some(value.map_err(|_| FileError::at(event.line, message()))?)
        }
        None if is_plain && is_one_word(text) => serde_yaml::from_str(text).ok(),
        _ => None,
    };
    Ok(match value {
        Some(serde_yaml::Value::Null) => Some(Value::Null),
        Some(serde_yaml::Value::Bool(value)) => Some(value.into()),
        Some(serde_yaml::Value::Number(number)) => json_number(&number).map(Value::Number),
        _ => None,
    })
}

/// Other text means nothing more, and on its own could pass for a document's start or end.
fn is_one_word(text: &str) -> bool {
    !text.contains(char::is_whitespace) && !["---", "..."].contains(&text)
}

/// JSON has no infinity and no NaN.
fn json_number(number: &serde_yaml::Number) -> Option<Number> {
    let whole = number.as_u64().map(Number::from).or(number.as_i64().map(Number::from));
    whole.or_else(|| Number::from_f64(number.as_f64()?))
}
