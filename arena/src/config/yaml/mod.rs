//! YAML as a tree in which every value knows its line and its text as typed.

mod passes;
mod syntax;

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::encoding;
use super::fault::{Checked, Fault, quoted};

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

pub fn parse(bytes: &[u8], byte_limit: usize) -> Checked<Node> {
    if bytes.len() > byte_limit {
        let limit = byte_limit >> 10;
        return Err(Fault::nowhere(format!("the file is larger than the limit of {limit} KiB")));
    }
    let text = encoding::decode(bytes);
    syntax::screen(&text)?;
    let mut root = passes::tree(&text).map_err(|error| syntax::explain(&error, &text))?;
    root.settle()?;
    Ok(root)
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

    pub fn members(&self) -> Checked<&[Member]> {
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
    pub fn expected(&self, what: &str) -> Fault {
        let found = match &self.content {
            Content::Scalar(scalar) if scalar.text.trim().is_empty() => "empty".to_owned(),
            Content::Scalar(scalar) => quoted(&scalar.text),
            Content::List(_) => "a list".to_owned(),
            Content::Map(_) => "`key: value` pairs".to_owned(),
        };
        let subject = if self.key.is_empty() { "the file".to_owned() } else { quoted(&self.key) };
        Fault::at(self.line, format!("{subject} must be {what}, not {found}"))
    }

    /// Applies merge keys, and refuses what YAML lets through but nobody means.
    fn settle(&mut self) -> Checked<()> {
        match &mut self.content {
            Content::Scalar(scalar) => decoded(&scalar.text, self.line),
            Content::List(items) => items.iter_mut().try_for_each(Node::settle),
            Content::Map(members) => {
                members.iter_mut().try_for_each(|member| member.value.settle())?;
                check_keys(members)?;
                *members = merged(std::mem::take(members))?;
                Ok(())
            }
        }
    }
}

fn decoded(text: &str, line: usize) -> Checked<()> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        let text = quoted(text);
        return Err(Fault::at(line, format!("{text} is not valid UTF-8. Save the file as UTF-8")));
    }
    Ok(())
}

const MERGE_KEY: &str = "<<";

fn check_keys(members: &[Member]) -> Checked<()> {
    let mut lines = HashMap::new();
    for Member { key, line, value } in members.iter().filter(|member| member.key != MERGE_KEY) {
        decoded(key, *line)?;
        let name = quoted(key);
        if value.is_blank() && key.starts_with(|c: char| c.is_ascii_digit()) {
            let remedy = "Inside { } a comma ends a value, so write 10_000 and 7.5";
            return Err(Fault::at(*line, format!("{name} stands alone. {remedy}")));
        }
        if value.is_blank() && key.contains([':', '=']) {
            return Err(Fault::at(*line, format!("{name} has no value. Write `key: value`")));
        }
        if let Some(first) = lines.insert(key, line) {
            let message = format!("duplicate key {name}: it is also on line {first}. Keep one");
            return Err(Fault::at(*line, message));
        }
    }
    Ok(())
}

/// A map's own keys win over merged ones, and an earlier merge over a later one.
fn merged(members: Vec<Member>) -> Checked<Vec<Member>> {
    let mut taken: HashSet<String> = members.iter().map(|member| member.key.clone()).collect();
    let mut all = Vec::new();
    for member in members {
        if member.key != MERGE_KEY {
            all.push(member);
            continue;
        }
        let sources = match member.value.content {
            Content::List(items) => items,
            _ => vec![member.value],
        };
        for source in sources {
            let Content::Map(inherited) = source.content else {
                return Err(source.expected("an alias of `key: value` pairs, such as `*common`"));
            };
            all.extend(inherited.into_iter().filter(|member| taken.insert(member.key.clone())));
        }
    }
    Ok(all)
}
