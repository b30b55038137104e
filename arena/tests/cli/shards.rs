//! Shards and their merge.

use std::fs;

use arena::plan::Shard;
use arena::store::Store;
use serde_json::Value;

use crate::support::Folder;

const PLAIN: &str = "{seed: 3, game: tictactoe, games_per_match: 50, agents: [random, minimax]}";

/// Training with checkpoints and a state folder, a learning match, both ways to stop early, and an
/// odd number of unpaired games.
const VARIED: &str = "
seed: 5
game: tictactoe
events:
  - games_per_match: 80
    agents: [random, {plugin: tictactoe-td, state: td, train: {games: 60, checkpoints: 2}}]
  - {games_per_match: 30, agents: [random, {plugin: tictactoe-td, learn: true}]}
  - {stop: decided, agents: [random, minimax]}
  - {stop: {sprt: {elo0: 0, elo1: 100}}, agents: [minimax, random]}
  - {game: durak, paired: false, games_per_match: 7, agents: [random, {name: b, plugin: random}]}
";

fn with(yaml: &str) -> Folder {
    let folder = Folder::new();
    folder.write("t.yaml", yaml);
    folder
}

fn play_shard(folder: &Folder, index: u64, count: u64) -> u64 {
    let run = format!("run t.yaml --jobs 1 --shard {index}/{count} --out s{index} --format json");
    folder.arena(&run).json()["games_played_now"].as_u64().unwrap()
}

/// A report or a game, without what depends on the clock or the run.
fn timeless(mut json: Value) -> Value {
    match &mut json {
        Value::Array(items) => items.iter_mut().for_each(|item| *item = timeless(item.take())),
        Value::Object(map) => {
            map.retain(|key, _| {
                !key.contains("seconds") && !["timing", "games_played_now"].contains(&&**key)
            });
            map.values_mut().for_each(|value| *value = timeless(value.take()));
        }
        _ => {}
    }
    json
}

/// The report and every game of a results folder.
pub fn results(folder: &Folder, dir: &str) -> (Value, Vec<Value>) {
    let games = folder.arena(&format!("export {dir} --format jsonl")).ok().out;
    let games = games.lines().map(|line| timeless(serde_json::from_str(line).unwrap()));
    (timeless(folder.arena(&format!("report {dir} --format json")).json()), games.collect())
}

pub fn single_run(folder: &Folder) -> (Value, Vec<Value>) {
    folder.arena("run t.yaml --jobs 1 --out single").ok();
    results(folder, "single")
}

#[test]
fn merged_shards_equal_a_single_run_and_merging_again_changes_nothing() {
    let folder = with(VARIED);
    (0..3).for_each(|index| assert!(play_shard(&folder, index, 3) > 0));
    assert_eq!(play_shard(&folder, 1, 3), 0);
    let first = folder.arena("merge s2 s0 s1 --out all").ok();
    assert!(!first.err.contains("warning"), "{}", first.err);
    let stored = fs::read(folder.path("all/results.sqlite")).unwrap();
    assert_eq!(folder.arena("merge s0 s1 s1 s2 all --out all").ok().out, first.out);
    assert!(stored == fs::read(folder.path("all/results.sqlite")).unwrap());
    assert_eq!(results(&folder, "all"), single_run(&folder));
    assert_eq!(folder.arena("run t.yaml --out all --format json").json()["games_played_now"], 0);
}

#[test]
fn shares_cover_every_game_once_for_any_number_of_shards() {
    let folder = with(VARIED);
    folder.arena("run t.yaml --train-only --out plan").ok();
    let manifest = Store::open(&folder.path("plan")).unwrap().manifest().unwrap();
    for (piece, count) in manifest.pieces().iter().flat_map(|p| (1..60).map(move |n| (p, n))) {
        let mut shares: Vec<_> = Shard::all(count).map(|shard| shard.share(piece)).collect();
        shares.retain(|share| !share.is_empty());
        shares.sort_by_key(|share| share.start);
        let end = shares.iter().fold(0, |next, share| {
            assert!(share.start == next && next % 2 == 0, "{shares:?}");
            share.end
        });
        assert_eq!(end, piece.plan.games.unwrap_or(u64::MAX));
    }
}

#[test]
fn a_missing_shard_is_named_and_can_come_later_even_from_another_split() {
    let folder = with(PLAIN);
    assert_eq!(play_shard(&folder, 0, 3) + play_shard(&folder, 2, 3), 34);
    let partial = folder.arena("merge s0 s2 --out all");
    assert_eq!(partial.code, Some(1));
    assert!(partial.err.contains("games of shard 1/3 are missing"), "{}", partial.err);
    folder.arena("run t.yaml --jobs 1 --shard 0/1 --out whole").ok();
    folder.arena("merge whole --out all").ok();
    assert_eq!(results(&folder, "all"), single_run(&folder));
    let store = Store::open(&folder.path("all")).unwrap();
    let spans = store.spans(&store.manifest().unwrap().events[0].matches[0].plan.key).unwrap();
    assert_eq!(spans.into_iter().flatten().collect::<Vec<_>>(), Vec::from_iter(0..50));
}

#[test]
fn a_shard_of_another_tournament_is_refused() {
    let folder = with(PLAIN);
    play_shard(&folder, 0, 2);
    folder.arena("merge s0 --out half");
    for (from, to, cause) in [
        ("seed: 3", "seed: 4", "the seed is 4, not 3"),
        ("50", "60", "`games_per_match` is 60, not 50"),
        ("minimax", "{plugin: minimax, params: {depth: 1}}", "the agent `minimax`"),
        ("minimax", "{name: m, plugin: minimax}", "the list of agents"),
        ("seed", "openings: {random_moves: 1}, seed", "openings"),
    ] {
        folder.write("t.yaml", PLAIN.replace(from, to));
        play_shard(&folder, 1, 2);
        folder.arena("merge s0 s1 --out all").refused(&["s1", cause]);
        folder.arena("merge s1 --out half").refused(&["s1", cause]);
    }
    folder.arena("merge s0 nowhere --out all").refused(&["nowhere holds no results"]);
    assert!(!folder.path("all").exists());
}

#[test]
fn shards_need_one_seed() {
    let folder = with(&PLAIN.replace("seed: 3,", ""));
    folder.arena("run t.yaml --shard 0/2").refused(&["seed"]);
    folder.arena("run t.yaml --shard 2/2 --seed 1").refused(&["0 to N - 1"]);
    folder.arena("run t.yaml --shard 0/2 --seed 1").ok();
}

#[test]
fn an_extended_shard_makes_the_whole_provisional() {
    let folder = with(PLAIN);
    play_shard(&folder, 1, 2);
    folder.write("t.yaml", PLAIN.replace("50", "60"));
    (0..2).for_each(|index| assert!(play_shard(&folder, index, 2) > 0));
    let report = folder.arena("merge s0 s1 --out all --format json").json();
    let matched = &report["events"][0]["matches"][0];
    assert_eq!((&matched["games"], &matched["provisional"]), (&60.into(), &true.into()));
}

#[test]
fn every_shard_retires_an_agent_that_always_fails() {
    let folder = with(
        "{seed: 1, game: tictactoe, games_per_match: 2000, agents: [random, {command: sh bad.sh}]}",
    );
    let script = r#"while read -r line; do case $line in
        *'"hello"'*) echo '{"type": "ready"}' ;; *'"turn"'*) echo '{"move": "junk"}' ;; esac; done"#;
    folder.write("bad.sh", script);
    assert!(play_shard(&folder, 0, 2) < 200);
    assert_eq!(play_shard(&folder, 1, 2), 20);
    folder.arena("merge s0 s1 --out all").ok();
    assert_eq!(results(&folder, "all").0, single_run(&folder).0);
}
