//! Agents in processes of their own, and agents that misbehave. Their sources are in
//! `tests/agents`.

pub mod engines;
mod faults;
mod lifetimes;
pub mod sandbox;
mod scripts;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::support::{Folder, Ran, cc};

const ROGUE: [&str; 3] = ["rogue.c", "faults.c", "escapes.c"];

static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| rogue_library("librogue.so", &[]));
static SCRIPT: LazyLock<PathBuf> =
    LazyLock::new(|| compile("rogue", &[&ROGUE[..], &["as_script.c"]].concat()));

fn rogue_library(name: &str, flags: &[&str]) -> PathBuf {
    compile(name, &[&ROGUE, flags, &["as_library.c", "-shared", "-fPIC"]].concat())
}

pub fn compile(name: &str, arguments: &[&str]) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    // Another run of the tests may be using the last build.
    let (draft, built) = (folder.join(format!("{name}.{}", std::process::id())), folder.join(name));
    cc(&draft, arguments);
    fs::rename(draft, &built).unwrap();
    built
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Library,
    /// A script that answers `ping` and `save`.
    Script,
    /// A script that knows only the four messages.
    BareScript,
}

/// An agent that does `deed` at the moment `when`.
pub fn rogue(form: Form, deed: &str, when: &str) -> Value {
    let name = format!("{form:?}-{deed}-{when}");
    let agent = json!({"name": name, "params": {"deed": deed, "when": when}});
    let code = match form {
        Form::Library => json!({"plugin": *LIBRARY}),
        Form::Script => json!({"command": [*SCRIPT, r#""ping", "save""#]}),
        Form::BareScript => json!({"command": [*SCRIPT]}),
    };
    with(agent, code)
}

/// `base` with the keys of `more`, merged at every depth.
pub fn with(mut base: Value, more: Value) -> Value {
    let Value::Object(more) = more else { return more };
    for (key, value) in more {
        base[&key] = with(base[&key].take(), value);
    }
    base
}

/// Two games of tic-tac-toe between `random` and each of `agents`.
pub fn gauntlet(agents: &[Value]) -> Value {
    let agents = [&[json!("random")], agents].concat();
    json!({"game": "tictactoe", "seed": 1, "schedule": "gauntlet", "games_per_match": 2, "agents": agents})
}

/// Runs a tournament as `t.yaml`, with `flags`.
pub fn run(folder: &Folder, tournament: &Value, flags: &str) -> Ran {
    folder.write("t.yaml", tournament.to_string());
    let mut command = folder.command(&format!("run t.yaml --format json {flags}"));
    command.env("ARENA", env!("CARGO_BIN_EXE_arena")).output().unwrap().into()
}

pub fn matches(report: &Value) -> &[Value] {
    report["events"][0]["matches"].as_array().unwrap()
}

/// `(games, kind, reason)` for each way in which `agent` forfeited.
pub fn forfeits<'a>(report: &'a Value, agent: &Value) -> Vec<(u64, &'a str, &'a str)> {
    let name = agent.get("name").unwrap_or(agent);
    let all = matches(report).iter().flat_map(|met| met["forfeits"].as_array().unwrap());
    let text = |value: &'a Value| value.as_str().unwrap();
    all.filter(|forfeit| forfeit["agent"] == *name)
        .map(|it| (it["games"].as_u64().unwrap(), text(&it["kind"]), text(&it["reason"])))
        .collect()
}

/// Asserts that `agent` forfeited in one way only, and returns how often.
#[track_caller]
pub fn forfeited(report: &Value, agent: &Value, kind: &str, words: &str) -> u64 {
    match forfeits(report, agent)[..] {
        [(games, found, reason)] if found == kind && reason.contains(words) => games,
        ref found => {
            panic!("{} should forfeit by {kind}, with `{words}`: {found:?}", agent["name"])
        }
    }
}

#[track_caller]
pub fn assert_no_forfeits(report: &Value) {
    assert!(!matches(report).is_empty());
    for met in matches(report) {
        assert_eq!(met["forfeits"], json!([]));
    }
}

/// Without the lines that mark each game.
pub fn log(folder: &Folder, agent: &Value) -> String {
    let path = arena::store::log_path(&folder.path("results/t"), agent["name"].as_str().unwrap());
    let log = String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned();
    log.split_inclusive('\n').filter(|line| !line.starts_with("── ")).collect()
}
