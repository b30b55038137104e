//! How a node becomes a typed value. Each type also gives its part of the JSON Schema.

use std::ops::Deref;

use schemars::{JsonSchema, json_schema};

use super::fault::{Checked, Fault, quoted};
use super::yaml::{Content, Node};
use super::{encoding, keys};
use crate::base::error::did_you_mean;

pub trait Read: Sized {
    fn read(node: &Node) -> Checked<Self>;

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

/// Declares a map with fixed keys, each of them optional. Doc comments go into the schema.
macro_rules! section {
    ($(#[doc = $doc:literal])* $name:ident {
        $($(#[doc = $key_doc:literal])* $key:ident: $type:ty,)*
    }) => {
        $(#[doc = $doc])*
        #[derive(Clone, Default, schemars::JsonSchema)]
        #[schemars(deny_unknown_fields)]
        pub struct $name {
            $($(#[doc = $key_doc])* pub $key: Option<At<$type>>,)*
        }

        impl $name {
            pub const KEYS: &[&str] = &[$($crate::config::read::key_name(stringify!($key))),*];

            /// Reads a map in which the keys `others` may stand too.
            pub fn read_beside(node: &Node, others: &[&str]) -> Checked<Self> {
                $crate::config::read::refuse_unknown(node, &[Self::KEYS, others].concat())?;
                Ok(Self { $($key: $crate::config::read::member(node, stringify!($key))?,)* })
            }
        }

        impl Read for $name {
            fn read(node: &Node) -> Checked<Self> {
                Self::read_beside(node, &[])
            }
        }
    };
}
pub(super) use section;

/// Declares the words of an enum. Letter case, `-`, `_` and spaces make no difference.
macro_rules! choices {
    ($type:ty { $($word:literal $(| $also:literal)* => $value:expr,)* }) => {
        impl Read for $type {
            fn read(node: &Node) -> Checked<Self> {
                let words = [$(($word, $value), $(($also, $value),)*)*];
                $crate::config::read::choose(node, &words, &[$($word),*])
            }
        }

        $crate::config::read::schema!($type, { "enum": [$($word),*] });
    };
}
pub(super) use choices;

/// A field's name as a key: `r#move` is `move`.
pub const fn key_name(field: &str) -> &str {
    match field.as_bytes() {
        [b'r', b'#', ..] => field.split_at(2).1,
        _ => field,
    }
}

pub fn refuse_unknown(node: &Node, known: &[&str]) -> Checked<()> {
    let Some(stranger) = node.members()?.iter().find(|member| !known.contains(&&*member.key))
    else {
        return Ok(());
    };
    let within = if node.key.is_empty() { String::new() } else { format!(" in `{}`", node.key) };
    let (key, advice) = (quoted(&stranger.key), keys::advice(&stranger.key, known));
    Err(Fault::at(stranger.line, format!("unknown key {key}{within}. {advice}")))
}

pub fn member<T: Read>(node: &Node, field: &str) -> Checked<Option<At<T>>> {
    let member = node.members()?.iter().find(|member| member.key == key_name(field));
    let set = member.filter(|member| !T::is_unset(&member.value));
    set.map(|member| Ok(At { line: member.line, value: T::read(&member.value)? })).transpose()
}

/// Whether `typed` is `word`, whatever its letter case, `-`, `_` and spaces.
pub fn is_word(typed: &str, word: &str) -> bool {
    let plain = |text: &str| text.to_lowercase().replace(['-', '–', '_', ' '], "");
    plain(&encoding::as_word(typed)) == plain(word)
}

pub fn choose<T: Copy>(node: &Node, words: &[(&str, T)], shown: &[&str]) -> Checked<T> {
    let typed = node.scalar().map_or("", |scalar| &scalar.text);
    let chosen = words.iter().find(|(word, _)| is_word(typed, word));
    chosen.map(|&(_, value)| value).ok_or_else(|| {
        let mut fault = node.expected(&format!("`{}`", shown.join("` or `")));
        fault.message += &format!(".{}", did_you_mean(typed, shown.iter().copied()));
        fault
    })
}

/// A value with its line.
#[derive(Clone, Debug)]
pub struct At<T> {
    pub line: usize,
    pub value: T,
}

impl<T> At<T> {
    pub fn fault(&self, message: impl Into<String>) -> Fault {
        Fault::at(self.line, message)
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> At<U> {
        At { line: self.line, value: change(self.value) }
    }
}

impl<T> Deref for At<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

schema!([T: JsonSchema] At<T>, generator => generator.subschema_for::<T>());

/// The value of a key, if it is set.
pub fn value<T: Clone>(key: &Option<At<T>>) -> Option<T> {
    key.as_ref().map(|key| key.value.clone())
}

/// Refuses a key, if it is set.
pub fn refuse<T>(key: &Option<At<T>>, message: &str) -> Checked<()> {
    key.as_ref().map_or(Ok(()), |key| Err(key.fault(message)))
}

/// A list. A lone word stands for a list of one.
#[derive(Clone)]
pub struct List<T>(pub Vec<At<T>>);

impl<T: Read> Read for List<T> {
    fn read(node: &Node) -> Checked<Self> {
        let items = match &node.content {
            Content::List(items) => items,
            Content::Scalar(_) if node.is_blank() => &[][..],
            Content::Scalar(_) => std::slice::from_ref(node),
            Content::Map(_) => return Err(node.expected("a list, with `- ` before each item")),
        };
        let read = |item: &Node| Ok(At { line: item.line, value: T::read(item)? });
        items.iter().map(read).collect::<Checked<_>>().map(Self)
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
    fn read(node: &Node) -> Checked<Self> {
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

/// A map with keys of the user's choice, in the file's order.
#[derive(Clone)]
pub struct Pairs<T>(pub Vec<(String, At<T>)>);

impl<T: Read> Read for Pairs<T> {
    fn read(node: &Node) -> Checked<Self> {
        let pairs = node.members()?.iter().map(|member| {
            Ok((member.key.clone(), At { line: member.line, value: T::read(&member.value)? }))
        });
        pairs.collect::<Checked<_>>().map(Self)
    }
}

schema!([T: JsonSchema] Pairs<T>, generator => {
    let value = generator.subschema_for::<T>();
    json_schema!({ "type": "object", "additionalProperties": value })
});
