//! The events of libyaml, the parser inside serde_yaml, as a safe iterator.
//!
//! Parsers of strict YAML 1.2 refuse files that people write and libyaml reads, such as a list in
//! brackets whose later lines are not indented.

use std::ffi::CStr;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::slice;

use libyaml_rs::{self as yaml, yaml_event_t, yaml_mark_t, yaml_parser_t};

pub struct Event {
    pub kind: Kind,
    pub line: usize,
    pub anchor: Option<String>,
    pub tag: Option<String>,
}

pub enum Kind {
    DocumentStart,
    /// `is_plain` unless it stands in quotes or is a block.
    Scalar {
        text: String,
        is_plain: bool,
    },
    Alias(String),
    ListStart,
    MapStart,
    /// Of a list or a map.
    End,
}

pub struct SyntaxError {
    pub line: usize,
    /// In the parser's words.
    pub problem: String,
}

pub struct Events<'a> {
    /// It holds its own address, so it stays behind a raw pointer until it is dropped.
    parser: *mut yaml_parser_t,
    text: PhantomData<&'a str>,
}

impl<'a> Events<'a> {
    pub fn new(text: &'a str) -> Self {
        let parser = Box::into_raw(Box::<yaml_parser_t>::new_uninit()).cast();
        // SAFETY: the first call initialises the parser, and `text` outlives it.
        unsafe {
            assert!(yaml::yaml_parser_initialize(parser).ok, "libyaml is out of memory");
            yaml::yaml_parser_set_encoding(parser, yaml::YAML_UTF8_ENCODING);
            yaml::yaml_parser_set_input_string(parser, text.as_ptr(), text.len() as u64);
        }
        Self { parser, text: PhantomData }
    }

    fn error(&self) -> SyntaxError {
        // SAFETY: the parser is alive, and its messages are static or null.
        let (parser, problem, context) = unsafe {
            let parser = &*self.parser;
            (parser, copy_text(parser.problem.cast()), copy_text(parser.context.cast()))
        };
        let place = |mark: yaml_mark_t| format!("line {} column {}", line(mark), mark.column + 1);
        let (here, start) = (place(parser.problem_mark), place(parser.context_mark));
        let context = match context {
            Some(context) if start == here => format!(", {context}"),
            Some(context) => format!(", {context} at {start}"),
            None => String::new(),
        };
        let problem = format!("{} at {here}{context}", problem.unwrap_or_default());
        SyntaxError { line: line(parser.problem_mark), problem }
    }
}

impl Iterator for Events<'_> {
    type Item = Result<Event, SyntaxError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let mut raw = MaybeUninit::<yaml_event_t>::uninit();
            // SAFETY: the parser is alive. On success it has filled in `raw`, which is freed once.
            let (is_last, event) = unsafe {
                if !yaml::yaml_parser_parse(self.parser, raw.as_mut_ptr()).ok {
                    return Some(Err(self.error()));
                }
                let raw = raw.assume_init_mut();
                let copied = (raw.type_ == yaml::YAML_NO_EVENT, copy_event(raw));
                yaml::yaml_event_delete(raw);
                copied
            };
            if is_last || event.is_some() {
                return event.map(Ok);
            }
        }
    }
}

impl Drop for Events<'_> {
    fn drop(&mut self) {
        // SAFETY: the parser is alive, came from a box, and is not used again.
        unsafe {
            yaml::yaml_parser_delete(self.parser);
            drop(Box::from_raw(self.parser.cast::<MaybeUninit<yaml_parser_t>>()));
        }
    }
}

/// `None` for the events that a tree has no use for.
///
/// # Safety
/// The parser made `raw`, and it has not been deleted.
unsafe fn copy_event(raw: &yaml_event_t) -> Option<Event> {
    let none = std::ptr::null_mut();
    // SAFETY: the event's type says which field of the union is set, and the event owns its text.
    unsafe {
        let (kind, anchor, tag) = match raw.type_ {
            yaml::YAML_SCALAR_EVENT => {
                let scalar = raw.data.scalar;
                let bytes = slice::from_raw_parts(scalar.value, scalar.length as usize);
                let text = String::from_utf8_lossy(bytes).into_owned();
                let is_plain = scalar.style == yaml::YAML_PLAIN_SCALAR_STYLE;
                (Kind::Scalar { text, is_plain }, scalar.anchor, scalar.tag)
            }
            yaml::YAML_SEQUENCE_START_EVENT => {
                (Kind::ListStart, raw.data.sequence_start.anchor, raw.data.sequence_start.tag)
            }
            yaml::YAML_MAPPING_START_EVENT => {
                (Kind::MapStart, raw.data.mapping_start.anchor, raw.data.mapping_start.tag)
            }
            yaml::YAML_SEQUENCE_END_EVENT | yaml::YAML_MAPPING_END_EVENT => (Kind::End, none, none),
            yaml::YAML_ALIAS_EVENT => (Kind::Alias(copy_text(raw.data.alias.anchor)?), none, none),
            yaml::YAML_DOCUMENT_START_EVENT => (Kind::DocumentStart, none, none),
            _ => return None,
        };
        Some(Event {
            kind,
            line: line(raw.start_mark),
            anchor: copy_text(anchor),
            tag: copy_text(tag),
        })
    }
}

/// # Safety
/// `text` is null or ends with a NUL.
unsafe fn copy_text(text: *const u8) -> Option<String> {
    // SAFETY: the caller's contract.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text.cast()) }.to_string_lossy().into_owned())
}

fn line(mark: yaml_mark_t) -> usize {
    mark.line as usize + 1
}
