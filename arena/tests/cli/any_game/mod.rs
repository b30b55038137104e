//! Agents at games from outside: who is offered what, and what a search can know.

mod fairness;
mod offering;
mod strength;

use serde_json::Value;

use crate::support::Folder;

const ISOLATIONS: [&str; 3] = ["worker", "process", "sandbox"];

/// With the games of `tests/games/search`.
fn with_games() -> Folder {
    Folder::copy_of("tests/games/search")
}

/// Builds one of the SDK's examples as `NAME.so`.
fn compile_example(folder: &Folder, name: &str) {
    let source = format!("../../agents/sdk/examples/{name}.c");
    let arguments = ["-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", &source];
    folder.compile(&format!("{name}.so"), &arguments);
}

/// Plays one event without a forfeit, and returns its games.
#[track_caller]
fn play(folder: &Folder, event: &str) -> Vec<Value> {
    folder.write("t.yaml", format!("{{seed: 1, time: 10m, {event}}}"));
    let report = folder.arena("run t.yaml --fresh --format json").json();
    let standings = report["events"][0]["standings"].as_array().unwrap();
    assert!(standings.iter().all(|agent| agent["forfeits"] == 0), "{report}");
    let games = folder.arena("export results/t").ok().out;
    games.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The returns of `agent`, in each game or only in those from `seat`.
fn returns(games: &[Value], agent: &str, seat: Option<usize>) -> Vec<f64> {
    let own = |game: &Value| {
        let at = game["agents"].as_array().unwrap().iter().position(|name| name == agent)?;
        game["returns"][at].as_f64().filter(|_| seat.is_none_or(|seat| seat == at))
    };
    games.iter().filter_map(own).collect()
}

#[track_caller]
fn mean(values: &[f64]) -> f64 {
    assert!(!values.is_empty());
    values.iter().sum::<f64>() / values.len() as f64
}

fn moves(games: &[Value]) -> Vec<&Value> {
    games.iter().map(|game| &game["moves"]).collect()
}
