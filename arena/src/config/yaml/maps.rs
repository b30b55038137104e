//! Applies a map's merge keys, and refuses the keys that YAML lets through but nobody means.

use std::collections::{HashMap, HashSet};

use super::node::{Content, Member};
use crate::config::error::{FileError, FileResult, quoted};

const MERGE_KEY: &str = "<<";

pub fn resolve(members: Vec<Member>) -> FileResult<Vec<Member>> {
    check_keys(&members)?;
    merged(members)
}

fn check_keys(members: &[Member]) -> FileResult<()> {
    let mut lines = HashMap::new();
    for Member { key, line, value } in members.iter().filter(|member| member.key != MERGE_KEY) {
        let name = quoted(key);
        if value.is_blank() && key.starts_with(|c: char| c.is_ascii_digit()) {
            let remedy = "Inside { } a comma ends a value, so write 10_000 and 7.5";
            return Err(FileError::at(*line, format!("{name} stands alone. {remedy}")));
        }
        if value.is_blank() && key.contains([':', '=']) {
            return Err(FileError::at(*line, format!("{name} has no value. Write `key: value`")));
        }
        if let Some(first) = lines.insert(key, line) {
            let message = format!("duplicate key {name}: it is also on line {first}. Keep one");
            return Err(FileError::at(*line, message));
        }
    }
    Ok(())
}

/// A map's own keys win over merged ones, and an earlier merge over a later one.
fn merged(members: Vec<Member>) -> FileResult<Vec<Member>> {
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
