//! Chess, clocks, real engines' habits, books, and agents served as engines.

mod books;
mod chess;
mod clocks;
mod dead_stones;
mod habits;
mod serving;

use serde_json::{Value, json};

use crate::outside::with;
use crate::support::{Folder, checkout};

/// An engine that answers each command that fits a pattern with some shell code.
fn scripted(name: &str, protocol: &str, answers: &[(&str, &str)]) -> Value {
    let script = checkout().join("tests/agents/scripted_engine.sh");
    let answers = answers.iter().flat_map(|&(pattern, answer)| [pattern, answer]);
    let command: Vec<&str> = ["sh", script.to_str().unwrap()].into_iter().chain(answers).collect();
    json!({"name": name, "protocol": protocol, "command": command})
}

/// Shell code that gives the move of `line` that is due.
fn following(line: &str) -> String {
    format!("(set -- {line}; shift $plies; echo bestmove $1)")
}

/// One game, in which the first agent starts.
fn one_game(game: &str, agents: [Value; 2], more: Value) -> Value {
    with(
        json!({"game": game, "seed": 1, "seats": "fixed", "games_per_match": 1, "agents": agents}),
        more,
    )
}

fn games(folder: &Folder) -> Vec<Value> {
    folder.arena("export results/t").ok().out.lines().map(|line| line.parse().unwrap()).collect()
}

/// An export with its lines joined.
fn exported(folder: &Folder, format: &str) -> String {
    folder.arena(&format!("export results/t --format {format}")).ok().out.replace('\n', " ")
}
