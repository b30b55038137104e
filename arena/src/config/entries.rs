//! An event's `agents` as its entries.

use std::collections::HashSet;

use super::agent::{self, EventContext};
use super::each::Each;
use super::error::{FileError, FileResult};
use super::keys::{Agent, AgentKeys, EventKeys};
use super::limits;
use super::read::{Either, Located, is_word, value};
use super::source::Source;
use crate::config::settings::{AgentSettings, Entry, EventSettings, Program};

/// The entries, and beside them those with `each`.
pub fn resolve(
    keys: &EventKeys,
    settings: &EventSettings,
    source: &Source,
) -> FileResult<(Vec<Entry>, Vec<Each>)> {
    let Some(listed) = &keys.agents else {
        return Ok((vec![Entry::Bundled, Entry::DroppedIn], Vec::new()));
    };
    if listed.0.is_empty() {
        return Err(listed.error("`agents` is empty. List some, or remove it to enter all plugins"));
    }
    let context = EventContext { keys, settings, source };
    let (mut entries, mut pending) = (Vec::new(), Vec::new());
    for item in &listed.0 {
        if let Either::Full(keys) = &item.value
            && let Some(pattern) = &keys.each
        {
            let keys = Located { line: item.line, value: (**keys).clone() };
            pending.extend(Each::find(pattern, keys, entries.len(), &context)?);
            continue;
        }
        entries.extend(of_item(item, &context)?);
        limits::at_most(entries.len(), limits::AGENTS_IN_EVENT, "agents in an event", item.line)?;
    }
    refuse_shared_state(&entries)?;
    Ok((entries, pending))
}

/// What one item of the list stands for.
fn of_item(item: &Located<Agent>, context: &EventContext) -> FileResult<Vec<Entry>> {
    let line = item.line;
    let keys = match &item.value {
        Either::Word(word) if is_word(&word.0, "dropped-in") => {
            return Ok(vec![Entry::DroppedIn]);
        }
        Either::Word(word) if is_word(&word.0, "bundled") => return Ok(vec![Entry::Bundled]),
        Either::Word(word) => AgentKeys {
            plugin: Some(Located { line, value: word.clone() }),
            ..AgentKeys::default()
        },
        Either::Full(keys) => (**keys).clone(),
    };
    let keys = Located { line, value: keys };
    let folder = keys.dir.as_ref().map(|dir| context.source.path(&dir.0));
    let cwd = folder.as_deref().unwrap_or(context.source.folder());
    let program =
        agent::program(&keys, cwd, |path| context.source.path(path))?.ok_or_else(|| {
            keys.error("this agent has nothing to run. Give it a `plugin`, a `command` or `each`")
        })?;
    let name = value(&keys.name).map(|name| name.0).or_else(|| match &program {
        Program::Command(_) => Some(program.name()),
        _ => None,
    });
    let agent = AgentSettings { name, dir: folder, ..context.agent_settings(&keys, program)? };
    context.expand(agent, &keys, false)
}

pub fn refuse_shared_state(entries: &[Entry]) -> FileResult<()> {
    let mut written = HashSet::new();
    for entry in entries {
        if let Entry::Agent { agent, place, .. } = entry
            && let (Some(state), Some(_)) = (&agent.state, &agent.train)
            && !written.insert(state)
        {
            let cause = format!("two agents train into the `state` {}", state.display());
            return Err(FileError { line: place.line, message: cause + ". Give each its own" });
        }
    }
    Ok(())
}
