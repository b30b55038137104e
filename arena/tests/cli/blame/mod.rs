//! No game is charged to the wrong agent, or filed under the wrong version.

mod clocks;
mod files;
mod libraries;
mod live;
mod machine;
mod soak;
mod twice;
mod versions;

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::outside::with;
use crate::support::Folder;

/// Each game's moves and ending, by its first and second agent and its number.
type Games = BTreeMap<(String, String, u64), (Value, Value)>;

fn games(folder: &Folder, results: &str) -> Games {
    let game = |line: &str| {
        let mut game: Value = serde_json::from_str(line).unwrap();
        let [first, second] = ["first", "second"].map(|seat| game[seat].as_str().unwrap().into());
        let place = (first, second, game["number"].as_u64().unwrap());
        (place, (game["moves"].take(), game["ending"].take()))
    };
    folder.arena(&format!("export {results}")).ok().out.lines().map(game).collect()
}

/// The games in which none of `agents` played.
fn without(mut games: Games, agents: &[Value]) -> Games {
    let is_listed = |name: &String| agents.iter().any(|agent| agent["name"] == *name);
    games.retain(|(first, second, _), _| !is_listed(first) && !is_listed(second));
    games
}

#[track_caller]
fn assert_same(found: &Games, expected: &Games, case: &str) {
    assert!(!expected.is_empty(), "{case}: no games");
    for (place, game) in expected {
        assert_eq!(found.get(place), Some(game), "{case}: {place:?}");
    }
    assert_eq!(found.len(), expected.len(), "{case}");
}

/// Builds `tests/agents/snippets.c` in `folder`. Each of `flags` is a snippet, as `NAME=CODE`, or
/// else goes to the compiler.
fn library(folder: &Folder, name: &str, flags: &[&str]) -> Value {
    let is_snippet = |flag: &str| flag.starts_with(|first: char| first.is_ascii_uppercase());
    let spelled = |flag: &&str| format!("{}{flag}", if is_snippet(flag) { "-D" } else { "" });
    let flags: Vec<String> = flags.iter().map(spelled).collect();
    let mut arguments: Vec<&str> = flags.iter().map(String::as_str).collect();
    arguments.extend(["snippets.c", "-shared", "-fPIC", "-lm"]);
    folder.compile(&format!("lib{name}.so"), &arguments);
    json!({"name": name, "plugin": format!("./lib{name}.so")})
}

/// A round robin of Connect Four.
fn league(agents: &[Value], games: u64) -> Value {
    json!({"game": "connect4", "seed": 1, "games_per_match": games, "agents": agents})
}

/// `agent`, which does its deed only in the third game that it starts.
fn once(folder: &Folder, agent: Value) -> Value {
    let counter = folder.path(&format!("{}.count", agent["name"].as_str().unwrap()));
    with(agent, json!({"params": {"counter": counter, "in_game": "3"}}))
}

fn aimed(agent: Value, target: impl ToString) -> Value {
    with(agent, json!({"params": {"target": target.to_string()}}))
}

fn notes(report: &Value) -> String {
    report["events"][0]["notes"].to_string()
}

/// The levels of isolation that this machine has.
fn levels() -> Vec<&'static str> {
    let sandbox = crate::outside::sandbox::works().then_some("sandbox");
    ["worker", "process"].into_iter().chain(sandbox).collect()
}
