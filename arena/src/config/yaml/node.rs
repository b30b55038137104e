//! A value of the tree.

use serde_json::Value;

use crate::config::error::{FileError, FileResult, quoted};

#[derive(Clone, Debug)]
pub struct Node {
    pub line: usize,
    /// The key that it stands under, for messages. Empty at the top.
    pub key: String,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    Scalar(Scalar),
    List(Vec<Node>),
    /// In the file's order, with merge keys applied. No key comes twice.
    Map(Vec<Member>),
}

#[derive(Clone, Debug)]
pub struct Scalar {
    /// `1.10` stays `1.10`.
    pub text: String,
    /// The null, boolean or number that YAML takes it for, if any.
    pub meaning: Option<Value>,
    pub quoted: bool,
}

#[derive(Clone, Debug)]
pub struct Member {
    pub key: String,
    pub line: usize,
    pub value: Node,
}

impl Node {
    pub fn scalar(&self) -> Option<&Scalar> {
        match &self.content {
            Content::Scalar(scalar) => Some(scalar),
            _ => None,
        }
    }

    /// Nothing, `~` or `null`.
    pub fn is_null(&self) -> bool {
        self.scalar().is_some_and(|scalar| scalar.meaning == Some(Value::Null))
    }

    /// Nothing at all.
    pub fn is_blank(&self) -> bool {
        self.is_null() && self.scalar().is_some_and(|scalar| scalar.text.is_empty())
    }

    pub fn members(&self) -> FileResult<&[Member]> {
        match &self.content {
            Content::Map(members) => Ok(members),
            _ => Err(self.expected("`key: value` pairs, with a space after each colon")),
        }
    }

    pub fn retain_keys(&mut self, keep: impl Fn(&str) -> bool) {
        if let Content::Map(members) = &mut self.content {
            members.retain(|member| keep(&member.key));
        }
    }

    /// "`key` must be `what`, not this".
    pub fn expected(&self, what: &str) -> FileError {
        let found = match &self.content {
            Content::Scalar(scalar) if scalar.text.trim().is_empty() => "empty".to_owned(),
            Content::Scalar(scalar) => quoted(&scalar.text),
            Content::List(_) => "a list".to_owned(),
            Content::Map(_) => "`key: value` pairs".to_owned(),
        };
        let subject = if self.key.is_empty() { "the file".to_owned() } else { quoted(&self.key) };
        FileError::at(self.line, format!("{subject} must be {what}, not {found}"))
    }
}
