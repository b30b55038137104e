//! Tournaments at a game from outside: `tests/games/bids`, whose options make it any kind of game.

mod failures;
mod records;
mod refereeing;
mod settings;

use serde_json::{Value, json};

use crate::support::{Folder, has_python};

/// `None` skips the test.
fn folder() -> Option<Folder> {
    has_python().then(|| Folder::copy_of("tests/games/bids"))
}

fn bidder(name: &str, params: Value) -> Value {
    json!({"name": name, "command": ["python3", "bidder.py"], "params": params})
}

/// Writes `t.yaml`: `bids` with `options` between `agents`, with the further `keys`.
fn write(folder: &Folder, options: &str, agents: &[Value], keys: Value) {
    let game = format!("./bids.py:{options}");
    let mut file = json!({"seed": 1, "game": game, "agents": agents, "games_per_match": 12});
    file.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    folder.write("t.yaml", file.to_string());
}

#[track_caller]
fn run(folder: &Folder) -> Value {
    folder.arena("run t.yaml --format json").json()
}

/// The exported games, without their times.
fn games(folder: &Folder, dir: &str) -> Vec<Value> {
    let timeless = |line: &str| {
        let mut game: Value = serde_json::from_str(line).unwrap();
        game.as_object_mut().unwrap().retain(|key, _| !key.contains("seconds"));
        game
    };
    folder.arena(&format!("export {dir} --format jsonl")).ok().out.lines().map(timeless).collect()
}

fn standing<'a>(report: &'a Value, agent: &str) -> &'a Value {
    let standings = report["events"][0]["standings"].as_array().unwrap();
    standings.iter().find(|row| row["agent"] == agent).unwrap()
}

/// The messages of this type that `bidder` with `log` was sent.
fn heard(folder: &Folder, agent: &str, kind: &str) -> Vec<Value> {
    let log = std::fs::read_to_string(arena::store::log_path(&folder.path("results/t"), agent));
    let log = log.unwrap();
    let messages = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    messages.filter(|message| message["type"] == kind).collect()
}
