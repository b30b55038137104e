//! An XML document as a tree whose elements know where they stand.

use anyhow::{Error, Result, anyhow};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::text::line_and_column;

/// Patterns nest four deep.
const DEEPEST: usize = 16;

#[derive(Debug, Default)]
pub struct Element<'a> {
    pub name: String,
    pub text: String,
    pub children: Vec<Element<'a>>,
    attributes: Vec<(String, String)>,
    /// The document up to this element.
    before: &'a str,
}

impl<'a> Element<'a> {
    /// A nameless element that holds the document's top elements.
    pub fn parse(document: &'a str) -> Result<Self> {
        let document = document.trim_start_matches('\u{feff}');
        let mut reader = Reader::from_str(document);
        reader.config_mut().expand_empty_elements = true;
        let (mut current, mut outer) = (Element::default(), Vec::new());
        loop {
            let before = document.get(..reader.buffer_position() as usize).unwrap_or_default();
            let fault = |why: &dyn std::fmt::Display| anyhow!("{}: {why}", line_and_column(before));
            match reader.read_event().map_err(|why| fault(&why))? {
                Event::Start(_) if outer.len() == DEEPEST => {
                    return Err(fault(&"this is nested too deep"));
                }
                Event::Start(start) => {
                    let opened = Element::open(&start, before).map_err(|why| fault(&why))?;
                    outer.push(std::mem::replace(&mut current, opened));
                }
                Event::End(_) => {
                    let closed = std::mem::replace(&mut current, outer.pop().unwrap_or_default());
                    current.children.push(closed);
                }
                Event::Text(text) => current.text.push_str(&text),
                Event::Eof if outer.is_empty() => return Ok(current),
                Event::Eof => return Err(current.fault("is never closed")),
                _ => {}
            }
        }
    }

    fn open(start: &BytesStart, before: &'a str) -> Result<Self> {
        let mut element = Element { name: start.name().to_string(), before, ..Element::default() };
        for attribute in start.attributes() {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            element.attributes.push((attribute.key.to_string(), value.into_owned()));
        }
        Ok(element)
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.trim())
    }

    /// An error that starts with this element's line, column and name.
    pub fn fault(&self, message: impl std::fmt::Display) -> Error {
        anyhow!("{}: <{}> {message}", line_and_column(self.before), self.name.escape_debug())
    }
}
