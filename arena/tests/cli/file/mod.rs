//! Tournament files, read through the library so that every resolved setting can be seen.

mod each;
mod keys;
mod properties;
mod refusals;
mod typing;

use std::path::Path;

use arena::settings::{AgentSettings, CommandSettings, Entry, EventSettings, Program, Tournament};

use crate::support::{Folder, checkout};

fn parse(bytes: impl AsRef<[u8]>) -> anyhow::Result<Tournament> {
    arena::file::from_bytes(bytes.as_ref(), Path::new("/league/t.yaml"))
}

#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Tournament {
    parse(bytes).unwrap()
}

/// The settings of a Go event with the further `keys`.
#[track_caller]
fn settings(keys: &str) -> EventSettings {
    read(format!("game: go\n{keys}")).events.remove(0).settings
}

fn agents(tournament: &Tournament, event: usize) -> Vec<AgentSettings> {
    let agent = |entry: &Entry| match entry {
        Entry::Agent { agent, .. } => Some((**agent).clone()),
        _ => None,
    };
    tournament.events[event].entries.iter().filter_map(agent).collect()
}

/// The agents that one item of a xiangqi event's `agents` stands for.
#[track_caller]
fn entered(item: &str) -> Vec<AgentSettings> {
    agents(&read(format!("game: xiangqi\nagents:\n  - {item}")), 0)
}

fn names(agents: &[AgentSettings]) -> Vec<&str> {
    agents.iter().map(|agent| agent.name.as_deref().unwrap_or("?")).collect()
}

#[track_caller]
fn command(agent: &AgentSettings) -> &CommandSettings {
    let Program::Command(command) = &agent.program else { panic!("{agent:?} is no command") };
    command
}

/// Asserts a refusal as bad input, with each of `words` in the message.
#[track_caller]
fn refused(bytes: impl AsRef<[u8]>, words: &[&str]) {
    let error = parse(bytes).expect_err(&format!("no refusal with {words:?}"));
    assert!(arena::error::is_bad_input(&error));
    for word in words {
        assert!(error.to_string().contains(word), "`{word}` is not in: {error}");
    }
}

#[test]
fn the_committed_schema_is_current() {
    let committed = std::fs::read_to_string(checkout().join("docs/tournament.schema.json"));
    assert!(
        committed.unwrap() == Folder::new().arena("schema").ok().out,
        "renew it: cargo run -- schema > docs/tournament.schema.json"
    );
}

#[test]
fn the_manual_names_every_key_of_the_schema() {
    let schema: serde_json::Value = serde_json::from_str(&arena::file::schema()).unwrap();
    let manual = std::fs::read_to_string(checkout().join("docs/tournament-files.md")).unwrap();
    let sections = schema["definitions"].as_object().unwrap().values().chain([&schema]);
    for key in sections.flat_map(|section| section["properties"].as_object().unwrap().keys()) {
        let is_named = [format!("`{key}`"), format!(".{key}`")].iter().any(|k| manual.contains(k));
        assert!(is_named, "`{key}` is missing from docs/tournament-files.md");
    }
}
