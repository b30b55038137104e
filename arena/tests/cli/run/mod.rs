//! `arena run`: who plays, how games are dealt, what is kept, and how learners are trained.

mod damage;
mod dealing;
mod entries;
mod forfeits;
mod input;
mod learning;
mod old_states;
mod readers;
mod resume;
mod signals;
mod states;
mod store;
mod unplayed;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use arena::store::Store;
use arena_games::Outcome;
use serde_json::Value;

use crate::support::Folder;

/// A game without its times: its starting position, its moves and its outcome.
type Game = (String, Vec<u32>, Outcome);

/// The stored games of each rated match of the latest run, by event and sorted names.
fn games(dir: &Path) -> BTreeMap<(usize, String, String), Vec<Game>> {
    let store = Store::open(dir).unwrap();
    let mut matches = BTreeMap::new();
    for (index, event) in store.manifest().unwrap().events.iter().enumerate() {
        for pairing in &event.matches {
            let [a, b] = [pairing.a, pairing.b].map(|agent| event.agents[agent].name.clone());
            let mut games = Vec::new();
            let keep = |_, game: &arena::record::StoredGame| {
                games.push((game.position.to_owned(), game.moves.codes().collect(), game.outcome));
                Ok(())
            };
            store.scan(&pairing.plan.key, 0..u64::MAX, keep).unwrap();
            matches.insert((index, a.clone().min(b.clone()), a.max(b)), games);
        }
    }
    matches
}

/// How many games of any kind are stored, counting a doubled one twice.
fn stored_games(dir: &Path) -> i64 {
    let flags = rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY;
    rusqlite::Connection::open_with_flags(dir.join("results.sqlite"), flags)
        .and_then(|db| db.query_one("SELECT sum(games) FROM batches", [], |row| row.get(0)))
        .unwrap_or(0)
}

fn agents(report: &Value) -> Vec<&str> {
    let standings = report["events"][0]["standings"].as_array().unwrap();
    let mut names: Vec<&str> = standings.iter().map(|row| row["agent"].as_str().unwrap()).collect();
    names.sort();
    names
}

/// Builds the counting learner as `output`.
fn tally(folder: &Folder, output: &str, flags: &[&str]) {
    folder.compile(output, &[&["tally.c", "-shared", "-fPIC"], flags].concat());
}

/// A folder whose `t.yaml` is one match that takes its time.
fn slow_folder() -> Folder {
    let folder = Folder::new();
    tally(&folder, "libt.so", &[]);
    let agents = "[random, {plugin: ./libt.so, params: {sleep_us: 100}}]";
    folder.write("t.yaml", format!("game: tictactoe\ngames_per_match: 100000\nagents: {agents}"));
    folder
}

/// Starts `t.yaml`, and returns once over `games` games are stored or the run has ended.
fn run_until(folder: &Folder, games: i64) -> Child {
    let mut command = folder.command("run t.yaml --format json");
    let mut run = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let started = Instant::now();
    while stored_games(&folder.path("results/t")) <= games && run.try_wait().unwrap().is_none() {
        assert!(started.elapsed() < Duration::from_secs(120), "the run stored nothing");
        std::thread::sleep(Duration::from_millis(5));
    }
    run
}
