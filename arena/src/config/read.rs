//! How a node becomes a typed value. Each type also gives its part of the JSON Schema.

use std::ops::Deref;

use schemars::{JsonSchema, json_schema};

use super::error::{FileError, FileResult};
use super::normalize;
use super::yaml::{Content, Node};
use crate::base::error::did_you_mean;

pub trait Read: Sized {
    fn read(node: &Node) -> FileResult<Self>;

    /// Whether a key with this value counts as left out.
    fn is_unset(node: &Node) -> bool {
        node.is_null()
    }
}

/// Gives a type an inline schema.
macro_rules! schema {
    ([$($generics:tt)*] $type:ty, $generator:pat => $schema:expr) => {
        impl<$($generics)*> schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $schema
            }
        }
    };
    ($type:ty, $json:tt) => {
        $crate::config::read::schema!([] $type, _ => schemars::json_schema!($json));
    };
}
pub(super) use schema;

/// Declares the words of an enum. Letter case, `-`, `_` and spaces make no difference.
macro_rules! choices {
    ($type:ty { $($word:literal $(| $also:literal)* => $value:expr,)* }) => {
        impl Read for $type {
            fn read(node: &Node) -> FileResult<Self> {
                let words = [$(($word, $value), $(($also, $value),)*)*];
                $crate::config::read::choose(node, &words, &[$($word),*])
            }
        }

        $crate::config::read::schema!($type, { "enum": [$($word),*] });
    };
}
pub(super) use choices;

/// Whether `typed` is `word`, whatever its letter case, `-`, `_` and spaces.
pub fn is_word(typed: &str, word: &str) -> bool {
    let plain = |text: &str| text.to_lowercase().replace(['-', '–', '_', ' '], "");
    plain(&normalize::word(typed)) == plain(word)
}

pub fn choose<T: Copy>(node: &Node, words: &[(&str, T)], shown: &[&str]) -> FileResult<T> {
    let typed = node.scalar().map_or("", |scalar| &scalar.text);
    let chosen = words.iter().find(|(word, _)| is_word(typed, word));
    chosen.map(|&(_, value)| value).ok_or_else(|| {
        let mut error = node.expected(&format!("`{}`", shown.join("` or `")));
        error.message += &format!(".{}", did_you_mean(typed, shown.iter().copied()));
        error
    })
}

/// A value with its line.
#[derive(Clone, Debug)]
pub struct Located<T> {
    pub line: usize,
    pub value: T,
}

impl<T> Located<T> {
    pub fn error(&self, message: impl Into<String>) -> FileError {
        FileError::at(self.line, message)
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Located<U> {
        Located { line: self.line, value: change(self.value) }
    }
}

impl<T> Deref for Located<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

schema!([T: JsonSchema] Located<T>, generator => generator.subschema_for::<T>());

/// The value of a key, if it is set.
pub fn value<T: Clone>(key: &Option<Located<T>>) -> Option<T> {
    key.as_ref().map(|key| key.value.clone())
}

/// Refuses a key, if it is set.
pub fn refuse<T>(key: &Option<Located<T>>, message: &str) -> FileResult<()> {
    key.as_ref().map_or(Ok(()), |key| Err(key.error(message)))
}

/// A list. A lone word stands for a list of one.
#[derive(Clone)]
pub struct List<T>(pub Vec<Located<T>>);

impl<T: Read> Read for List<T> {
    fn read(node: &Node) -> FileResult<Self> {
        let items = match &node.content {
            Content::List(items) => items,
            Content::Scalar(_) if node.is_blank() => &[][..],
            Content::Scalar(_) => std::slice::from_ref(node),
            Content::Map(_) => return Err(node.expected("a list, with `- ` before each item")),
        };
        let read = |item: &Node| Ok(Located { line: item.line, value: T::read(item)? });
        items.iter().map(read).collect::<FileResult<_>>().map(Self)
    }

    /// A list whose items are all commented out is empty, and doesn't ask for the default.
    fn is_unset(node: &Node) -> bool {
        node.is_null() && !node.is_blank()
    }
}

schema!([T: JsonSchema] List<T>, generator => {
    let item = generator.subschema_for::<T>();
    json_schema!({ "type": ["array", "string"], "items": item })
});

/// A value that is written as a word or in full.
#[derive(Clone)]
pub enum Either<Word, Full> {
    Word(Word),
    Full(Full),
}

impl<Word: Read, Full: Read> Read for Either<Word, Full> {
    fn read(node: &Node) -> FileResult<Self> {
        match node.content {
            Content::Scalar(_) => Word::read(node).map(Self::Word),
            _ => Full::read(node).map(Self::Full),
        }
    }
}

schema!([Word: JsonSchema, Full: JsonSchema] Either<Word, Full>, generator => {
    let forms = [generator.subschema_for::<Word>(), generator.subschema_for::<Full>()];
    json_schema!({ "anyOf": forms })
});

/// A section, unless it is left out or is a word such as `none`.
pub fn as_section<Word, Full>(key: &Option<Located<Either<Word, Full>>>) -> Option<Located<&Full>> {
    match key.as_ref()? {
        Located { line, value: Either::Full(value) } => Some(Located { line: *line, value }),
        _ => None,
    }
}

/// A map with keys of the user's choice, in the file's order.
#[derive(Clone)]
pub struct Pairs<T>(pub Vec<(String, Located<T>)>);

impl<T: Read> Read for Pairs<T> {
    fn read(node: &Node) -> FileResult<Self> {
        let pairs = node.members()?.iter().map(|member| {
            Ok((member.key.clone(), Located { line: member.line, value: T::read(&member.value)? }))
        });
        pairs.collect::<FileResult<_>>().map(Self)
    }
}

schema!([T: JsonSchema] Pairs<T>, generator => {
    let value = generator.subschema_for::<T>();
    json_schema!({ "type": "object", "additionalProperties": value })
});
