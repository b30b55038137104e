//! Builds the tree through serde, which tells a scalar's meaning or its text, but not both.
//!
//! So the first pass learns the document's shape, and the second asks for each scalar as text.
//! That text is lent from the input, and its address gives its line.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Number, Value};

use super::{Content, Member, Node, Scalar};
use crate::base::text::{clipped, grouped};
use crate::config::limits;

pub fn tree(text: &str) -> Result<Node, serde_yaml::Error> {
    let document = || serde_yaml::Deserializer::from_str(text);
    let spent = Spent::default();
    let shape = Survey { depth: 0, spent: &spent }.deserialize(document())?;
    if let Shape::Scalar(meaning @ Some(Value::Null)) = shape {
        let content = Content::Scalar(Scalar { text: String::new(), meaning, quoted: false });
        return Ok(Node { line: 1, key: String::new(), content });
    }
    let input = Input { text, line_ends: text.match_indices('\n').map(|(at, _)| at).collect() };
    Fill { shape: &shape, input: &input, spent: &spent, key: "", line: 1 }.deserialize(document())
}

enum Shape {
    Scalar(Option<Value>),
    List(Vec<Shape>),
    /// Its values. Keys are always text.
    Map(Vec<Shape>),
}

/// What the document has grown to, which stops aliases of aliases early.
#[derive(Default)]
struct Spent {
    values: Cell<usize>,
    text_bytes: Cell<usize>,
}

fn spend<E: de::Error>(sum: &Cell<usize>, more: usize, limit: usize, unit: &str) -> Result<(), E> {
    sum.set(sum.get() + more);
    if sum.get() <= limit {
        return Ok(());
    }
    let limit = grouped(limit as u64);
    Err(E::custom(format!("with aliases spelt out, the file passes the limit of {limit} {unit}")))
}

/// The first pass.
#[derive(Clone, Copy)]
struct Survey<'a> {
    depth: usize,
    spent: &'a Spent,
}

impl Survey<'_> {
    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if self.depth == limits::NESTING {
            return Err(E::custom(super::syntax::too_deep()));
        }
        Ok(Self { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Survey<'_> {
    type Value = Shape;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Shape, D::Error> {
        spend(&self.spent.values, 1, limits::VALUES, "values")?;
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($visit:ident($($value:ident: $type:ty)?) => $meaning:expr,)*) => {
        $(fn $visit<E: de::Error>(self $(, $value: $type)?) -> Result<Shape, E> {
            Ok(Shape::Scalar($meaning))
        })*
    };
}

impl<'de> Visitor<'de> for Survey<'_> {
    type Value = Shape;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    scalars! {
        visit_none() => Some(Value::Null),
        visit_unit() => Some(Value::Null),
        visit_bool(value: bool) => Some(value.into()),
        visit_i64(value: i64) => Some(value.into()),
        visit_u64(value: u64) => Some(value.into()),
        visit_f64(value: f64) => Number::from_f64(value).map(Value::Number),
        visit_i128(_value: i128) => None,
        visit_u128(_value: u128) => None,
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Shape, E> {
        spend(&self.spent.text_bytes, text.len(), limits::TEXT_BYTES, "bytes")?;
        Ok(Shape::Scalar(None))
    }

    fn visit_enum<A: de::EnumAccess<'de>>(self, _: A) -> Result<Shape, A::Error> {
        Err(de::Error::custom("`!` starts a YAML tag, and the arena has none. Quote the value"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Shape, A::Error> {
        let (inner, mut items) = (self.deeper()?, Vec::new());
        while let Some(item) = list.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(Shape::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Shape, A::Error> {
        let (inner, mut values) = (self.deeper()?, Vec::new());
        while let Some(key) = map.next_key_seed(inner)? {
            if !matches!(key, Shape::Scalar(_)) {
                return Err(de::Error::custom("a key must be a word, not a list or a map"));
            }
            values.push(map.next_value_seed(inner)?);
        }
        Ok(Shape::Map(values))
    }
}

struct Input<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
}

/// The second pass. `line` serves for a value whose own line can't be told.
#[derive(Clone, Copy)]
struct Fill<'a> {
    shape: &'a Shape,
    input: &'a Input<'a>,
    spent: &'a Spent,
    key: &'a str,
    line: usize,
}

impl Fill<'_> {
    fn node(self, line: Option<usize>, content: Content) -> Node {
        Node { line: line.unwrap_or(self.line), key: clipped(self.key, 80), content }
    }

    /// `offset` is where `text` stands in the input, unless it was escaped or folded.
    fn scalar<E: de::Error>(self, text: &str, offset: Option<usize>) -> Result<Node, E> {
        let Shape::Scalar(meaning) = self.shape else { return Err(changed()) };
        if meaning.is_some() {
            spend(&self.spent.text_bytes, text.len(), limits::TEXT_BYTES, "bytes")?;
        }
        let line = offset.map(|at| 1 + self.input.line_ends.partition_point(|&end| end < at));
        let before = offset.and_then(|at| self.input.text.get(..at));
        let quoted = before.is_none_or(|before| before.ends_with(['"', '\'']));
        let scalar = Scalar { text: text.to_owned(), meaning: meaning.clone(), quoted };
        Ok(self.node(line, Content::Scalar(scalar)))
    }
}

fn changed<E: de::Error>() -> E {
    E::custom("the YAML reads differently the second time")
}

impl<'de> DeserializeSeed<'de> for Fill<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        match self.shape {
            Shape::Scalar(_) => deserializer.deserialize_str(self),
            Shape::List(_) => deserializer.deserialize_seq(self),
            Shape::Map(_) => deserializer.deserialize_map(self),
        }
    }
}

impl<'de> Visitor<'de> for Fill<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Node, E> {
        self.scalar(text, None)
    }

    fn visit_borrowed_str<E: de::Error>(self, text: &'de str) -> Result<Node, E> {
        let offset = text.as_ptr().addr().checked_sub(self.input.text.as_ptr().addr());
        self.scalar(text, offset.filter(|_| !text.is_empty()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let Shape::List(shapes) = self.shape else { return Err(changed()) };
        let mut items: Vec<Node> = Vec::new();
        for shape in shapes {
            let line = items.last().map_or(self.line, |item| item.line);
            items.push(list.next_element_seed(Fill { shape, line, ..self })?.ok_or_else(changed)?);
        }
        Ok(self.node(None, Content::List(items)))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Node, A::Error> {
        let Shape::Map(shapes) = self.shape else { return Err(changed()) };
        let mut members = Vec::new();
        for shape in shapes {
            let key = map.next_key_seed(Fill { shape: &Shape::Scalar(None), ..self })?;
            let Some(Node { line, content: Content::Scalar(key), .. }) = key else {
                return Err(changed());
            };
            let value = map.next_value_seed(Fill { shape, key: &key.text, line, ..self })?;
            members.push(Member { key: key.text, line, value });
        }
        Ok(self.node(members.first().map(|member| member.line), Content::Map(members)))
    }
}
